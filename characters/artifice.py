"""An Artificer's work in hand, and the items that are fit for it."""

from campaigns.seat import Seat
from characters.models import Artifice, Character, Item
from characters.sheets import items_of
from rules.engine.magic_items import fit_for_artifice
from rules.engine.wording import listed


def work_of(seat: Seat, character: Character) -> Artifice | None:
    return next(iter(seat.rows(Artifice, character_id=character.id)), None)


def item_of(seat: Seat, character: Character, work: Artifice) -> Item | None:
    """None once the Artificer has parted with it."""
    return next((item for item in items_of(seat, character) if item.artifice_id == work.id), None)


def powers_of(work: Artifice) -> str:
    return listed([power for power in (work.magic, work.effect and f"“{work.effect}”") if power])


def why_unfit(item: Item) -> str | None:
    if not fit_for_artifice(item.as_rule()):
        return f"{item.full_name} is not fine enough. It takes a Solid or Worthy item."
    return f"{item} is magical already. Choose another item." if item.magic else None
