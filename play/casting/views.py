from django import forms
from django.http import HttpResponse, HttpResponseBase, QueryDict

from campaigns.pages import Request, action_view, cleaned, page, page_view, referee_action, submit
from campaigns.panels import Context
from campaigns.scope import CampaignScope
from characters.magic.panels import prayers_for, slots_context
from characters.magic.spell_sources import SpellSource, find_source
from characters.models import Character
from characters.queries import character_context, concentration_of
from play.casting.actions.spells import Cast, StopConcentrating
from play.casting.actions.traits import BeholdTheMiracle, Decipher, Freespell, LiftLock, TurnUndead
from play.casting.targets import (
    Companion,
    Monster,
    Something,
    SpellTarget,
    companions_for,
    warning_for,
)
from play.combat.queries import standing_foes
from play.rolls.forms import HitDiceForm, OddsField, OddsForm, posted_switches
from rules.engine.money import parse_whole
from rules.engine.refusal import Refusal
from rules.engine.spells import EXPLOSION, PLACE, SCROLL_USER_ODDS, SELF, Spell
from rules.fields import WholeField
from web.addresses import url

EVERY_MONSTER = "monsters"
Targets = dict[str, SpellTarget]


class SourceForm(forms.Form):
    spell_id = WholeField(required=False)
    ref = forms.CharField(required=False)
    reverse = forms.BooleanField(required=False)
    item_id = WholeField(required=False)


class CastForm(SourceForm):
    other = forms.CharField(required=False)
    odds = OddsField(required=False)


@page_view
def cast(request: Request, character_id: int) -> HttpResponse:
    scope, form = request.scope, SourceForm(request.GET)
    context = dict(character_context(scope, character_id))
    character = context["character"]
    if form.is_valid() and any(form.cleaned_data.values()) and context["editable"]:
        try:
            source = find_source(scope, character, **form.cleaned_data)
        except Refusal as refusal:
            context["lack"] = refusal.message
        else:
            named = {name: value for name, value in form.cleaned_data.items() if value}
            aiming = {**context, **_aiming(scope, character, source), "named": named}
            return page(request, "play/casting/aim.html", aiming)
    context |= slots_context(scope, character, context["sheet"])
    if context["prays"]:
        levels = [row.level for row in context["rows"] if row.ready]
        asked = [level for level in levels if str(level) == request.GET.get("level")]
        context["prayers"] = prayers_for(scope, *(asked or levels))
    return page(request, "play/casting/pick.html", context)


def _aiming(scope: CampaignScope, caster: Character, source: SpellSource) -> Context:
    """Each target is its value in the form, itself, its odds if any, and a Cleric's warning."""
    spell = source.spell
    groups = {
        heading: [
            (
                value,
                target,
                target.odds(scope, caster, None) if spell.to_hit else None,
                warning_for(caster, source, [target]),
            )
            for value, target in targets.items()
        ]
        for heading, targets in _choices(scope, caster, spell)
        if targets
    }
    warnings = {warning for group in groups.values() for *_, warning in group}
    warnings = warnings or {warning_for(caster, source, [Companion(caster)])}
    return {
        "source": source,
        "groups": groups,
        "warnings": sorted(filter(None, warnings)),
        "always_taboo": None not in warnings,
        "odds": Something().odds(scope, caster, None) if spell.to_hit else None,
        "scroll_odds": SCROLL_USER_ODDS,
        "explosion": EXPLOSION,
        "concentration": concentration_of(scope, caster),
    }


def _choices(scope: CampaignScope, caster: Character, spell: Spell) -> list[tuple[str, Targets]]:
    """The likelier targets come first."""
    if spell.targets in (SELF, PLACE):
        return []
    party: Targets = {
        f"character-{c.id}": Companion(c) for c in companions_for(scope, caster, spell)
    }
    foes = [] if spell.revives else standing_foes(scope)
    monsters: Targets = {f"foe-{foe.id}": Monster(foe) for foe in foes}
    choices = [("the party", party), ("the monsters", monsters)]
    return choices[::-1] if spell.harmful else choices


@action_view
def cast_spell(request: Request, character_id: int) -> HttpResponseBase:
    posted, scope = request.POST, request.scope
    foe_ids = _ids(posted, "foe-")
    if EVERY_MONSTER in posted.getlist("target"):
        foe_ids = tuple(foe.id for foe in standing_foes(scope))
    action = Cast(
        character_id,
        character_ids=_ids(posted, "character-"),
        foe_ids=foe_ids,
        switches=posted_switches(posted),
        **cleaned(CastForm(posted)),
    )
    sheet = url("sheet", scope.campaign.id, character_id)
    back = url("fight", scope.campaign.id) if posted.get("back") == "fight" else sheet
    return submit(request, action, to=None if "stay" in posted else back)


def _ids(posted: QueryDict, prefix: str) -> tuple[int, ...]:
    chosen = (value for value in posted.getlist("target") if value.startswith(prefix))
    return tuple(parse_whole(value.removeprefix(prefix)) for value in chosen)


@action_view
def stop_concentrating(request: Request, character_id: int) -> HttpResponseBase:
    return submit(request, StopConcentrating(character_id))


class TurningForm(HitDiceForm):
    group_id = WholeField(1, 2**62, required=False)


class MiracleForm(OddsForm):
    plea = forms.CharField(required=False)


@action_view
def turn_undead(request: Request, character_id: int) -> HttpResponseBase:
    data = cleaned(TurningForm(request.POST))
    return submit(request, TurnUndead(character_id, switches=posted_switches(request.POST), **data))


@action_view
def miracle(request: Request, character_id: int) -> HttpResponseBase:
    data, switches = cleaned(MiracleForm(request.POST)), posted_switches(request.POST)
    return submit(request, BeholdTheMiracle(character_id, switches=switches, **data))


@action_view
def linguist(request: Request, character_id: int) -> HttpResponseBase:
    subject = request.POST.get("subject", "")
    return submit(request, Decipher(character_id, subject, posted_switches(request.POST)))


@action_view
def freespell(request: Request, character_id: int) -> HttpResponseBase:
    subject = request.POST.get("subject", "")
    return submit(request, Freespell(character_id, subject, posted_switches(request.POST)))


@referee_action
def lift_lock(request: Request, character_id: int, lock_id: int) -> HttpResponseBase:
    return submit(request, LiftLock(character_id, lock_id))
