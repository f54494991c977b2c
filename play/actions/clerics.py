from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from campaigns.models import EntryKind
from campaigns.names import checked_line
from campaigns.write import Outcome, Write
from characters import daily
from characters.conduct import put_to_referee
from characters.models import Character
from characters.sheets import sheet_of
from play.combat.foes import kill_foes, rout_foe
from play.combat.turns import counted, engage, require_place, spend_action
from play.combat.undead import Undead, standing_undead
from play.rolls.d20 import checked_odds, throw
from play.rolls.rerolls import Rerollable, Rolled
from rules.engine.clerics import count_destroyed, destroying_pool, why_no_turning
from rules.engine.refusal import Refusal
from rules.engine.trait_odds import miracle_odds, turning_odds
from rules.engine.traits import BEHOLD_THE_MIRACLE, TURN_UNDEAD
from rules.engine.wording import listed
from rules.fields import MAX_HIT_DICE

# Kept among the day's uses after one refusal, while the second try is still to come.
MIRACLE_REFUSED = "miracle_refused"


@dataclass(frozen=True)
class TurnUndead(Rerollable):
    """Against one group of the fight's undead, or all. With none, it needs their `hit_dice`."""

    kind = EntryKind.TRAIT
    shown_on_sheet = True
    group_id: int | None = None
    hit_dice: int | None = None
    base_odds: int | None = None
    switches: Mapping[str, bool] = field(default_factory=dict)

    def apply(self, write: Write, character: Character) -> Outcome:
        daily.require_trait(character, TURN_UNDEAD)
        sheet = sheet_of(write, character)
        if reason := why_no_turning(sheet.loadout):
            raise Refusal(reason)
        undead = [u for u in standing_undead(write) if self.group_id in (None, u.group.id)]
        strongest = self._strongest(undead)
        if undead:
            require_place(write, character)
        spend_action(write, character)
        odds = turning_odds(sheet, strongest, checked_odds(self.base_odds), self.switches)
        thrown = throw(write, character, odds)
        if thrown.success:
            fates = _turn(write, undead, destroying_pool(sheet.character))
            text = f"{character} turned the undead: {thrown}. {fates}"
        else:
            text = f"{character} failed to turn the undead: {thrown}."
        return Rolled(text, [str(odds), *engage(write, character)], success=thrown.success)

    def _strongest(self, undead: list[Undead]) -> Decimal:
        if undead:
            return undead[-1].hit_dice
        if self.group_id is not None:
            raise Refusal("No undead of that group are left standing. Nothing was rolled.")
        if self.hit_dice is None or not 0 <= self.hit_dice <= MAX_HIT_DICE:
            raise Refusal(
                "No undead are in a fight with you. Ask the Referee for the Hit Dice of the "
                f"strongest, and type them: from 0 to {MAX_HIT_DICE}.",
                "hit_dice",
            )
        return Decimal(self.hit_dice)


def _turn(write: Write, undead: list[Undead], pool: int) -> str:
    """Destroys those that the pool covers, routs the rest, and says which were which."""
    if not undead:
        return f"Up to {pool} HD are destroyed, and the rest flee." if pool else "They flee."
    count = count_destroyed(pool, (each.hit_dice for each in undead))
    destroyed, fleeing = undead[:count], undead[count:]
    kill_foes(write, [each.foe for each in destroyed])
    with write.batch():
        for each in fleeing:
            rout_foe(write, each.foe)
    fates = {"Destroyed": destroyed, "Fleeing": fleeing}
    return " ".join(f"{fate}: {_roll_call(some)}." for fate, some in fates.items() if some)


def _roll_call(undead: list[Undead]) -> str:
    counts = Counter(each.group.name for each in undead)
    return listed([counted(name, count) for name, count in counts.items()])


@dataclass(frozen=True)
class BeholdTheMiracle(Rerollable):
    kind = EntryKind.TRAIT
    shown_on_sheet = True
    plea: str = ""
    base_odds: int | None = None
    switches: Mapping[str, bool] = field(default_factory=dict)

    def apply(self, write: Write, character: Character) -> Outcome:
        daily.require_ready(write, character, BEHOLD_THE_MIRACLE)
        plea = checked_line(self.plea, "plea")
        miracle = f"a miracle ({plea})" if plea else "a miracle"
        spend_action(write, character)
        odds = miracle_odds(sheet_of(write, character), checked_odds(self.base_odds), self.switches)
        thrown = throw(write, character, odds)
        if thrown.success:
            daily.spend(write, character, BEHOLD_THE_MIRACLE)
            text = f"{character} was granted {miracle}: {thrown}. The Referee says what follows."
        elif MIRACLE_REFUSED in daily.used_today(write, character):
            daily.spend(write, character, BEHOLD_THE_MIRACLE)
            put_to_referee(write, character, "Was refused a miracle twice in a day")
            text = f"{character} was again refused {miracle}: {thrown}. A punishment is due."
        else:
            daily.note_use(write, character, MIRACLE_REFUSED)
            text = (
                f"{character} was refused {miracle}: {thrown}. "
                "One more try is allowed today, and failing it brings a punishment."
            )
        return Rolled(text, [str(odds), *engage(write, character)], success=thrown.success)
