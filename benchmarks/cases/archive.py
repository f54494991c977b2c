from django.core.files.base import ContentFile

from benchmarks.case import Case, action, page
from benchmarks.cases.campaign import INVITATION
from benchmarks.lookups import Lookup
from benchmarks.stage import Stage
from benchmarks.wire import in_process
from campaigns.models import EntryKind, Membership, Role
from campaigns.write import Action, Outcome, Write


class LeavePlaces(Action):
    """As an import leaves them."""

    kind = EntryKind.CAMPAIGN

    def run(self, write: Write) -> Outcome:
        for role in Role:
            write.create(Membership(name=f"Absent {role}", role=role, imported=True))
        return Outcome("Two places wait to be taken over.")


def leave_places(stage: Stage) -> None:
    stage.table.rule(LeavePlaces())


def file_from(export: Case) -> Lookup:
    return lambda stage: ContentFile(in_process(Stage(stage.table, export).request).body, "a.json")


CAMPAIGN = page("export_campaign", budget=None)
CHARACTER = page("export_character", by="player")
CLAIM = action(
    "claim_place", page("campaign", by="newcomer"), given=(leave_places, action("join", INVITATION))
)

CASES = [
    CAMPAIGN,
    CHARACTER,
    CLAIM,
    action(
        "import_campaign",
        page("home", by="newcomer"),
        file=file_from(CAMPAIGN),
        budget=None,
        afresh=True,
    ),
    action(
        "import_character",
        page("new_character", by="player"),
        file=file_from(CHARACTER),
        budget=None,
    ),
    action("free_place", "campaign", given=CLAIM),
    action("say_new", CLAIM.on, given=CLAIM.given),
    action("close_place", "campaign", given=leave_places),
    action("open_place", "campaign", given=leave_places),
]
