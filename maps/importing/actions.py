from campaigns.models import EntryKind
from campaigns.write import Action, Outcome, Write
from maps.drawing.actions import create_map
from maps.hooks import AFTER_IMPORT
from maps.plans import Plan
from rules.engine.wording import plural


class ImportMap(Action):
    """The file is read first, so that the campaign is not locked meanwhile."""

    kind = EntryKind.MAP
    plan: Plan

    def run(self, write: Write) -> Outcome:
        plan = self.plan
        map = create_map(write, plan)
        for hook in AFTER_IMPORT:
            hook(write, map, plan)
        counts = plural(plan.squares, "square")
        counts += f" and {plural(len(plan.doors), 'door')}" if plan.doors else ""
        return Outcome(f"Imported the map {map.name}: {counts}.", secret=True)
