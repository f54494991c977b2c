from collections.abc import Sequence
from typing import NamedTuple

from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.gear.inventory import flames_of, light_just_failed, seconds_left
from characters.health.vitals import why_unable
from characters.models import Character, Item
from characters.queries import can_edit, sheet_of
from rules.engine.clock import BURN_TIME, LIGHTS, format_left, is_low
from rules.engine.gear import Use
from rules.engine.traits import INFRAVISION

_PANEL = "characters/gear/light/panel.html"


class Flame(NamedTuple):
    item: Item
    seconds: int
    left: str
    low: bool


def _flames(scope: CampaignScope, items: Sequence[Item]) -> list[Flame]:
    timed = ((item, seconds_left(scope, item)) for item in items)
    return [Flame(item, left, format_left(left), is_low(left)) for item, left in timed]


def _is_failing(scope: CampaignScope, character: Character, flames: Sequence[Flame]) -> bool:
    return all(flame.low for flame in flames) if flames else light_just_failed(scope, character)


@panel(_PANEL)
def failing_light(scope: CampaignScope, character: Character) -> Context | None:
    return _panel(scope, character, failing=True)


@panel(_PANEL)
def steady_light(scope: CampaignScope, character: Character) -> Context | None:
    return _panel(scope, character, failing=False)


def _panel(scope: CampaignScope, character: Character, *, failing: bool) -> Context | None:
    flames = _flames(scope, flames_of(scope, character))
    if not character.in_play or failing != _is_failing(scope, character, flames):
        return None
    editable = can_edit(scope, character)
    able = editable and not why_unable(scope, character)
    carried = sheet_of(scope, character).loadout.carried if able else ()
    lights = [scope.get(Item, each.id) for each in carried if each.use in LIGHTS]
    if not (flames or lights or failing):
        return None
    spares = _flames(scope, [item for item in lights if not item.lit])
    torches = [each for each in spares if each.item.use == Use.TORCH]
    # A torch that is already part burnt is used up first, unless it is only a stub.
    torch = min(torches, key=lambda each: (each.low, each.seconds), default=None)
    return {
        "character": character,
        "editable": editable,
        "able": able,
        "failing": failing,
        "flames": flames,
        "torch": torch,
        "torches": sum(each.item.count for each in torches),
        "lantern": next((each for each in spares if each.item.use == Use.LANTERN), None),
        "flasks": sum(each.count for each in carried if each.use == Use.OIL),
        "infravision": character.as_rule().has(INFRAVISION),
        "whole": BURN_TIME,
    }


@panel("characters/gear/light/badges.html")
def light_badges(scope: CampaignScope, character: Character) -> Context | None:
    flames = flames_of(scope, character)
    return {"flames": _flames(scope, flames)} if flames else None


@panel("characters/gear/light/item.html")
def light_controls(scope: CampaignScope, character: Character | None, item: Item) -> Context | None:
    if character is None or item.use not in LIGHTS:
        return None
    [flame] = _flames(scope, [scope.get(Item, item.id)])
    editable = can_edit(scope, character)
    able = editable and not why_unable(scope, character)
    return {"character": character, "flame": flame, "editable": editable, "able": able}
