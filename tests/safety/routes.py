"""Every route: who may use it, and a request that works. The tests beside this walk the list.

A new route needs one line here. `{names}` are the ids and values in `world.py`.
"""

import json
from functools import partial

from tests.factories.accounts import PASSWORD
from tests.factories.maps import dungeon, two_colours
from tests.factories.pictures import picture_file
from tests.fixtures.discord import webhook_url
from tests.safety.walking import Route
from tests.safety.world import SPREADSHEETS

NOBODY = ()
REFEREE = ("referee",)
OWNER = ("owner", *REFEREE)
MEMBER = (*OWNER, "player")
ADMIN = ("admin",)
EDITOR = ("editor", *ADMIN)
USER = (*MEMBER, *EDITOR, "removed", "outsider")
ANYONE = ("stranger", *USER)
ROUTES = []


def _add(method, name, allowed, fields="", *, after=(), at="", files=None, **using):
    ROUTES.append(Route(method, name, allowed, fields, using, tuple(after), at, files or {}))
    return ROUTES[-1]


get, post = partial(_add, "GET"), partial(_add, "POST")

# Accounts and the site
NEW_PASSWORDS = "password1=a new password&password2=a new password"
for name in ("home", "rules", "healthz", "manifest", "blank_sheet", "login"):
    get(name, ANYONE)
get("theme", ANYONE, "chosen=dark")
get("rules", ANYONE, "q=torch")
get("rules_page", ANYONE, at="/rules/rulings/")
post("login", ANYONE, "username={username}&password=" + PASSWORD)
post("logout", ANYONE)
get("sign_up", NOBODY)
post("sign_up", NOBODY, "username=Dai&" + NEW_PASSWORDS)
get("setup", NOBODY, at="/accounts/setup/a-guess/")
post("setup", ANYONE, "username=Dai&" + NEW_PASSWORDS, at="/accounts/setup/first-admin/")
get("reset_link", ADMIN)
get("reset_password", ANYONE, at="{reset}")
get("reset_password", NOBODY, at="/accounts/reset/MQ/a-guess/")
get("account", USER)
post("rename_account", USER, "username=Dai")
CHANGED_PASSWORDS = "new_password1=a new password&new_password2=a new password"
post("change_password", USER, f"old_password={PASSWORD}&{CHANGED_PASSWORDS}")
get("delete_account", USER)
post("delete_account", USER, f"password={PASSWORD}")
post("new_token", USER, "name=Overlay&may_act=on")
post("revoke_token", USER)
post("new_campaign", USER, "name=Another")
INVITED = tuple(each for each in ANYONE if each != "removed")
get("join", INVITED)
post("join", INVITED, "username=Dai&" + NEW_PASSWORDS)
post("join", NOBODY, "username=Dai&" + NEW_PASSWORDS, at="/join/1-a-guess/")

# The admin
for name in ("index", "jsi18n", "password_change", "password_change_done"):
    get(f"admin:{name}", EDITOR)
get("admin:login", ANYONE)
post("admin:logout", ANYONE)
get("admin:app_list", EDITOR, at="/admin/rules/")
get("admin:app_list", ADMIN, at="/admin/accounts/")
get("admin:autocomplete", ADMIN, "app_label=accounts&model_name=user&field_name=groups")
get("admin:view_on_site", NOBODY, at="/admin/r/1/1/")
get("/admin/{url}", NOBODY, at="/admin/campaigns/")
get("admin:rules_equipment_editors", ADMIN)
post("admin:rules_equipment_editors", ADMIN, "username={username}")
get("admin:auth_user_password_change", ADMIN, id="user_id")
post("admin:auth_user_password_change", ADMIN, NEW_PASSWORDS, id="user_id")
EQUIPMENT = "name=Pole&category=gear&size=1&price=1"
KIT = "name=Porter&contents=Rope"
SPELL = "name=Glimmer&spell_list=arcane&level=1&targets=one"
MONSTER = "name=Moth&hit_dice=1&armor_class=9&hp=1&damage=1"
for model, allowed, row, fields in (
    ("rules_equipment", EDITOR, "site_equipment", EQUIPMENT),
    ("rules_kit", ADMIN, "site_kit", KIT),
    ("rules_spell", ADMIN, "site_spell", SPELL),
    ("rules_monster", ADMIN, "site_monster", MONSTER),
    ("auth_group", ADMIN, "site_group", "name=Scribes"),
    ("accounts_user", ADMIN, "user_id", "username=Dai&is_superuser=on&" + NEW_PASSWORDS),
):
    is_table = model.startswith("rules")
    get(f"admin:{model}_changelist", allowed, "q=a")
    get(f"admin:{model}_history", allowed, object_id=row)
    # This only redirects.
    get(f"/admin/{model.replace('_', '/')}/{{object_id}}/", EDITOR, object_id=row)
    for send in (get, partial(post, fields=fields)):
        send(f"admin:{model}_add", allowed)
        send(f"admin:{model}_change", allowed, object_id=row)
    post(f"admin:{model}_delete", NOBODY if is_table else allowed, "post=yes", object_id=row)
    if is_table:
        retiring = f"action=retire&_selected_action={{{row}}}"
        post(f"admin:{model}_changelist", allowed, retiring)
        get(f"admin:{model}_export", allowed)
        get(f"admin:{model}_import", allowed)
        post(f"admin:{model}_import", allowed, files={"file": lambda world: "name\nPole"})
SITE = "admin:accounts_sitesettings"
get(f"{SITE}_changelist", EDITOR)
get(f"{SITE}_add", NOBODY)
get(f"{SITE}_history", ADMIN, object_id="number")
get("/admin/accounts/sitesettings/{object_id}/", EDITOR, object_id="number")
post(f"{SITE}_change", ADMIN, "open_sign_up=on", object_id="number")
post(f"{SITE}_delete", NOBODY, "post=yes", object_id="number")

# The campaign and its people
for name in ("campaign", "campaign_rules", "history", "live", "party", "print_party", "my_sheet"):
    get(name, MEMBER)
get("history", MEMBER, "q=gold&character={character_id}&session=1&kind=gold&before=900")
for name in ("campaign_settings", "referee_screen", "referee_entrance"):
    get(name, REFEREE)
post("set_switch", REFEREE, "switch=typed_dice&on=0")
for name in ("add_webhook", "change_webhook"):
    post(name, REFEREE, f"webhook={webhook_url(2)}&topics=rolls")
post("remove_webhook", REFEREE)
post("rename_campaign", REFEREE, "name=The Risen Mint")
deleted = post("delete_campaign", REFEREE)
post("restore_campaign", REFEREE, after=[deleted])
for name in (
    "renew_invite",
    "revoke_invite",
    "hand_over_campaign",
    "remove_member",
    "start_preview",
):
    post(name, REFEREE)
post("end_preview", MEMBER)
post("set_role", REFEREE, "role=referee")
post("let_back_in", REFEREE, member_id="removed")
post("leave_campaign", MEMBER)
post("go_by", MEMBER, "name=Annie")
post("undo", OWNER)
post("save_referee_notes", REFEREE, "text=Later&seen=x&settle=mine {notes}")
for name, table, fields in (
    ("homebrew", "equipment", EQUIPMENT),
    ("homebrew_kits", "kits", KIT),
    ("homebrew_spells", "spells", SPELL),
    ("bestiary", "monsters", MONSTER),
):
    row = f"/campaigns/{{campaign_id}}/homebrew/{table}/rows/own-{{{table}}}/"
    for page in ("", "_new", "_spreadsheet", "_export"):
        get(name + page, REFEREE)
    get(f"{name}_row", REFEREE, at=row)
    post(f"{name}_add", REFEREE, fields)
    post(f"{name}_save", REFEREE, fields, at=f"{row}save/")
    post(f"{name}_drop", REFEREE, at=f"{row}drop/")
    post(
        f"{name}_visibility", REFEREE, f"{'hide' if name == 'bestiary' else 'show'}=own-{{{table}}}"
    )
    post(f"{name}_preview", REFEREE, files={"file": lambda world, it=table: SPREADSHEETS[it]})
    post(f"{name}_import", REFEREE, f"{{{table}_preview}}")

# Making characters
get("new_character", MEMBER)
get("paper_character", MEMBER)
started_over = post("start_over", MEMBER)
rolled = post("roll_step", MEMBER, "step=statistics", after=[started_over])
free_kinds = post("set_switch", REFEREE, "switch=choose_kind&on=1")
post("choose_kind", MEMBER, "kind=elf", after=[free_kinds, started_over, rolled])
post("finish_character", MEMBER, "name=Hilde&alignment=lawful&{picks}")
post("random_character", MEMBER)
post("random_character", REFEREE, "player_id={newcomer}")
SCORES = "brawn=9&guile=9&clout=9&fate=9&max_hp=9"
post(
    "enter_paper_character", MEMBER, f"name=Hilde&kind=elf&history=rural&alignment=lawful&{SCORES}"
)
post("accept_character", REFEREE, character_id="pending")
post("turn_down_character", REFEREE, "reason=Too tall", character_id="pending")

# One character
for name in ("sheet", "story", "character_history", "level_up", "print_sheet", "portrait"):
    get(name, MEMBER)
get("set_values", REFEREE)
post("save_values", REFEREE, "gold=5&reason=Tax")
post("change_hp", OWNER, "amount=1&how=hit")
post("change_gold", OWNER, "amount=1&how=gain&reason=Luck")
post("save_notes", OWNER, "text=Owes Ben&seen={empty}")
post("rename_character", OWNER, "name=Bran")
post("set_portrait", OWNER, files={"picture": lambda world: picture_file((9, 9)).read()})
for name in ("remove_portrait", "retire_character", "mark_dead"):
    post(name, OWNER)
post("take_level", OWNER, "level=2")
post("let_level_stand", REFEREE, character_id="unearned")
post("reverse_level", REFEREE, character_id="unearned")
post("add_effect", REFEREE, "label=Blessed&applies_to=evasion&amount=5&seconds=1 hour")
post("remove_effect", REFEREE)
lent = post("lend_character", REFEREE, "member_id={member_id}")
post("end_loan", REFEREE, after=[lent])
post("set_paper_player", REFEREE, "paper_player=Gran")
post("hand_over_character", REFEREE, "member_id={member_id}")
post("set_hireling", REFEREE, "hireling=on&coin_share=50&wage=2&employer_id={zoe}&earns_exp=on")
get("hiring", MEMBER)
hired = post("hire", OWNER, "job=guard")
a_dawn = post("move_clock", REFEREE, "seconds=1 day")
post("pay_wages", OWNER, after=[hired, a_dawn])
post("pay_party_wages", REFEREE, "purse=", after=[hired, a_dawn])
waged = post("set_hireling", REFEREE, "hireling=on&wage=2&employer_id={zoe}")
post("write_off_wages", REFEREE, after=[waged, a_dawn])
stabilized = post("stabilize", REFEREE, character_id="dying")
days_pass = post("move_clock", REFEREE, "seconds=31 days")
for name in ("bring_back", "bury_with_gear"):
    post(name, REFEREE, character_id="dead")
post("pass_on_gear", REFEREE, "heir_id={zoe}", character_id="dead")
post("return_gear", REFEREE, character_id="revived")
post("let_gear_stay", REFEREE, character_id="revived")

# Gear
for name in ("gear", "shop", "kits", "blacksmith", "party_stash"):
    get(name, MEMBER)
get("gear", MEMBER, "item={ring}")
get("party_stash", MEMBER, "item={idol}")
get("find_item", OWNER)
get("find_party_item", REFEREE)
post("add_item", OWNER, "ref=site-dagger")
post("add_item", OWNER, EQUIPMENT)
post("add_item", REFEREE, f"{EQUIPMENT}&value_hidden=on")
post("add_party_item", REFEREE, "ref=site-dagger")
post("buy", OWNER, "ref=site-dagger&pick=6:&count=2")
post("buy_kit", OWNER, "ref=site-scout")
post("move_item", OWNER, "to=stash")
for name in ("drop_item", "roll_wear", "sell_item", "repair_all"):
    post(name, OWNER)
post("sell_item", REFEREE, "price=900")
post("repair", OWNER, item_id="worn")
post("use_item", OWNER, item_id="arrows")
post("split_item", OWNER, "count=1", item_id="arrows")
post("merge_item", OWNER, "into_id={few_arrows}", item_id="last_arrows")
post("give_item", OWNER, "recipient_id={zoe}")
post("give_gold", OWNER, "recipient_id={zoe}&amount=1")
lit = post("light_item", OWNER, character_id="human", item_id="torch")
post("put_out_item", OWNER, character_id="human", item_id="torch", after=[lit])
get("edit_item", REFEREE)
post(
    "save_item",
    REFEREE,
    "name=Dirk&category=melee&damage=1d4&size=1&price=1&count=1",
    item_id="shared",
)
post("reveal_value", REFEREE, item_id="ring")
post("use_purse", OWNER, "character_id={character_id}&amount=1&how=take")
post("set_purse", REFEREE, "holds=77&reason=Thieves")
post("take_from_party", OWNER, "character_id={character_id}", item_id="shared")
post("sell_for_party", MEMBER, item_id="shared")
post("drop_from_party", REFEREE, item_id="shared")

# Sessions and time
for name in ("session", "session_recap"):
    get(name, MEMBER)
post("log_treasure", MEMBER, "value=5&coins=on&finder_id={character_id}")
post("log_treasure", REFEREE, "name=Gem&value=5&value_hidden=on")
post("log_kill", MEMBER, "name=Goblin&count=2")
get("claim", REFEREE)
accepted = post("accept_claims", REFEREE)
post("accept_claim", REFEREE)
post("correct_claim", REFEREE, "name=Coins&value=30")
post("reject_claim", REFEREE)
post("share_evenly", REFEREE, "chosen=on&amount=10&among={zoe}")
post("share_by_amounts", REFEREE, "gold-{zoe}=1")
post("set_attendance", REFEREE)
post("adjust_award", REFEREE, "adjustment=10")
post("name_session", REFEREE, "title=The Mint")
post("write_session_note", MEMBER, "text=We came out.&seen={empty}")
ended = post("end_session", REFEREE)
get("session", MEMBER, after=[ended])
post("resume_session", REFEREE, after=[ended])
approved = post("approve_session", REFEREE, "seen={approval}", after=[accepted, ended])
post("open_session", REFEREE, after=[accepted, ended, approved])
get("amend_session", REFEREE, "preview=on&value-{chest}=100")
post("confirm_amendment", REFEREE, "withdrawn=on&value-{chest}=100&seen={amendment}")
post("set_away", REFEREE, "on=on")
post("set_mounts_left", REFEREE, "on=on")
post("damage_party", REFEREE, "who={zoe}&amount=1d2")
post("heal_party", REFEREE, "who={character_id}&amount=1d2")
post("change_party_gold", REFEREE, "who={zoe}&amount=1&how=gain")
post("equip_party", REFEREE, "who={zoe}&name=Dagger")
post("affect_party", REFEREE, "who={zoe}&label=Wet")

# Rolls and traits
get("dice", MEMBER)
post("roll_dice", MEMBER, "dice=2d6")
post("roll_dice", REFEREE, "dice=2d6&secret=on")
post("call_roll", REFEREE, "trial=fate_save&base_odds=30&character_ids={zoe}")
post("roll_the_rest", REFEREE)
post("cancel_call", REFEREE)
post("answer_call", OWNER, "die-d20=1")
post("roll_check", OWNER, "trial=fate_check&base_odds=30")
post("reroll", OWNER, character_id="human")
post("appraise", OWNER, "die-d20=20", item_id="idol")
post("anticipate", OWNER, character_id="thief")
post("turn_undead", OWNER, "group_id={group_id}", character_id="cleric")
post("miracle", OWNER, "plea=Light&base_odds=30", character_id="cleric")
post("impose_mod", REFEREE, "label=Shame&applies_to=evasion&amount=-5", character_id="cleric")
post("impose_donation", REFEREE, "gold=1", character_id="cleric")
post("forgive", REFEREE, character_id="cleric")
post("linguist", OWNER, "subject=A map", character_id="scholar")
post("lift_lock", REFEREE, character_id="scholar")

# Fights
get("fight", MEMBER)
get("encounters", REFEREE)
get("monsters", REFEREE)
fight_over = post("end_fight", REFEREE)
post("rest", REFEREE, "seconds=8 hours&healing=1d6", after=[fight_over])
get("rest_end", REFEREE, "clock=28800&seconds=3 hours")
get("downtime", REFEREE, "days=2 weeks&upkeep=1&healing=1", after=[fight_over])
post("pass_downtime", REFEREE, "days=2 weeks&upkeep=1&healing=1&purse=on", after=[fight_over])
post("freespell", OWNER, "subject=A door", character_id="scholar", after=[fight_over])
post("recover", OWNER, character_id="dying", after=[stabilized, days_pass])
post("add_monsters", REFEREE, "ref=site-goblin&count=2&encounter_id={encounter_id}")
post("add_monsters", REFEREE, MONSTER)
get("paste_monsters", REFEREE)
STAT_BLOCK = "text=Moth: AC 9, HD 1, D 1"
post("preview_monsters", REFEREE, STAT_BLOCK)
post("add_pasted", REFEREE, STAT_BLOCK)
post("add_pasted", REFEREE, STAT_BLOCK + "&to=fight&count-0=1d4&encounter_id={encounter_id}")
post("roll_morale", REFEREE)
post("roll_reaction", REFEREE, "who=the moths&speaker_id={character_id}")
post("edit_monsters", REFEREE, MONSTER)
post("remove_monsters", REFEREE, group_id="prepared")
post("rename_encounter", REFEREE, "name=The cellar")
post("discard_encounter", REFEREE)
post("start_fight", REFEREE, after=[fight_over])
new_round = post("next_round", REFEREE, "after=1")
declared = post("close_declarations", REFEREE, after=[new_round])
post("fight_options", REFEREE, "skip_declarations=on")
post("pass_turn", REFEREE, after=[new_round, declared])
post("reorder", REFEREE, "way=sooner")
post("declare_for", REFEREE, "text=They charge", after=[new_round])
left = post("leave_fight", REFEREE)
post("join_fight", REFEREE, after=[left])
post("monsters_attack", REFEREE, "target={zoe}", after=[new_round])
post("change_attack", REFEREE, "base_odds=50")
post("call_off", REFEREE, "attack_id={attack_id}")
post("defend_for_all", REFEREE)
post("hurt_foe", REFEREE, "damage=1")
post("set_foe_hp", REFEREE, "hp=5")
post("set_morale", REFEREE, "state=fled&foe_id={foe_id}")
post("add_foe_condition", REFEREE, "label=Dazed")
post("remove_foe_effect", REFEREE, effect_id="foe_effect")
post("attack", OWNER, "way={item_id}&foe_id={foe_id}&die-d20=2")
post("reload", OWNER, character_id="thief", item_id="pistol")
post("pick_up", OWNER, "to=hands", character_id="thief", item_id="dropped")
post("defend", OWNER, "die-d20=1")
post("defend_against", OWNER, "damage=1d4&hit_dice=1&die-d20=20")
post("declare", OWNER, "text=I charge", after=[new_round])
for name in ("adapt", "move", "end_turn"):
    post(name, OWNER)

# Magic
for caster in ("cleric", "scholar"):
    for name in ("sheet", "magic", "cast"):
        get(name, MEMBER, character_id=caster)
get("new_spells", MEMBER, character_id="scholar")
get("cast", MEMBER, "spell_id={spell_id}", character_id="scholar")
DART = "spell_id={spell_id}&target=foe-{foe_id}&die-d20=2"
post("cast_spell", OWNER, DART, character_id="scholar")
healed = post(
    "cast_spell",
    OWNER,
    "ref=site-knit-flesh&target=character-{character_id}",
    character_id="cleric",
)
SALT = "ref=site-circle-of-salt&target=character-{character_id}"
sustaining = post("cast_spell", OWNER, SALT, character_id="cleric")
post("stop_concentrating", OWNER, character_id="cleric", after=[sustaining])
post(
    "study", OWNER, "spell={spell_id}&spell={spell_id}", character_id="scholar", after=[fight_over]
)
praying = post("pray", OWNER, character_id="cleric", after=[healed, fight_over])
post("finish_study", REFEREE, character_id="cleric", after=[healed, fight_over, praying])
post("learn_spell", OWNER, "ref=site-wisp-lamp", character_id="artificer")
post("learn_spell", REFEREE, "ref=site-wisp-lamp&at_once=on", character_id="artificer")
post("finish_learning", REFEREE, character_id="scholar", spell_id="unlearnt")
post("strike_spell", OWNER, character_id="scholar", spell_id="unlearnt")
get("artificer", MEMBER, character_id="artificer")
post("propose_artifice", OWNER, "item_id={blank}&spell={spell_id}", character_id="scholar")
agreed = post("agree_to_artifice", REFEREE, character_id="artificer")
post("drop_artifice", OWNER, character_id="artificer")
post("finish_artifice", OWNER, character_id="artificer", after=[agreed, days_pass])
get("item_magic", REFEREE)
post("enchant", REFEREE, "spell=site-cinder-dart&charges=3")
get("new_scroll", REFEREE)
post("give_scroll", REFEREE, "spell=site-cinder-dart&character_id={zoe}")

# Places
for name in ("places", "new_place", "place", "edit_place", "export_place", "print_place"):
    get(name, REFEREE)
get("section", REFEREE)
entered = post("enter_room", REFEREE)
wanderers = (entered, post("move_clock", REFEREE, "seconds=1 hour", after=[entered]))
post("go_on", REFEREE, after=wanderers)
get("referee_screen", REFEREE, after=wanderers)
for name in ("history", "party", "export_campaign", "api-1:read_log"):
    get(name, MEMBER, after=wanderers)
for name in ("add_starter", "delete_place", "leave_place", "restock_room"):
    post(name, REFEREE)
post("add_place", REFEREE, "text=1. Gate. Shut.&correct=plain x&missed=Attic&missed_is=room")
post("add_place", REFEREE, "text=1. Gate. Shut.&name=Keep&save=on")
post("add_place", REFEREE, files={"file": lambda world: b"1. Gate. Shut."})
post("save_place", REFEREE, "text=1. Gate. Shut.&name=Keep&save=on&forget=on")
post("save_section", REFEREE, "text=1. Gate. Shut.")
post("correct_phrase", REFEREE, "phrase=2 bats")
post("name_monster", REFEREE, "name=Owl&text=AC 7, HD 1, D 1d4")
for tapped in ("dice=1d4", "treasure={treasure}", "table=Oddlings", "room={porch}", "label=2"):
    post("tap_text", REFEREE, tapped)
post("fight_monsters", REFEREE, "mark={bats}&count=2")
for name in ("set_wandering", "dismiss_result"):
    post(name, REFEREE)

# Maps
for name in ("maps", "map", "print_map"):
    get(name, REFEREE)
get("whole_tile", REFEREE, number="patch")
get("seen_tile", MEMBER, number="patch")
get("print_seen_map", MEMBER)
post("new_map", REFEREE, "name=Cellar&width=20&height=10")
post("import_map", REFEREE, files={"file": lambda world: json.dumps(dungeon())})
post("import_map_picture", REFEREE, "across=8", files={"file": lambda world: two_colours()})
post("draw_on_map", REFEREE, "tool=stairs&x=1&y=1&x2=1&y2=2")
post("change_map", REFEREE, "name=Cellar&width=8&height=4&lit=on")
post("use_map_tool", REFEREE, "tool=door&x=3&y=1&x2=4&y2=1")
post("delete_map", REFEREE)
map_shown = post("show_map", REFEREE)
post("leave_map", REFEREE, after=[map_shown])
post("pin_room", REFEREE, "section_id={pinned}&x=1&y=1&x2=2&y2=2")
post("pin_room", REFEREE, "section_id={pinned}&unpin=on")

# Playing on a map
exploring = [fight_over, map_shown]
get("grid", MEMBER)
get("grid", MEMBER, "token={idle_token}&target={idle_token}", after=[map_shown])
get("television", MEMBER, after=[map_shown])
post("open_grid", REFEREE)
post("close_in", REFEREE, after=[map_shown])
post("walk", OWNER, "x=3&y=3", after=exploring)
post("march", REFEREE, "x=1&y=1", after=exploring)
post("name_caller", REFEREE, "character_id={character_id}", after=[map_shown])
post("place_tokens", REFEREE, "token={idle_token}&x=6&y=1", after=[map_shown])
post("hide_tokens", REFEREE, "token={idle_token}", after=[map_shown])
post("remove_tokens", REFEREE, "token={idle_token}", after=[map_shown])
post("use_map_tool", REFEREE, "tool=point&x=3&y=1", after=[map_shown])

# Files
get("export_campaign", MEMBER)
get("export_character", MEMBER)
post("import_campaign", USER, files={"file": lambda world: world.exports["campaign"]})
post("import_character", MEMBER, files={"file": lambda world: world.exports["character"]})
claimed = post("claim_place", ("owner", "player"), member_id="place")
post("claim_place", NOBODY, member_id="referees_place")
post("free_place", REFEREE, member_id="place", after=[claimed])
post("say_new", ("owner", "player"))
post("close_place", REFEREE, member_id="place")
post("open_place", REFEREE, member_id="referees_place")

# Parties
get("parties", MEMBER)
gone_out = post("set_out", REFEREE, "character_ids={zoe}&name=Delvers&purse=0", after=[fight_over])
gone_too = post("travel", REFEREE, "away=on", after=[fight_over, gone_out])
get("parties", MEMBER, after=[fight_over, gone_out])
post("run_party", REFEREE)
post("rename_party", REFEREE, "name=Homebodies")
post("join_party", REFEREE, "character_ids={zoe}", after=[fight_over, gone_out])
post(
    "merge_parties",
    REFEREE,
    "other_id={newest_party}&purses=add",
    after=[fight_over, gone_out, gone_too],
)
post("move_in_order", OWNER)
post("share_with_every_party", MEMBER, item_id="shared")

# The API
for name in ("api_docs", "/api/v1/docs", "openapi"):
    get(name, ANYONE)
get("api", NOBODY, at="/api/v1/accounts")
get("api-1:list_campaigns", USER)
get("api-1:read_campaign", MEMBER)
get("api-1:read_log", MEMBER, "limit=100")
get("api-1:read_log", MEMBER, "after=0&limit=100&character={character_id}")
get("api-1:read_character", MEMBER)
post("api-1:change_gold", OWNER, "amount=1&reason=Luck")
post("api-1:take_damage", OWNER, "amount=1&physical=true")
post("api-1:heal", OWNER, "amount=1")
post("api-1:roll_check", OWNER, "trial=fate_check&base_odds=30&reason=Luck&d20=3")
post("api-1:roll_dice", MEMBER, "dice=2d6&reason=Luck")
post("api-1:roll_dice", REFEREE, "dice=2d6&secret=true")
post("api-1:log_treasure", MEMBER, "kind=coins&value=5&finder={character_id}")
post("api-1:log_treasure", REFEREE, "kind=valuable&name=Gem&value=5&value_hidden=true")
post("api-1:set_out", REFEREE, "name=Delvers&characters[]={zoe}", after=[fight_over])
post("api-1:pass_time", REFEREE, "span=1h")
post("api-1:read_monsters", REFEREE, STAT_BLOCK)
get("api-1:party_map", MEMBER, after=[map_shown])
post("api-1:move", OWNER, "x=3&y=3", after=exploring)
get("api-1:api-root", NOBODY)

# Loot and handouts
post("reveal_hoard", REFEREE, "line=12 sp, ring 5 gp")
post("take_loot", OWNER, "count=1&put_down=", character_id="human")
post("carry_find", OWNER, "count=1&put_down=", character_id="human", item_id="stashed")
post("take_coins", MEMBER, loot_id="coins")
post("correct_loot", REFEREE, "name=Ruby&value=9&count=2&size=1&value_hidden=on")
for name in ("count_loot", "remove_loot", "remove_handout"):
    post(name, REFEREE)
post("count_item", REFEREE, item_id="set_down")
for name in ("handouts", "handout"):
    get(name, MEMBER)
get("handout_picture", MEMBER, digest="seal")
post("add_handout", REFEREE, "title=A door&text=Oak&member_ids={member_id}&later=")
post("add_handout", REFEREE, "later=on", files={"picture": lambda w: picture_file((9, 9)).read()})
post("show_handout", REFEREE, "member_ids={member_id}")
post("reword_handout", REFEREE, "title=A door&text=Oak")
post("put_away", MEMBER)

# The Referee's order
another = post("add_monsters", REFEREE, "ref=site-goblin")
post("order_encounters", REFEREE, "moved_id={newest_encounter}", after=[another])
post("order_places", REFEREE, "moved_id={newest_place}")
post("order_sections", REFEREE, "moved_id={section_id}&after_id={porch}")
post("order_handouts", REFEREE, "moved_id={unshown}")
drawn = post("new_map", REFEREE, "name=Attic&width=9&height=9")
post("order_maps", REFEREE, "moved_id={newest_map}", after=[drawn])
