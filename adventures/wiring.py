"""What this app plugs into the pages and the write path."""

from adventures.handouts import panels as handouts_panels
from adventures.hoards import earning, panels as hoards_panels
from adventures.pins import entering, panels as pins_panels
from adventures.pins.actions import notes_become_rooms
from adventures.places import invariants as places_invariants, panels as places_panels
from adventures.places.actions import AFTER_ENTERING
from adventures.tables.actions import wanderers_cut_time_short
from campaigns.panels import add_panels
from campaigns.write import hooks
from characters.gear.hooks import WHEN_DROPPED, WHEN_SOLD
from maps.hooks import AFTER_IMPORT
from play.grid.walking import STOPS
from play.sessions.finds import DIVERSIONS
from play.time.actions import INTERRUPTIONS

PANELS = {
    "award.top": {20: hoards_panels.left_behind},
    "banner": {
        60: handouts_panels.fresh,
        61: hoards_panels.lying_here,
        62: hoards_panels.finds_to_carry_out,
    },
    "campaign.first_steps": {15: places_panels.first_step},
    "campaign.side": {20: handouts_panels.recent},
    "campaign.tools": {12: places_panels.tools, 14: handouts_panels.link},
    "map.overlay": {10: pins_panels.room_numbers},
    "map.tools": {10: pins_panels.pin_form},
    "room.play": {20: hoards_panels.in_room},
    "room.tools": {20: handouts_panels.show_passage},
    "screen.side": {5: places_panels.room_on_screen},
    "screen.main": {80: handouts_panels.show_tool},
    "screen.top": {25: hoards_panels.in_no_room},
    "session.buttons": {10: hoards_panels.hoard_form},
    "session.finds": {10: hoards_panels.loot_in_hand, 20: hoards_panels.finds_to_carry},
    "story.side": {60: handouts_panels.recent},
}

# In the order that they run.
INVARIANTS = [
    places_invariants.a_party_that_splits_is_still_in_its_room,
    places_invariants.a_party_that_comes_home_has_left_its_place,
    entering.a_restocked_room_has_its_monsters_again,
    entering.a_room_comes_up_when_walked_into,
    earning.a_new_session_counts_earlier_takings,
    earning.an_ended_session_counts_what_is_kept,
]


def connect() -> None:
    add_panels(PANELS)
    hooks.INVARIANTS.extend(INVARIANTS)
    hooks.REDACTIONS.append(earning.a_hidden_value_leaves_the_log)
    WHEN_SOLD.append(earning.loot_that_is_sold_earns_exp)
    WHEN_DROPPED.append(earning.treasure_that_is_dropped_stays)
    DIVERSIONS.append(earning.a_find_in_a_place_lies_there)
    INTERRUPTIONS.append(wanderers_cut_time_short)
    AFTER_IMPORT.append(notes_become_rooms)
    AFTER_ENTERING.append(entering.place_a_rooms_monsters)
    STOPS.append(entering.stop_in_a_new_room)
