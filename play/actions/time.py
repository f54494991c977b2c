"""Moving the game clock, and resting."""

from dataclasses import dataclass

from campaigns.models import EntryKind
from campaigns.write import Action, Outcome, Write
from characters.gear.inventory import use_up
from characters.gear.light import put_out
from characters.health.vitals import heal, maximum_hp, standing
from characters.models import Character, Item
from play.rolls.hp_dice import checked_hp_dice
from play.sessions.current import present
from play.time.passing_time import NIGHT, Passing, pass_time
from play.time.provisions import rations_by_character
from rules.engine.clock import format_clock
from rules.engine.wording import listed
from rules.spans import format_span


@dataclass(frozen=True)
class MoveClock(Action):
    kind = EntryKind.TIME
    seconds: int

    def run(self, write: Write) -> Outcome:
        pass_time(write, Passing(self.seconds))
        now = format_clock(write.campaign.clock)
        return Outcome(f"{format_span(self.seconds)} passed. It is {now}.")


@dataclass(frozen=True)
class Rest(Action):
    """`healing` is a number, or dice that each hurt character rolls as `healing-ID`.

    With `rations`, each character who is present eats one for each night.
    """

    kind = EntryKind.TIME
    seconds: int = NIGHT
    healing: str = ""
    rations: bool = False
    lights_out: bool = True

    def run(self, write: Write) -> Outcome:
        resting, passing = present(write), Passing(self.seconds, rest=True)
        details = _put_lights_out(write) if self.lights_out else []
        pass_time(write, passing)
        if self.healing:
            details += self._heal(write, resting)
        hungry: list[str] = []
        if self.rations and passing.nights:
            fed, hungry = _eat(write, resting, passing.nights)
            details += [f"Rations left: {', '.join(fed)}."] if fed else []
        short = f" {listed(hungry)} went without rations." if hungry else ""
        now = format_clock(write.campaign.clock)
        text = f"The party rested for {format_span(self.seconds)}. It is {now}.{short}"
        return Outcome(text, details)

    def _heal(self, write: Write, resting: list[Character]) -> list[str]:
        """The Critical are left to their own recovery."""
        dice, lines = checked_hp_dice(self.healing, "healing"), []
        with write.batch():
            for each in resting:
                if 0 < each.hp < maximum_hp(each):
                    amount = write.dice.total(f"healing-{each.id}", dice, f"{each}'s rest")
                    lines.append(f"{each} regained {heal(write, each, amount)}: {standing(each)}.")
        return lines


def _put_lights_out(write: Write) -> list[str]:
    flames = write.rows(Item, lit=True)
    for item in flames:
        put_out(write, item)
    return ["The lights were put out first."] if flames else []


def _eat(write: Write, resting: list[Character], nights: int) -> tuple[list[str], list[str]]:
    """Who ate, with what each has left, and who ran short."""
    fed, hungry = [], []
    for character, bundles in rations_by_character(write, resting).items():
        held, wanted = sum(bundle.count for bundle in bundles), nights
        for bundle in bundles:
            if eaten := min(wanted, bundle.count):
                use_up(write, bundle, eaten)
                wanted -= eaten
        if held:
            fed.append(f"{character} {max(held - nights, 0)}")
        if wanted:
            hungry.append(character.name)
    return fed, hungry
