"""What the Referee needs to take the real dice of a character who is played on paper."""

from markupsafe import Markup

from campaigns.panels import Context, panel
from campaigns.scope import CampaignScope
from characters.models import Character
from characters.queries import preload, sheet_of
from play.casting.panels import undead_at_hand
from play.combat import panels as fights
from play.combat.queries import attacks_on
from play.rolls import panels as rolls
from play.sessions.queries import is_present, present
from rules.engine.checks import RollKind, situational_mods
from rules.engine.sheet import Sheet
from rules.engine.trials import CHECKS, SAVES, SKILL_CHECKS


@panel("play/paper/rolls.html", cached=True, preload=preload)
def paper_rolls(scope: CampaignScope, character: Character, only_due: bool) -> Context | None:
    """With `only_due`, it has just the rolls that the table is waiting for, under their name."""
    if not is_present(scope, character):
        return None
    sheet = sheet_of(scope, character)
    called = rolls.waiting_rolls.context(scope, character)
    latest = rolls.latest_result.context(scope, character)
    turn = fights.turn_context.context(scope, character)
    aims = _aims(scope, character, sheet)
    attacks = fights.incoming(scope, character, sheet, attacks_on(scope, character))
    due = {
        "called": called["waiting"] if called else [],
        "attacks": attacks,
        "failed": latest if latest and latest["again"] and not latest["roll"].success else None,
        "aim": aims[0] if aims and turn and turn["attacks_left"] and not attacks else None,
    }
    if only_due and not any(due.values()):
        return None
    pairs = zip(CHECKS, SAVES, strict=True)
    return {
        **due,
        "character": character,
        "sheet": sheet,
        "only_due": only_due,
        "trials": [(each, each.odds(sheet, None)) for pair in pairs for each in pair],
        "skills": [
            (each, each.odds(sheet, None)) for each in SKILL_CHECKS if not each.obstacle(sheet)
        ],
        "switches": situational_mods(sheet.character, RollKind.CHECK),
        "aims": aims,
        "latest": latest,
        "adapt": turn["adapt"] if turn else None,
        "anticipation": rolls.anticipation_offer.context(scope, character),
        "turning": undead_at_hand.context(scope, character),
        "free": fights.free_rolls.context(scope, character),
    }


def _aims(scope: CampaignScope, character: Character, sheet: Sheet) -> list[Context]:
    """Each way that they can attack in the fight, or reload for, with unarmed last."""
    aims = (fights.aim.context(scope, character, way) for way in (*sheet.attacks, None))
    return [aim for aim in aims if aim and (aim["targets"] or aim["reload"])]


@panel("campaigns/slot.html", cached=True)
def all_that_is_due(scope: CampaignScope) -> Context:
    each_one = (paper_rolls(scope, each, True) for each in present(scope) if each.paper_player)
    return {"name": "paper-due", "html": Markup().join(each_one)}
