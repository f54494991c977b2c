"""The item and the mount that a History gives."""

from campaigns.seat import Missing, Seat
from campaigns.tables import equipment_by_ref, equipment_for
from campaigns.write import Write
from characters.gear.inventory import acquire, copy_of
from characters.models import Character
from rules.engine.creation import can_start_with, starting_quality
from rules.engine.gear import Category, Place
from rules.engine.loadout import Spot
from rules.engine.origins import HISTORIES
from rules.engine.refusal import Refusal
from rules.models import EquipmentFields

Offered = dict[str, EquipmentFields]
_ARMS = (Category.MELEE.value, Category.RANGED.value, Category.ARMOR.value)


def items_on_offer(seat: Seat, history: str) -> Offered:
    """By ref. What has no price is the Referee's to hand out, and is left out."""
    return {
        row.ref: row
        for row in equipment_for(seat, category=_ARMS)
        if row.for_sale and can_start_with(history, row.as_equipment())
    }


def give_starting_gear(write: Write, character: Character, offered: Offered, ref: str) -> list[str]:
    """Returns a line about each thing given."""
    lines = []
    if offered:
        if ref not in offered:
            raise Refusal("Pick one of these to start with.", "item")
        quality = starting_quality(character.history, offered[ref].as_equipment())
        lines.append(acquire(write, character, copy_of(offered[ref], quality)).full_name)
    if mount := HISTORIES[character.history].mount:
        try:
            row = equipment_by_ref(write, f"site-{mount.lower()}")
        except Missing:
            return [*lines, f"No {mount}, since the campaign's tables have none"]
        lines.append(acquire(write, character, copy_of(row), Spot(Place.STABLE)).full_name)
    return lines
