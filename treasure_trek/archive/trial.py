"""The last test of imported rows: the engine must work out each sheet, and the gear must fit."""

from collections.abc import Sequence

from campaigns.seat import Seat
from characters.models import Character
from characters.sheets import preload, sheet_of
from rules.engine.fitting import why_not
from rules.engine.loadout import spot_of
from rules.engine.refusal import Refusal
from treasure_trek.archive.files import Damaged


def check_sheets(seat: Seat, characters: Sequence[Character]) -> None:
    preload(seat, characters)
    for character in characters:
        try:
            loadout = sheet_of(seat, character).loadout
        except (Refusal, LookupError, TypeError, ValueError):
            raise Damaged(f"{character}'s sheet does not add up") from None
        for item in loadout.items:
            if reason := why_not(loadout, item, spot_of(item)):
                raise Damaged(f"{character} has no place for {item.name}. {reason}")
