"""Turning a draft into a character, with the player's choices or at random."""

from copy import copy
from dataclasses import dataclass, field
from random import Random

from campaigns.models import EntryKind
from campaigns.write import MemberAction, Outcome, Write
from characters.creation.drafts import (
    describe_step,
    empty,
    origin_of,
    stored_draft_of,
    with_next_step,
)
from characters.creation.enrolment import enrol, introduction
from characters.creation.starting_gear import Offered, give_starting_gear, items_on_offer
from characters.invented_names import invent_name
from characters.models import Character, CharacterDraft
from rules.engine.creation import choose_languages, language_choice
from rules.engine.drafting import Step
from rules.engine.gear import Category
from rules.engine.hit_points import max_hp
from rules.engine.origins import Alignment
from rules.engine.refusal import Refusal


@dataclass(frozen=True)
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

    def run(self, write: Write) -> Outcome:
        stored = stored_draft_of(write, write.member.id)
        draft = stored.as_rule()
        if draft.next_step:
            raise Refusal("There are dice still to roll. Reload the page to see which.")
        return self.finish(write, stored, items_on_offer(write, draft.history))

    def finish(self, write: Write, rolled: CharacterDraft, offered: Offered) -> Outcome:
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
            origin=origin_of(rolled) + [f"Starts with {self.exp:,} EXP"] * bool(self.exp),
        )
        enrol(write, character, self.player_id)
        gear = give_starting_gear(write, character, offered, self.item)
        empty(write, write.get(CharacterDraft, rolled.id), restarts=0)
        steps = [describe_step(draft, step, write.house_rules) for step in Step]
        return Outcome(
            f"Meet {introduction(write, character)}.",
            [*steps, *gear, *character.origin],
            by_hand=bool(self.exp) and not write.is_referee,
        )


@dataclass(frozen=True)
class MakeRandomCharacter(MemberAction):
    """Dice already in the draft stand. `seed` makes the choices repeatable, not the dice."""

    kind = EntryKind.CHARACTER
    player_id: int | None = None
    seed: int | None = field(default=None, kw_only=True)

    def run(self, write: Write) -> Outcome:
        # These dice are used at once, so they go in a copy that is never saved.
        rolled = copy(stored_draft_of(write, write.member.id))
        while (draft := rolled.as_rule()).next_step:
            rolled.rolls = with_next_step(write, rolled)
        random = Random(self.seed)
        languages = language_choice(draft.kind, draft.scores["clout"])
        offered = items_on_offer(write, draft.history)
        return FinishCharacter(
            invent_name(draft.kind, random),
            random.choice(list(Alignment)).value,
            _random_weapon(offered, random),
            tuple(random.sample(languages.options, languages.count)),
            player_id=self.player_id,
        ).finish(write, rolled, offered)


def _random_weapon(offered: Offered, random: Random) -> str:
    """One that anyone can fight with straight away, if the tables have one."""
    handy = [
        r for r, row in offered.items() if row.category == Category.MELEE and not row.two_handed
    ]
    return random.choice(handy or list(offered) or [""])
