"""Making a character, by dice or from paper, and the Referee accepting it."""

from collections.abc import Mapping
from copy import copy
from dataclasses import field
from decimal import Decimal
from random import Random

from campaigns.models import EntryKind
from campaigns.names import checked_reason
from campaigns.write import MemberAction, Outcome, Write
from characters.actions import CharacterAction
from characters.creation import drafts
from characters.models import Character, CharacterDraft, Status
from characters.models.character import FROM_PAPER
from rules.engine import set_by_hand
from rules.engine.creation import Step, choose_languages, language_choice
from rules.engine.gear import Category
from rules.engine.health import max_hp
from rules.engine.money import NO_GOLD, format_money
from rules.engine.origins import KINDS, Alignment
from rules.engine.refusal import Refusal


class RollStep(MemberAction):
    kind = EntryKind.CHARACTER
    step: Step

    def run(self, write: Write) -> Outcome:
        draft = _draft_at(write, self.step)
        write.set(draft, rolls=drafts.with_next_step(write, draft))
        result = drafts.describe_step(draft.as_rule(), Step(self.step), write.house_rules)
        return Outcome(f"{write.member} rolled for a new character. {result}.")


class ChooseKind(MemberAction):
    kind = EntryKind.CHARACTER
    chosen: str

    def run(self, write: Write) -> Outcome:
        draft = _draft_at(write, Step.KIND)
        if not (write.campaign.choose_kind or write.is_referee):
            raise Refusal("In this campaign Kind is rolled, not chosen. Roll the d20.")
        if self.chosen not in KINDS:
            raise Refusal("Choose Human, Halfling, Dwarf or Elf.")
        write.set(draft, chosen_kind=self.chosen)
        return Outcome(f"{write.member} chose a new character's Kind: {self.chosen.title()}.")


class StartOver(MemberAction):
    kind = EntryKind.CHARACTER

    def run(self, write: Write) -> Outcome:
        draft = drafts.stored_draft_of(write, write.member.id)
        if not draft.rolls:
            raise Refusal("Nothing is rolled yet, so there is nothing to start over.")
        scores = drafts.describe_step(draft.as_rule(), Step.STATISTICS, write.house_rules)
        drafts.empty(write, draft, restarts=draft.restarts + 1)
        return Outcome(
            f"{write.member} started a character over (restart {draft.restarts}).",
            [f"Put aside: {scores}"],
        )


def _draft_at(write: Write, step: Step) -> CharacterDraft:
    if reason := drafts.why_no_more(write):
        raise Refusal(reason)
    draft = drafts.stored_draft_of(write, write.member.id)
    if draft.as_rule().next_step != step:
        raise Refusal("That step is not the next one. Reload the page to see where you are.")
    return draft


class FinishCharacter(MemberAction):
    """`item` is a ref in the campaign's tables; `languages` are those picked, not those known."""

    kind = EntryKind.CHARACTER
    name: str
    alignment: str
    item: str
    languages: tuple[str, ...] = ()
    exp: int = 0
    hireling: bool = False
    player_id: int | None = None
    paper_player: str = ""

    def run(self, write: Write) -> Outcome:
        stored = drafts.stored_draft_of(write, write.member.id)
        draft = stored.as_rule()
        if draft.next_step:
            raise Refusal("There are dice still to roll. Reload the page to see which.")
        return self.finish(write, stored, drafts.items_on_offer(write, draft.history))

    def finish(self, write: Write, rolled: CharacterDraft, offered: drafts.Offered) -> Outcome:
        draft = rolled.as_rule()
        character = Character(
            **draft.scores,
            name=self.name,
            kind=draft.kind,
            history=draft.history,
            alignment=self.alignment,
            languages=list(choose_languages(draft.kind, draft.scores["clout"], self.languages)),
            hp=max_hp(draft.character()).total,
            gold=draft.gold(write.house_rules).total,
            exp=self.exp,
            hireling=self.hireling,
            restarts=rolled.restarts,
            origin=drafts.origin_of(rolled) + [f"Starts with {self.exp:,} EXP"] * bool(self.exp),
        )
        drafts.enrol(write, character, self.player_id, self.paper_player)
        gear = drafts.give_starting_gear(write, character, offered, self.item)
        drafts.empty(write, write.get(CharacterDraft, rolled.id), restarts=0)
        steps = [drafts.describe_step(draft, step, write.house_rules) for step in Step]
        return Outcome(
            f"Meet {drafts.introduction(write, character)}.",
            [*steps, *gear, *character.origin],
            by_hand=bool(self.exp) and not write.is_referee,
        )


class MakeRandomCharacter(MemberAction):
    """Dice already in the draft stand. `seed` makes the choices repeatable, not the dice."""

    kind = EntryKind.CHARACTER
    player_id: int | None = None
    paper_player: str = ""
    seed: int | None = field(default=None, kw_only=True)

    def run(self, write: Write) -> Outcome:
        # These dice are used at once, so they go in a copy that is never saved.
        rolled = copy(drafts.stored_draft_of(write, write.member.id))
        while (draft := rolled.as_rule()).next_step:
            rolled.rolls = drafts.with_next_step(write, rolled)
        random = Random(self.seed)
        languages = language_choice(draft.kind, draft.scores["clout"])
        offered = drafts.items_on_offer(write, draft.history)
        return FinishCharacter(
            drafts.invent_name(draft.kind, random),
            random.choice(list(Alignment)).value,
            _random_weapon(offered, random),
            tuple(random.sample(languages.options, languages.count)),
            player_id=self.player_id,
            paper_player=self.paper_player,
        ).finish(write, rolled, offered)


def _random_weapon(offered: drafts.Offered, random: Random) -> str:
    """One that anyone can fight with straight away, if the tables have one."""
    handy = [
        r for r, row in offered.items() if row.category == Category.MELEE and not row.two_handed
    ]
    return random.choice(handy or list(offered) or [""])


class EnterPaperCharacter(MemberAction, kw_only=True):
    """Left out, HP is full, EXP is the least for the level, and languages are the Kind's own."""

    kind = EntryKind.CHARACTER
    name: str
    character_kind: str
    history: str
    alignment: str
    scores: Mapping[str, int]
    max_hp: int
    level: int = 0
    character_class: str = ""
    skill_increases: Mapping[str, int] = field(default_factory=dict)
    hp: int | None = None
    exp: int | None = None
    gold: Decimal = NO_GOLD
    languages: tuple[str, ...] = ()
    hireling: bool = False
    player_id: int | None = None
    paper_player: str = ""

    def run(self, write: Write) -> Outcome:
        character = drafts.enrol(write, self._character(), self.player_id, self.paper_player)
        return Outcome(
            f"Entered from paper: {drafts.introduction(write, character)}.",
            [
                ", ".join(f"{name.title()} {score}" for name, score in self.scores.items()),
                f"{character.hp} of {self.max_hp} HP, {character.exp:,} EXP, "
                f"{format_money(character.gold)} GP",
            ],
            by_hand=not write.is_referee,
        )

    def _character(self) -> Character:
        set_by_hand.check_level(self.level)
        if self.gold < 0:
            raise Refusal("Gold cannot be negative. Type 0 or more.", "gold")
        character = Character(
            **self.scores,
            name=self.name,
            kind=self.character_kind,
            history=self.history,
            alignment=self.alignment,
            character_class=self.character_class,
            hp_dice=[None] * self.level,
            hp=self.max_hp if self.hp is None else self.hp,
            exp=set_by_hand.exp_for_level(self.level, self.exp),
            gold=self.gold,
            hireling=self.hireling,
            origin=[FROM_PAPER],
        )
        set_by_hand.check_character(character.as_rule())
        skilled = set_by_hand.with_increases(character.as_rule(), self.skill_increases)
        whole = set_by_hand.with_maximum_hp(skilled, self.max_hp)
        set_by_hand.check_hp(whole, character.hp)
        character.skill_increases = list(whole.skill_increases)
        character.hp_adjustment = whole.hp_adjustment
        character.languages = list(self.languages or KINDS[character.kind].languages)
        return character


class Accept(CharacterAction):
    kind = EntryKind.CHARACTER
    referee_only = True

    def apply(self, write: Write, character: Character) -> Outcome:
        _require_waiting(character)
        write.set(character, status=Status.ACTIVE)
        return Outcome(f"{character} has joined the party.")


class TurnDown(CharacterAction):
    kind = EntryKind.CHARACTER
    referee_only = True
    reason: str = ""

    def apply(self, write: Write, character: Character) -> Outcome:
        _require_waiting(character)
        reason = checked_reason(self.reason) or "No reason given."
        write.set(character, status=Status.RETIRED, turned_down=reason)
        return Outcome(f"The Referee turned {character} down.", [character.turned_down])


def _require_waiting(character: Character) -> None:
    if character.status != Status.PENDING:
        raise Refusal(f"{character} is not waiting for an answer any more.")
