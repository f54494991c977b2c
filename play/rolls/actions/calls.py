"""The Referee calls for a roll, and each character's is answered or called off."""

from collections.abc import Mapping
from dataclasses import field

from campaigns.models import EntryKind
from campaigns.names import checked_line
from campaigns.scope import Missing
from campaigns.write import Action, Outcome, Write
from characters.health.effects import add_effect, effect_values, take_hit
from characters.health.vitals import hurt, standing
from characters.magic.queries import in_battle
from characters.models import Character
from characters.queries import in_party, preload, sheet_of
from play.combat.turns import engage
from play.models import Answer, Call, Standing
from play.rolls.d20 import checked_attacker, checked_hp_dice, checked_odds, throw
from play.rolls.queries import unfinished_call_ids, why_no_try
from play.rolls.rerolls import Rerollable, Rolled
from play.sessions.queries import present
from rules.engine.checks import base_part
from rules.engine.mods import Source
from rules.engine.refusal import Refusal
from rules.engine.trials import DEFENCE, TRIALS, damage_suffered, trial_named
from rules.engine.wording import format_whole, listed

MOST_CALLS = 20


class CallRoll(Action):
    """With no `character_ids`, everyone present is called.

    A `defence` is an attack with no encounter. It takes `hit_dice` in place of `base_odds`.
    """

    kind = EntryKind.ROLL
    trial: str
    base_odds: int | None = None
    character_ids: tuple[int, ...] | None = None
    reason: str = ""
    secret: bool = False
    damage: str = ""
    physical: bool = False
    half_on_success: bool = False
    condition: str = ""
    condition_seconds: int | None = None
    hit_dice: int | None = None

    def run(self, write: Write) -> Outcome:
        called = self._called(write)
        if len(unfinished_call_ids(write)) >= MOST_CALLS:
            raise Refusal(f"{MOST_CALLS} calls are waiting, the most allowed. Finish one first.")
        call = self.ask(write, called)
        odds = f" at {format_whole(base_part(call.base_odds).amount)}%"
        if call.base_odds is None and call.is_defence:
            odds = ""
        return Outcome(
            f"{call}{odds} for {listed([each.name for each in called])}.",
            referee_text=call.stakes and f"At stake: {call.stakes}.",
            secret=call.secret,
        )

    def ask(self, write: Write, called: list[Character]) -> Call:
        """Also for a player's action that brings a roll on them, as a monster's hit can."""
        call = write.create(self._call(write))
        for character in called:
            write.create(Answer(call_id=call.id, character_id=character.id, secret=call.secret))
        return call

    def _called(self, write: Write) -> list[Character]:
        if self.character_ids is None:
            called = present(write)
        else:
            wanted = set(self.character_ids)
            called = [each for each in in_party(write) if each.id in wanted and each.in_play]
            if len(called) < len(wanted):
                raise Refusal(
                    "One of those characters is in another party, or no longer in play.",
                    "character_ids",
                )
        if not called:
            raise Refusal("Pick at least one character to roll.", "character_ids")
        return called

    def _call(self, write: Write) -> Call:
        return Call(
            party_id=write.party_id,
            revision=write.campaign.revision + 1,
            trial=trial_named(self.trial).key,
            base_odds=checked_odds(self.base_odds),
            hit_dice=self._hit_dice(),
            reason=checked_line(self.reason, "reason"),
            secret=self.secret,
            damage=self._damage(),
            physical=self.physical,
            half_on_success=self.half_on_success,
            condition=self._condition(write),
            condition_seconds=self.condition_seconds,
        )

    def _damage(self) -> str:
        return self.damage and str(checked_hp_dice(self.damage, "damage"))

    def _hit_dice(self) -> int | None:
        if self.trial != DEFENCE.key:
            return None
        return checked_attacker(self.hit_dice, self.base_odds)

    def _condition(self, write: Write) -> str:
        condition = checked_line(self.condition, "condition")
        if condition:
            effect_values(write, condition, "", 0, self.condition_seconds, Source.REFEREE)
        elif self.condition_seconds is not None:
            raise Refusal("Name the condition that lasts this long.", "condition")
        return condition


class AnswerCall(Rerollable):
    """`give_up` fails without a die, as someone must who has no way to try."""

    kind = EntryKind.ROLL
    shown_on_sheet = True
    answer_id: int
    switches: Mapping[str, bool] = field(default_factory=dict)
    give_up: bool = False

    def apply(self, write: Write, character: Character) -> Outcome:
        answer = self._waiting(write, character)
        call, sheet = write.get(Call, answer.call_id), sheet_of(write, character)
        trial = TRIALS[call.trial]
        obstacle = why_no_try(write, character, sheet, trial)
        if self.give_up:
            roll = {}
            success, details = False, [obstacle] if obstacle else []
            text = f"{character} could not try the {call}."
        elif obstacle:
            raise Refusal(obstacle)
        else:
            odds = trial.odds(sheet, call.base_odds_for(character), self.switches)
            thrown = throw(write, character, odds)
            roll = {"d20": thrown.d20, "typed": thrown.typed, "target": thrown.odds.target}
            success, details = thrown.success, [str(thrown.odds)]
            text = f"{character} {thrown.verdict} the {call}: {thrown}."
        if call.is_defence:
            details += [*engage(write, character), *in_battle(write, character, sheet)]
        elif trial.skill and not self.give_up:
            details += engage(write, character)
        suffered = " ".join(_suffer(write, character, call, success, details))
        result = Standing.PASSED if success else Standing.FAILED
        write.set(answer, standing=result, suffered=suffered, **roll)
        return Rolled(f"{text} {suffered}".strip(), details, secret=call.secret, success=success)

    def _waiting(self, write: Write, character: Character) -> Answer:
        answer = write.find(Answer, self.answer_id)
        hidden = answer and answer.secret and not write.is_referee
        if answer is None or hidden or answer.character_id != character.id:
            raise Missing("That roll is no longer wanted. Nothing has changed.")
        if answer.standing == Standing.CANCELLED:
            raise Refusal("The Referee has called that roll off. Nothing has changed.")
        if not answer.is_waiting:
            die = f" with a roll of {answer.d20}" if answer.d20 else ""
            raise Refusal(f"{character} has already {answer.standing}{die}, and that stands.")
        return answer


def _suffer(
    write: Write, character: Character, call: Call, success: bool, details: list[str]
) -> list[str]:
    """Applies what is at stake, adds its sums to `details`, and says what happened."""
    happened, taken, worsened = [], 0, ""
    if call.damage and (call.half_on_success or not success):
        rolled = write.dice.total("damage", call.damage, "Damage")
        taken = damage_suffered(rolled, success, call.half_on_success)
        if success:
            details.append(f"{rolled} damage, halved")
        if call.physical and taken:
            hit = take_hit(write, character, taken)
            taken, worsened = hit.taken.total, hit.worsened
            details += hit.details
        else:
            hurt(write, character, taken)
        happened.append(f"Took {taken} damage: {standing(character)}.{worsened}")
    if call.condition and not success:
        seconds = call.condition_seconds
        add_effect(write, character, call.condition, seconds=seconds, setback=not taken)
        happened.append(f"Now {call.condition}.")
    return happened


class RollTheRest(Action):
    kind = EntryKind.ROLL
    call_id: int

    def run(self, write: Write) -> Outcome:
        call, answers = _unanswered(write, self.call_id)
        everyone = {each.id: each for each in write.rows(Character)}
        preload(write, [everyone[answer.character_id] for answer in answers])
        by_result: dict[str, list[str]] = {}
        details = []
        for answer in answers:
            character = everyone[answer.character_id]
            stuck = why_no_try(write, character, sheet_of(write, character), TRIALS[call.trial])
            outcome = AnswerCall(character.id, answer.id, give_up=bool(stuck)).run(write)
            by_result.setdefault(answer.standing, []).append(character.name)
            details.append(" · ".join((outcome.text, *outcome.details)))
        results = "; ".join(f"{listed(names)} {result}" for result, names in by_result.items())
        return Outcome(f"{call}: {results}.", details, secret=call.secret)


class CancelCall(Action):
    """Rolls already made stand."""

    kind = EntryKind.ROLL
    call_id: int

    def run(self, write: Write) -> Outcome:
        call, answers = _unanswered(write, self.call_id)
        write.set_all(answers, standing=Standing.CANCELLED)
        return Outcome(f"Called off: {call}.", secret=call.secret)


def _unanswered(write: Write, call_id: int) -> tuple[Call, list[Answer]]:
    call = write.get(Call, call_id)
    if answers := [each for each in write.rows(Answer, call_id=call.id) if each.is_waiting]:
        return call, answers
    raise Refusal("No one is left to roll for that. Nothing has changed.")
