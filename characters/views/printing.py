"""The character sheet on paper, filled in or blank."""

from collections import Counter
from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from campaigns.models import Membership
from campaigns.seat import Seat
from campaigns.views.pages import page
from campaigns.views.request import Request
from campaigns.views.seating import page_view
from campaigns.views.slots import Context, panel
from characters.magic.spell_slots import slot_rows
from characters.magic.spellbook import book_of
from characters.models import Character, Item
from characters.sheets import effects_of, items_of
from characters.views.pages import character_context
from characters.views.print_slots import drawing_of, on_person
from rules.engine import gear
from rules.engine.checks import target_number
from rules.engine.classes import SKILLS, SPELL_LEVELS
from rules.engine.gear import QUALITIES, Category, Place
from rules.engine.money import format_money
from rules.engine.sheet import Sheet
from rules.engine.weapons import wielding
from treasure_trek.web.pages import render_page

PREPRINTED = {
    "qualities": QUALITIES[::-1],
    "targets": {odds: target_number(odds) for odds in range(5, 100, 5)},
}


@require_safe
def blank_sheet(request: HttpRequest) -> HttpResponse:
    context = {
        **PREPRINTED,
        "character": None,
        "sheet": None,
        "slots": on_person(None),
        "skills": SKILLS,
        "spell_levels": range(1, SPELL_LEVELS + 1),
    }
    return render_page(request, "characters/print/blank.html", context)


@page_view
def print_sheet(request: Request, character_id: int) -> HttpResponse:
    seat = request.seat
    context = character_context(seat, character_id)
    character, sheet = context["character"], context["sheet"]
    filled = {
        **PREPRINTED,
        **context,
        **_gear(sheet, items_of(seat, character)),
        "player": seat.get(Membership, character.player_id),
        "effects": effects_of(seat, character),
        "spell_rows": slot_rows(seat, character),
        "spellbook": book_of(seat, character),
    }
    return page(request, "characters/print/filled.html", filled)


def _gear(sheet: Sheet, items: list[Item]) -> Context:
    loadout = sheet.loadout
    weapons = {item.full_name: item for item in loadout.carried if item.is_weapon}
    elsewhere = [loadout[Place.STASH], loadout[Place.GROUND]]
    elsewhere += [each for each in loadout.containers if each.capacity is None]
    return {
        "weapons": [
            wielding(sheet.character, weapon, sheet.mods, thrown)
            for weapon in weapons.values()
            for thrown in ((False, True) if weapon.throwable else (False,))
        ],
        "slots": on_person(loadout),
        "containers": [
            drawing_of(each) for each in loadout.containers if each.capacity is not None
        ],
        "elsewhere": [(each, tallied(each.items)) for each in elsewhere if each.items],
        "remarks": sorted({(item.name, remark) for item in items if (remark := _remark(item))}),
    }


def tallied(items: Iterable[gear.Item]) -> list[str]:
    """`Rope`, `3 × Torch`."""
    counts = Counter(item.full_name for item in items)
    return [name if count == 1 else f"{count} × {name}" for name, count in sorted(counts.items())]


def _remark(item: Item) -> str:
    """Paper is passed round, so a hidden value stays off it even when the Referee prints."""
    valued = item.category == Category.TREASURE and not item.value_hidden
    worth = f"Worth {format_money(item.price)} GP." if valued and item.price else ""
    return " ".join(filter(None, (worth, item.magic and f"{item.magic}.", item.notes)))


@panel("story.side", "characters/print/links.html", order=70)
def print_links(seat: Seat, character: Character, sheet: Sheet) -> Context:
    return {"character": character}


site_urls = [path("blank-sheet/", blank_sheet, name="blank_sheet")]
character_urls = [path("print/", print_sheet, name="print_sheet")]
