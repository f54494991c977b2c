"""An ogre's ambush. Every screen follows the fight by itself: nobody reloads."""

BRANNOC, ZOE, OGRE = "Brannoc O'Dell", "Zoë", "Ogre"


def everyone_sees_the_order(group, kind, *names):
    group.referee.under(f"Order of {kind}").sees_in_order(*names)
    for player in group.players:
        player.at("list", f"Order of {kind}").sees_in_order(*names)


def ogre_attacks(referee, target, die):
    referee.unfolds("Targets and real dice")
    referee.types({"Dice of 1d10": die})
    referee.presses(target, exact=True)


def defend(player, dice):
    turn = player.at("region", "in the fight")
    turn.unfolds("Type real dice")
    turn.types(dice)
    turn.presses("Defend")


def attack(player, button, odds, dice):
    aim = player.opens(button)
    aim.sees(odds)
    aim.unfolds("Type real dice")
    aim.types(dice)
    aim.presses(OGRE, exact=True)


def an_ogre_ambushes_the_party(group):
    referee = group.referee
    for player in group.players:
        player.goes_to("Sheet")
    referee.goes_to("Session")
    referee.presses("Open a session")
    referee.goes_to("Fight")
    referee.unfolds("Type a monster")
    referee.types({"Name": OGRE, "Hit Dice": 4, "Armor Class": 5, "HP or dice": 19})
    referee.types({"Damage": "1d10", "Guile": 10, "EXP bonus": 20})
    referee.presses("Add this monster")
    referee.presses("Monsters ambush")
    everyone_sees_the_order(group, "declaring", OGRE, BRANNOC, ZOE)


def the_ogre_goes_first_for_brannoc(group):
    group.referee.presses("All declared")
    everyone_sees_the_order(group, "acting", OGRE, ZOE, BRANNOC)
    ogre_attacks(group.referee, BRANNOC, 6)
    group.brannoc.sees("10% = 20 base + 5 Evasion − 15 ambush; roll 2 or less")


def brannoc_is_hit_and_his_leather_wears(group):
    defend(group.brannoc, {"d20": 9, "Leather d6": 1, "Shield d6": 4})
    group.brannoc.is_told("Ogre hit Brannoc O'Dell for 5 damage: 14 of 19 HP. Leather is now Poor.")
    group.brannoc.sees("14 of Maximum HP 19", "Leather d4 Poor", "Shield d6 Decent")
    group.referee.sees("14 of 19 HP")


def zoe_adapts_at_the_second_try(group):
    zoe = group.zoe
    adapt = zoe.opens("Adapt", exact=True)
    adapt.sees("45% = 40 base + 5 Fate")
    adapt.unfolds("Type a real die")
    adapt.types({"d20": 15})
    adapt.presses("Roll to Adapt")
    roll = zoe.at("region", "latest roll")
    roll.sees("Failure")
    roll.unfolds("Type a real die")
    roll.types({"Your d20": 9})
    roll.presses("Re-roll with Human Initiative")
    roll.sees("Success")


def zoe_throws_her_dagger(group):
    odds = "35% = 30 base + 10 Guile − 5 Disability"
    attack(group.zoe, "Throw the Dagger", odds, {"d20": 7, "Damage": 2})
    group.zoe.is_told("hit Ogre with the thrown Dagger for 4")
    group.referee.sees("Ogre 15/19", "Ogre has 15 of 19 HP")
    for tab in ("Fight", "Log"):
        group.zoe.goes_to(tab)
        group.zoe.sees("thrown Dagger for 4")
        group.zoe.sees_no("15/19")
        group.zoe.sees_no("15 of 19")
    group.zoe.goes_to("Sheet")


def swing(group, dice):
    attack(group.brannoc, "Attack with the Longsword", "45% = 30 base + 15 Brawn", dice)


def brannoc_scores_a_critical_hit(group):
    swing(group, {"d20": 1, "Damage": 3})
    group.brannoc.is_told("for 12")
    group.referee.sees("Ogre 3/19")


def zoe_falls_in_the_second_round(group):
    group.referee.presses("Next round")
    group.referee.presses("All declared")
    everyone_sees_the_order(group, "acting", ZOE, BRANNOC, OGRE)
    group.zoe.presses("Move", exact=True)
    swing(group, {"d20": 20})
    group.brannoc.is_told("missed")
    ogre_attacks(group.referee, ZOE, 7)
    group.zoe.sees("30% = 20 base + 15 Evasion − 5 Disability")
    defend(group.zoe, {"d20": 18})
    group.zoe.sees("0 of Maximum HP 3", "Zoë is Critical")
    group.referee.goes_to("Screen")
    group.referee.sees("10:00 Zoë is Critical")


def brannoc_kills_the_ogre_in_the_third(group):
    group.brannoc.page.get_by_role("heading", name="Traits").scroll_into_view_if_needed()
    group.referee.presses("Next round")
    group.referee.presses("All declared")
    group.brannoc.presses("Your turn")
    group.brannoc.spots("heading", "Round 3: your turn")
    swing(group, {"d20": 4, "Damage": 2, "Wear d8": 6})
    group.brannoc.is_told("for 5, killing it")
    group.brannoc.sees("Longsword d8 Solid")
    group.referee.sees("× 1.2")
    group.referee.presses("End the fight")


def zoe_is_stabilized_and_recovers(group):
    group.referee.presses("Stabilize")
    rest = group.referee.opens("Rest", exact=True)
    rest.types({"How long": "4 hours"})
    rest.presses("Rest")
    group.zoe.types({"Your own d6": 5})
    group.zoe.presses("Roll d6")
    group.zoe.sees("3 of Maximum HP 3")
    group.brannoc.at("banner", None).sees("12:00")
    group.brannoc.sees("14 of Maximum HP 19")


STEPS = (
    an_ogre_ambushes_the_party,
    the_ogre_goes_first_for_brannoc,
    brannoc_is_hit_and_his_leather_wears,
    zoe_adapts_at_the_second_try,
    zoe_throws_her_dagger,
    brannoc_scores_a_critical_hit,
    zoe_falls_in_the_second_round,
    brannoc_kills_the_ogre_in_the_third,
    zoe_is_stabilized_and_recovers,
)
