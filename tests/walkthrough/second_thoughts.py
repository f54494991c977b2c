"""The Referee takes back a blow, and amends an old award."""


def the_ogres_hit_on_brannoc_is_undone(group):
    referee = group.referee
    referee.goes_to("Log")
    referee.presses("Undo: Ogre hit Brannoc O'Dell")
    group.brannoc.sees("19 of Maximum HP 19", "Leather d6 Decent")
    group.zoe.sees("3 of Maximum HP 3", "Pick up the Dagger")
    referee.goes_to("Session")
    referee.sees("Ogre", "× 1.2")


def the_first_award_is_amended(group):
    referee = group.referee
    referee.follows("Session 1")
    referee.follows("Amend")
    referee.types({"Chest": 750})
    referee.presses("Preview")
    referee.sees("was 1,599 now 1,537")
    referee.presses("Amend the award")
    referee.is_told("1,150 × 1.25 = 1,437")
    group.zoe.sees("1,437 EXP", "Gold 607 GP")
    group.brannoc.sees("1,537 EXP", "Gold 705 GP", "Level 2 is earned")


STEPS = (the_ogres_hit_on_brannoc_is_undone, the_first_award_is_amended)
