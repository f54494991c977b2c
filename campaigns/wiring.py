"""What this app plugs into the pages and the write path."""

from campaigns.discord import panels as discord_panels
from campaigns.homebrew import invariants as homebrew_invariants, panels as homebrew_panels
from campaigns.log import invariants as log_invariants
from campaigns.members import invariants as members_invariants, panels as members_panels
from campaigns.panels import Tab, add_panels, add_tabs
from campaigns.pictures.store import an_undo_finds_its_pictures
from campaigns.settings import panels as settings_panels
from campaigns.write import hooks
from rules.tables import after_edits

PANELS = {
    "banner": {0: members_panels.preview_banner},
    "campaign.side": {10: members_panels.members, 15: members_panels.imported_places},
    "campaign.tools": {
        10: settings_panels.rules_tool,
        16: members_panels.preview_tool,
        20: homebrew_panels.tools,
    },
    "campaign.top": {10: members_panels.places_to_take_over},
    "mine.top": {10: members_panels.places_to_take_over},
    "settings": {10: discord_panels.channels},
}

TABS = {
    "campaign": [
        Tab(45, "Log", "history", "history"),
        Tab(70, "Campaign", "campaign", "castle"),
    ],
}

# In the order that they run.
INVARIANTS = [
    log_invariants.restored_times_catch_up,
    log_invariants.later_times_follow_the_clock,
    members_invariants.an_undo_admits_only_those_who_could_join,
    members_invariants.an_undo_gives_nobody_a_taken_name,
    members_invariants.someone_is_referee,
    an_undo_finds_its_pictures,
]


def connect() -> None:
    add_panels(PANELS)
    add_tabs(TABS)
    hooks.INVARIANTS.extend(INVARIANTS)
    hooks.REDACTIONS.append(homebrew_invariants.a_hidden_row_leaves_the_log)
    after_edits.append(homebrew_invariants.tell_every_campaign)
