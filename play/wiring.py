"""What this app plugs into the pages and the write path."""

from campaigns.discord.posts import RECAPS
from campaigns.panels import Tab, add_panels, add_tabs, for_referees
from campaigns.write import hooks
from characters.queries import circumstances
from play.casting import invariants as casting_invariants, panels as casting_panels
from play.casting.actions.spells import Cast
from play.casting.actions.traits import BeholdTheMiracle, Decipher, Freespell, TurnUndead
from play.combat import (
    invariants as combat_invariants,
    panels as combat_panels,
    turns as combat_turns,
)
from play.combat.actions.attacks import Attack, Defend, DefendAgainst
from play.combat.actions.turns import Adapt
from play.grid import invariants as grid_invariants, panels as grid_panels
from play.grid.link import map_link
from play.grid.scene import is_on_a_map
from play.grid.walking import time_pays_for_walking
from play.parties import invariants as parties_invariants, panels as parties_panels
from play.rolls import panels as rolls_panels
from play.rolls.actions.calls import AnswerCall
from play.rolls.actions.rolls import Anticipate, Appraise, RollCheck
from play.rolls.rerolls import Rerollable, add_rerollable
from play.screen import misread_rows as screen_misread_rows, panels as screen_panels
from play.sessions import invariants as sessions_invariants, panels as sessions_panels
from play.sessions.discord import recap_for
from play.time import invariants as time_invariants, panels as time_panels
from play.time.actions import AFTER_TIME_PASSES

PANELS = {
    "banner": {20: rolls_panels.waiting_elsewhere, 50: time_panels.away},
    "banner.fight": {10: combat_panels.turn_elsewhere},
    "campaign.first_steps": {20: sessions_panels.first_step},
    "campaign.main": {10: sessions_panels.session_on_campaign, 50: sessions_panels.charts},
    "campaign.tools": {5: parties_panels.parties_link, 40: screen_panels.print_links},
    "campaign.top": {30: screen_misread_rows.misread_rows},
    "fight.side": {20: rolls_panels.calls_on_screen},
    "fight.tools": {5: grid_panels.grid_offer},
    "gear.item": {30: rolls_panels.appraisers_of},
    "hireling.top": {
        4: rolls_panels.waiting_rolls,
        15: combat_panels.hirelings_turn,
        16: rolls_panels.latest_result,
    },
    "masthead": {
        5: parties_panels.party_name,
        10: time_panels.clock,
        80: map_link,
        90: rolls_panels.tray_link,
    },
    "party.card": {4: combat_panels.attack_badge, 6: rolls_panels.waiting_badge},
    "party.top": {8: time_panels.darkness},
    "roll.latest": {5: rolls_panels.latest_result, 6: rolls_panels.anticipation_offer},
    "screen.help": {10: screen_panels.keyboard_shortcuts},
    "screen.main": {90: screen_panels.private_notes},
    "screen.side": {5: parties_panels.offer_to_set_out, 10: sessions_panels.session_on_screen},
    "screen.tools": {10: rolls_panels.call_form, 11: rolls_panels.defence_form},
    "screen.top": {
        3: time_panels.darkness,
        21: rolls_panels.calls_on_screen,
        30: sessions_panels.waiting_on_screen,
    },
    "sheet.attack": {10: combat_panels.aim},
    "sheet.hands": {10: combat_panels.free_rolls},
    "sheet.rolls": {10: rolls_panels.latest_rolls},
    "sheet.statistics": {10: rolls_panels.checks_and_saves},
    "sheet.top": {
        4: rolls_panels.waiting_rolls,
        15: combat_panels.turn_context,
        16: rolls_panels.latest_result,
        17: rolls_panels.anticipation_offer,
        18: casting_panels.undead_at_hand,
        80: sessions_panels.fresh_receipt,
    },
    "story.main": {50: sessions_panels.receipts},
    "trait.appraisal": {10: rolls_panels.finds_to_appraise},
    "trait.behold_the_miracle": {10: casting_panels.miracle_offer},
    "trait.freespell": {10: casting_panels.freespell_offer},
    "trait.linguist": {10: casting_panels.linguist_offer},
    "trait.turn_undead": {10: casting_panels.turning_by_hand},
}

TABS = {
    "campaign": [
        Tab(10, "Screen", "referee_screen", "eye", for_referees),
        Tab(20, "Party", "party", "users"),
        Tab(30, "Fight", "fight", "swords"),
        Tab(40, "Session", "session", "gem"),
        Tab(90, "Map", "grid", "map", is_on_a_map),
    ],
}

# In the order that they run.
INVARIANTS = [
    parties_invariants.undo_waits_for_later_changes_of_party,
    parties_invariants.a_change_of_party_is_undone_only_while_fresh,
    parties_invariants.a_reopened_session_keeps_its_attendance,
    time_invariants.failing_light_is_announced,
    sessions_invariants.those_out_of_play_owe_no_rolls,
    sessions_invariants.leaving_play_ends_what_was_under_way,
    sessions_invariants.the_absent_are_left_out,
    sessions_invariants.the_lent_are_present,
    combat_invariants.those_who_leave_a_fight_escape_its_attacks,
    combat_invariants.monsters_in_a_fight_have_a_turn,
    combat_invariants.nobody_has_two_places,
    combat_invariants.unanswered_attacks_come_and_go_with_their_fight,
    combat_invariants.a_monsters_hp_stay_in_range,
    sessions_invariants.a_find_is_as_hidden_as_its_item,
    sessions_invariants.unaccepted_twins_are_hidden_too,
    sessions_invariants.coins_in_hand_can_be_counted,
    sessions_invariants.approved_sessions_change_only_by_amendment,
    sessions_invariants.a_restored_approval_still_adds_up,
    sessions_invariants.awards_from_before_parties_wait_for_later_ones,
    sessions_invariants.a_new_price_reaches_the_open_award,
    sessions_invariants.finds_follow_their_pieces,
    casting_invariants.study_and_prayer_end,
    casting_invariants.harm_wakes_and_distracts,
    casting_invariants.the_helpless_cannot_concentrate,
    casting_invariants.study_and_prayer_distract,
    casting_invariants.a_spell_ends_with_its_concentration,
    grid_invariants.a_party_takes_its_map_along,
    grid_invariants.a_blank_grid_goes_with_its_fight,
    grid_invariants.a_fight_begins_with_no_steps_taken,
    grid_invariants.what_is_on_the_ground_lies_on_a_square,
    grid_invariants.everyone_has_a_square_and_sees_from_it,
]

REROLLABLE: list[type[Rerollable]] = [
    Adapt,
    AnswerCall,
    Anticipate,
    Appraise,
    Attack,
    BeholdTheMiracle,
    Cast,
    Decipher,
    Defend,
    DefendAgainst,
    Freespell,
    RollCheck,
    TurnUndead,
]


def connect() -> None:
    add_panels(PANELS)
    add_tabs(TABS)
    hooks.INVARIANTS.extend(INVARIANTS)
    RECAPS.append(recap_for)
    hooks.REDACTIONS.append(sessions_invariants.a_hidden_value_leaves_the_log)
    hooks.REDACTIONS.append(combat_invariants.a_fight_that_is_prepared_again_leaves_the_log)
    AFTER_TIME_PASSES.append(casting_invariants.spells_are_learnt_overnight)
    AFTER_TIME_PASSES.append(time_pays_for_walking)
    hooks.MOMENTS.extend([combat_invariants.ROUND, sessions_invariants.SESSION])
    add_rerollable(REROLLABLE)
    circumstances.append(combat_turns.ambushed)
