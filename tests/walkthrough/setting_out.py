"""From an empty installation to two characters with a level each and a repaired sword."""

PASSWORD = "ten-foot pole"


def sign_up(person, name, button):
    person.types({"Your name": name, "Password": PASSWORD, "Type it again": PASSWORD})
    person.presses(button)


def roll(player, dice):
    player.unfolds("Type real dice")
    player.types(dice)
    player.presses("Use these dice")


def the_referee_starts_a_campaign(group):
    referee = group.referee
    referee.page.goto(group.setup_link)
    sign_up(referee, "Rhea", "Make the admin account")
    referee.types({"Campaign name": "The Sunken Mint"})
    referee.presses("Start the campaign")


def two_players_join_from_the_invite(group):
    group.referee.spots("img", "QR code of the invite link")
    link = group.referee.page.get_by_role("code").inner_text()
    for player, name in zip(group.players, ("Anna", "Ben"), strict=True):
        player.page.goto(link)
        player.sees("The Sunken Mint")
        sign_up(player, name, "Join the campaign")
    group.referee.sees("2 joined")


def brannoc_is_rolled_up(group):
    player = group.brannoc
    roll(player, {"Brawn": "6 5 5 2", "Guile": "4 4 3 1", "Clout": "5 4 3 3", "Fate": "3 3 2 2"})
    roll(player, {"Kind die": 16})
    roll(player, {"History die": 5})
    roll(player, {"Gold dice": "4 5 3"})
    player.sees("Kind Dwarf", "History Affluent", "= 96 GP", "pick 2 more")
    player.types({"Name": "Brannoc O'Dell"})
    player.picks("Longsword", "Lawful")
    player.picks("Goblish", "Ogre", role="checkbox")
    player.presses("Create character")
    player.sees("Brawn 16", "Guile 11", "Clout 12", "Fate 8", "7 of Maximum HP 7", "Gold 96 GP")
    player.sees("Longsword d8 Solid", "Evasion 0%", "Unarmed damage 5", "Speed 20 ft")
    player.goes_to("Gear")
    player.sees("Donkey", "Body slot 0 of 2")


def zoe_is_rolled_up(group):
    player = group.zoe
    roll(player, {"Brawn": "3 2 2 1", "Guile": "6 5 4 4", "Clout": "6 6 5 1", "Fate": "4 3 3 2"})
    roll(player, {"Kind die": 3})
    roll(player, {"History die": 19})
    roll(player, {"Gold dice": "3 4"})
    player.sees("Kind Human", "10 becomes 11", "History Destitute", "pick 3 more")
    player.types({"Name": "Zoë"})
    player.picks("Dagger", "Neutral")
    player.picks("Dwarvish", "Elvish", "Goblish", role="checkbox")
    player.presses("Create character")
    player.sees("Brawn 7", "Guile 15", "Clout 17", "Fate 11", "2 of Maximum HP 2", "Gold 7 GP")
    player.sees("Dagger d4 Poor", "Disability", "Evasion +15%", "Unarmed damage 1", "Speed 30 ft")
    player.goes_to("Gear")
    player.sees("Body slot 0 of 3")


def the_referee_accepts_both(group):
    group.referee.follows("2 characters are waiting")
    for name in ("Brannoc O'Dell", "Zoë"):
        group.referee.presses(f"Accept {name}")
        group.referee.is_told(f"{name} has joined the party")


def brannoc_buys_a_kit_that_fills_his_pack(group):
    brannoc = group.brannoc
    brannoc.goes_to("Town")
    for name in ("Backpack", "Rations", "Rope", "Waterskin"):
        brannoc.presses(f"Buy {name} for")
    brannoc.types({"How many: Torch": 2})
    brannoc.presses("Buy Torch for")
    brannoc.picks("Armor")
    for name in ("Leather", "Shield"):
        brannoc.presses(f"Buy Decent {name} for")
    brannoc.sees("35 GP")
    brannoc.goes_to("Gear")
    brannoc.sees("Body slot 6 of 6")
    why = brannoc.opens("Evasion −5%")
    why.sees("+5% Guile", "−5% Fate", "+5% Shield", "−10% full")
    why.presses("Close")


def the_rope_fills_a_waist_slot(group):
    brannoc = group.brannoc
    brannoc.goes_to("Sheet")
    with brannoc.within_taps(3):
        brannoc.goes_to("Gear")
        brannoc.follows("Rope")
        brannoc.presses("Waist slot 1: move Rope here")
    brannoc.sees("Evasion +5%")
    brannoc.follows("Torch")
    brannoc.presses("Waist slot 1: Torch will not go here")
    brannoc.is_told("Torch needs Size 1/2, and there is no room left")
    brannoc.follows("Close")


def zoe_cannot_afford_a_longsword(group):
    group.zoe.goes_to("Town")
    group.zoe.picks("Melee")
    group.zoe.presses("Buy Decent Longsword for 20 GP")
    group.zoe.is_told("Zoë lacks 13 GP")


def the_sword_wears_in_the_first_session(group):
    group.referee.goes_to("Session")
    group.referee.presses("Open a session")
    brannoc = group.brannoc
    brannoc.follows("Longsword")
    brannoc.presses("Type d8")
    brannoc.types({"Your d8 showed": 1})
    brannoc.presses("Test it")
    brannoc.sees("Decent Longsword")


def log(player, button, values):
    form = player.opens(button)
    form.types(values)
    form.presses("Send to the Referee")


def the_party_logs_its_haul(group):
    for player in group.players:
        player.goes_to("Session")
    log(group.brannoc, "Add coins", {"Amount": "1,200", "Found in": "Chest"})
    log(group.zoe, "Add a valuable", {"What is it": "Gem", "Value": 400})
    log(group.zoe, "Add a kill", {"Monster": "Goblin", "How many": 5, "EXP bonus": 5})
    group.referee.sees("Chest", "Gem", "Goblin")


def the_coins_are_shared_and_the_gem_is_stashed(group):
    group.referee.presses("Accept all")
    group.referee.presses("Share evenly")
    group.zoe.goes_to("Stash")
    group.zoe.sees("Gem")
    for player, gold in zip(group.players, (635, 607), strict=True):
        player.goes_to("Sheet")
        player.sees(f"Gold {gold} GP")


def the_award_is_previewed_and_changes_nothing(group):
    group.referee.presses("End session")
    group.referee.sees("1,600", "× 1.25", "2,000")
    for name in ("Brannoc O'Dell", "Zoë"):
        group.referee.under(name).sees("−501 lost", "From 0 to 1,499 EXP, level 1")
    for player in group.players:
        player.goes_to("Sheet")
        player.sees("0 EXP")


def the_award_is_approved(group):
    group.referee.presses("Approve the award")
    for player in group.players:
        player.sees("1,499 EXP", "Level 1 is earned")


def both_take_their_first_level(group):
    for player, calling, die, gain, most in (
        (group.brannoc, "Fighter", 5, 12, 19),
        (group.zoe, "Scholar", 1, 1, 3),
    ):
        player.follows("Level up")
        player.picks(calling)
        player.unfolds("Type a real die")
        player.types({"Hit Die": die})
        player.presses("Use this die")
        player.sees(f"+{gain} HP", "No level is waiting")
        player.follows("Back to the sheet")
        player.sees(calling, f"{most} of Maximum HP {most}")
        player.sees_no("Level up")


def the_smith_mends_the_sword_but_not_the_dagger(group):
    with group.brannoc.within_taps(3):
        group.brannoc.goes_to("Gear")
        group.brannoc.follows("Longsword")
        group.brannoc.presses("Repair 30 GP")
    group.brannoc.is_told("Longsword Solid for 30 GP, leaving 605 GP")
    group.zoe.goes_to("Town")
    group.zoe.follows("Blacksmith")
    group.zoe.unfolds("What the smith will not work on")
    group.zoe.sees("Dagger was made Poor")
    group.zoe.sees_no("Repair for")


def brannoc_plays_a_session_alone(group):
    referee, brannoc = group.referee, group.brannoc
    referee.goes_to("Session")
    referee.presses("Open a session")
    referee.presses("Mark absent: Zoë")
    brannoc.goes_to("Session")
    form = brannoc.opens("Add coins")
    form.types({"Amount": 100})
    form.selects("Goes to", "Brannoc O'Dell")
    form.presses("Send to the Referee")
    for button in ("Accept", "End session", "Approve the award"):
        referee.presses(button)
    for player in group.players:
        player.goes_to("Sheet")
    brannoc.sees("Gold 705 GP", "1,599 EXP", "Level 2 is earned")
    group.zoe.sees("1,499 EXP")


def a_new_price_reaches_the_shop_and_nothing_else(group):
    admin, brannoc = group.referee, group.brannoc
    campaign = admin.page.url
    admin.presses("Site menu")
    admin.follows("Your account")
    admin.follows("Site admin")
    admin.follows("Equipment", exact=True)
    admin.follows("Longsword")
    admin.types({"Price": 25})
    admin.presses("Save", exact=True)
    admin.sees("was changed successfully")
    admin.page.goto(campaign)

    brannoc.goes_to("Town")
    brannoc.picks("Melee")
    brannoc.page.get_by_role("button", name="Buy Decent Longsword for 25 GP").wait_for()
    brannoc.goes_to("Log")
    brannoc.sees("Longsword Solid for 30 GP")
    brannoc.goes_to("Gear")
    brannoc.follows("Longsword")
    # 2.5 times the 20 GP that it was listed at.
    brannoc.sees("Solid Longsword", "worth 50 GP")


STEPS = (
    the_referee_starts_a_campaign,
    two_players_join_from_the_invite,
    brannoc_is_rolled_up,
    zoe_is_rolled_up,
    the_referee_accepts_both,
    brannoc_buys_a_kit_that_fills_his_pack,
    the_rope_fills_a_waist_slot,
    zoe_cannot_afford_a_longsword,
    the_sword_wears_in_the_first_session,
    the_party_logs_its_haul,
    the_coins_are_shared_and_the_gem_is_stashed,
    the_award_is_previewed_and_changes_nothing,
    the_award_is_approved,
    both_take_their_first_level,
    the_smith_mends_the_sword_but_not_the_dagger,
    brannoc_plays_a_session_alone,
    a_new_price_reaches_the_shop_and_nothing_else,
)
