"""What this app plugs into the pages and the write path."""

from campaigns.members.queries import FIRST_PAGES
from campaigns.panels import Tab, add_panels, add_tabs
from campaigns.parties.choice import CANDIDATES, VISITS
from campaigns.write import hooks
from characters.creation import panels as creation_panels
from characters.gear import invariants as gear_invariants, panels as gear_panels
from characters.health import invariants as health_invariants, panels as health_panels
from characters.hirelings import invariants as hirelings_invariants, panels as hirelings_panels
from characters.levels import invariants as levels_invariants, panels as levels_panels
from characters.magic import invariants as magic_invariants, panels as magic_panels
from characters.magic.queries import is_caster
from characters.parties import invariants as parties_invariants
from characters.parties.choice import likely_parties, note_who_is_played
from characters.queries import can_edit
from characters.sheet import invariants as sheet_invariants, navigation, panels as sheet_panels
from characters.town import panels as town_panels

PANELS = {
    "award.top": {10: creation_panels.everyone_waiting},
    "bar": {10: navigation.bar},
    "campaign.first_steps": {10: creation_panels.first_step},
    "campaign.main": {1: sheet_panels.own_characters},
    "campaign.tools": {15: magic_panels.scroll_tool},
    "character.tabs": {10: navigation.visitors_tabs},
    "fight.side": {1: health_panels.all_critical},
    "gear.item": {
        10: magic_panels.warning_on_item,
        20: magic_panels.magic_on_item,
        21: gear_panels.light_controls,
    },
    "hireling.top": {2: health_panels.one_critical},
    "log.filters": {10: sheet_panels.log_filter},
    "member.characters": {10: sheet_panels.character_names},
    "party.card": {
        5: health_panels.critical_badge,
        15: gear_panels.light_badges,
        30: levels_panels.level_badge,
        40: magic_panels.taboo_badge,
        60: magic_panels.studying_badge,
    },
    "party.top": {
        5: health_panels.all_critical,
        10: creation_panels.everyone_waiting,
        20: levels_panels.levels_in_question,
    },
    "recap.top": {20: levels_panels.levels_in_question},
    "screen.top": {
        1: health_panels.all_critical,
        2: health_panels.all_inheritances,
        10: creation_panels.everyone_waiting,
        20: levels_panels.levels_in_question,
        40: magic_panels.awaiting_judgement,
        60: magic_panels.waiting_artifice,
        70: hirelings_panels.wages_due,
    },
    "sheet.main": {
        1: magic_panels.warning_on_sheet,
        20: magic_panels.spells_on_sheet,
        40: gear_panels.steady_light,
        60: hirelings_panels.on_sheet,
    },
    "sheet.side": {90: health_panels.referees_controls},
    "sheet.top": {
        2: health_panels.one_critical,
        5: creation_panels.this_one_waiting,
        6: creation_panels.unaccepted,
        7: town_panels.first_kit,
        9: health_panels.one_inheritance,
        30: hirelings_panels.on_top_of_sheet,
        40: gear_panels.failing_light,
        55: levels_panels.this_level_in_question,
        60: levels_panels.level_offer,
    },
    "story.side": {
        5: sheet_panels.portrait_panel,
        70: sheet_panels.who_plays,
        75: hirelings_panels.terms,
        71: sheet_panels.print_links,
        80: sheet_panels.name_and_standing,
    },
    "trait.alignment_paragon": {10: magic_panels.paragon},
}

TABS = {
    "campaign": [
        Tab(50, "Stash", "party_stash", "archive"),
    ],
    "character": [
        Tab(10, "Sheet", "sheet", "scroll-text"),
        Tab(20, "Gear", "gear", "backpack"),
        Tab(30, "Town", "shop", "store", can_edit),
        Tab(40, "Magic", "magic", "wand-sparkles", lambda _, who: is_caster(who)),
        Tab(50, "Story", "story", "feather"),
    ],
}

# In the order that they run.
INVARIANTS = [
    sheet_invariants.characters_follow_their_person,
    health_invariants.no_wait_begins_in_the_future,
    health_invariants.timed_effects_end,
    gear_invariants.flames_burn,
    sheet_invariants.players_undo_for_their_own,
    sheet_invariants.a_loan_ends_when_the_borrower_leaves,
    sheet_invariants.daily_uses_follow_an_undone_dawn,
    sheet_invariants.no_daily_use_is_restored_to_a_day_yet_to_come,
    health_invariants.hp_is_in_range,
    health_invariants.the_living_are_not_buried,
    health_invariants.a_second_death_has_its_own_inheritance,
    levels_invariants.levels_are_earned,
    levels_invariants.a_thief_has_an_increase_for_each_level,
    gear_invariants.everything_fits,
    sheet_invariants.an_undo_finds_its_portrait,
    health_invariants.a_return_restarts_the_countdown,
    magic_invariants.no_slot_is_overfull,
    magic_invariants.magic_goes_with_its_class,
    hirelings_invariants.wages_run_only_in_play,
    hirelings_invariants.nobody_is_hired_on_a_day_yet_to_come,
    hirelings_invariants.hirelings_follow_their_employers_player,
    parties_invariants.things_pass_between_parties_only_in_town,
    parties_invariants.treasure_in_the_stash_stays_its_finders,
]

HEADLINES = [
    health_invariants.who_is_critical,
    health_invariants.what_is_destroyed,
    health_invariants.who_is_stopped,
    health_invariants.whose_armor_stops_spells,
]


def connect() -> None:
    add_panels(PANELS)
    add_tabs(TABS)
    hooks.INVARIANTS.extend(INVARIANTS)
    hooks.HEADLINES.extend(HEADLINES)
    CANDIDATES.append(likely_parties)
    VISITS.append(note_who_is_played)
    FIRST_PAGES.append(creation_panels.first_page)
