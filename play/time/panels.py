from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.gear.inventory import has_light, light_just_failed, who_sees_in_the_dark
from characters.queries import in_party, preload
from play.sessions.queries import present
from play.time.actions import NIGHT, rations_by_character
from rules.engine.clock import format_clock, format_left, until_dawn
from rules.engine.wording import listed
from rules.spans import format_span


@panel("play/time/panel.html", cached=True)
def time_panel(scope: CampaignScope) -> Context:
    here = present(scope)
    preload(scope, here)
    lit = [each.name for each in here if has_light(scope, each)]
    return {
        "now": format_clock(scope.party.clock),
        "light": f"Light: {listed(lit)}." if lit else f"No light. {who_sees_in_the_dark(here)}",
        "controls": time_controls(scope),
    }


@panel("campaigns/slot.html", cached=True)
def time_controls(scope: CampaignScope) -> Context:
    """The forms are drawn again only if someone's food or light has come or gone."""
    here = present(scope)
    preload(scope, here)
    hungry = [each.name for each, food in rations_by_character(scope, here).items() if not food]
    any_light = any(has_light(scope, each) for each in here)
    return {"name": "time-controls", "html": _controls(scope, listed(hungry), any_light)}


@panel("play/time/controls.html", cached=True)
def _controls(scope: CampaignScope, hungry: str, any_light: bool) -> Context:
    return {
        "resting": [(each.id, each.name) for each in present(scope)],
        "hungry": hungry,
        "rest_end": _rest_end(scope),
        "any_light": any_light,
        "away": scope.party.away_from_town,
        "mounts_left": scope.party.mounts_left_behind,
    }


def rest_ends(clock: int, seconds: int) -> str:
    return f"A rest of {format_span(seconds)} ends on {format_clock(clock + seconds)}."


@panel("play/time/rest_end.html", cached=True)
def _rest_end(scope: CampaignScope) -> Context:
    now = scope.party.clock
    return {
        "clock": now,
        "ends": rest_ends(now, NIGHT),
        "dawn": format_clock(now + until_dawn(now)),
        "to_dawn": format_left(until_dawn(now)),
    }


@panel("play/time/clock.html")
def clock(scope: CampaignScope) -> Context:
    return {"now": format_clock(scope.party.clock)}


@panel("play/time/away.html")
def away(scope: CampaignScope) -> Context | None:
    is_out = scope.party.away_from_town or scope.party.mounts_left_behind
    return {} if is_out and not scope.is_referee else None


@panel("play/time/darkness.html")
def darkness(scope: CampaignScope) -> Context | None:
    if not any(light_just_failed(scope, each) for each in in_party(scope)):
        return None
    here = present(scope)
    preload(scope, here)
    if any(has_light(scope, each) for each in here):
        return None
    return {"seeing": who_sees_in_the_dark(here)}
