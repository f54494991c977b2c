from campaigns.models import Membership
from campaigns.notes import notes_editor
from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.health.forms import TARGETS
from characters.models import Character, Status
from characters.queries import effects_of, in_party, preload, sheet_of
from play.models import RefereeNotes
from play.sessions.queries import is_present, present
from rules.engine.clock import format_left
from rules.engine.gear import QUALITIES
from web.addresses import url

EVERYONE, CUSTOM = "all", "custom"


@panel("play/screen/row.html", cached=True, preload=preload)
def row(scope: CampaignScope, character: Character) -> Context:
    absent = character.status == Status.ACTIVE and not is_present(scope, character)
    return {**at_a_glance(scope, character), "absent": absent, "format_left": format_left}


@panel("play/screen/numbers.html", cached=True, preload=preload)
def numbers(scope: CampaignScope, character: Character) -> Context:
    return {"character": character, "sheet": sheet_of(scope, character)}


@panel("play/screen/desk.html")
def desk(scope: CampaignScope, time: str) -> Context:
    """The party and the Referee's buttons, for the pages that have no room for the rows."""
    return {"tools": party_tools(scope), "time": time, "party": _party_strip(scope)}


@panel("play/screen/strip.html", cached=True)
def _party_strip(scope: CampaignScope) -> Context:
    here = present(scope)
    preload(scope, here)
    return {"members": [(each, sheet_of(scope, each).max_hp.total) for each in here]}


@panel("play/screen/keys.html")
def keyboard_shortcuts(scope: CampaignScope) -> Context:
    return {}


@panel("play/screen/notes.html")
def private_notes(scope: CampaignScope) -> Context:
    text = "".join(notes.text for notes in scope.rows(RefereeNotes))
    editor = notes_editor(scope, url("save_referee_notes", scope.campaign.id), text, autofocus=True)
    return {"text": text, "editor": editor}


@panel("play/screen/tools.html", cached=True)
def party_tools(scope: CampaignScope) -> Context:
    who = [(each.id, each.name) for each in in_party(scope) if each.in_play]
    return {"who": who, "everyone": EVERYONE, "targets": TARGETS, "qualities": QUALITIES}


@panel("play/screen/party_card.html", cached=True, preload=preload)
def card(scope: CampaignScope, character: Character) -> Context:
    [player] = [each for each in scope.rows(Membership) if each.id == character.player_id]
    return {**at_a_glance(scope, character), "player": player}


def at_a_glance(scope: CampaignScope, character: Character) -> Context:
    sheet = sheet_of(scope, character)
    in_use = {item.id: item for item in (*sheet.loadout.in_hands, *sheet.loadout.armor_in_use)}
    return {
        "character": character,
        "sheet": sheet,
        "effects": effects_of(scope, character),
        "worn_down": [item for item in in_use.values() if item.quality != item.made_quality],
    }


@panel("play/screen/party_print_links.html")
def print_links(scope: CampaignScope) -> Context:
    return {}
