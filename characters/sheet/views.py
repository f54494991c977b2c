from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.views.decorators.http import require_safe

from campaigns.log import queries as log
from campaigns.log.forms import PagingForm
from campaigns.log.panels import log_html
from campaigns.models import Membership
from campaigns.notes import notes_editor, posted_draft
from campaigns.pages import (
    Page,
    Request,
    action_view,
    cached_page,
    cleaned,
    page,
    page_view,
    referee_action,
    referee_page,
    submit,
)
from campaigns.panels import Context
from campaigns.pictures.reading import FIELD
from campaigns.pictures.store import CACHED_FOR_A_YEAR
from characters import queries as character_queries
from characters.creation.forms import value_fields
from characters.gear.display import facts_of
from characters.magic.queries import book_of, slot_rows
from characters.models import Character, Item
from characters.parties.choice import last_played
from characters.sheet.actions import details, status as status_actions
from characters.sheet.daily import Use, used_today, uses_of
from characters.sheet.navigation import chief_characters
from characters.sheet.panels import hands, sheet_slot, statistics, traits, vitals
from characters.sheet.portraits import portraits_of, read_picture
from characters.sheet.printing import drawing_of, on_person, tallied
from database.names import sort_key
from rules.engine.checks import target_number
from rules.engine.classes import SKILLS, SPELL_LEVELS
from rules.engine.equipped import Wielding, wielding
from rules.engine.gear import QUALITIES, Category, Place
from rules.engine.money import format_money
from rules.engine.origins import HISTORIES
from rules.engine.refusal import Refusal
from rules.engine.sheet import Sheet
from rules.engine.spells import mods_once_drawn
from rules.engine.statistics import STATISTICS
from rules.engine.traits import MAGIC_USER
from rules.fields import WholeField
from web.addresses import url
from web.pages import render_page

# As many as leave the front one side of Letter. The rest go on the back.
WEAPON_ROWS = 4
PREPRINTED = {
    "weapon_rows": WEAPON_ROWS,
    "qualities": QUALITIES[::-1],
    "targets": {odds: target_number(odds) for odds in range(5, 100, 5)},
}


@page_view
@cached_page
def sheet(request: Request, character_id: int) -> Page:
    scope = request.scope
    character = scope.get(Character, character_id)
    context = {
        "character": character,
        "editable": character_queries.can_edit(scope, character),
        "vitals": vitals(scope, character),
        "hands": hands(scope, character),
        "statistics": statistics(scope, character),
        "traits": traits(scope, character),
        "sheet_slot": partial(sheet_slot, scope, character),
    }
    return Page("characters/sheet/page.html", context)


@page_view
def my_sheet(request: Request) -> HttpResponse:
    """To the sheet, or with `?tab=gear` the gear, of a player's only or latest character."""
    scope = request.scope
    tab = "gear" if request.GET.get("tab") == "gear" else "sheet"
    mine, chief = character_queries.played_by(scope), chief_characters(scope)
    last = next((each for each in mine if each.id == last_played(request, scope)), None)
    likely = [each for each in chief if last and each.id in (last.id, last.employer_id)] or chief
    if len(likely) == 1:
        return HttpResponseRedirect(url(tab, scope.campaign.id, likely[0].id))
    context = {"characters": mine, "section": tab}
    return page(request, "characters/sheet/mine.html", context)


@page_view
def story(request: Request, character_id: int) -> HttpResponse:
    scope = request.scope
    character = scope.get(Character, character_id)
    saving = url("save_notes", scope.campaign.id, character.id)
    context = {
        **character_queries.character_context(scope, character_id),
        "player": scope.get(Membership, character.player_id),
        "history": HISTORIES[character.history],
        "editor": character_queries.controls(scope, character)
        and notes_editor(scope, saving, character.notes),
    }
    return page(request, "characters/sheet/story.html", context)


@action_view
def save_notes(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, details.SaveNotes(character_id, posted_draft(request)))


@page_view
def history(request: Request, character_id: int) -> HttpResponse:
    scope = request.scope
    character = scope.get(Character, character_id)
    paging = PagingForm(request.GET)
    before = paging.cleaned_data["before"] if paging.is_valid() else None
    lines, older = log.page_of(scope, log.Filter(character.id, before=before))
    context = {
        "character": character,
        "log": log_html(scope, lines) if lines else None,
        "paged": before is not None,
        "older": older,
    }
    return page(request, "characters/sheet/history.html", context)


@action_view
def rename_character(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, status_actions.Rename(character_id, request.POST.get("name", "")))


@action_view
def retire_character(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, status_actions.Retire(character_id))


@action_view
def mark_dead(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, status_actions.MarkDead(character_id))


@action_view
def bring_back(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, status_actions.BringBack(character_id))


class MemberForm(forms.Form):
    member_id = forms.IntegerField(
        min_value=1, max_value=2**62, error_messages={"required": "Choose someone."}
    )


@referee_action
def lend_character(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, status_actions.Lend(character_id, **cleaned(MemberForm(request.POST))))


@referee_action
def end_loan(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, status_actions.EndLoan(character_id))


@referee_action
def set_paper_player(request: Request, character_id: int) -> HttpResponseBase:
    name = request.POST.get("paper_player", "")
    return submit(request, status_actions.SetPaperPlayer(character_id, name))


@referee_action
def hand_over_character(request: Request, character_id: int) -> HttpResponseBase:
    return submit(
        request, status_actions.HandOver(character_id, **cleaned(MemberForm(request.POST)))
    )


@page_view
def portrait(request: Request, digest: str, size: str) -> HttpResponse:
    for image in portraits_of(request.scope).filter(digest=digest).values_list(size, flat=True):
        return HttpResponse(image, content_type="image/webp", headers=CACHED_FOR_A_YEAR)
    raise Http404


@action_view
def set_portrait(request: Request, character_id: int) -> HttpResponseBase:
    if FIELD not in request.FILES:
        raise Refusal("Choose a picture first.", FIELD)
    [*_, upload] = request.FILES.getlist(FIELD)
    return submit(request, details.SetPortrait(character_id, read_picture(upload)))


@action_view
def remove_portrait(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, details.RemovePortrait(character_id))


class ValuesForm(forms.Form):
    """Carries each value as it was shown, so that only what the Referee edited is written."""

    reason = forms.CharField(required=False)
    make_room = forms.BooleanField(required=False)
    maximum = forms.CharField(required=False)

    def __init__(self, uses: Mapping[str, Use], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.uses = {
            name: WholeField(0, use.most, label=use.label, initial=use.left, required=False)
            for name, use in uses.items()
        }
        for name, field in (value_fields() | self.uses).items():
            field.show_hidden_initial = True
            self.fields[name] = field

    def edited(self) -> dict[str, Any]:
        values = {
            name: self.cleaned_data[name] for name in self.changed_data if name in details.LABELS
        }
        # A box that was emptied says nothing, but "no class" is a choice.
        return {n: v for n, v in values.items() if v not in (None, "") or n == "character_class"}

    def left(self) -> dict[str, int]:
        counts = {name: self.cleaned_data[name] for name in self.changed_data if name in self.uses}
        return {name: count for name, count in counts.items() if count is not None}


@referee_page
def set_values(request: Request, character_id: int) -> HttpResponse:
    character = request.scope.get(Character, character_id)
    context = {
        "character": character,
        "form": ValuesForm(uses_of(request.scope, character), initial=details.values_of(character)),
        "statistics": STATISTICS,
        "skills": SKILLS,
    }
    return page(request, "characters/sheet/corrections.html", context)


@referee_action
def save_values(request: Request, character_id: int) -> HttpResponseBase:
    scope = request.scope
    form = ValuesForm(uses_of(scope, scope.get(Character, character_id)), request.POST)
    data = cleaned(form)
    action = details.SetValues(
        character_id, form.edited(), data["reason"], data["make_room"], form.left(), data["maximum"]
    )
    return submit(request, action, to=url("sheet", scope.campaign.id, character_id))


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
    return render_page(request, "characters/sheet/print/blank.html", context)


@page_view
def print_sheet(request: Request, character_id: int) -> HttpResponse:
    scope = request.scope
    context = character_queries.character_context(scope, character_id)
    character, sheet = context["character"], context["sheet"]
    filled = {
        **PREPRINTED,
        **context,
        **_gear(sheet, character_queries.items_of(scope, character)),
        "player": scope.get(Membership, character.player_id),
        "effects": character_queries.effects_of(scope, character),
        "spell_rows": slot_rows(scope, character),
        "spent": used_today(scope, character),
        "spellbook": book_of(scope, character) if sheet.character.has(MAGIC_USER) else [],
    }
    return page(request, "characters/sheet/print/filled.html", filled)


def _gear(sheet: Sheet, items: list[Item]) -> Context:
    loadout = sheet.loadout
    attacks = _attacks(sheet)
    tabled = {item.id for item in loadout.carried if item.is_weapon}
    remarks = {(item.name, _remark(item, item.id in tabled)) for item in items}
    elsewhere = [loadout[Place.STASH], loadout[Place.GROUND]]
    elsewhere += [each for each in loadout.containers if each.capacity is None]
    return {
        "weapons": attacks[:WEAPON_ROWS],
        "more_weapons": attacks[WEAPON_ROWS:],
        "slots": on_person(loadout),
        "containers": [
            drawing_of(each) for each in loadout.containers if each.capacity is not None
        ],
        "elsewhere": [(each, tallied(each.items)) for each in elsewhere if each.items],
        "remarks": sorted(
            (each for each in remarks if each[1]), key=lambda e: sort_key(" ".join(e))
        ),
    }


def _attacks(sheet: Sheet) -> list[Wielding]:
    """The sheet's own, then those of the other weapons carried. Twins share a line."""
    stowed = (
        wielding(sheet.character, weapon, mods_once_drawn(weapon, sheet.mods), thrown)
        for weapon in sheet.loadout.carried
        if weapon.is_weapon and weapon.place != Place.HANDS
        for thrown in ((False, True) if weapon.throwable else (False,))
    )
    lines: dict[Hashable, Wielding] = {}
    for attack in (*sheet.attacks, *stowed):
        twin = replace(attack.weapon, id=0, place="", container_id=None)
        lines.setdefault((twin, attack.thrown), attack)
    return list(lines.values())


def _remark(item: Item, tabled: bool) -> str:
    """Paper is passed round, so a hidden value stays off it even when the Referee prints."""
    if item.place == Place.WRECKED:
        return ""
    has_numbers = (item.damage or item.rating or item.evasion) and not tabled
    facts = f"{facts_of(item.as_rule())}." if has_numbers else ""
    valued = item.category == Category.TREASURE and not item.value_hidden
    worth = f"Worth {format_money(item.price)} GP." if valued and item.price else ""
    return " ".join(filter(None, (facts, worth, item.magic and f"{item.magic}.", item.notes)))
