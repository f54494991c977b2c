import pytest
from playwright.sync_api import expect

from characters.models import Character, Item
from play.models import Claim, Encounter, Foe, IncomingAttack
from play.sessions.actions.sessions import OpenSession
from tests.factories.characters import CharacterFactory
from tests.factories.fights import arm_the_party, start, swing
from tests.fixtures.browser import assert_accessible, settled


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()
    settled(getattr(scope, "page", scope))


def type_dice(scope, **dice):
    if not scope.locator("details[open]").count():
        scope.locator("summary").click()
    for name, face in dice.items():
        scope.locator(f"[name=die-{name.replace('_', '-')}]").first.fill(str(face))


def attack(page, means, **dice):
    press(page, means)
    sheet = page.get_by_role("dialog", name=means)
    type_dice(sheet, **dice)
    press(sheet, "Ogre")


def ogre_attacks(referee, target, damage_die):
    if not referee.get_by_label("Dice of 1d10").is_visible():
        referee.get_by_text("Targets and real dice").click()
    referee.get_by_label("Dice of 1d10").fill(str(damage_die))
    press(referee, target)


@pytest.mark.long
def test_the_ogres_ambush_on_a_laptop_and_two_phones(table, stock, live_desktop, live_phone):
    gear = arm_the_party(table)
    table.referee.do(OpenSession())
    referee = live_desktop(table.referee.user, table.referee.url("fight"))
    brannoc = live_phone(table.anna.user, table.anna.url("sheet", table.brannoc.id))
    zoe = live_phone(table.ben.user, table.ben.url("sheet", table.zoe.id))

    referee.get_by_label("From the bestiary").select_option("site-ogre")
    press(referee, "Add")
    press(referee, "Monsters ambush")
    expect(zoe.locator(".fight-strip li")).to_have_text(["Ogre", "Brannoc O'Dell", "Zoë"])
    press(referee, "All declared")
    expect(zoe.locator(".fight-strip li")).to_have_text(["Ogre", "Zoë", "Brannoc O'Dell"])

    ogre_attacks(referee, "Brannoc O'Dell", 6)
    incoming = brannoc.locator(".fight-incoming")
    expect(incoming).to_contain_text("10%")
    expect(incoming).to_contain_text("= 20 base + 5 Evasion − 15 ambush; roll 2 or less")
    for needed in ("#hp-now", "[popovertarget=why-evasion]", ".fight-incoming > .button"):
        assert brannoc.locator(needed).first.bounding_box()["y"] < 500
    type_dice(incoming, d20=9, wear_body=1, wear_shield=4)
    press(incoming, "Defend")
    expect(brannoc.locator("#hp-now")).to_have_text("14")
    assert Item.objects.get(id=gear.leather.id).quality == 4

    press(zoe, "Adapt")
    type_dice(zoe.get_by_role("dialog", name="Adapt", exact=True), d20=15)
    press(zoe, "Roll to Adapt")
    expect(zoe.locator(".fight-turn")).to_contain_text("Your action for this round is spent.")
    reroll = zoe.locator(".roll-result")
    type_dice(reroll, d20=9)
    reroll.get_by_role("button", name="Human Initiative").tap()
    attack(zoe, "Throw the Dagger", d20=7, damage=2)
    expect(zoe.locator(".toast")).to_contain_text("Zoë hit Ogre with the thrown Dagger for 4.")
    expect(referee.locator(".fight-foes")).to_contain_text("15/19")
    expect(zoe.get_by_role("button", name="Pick up the Dagger")).to_be_visible()

    attack(brannoc, "Attack with the Longsword", d20=1, damage=3)
    expect(referee.locator(".fight-foes")).to_contain_text("3/19")

    press(referee, "Next round")
    press(referee, "All declared")
    expect(zoe.locator(".fight-strip li")).to_have_text(["Zoë", "Brannoc O'Dell", "Ogre"])
    press(zoe, "Move")
    attack(brannoc, "Attack with the Longsword", d20=20, damage="")
    ogre_attacks(referee, "Zoë", 7)
    incoming = zoe.locator(".fight-incoming")
    expect(incoming).to_contain_text("= 20 base + 15 Evasion − 5 Disability; roll 6 or less")
    type_dice(incoming, d20=18)
    press(incoming, "Defend")
    expect(zoe.locator(".toast")).to_contain_text("Ogre hit Zoë for 7 damage: 0 HP, Critical.")

    press(referee, "Next round")
    attack(brannoc, "Attack with the Longsword", d20=4, damage=2, wear=6)
    expect(brannoc.locator(".toast")).to_contain_text("for 5, killing it.")
    press(referee, "End the fight")
    expect(brannoc.locator(".fight-turn")).to_have_count(0)
    assert list(Claim.objects.values_list("name", "exp_bonus")) == [("Ogre", 20)]
    assert Item.objects.get(id=gear.sword.id).quality == 8


def test_a_round_of_twelve_goblins_against_five_takes_the_referee_four_taps(table, stock, desktop):
    for _ in range(3):
        CharacterFactory(player=table.anna.member)
    start(table, "site-goblin", 12)
    page = desktop(table.referee.user, table.referee.url("fight"))
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++)")

    press(page, "All declared")
    press(page, "Spread 12 attacks")
    targets = list(IncomingAttack.objects.values_list("character_id", flat=True))
    assert sorted(targets.count(each.id) for each in Character.objects.all()) == [2, 2, 2, 3, 3]
    page.locator(".fight-foes a").first.evaluate("link => link.click()")
    expect(page.get_by_role("button", name="Flees")).to_be_visible()
    assert_accessible(page)
    press(page, "Roll all 12")
    press(page, "Next round")

    expect(page.locator("h1")).to_have_text("Round 2")
    assert not IncomingAttack.objects.filter(waiting=True)
    assert page.evaluate("window.taps") == 4


def test_keys_run_a_round_from_the_referees_screen(table, stock, desktop):
    start(table, "site-wolf", 2)
    page = desktop(table.referee.user, table.referee.url("referee_screen"))
    steps = {"Now: Zoë.": "j", "Now: Wolf ×2.": "j", "Yet to defend": "a", "Round 2": "n"}
    for shown, key in steps.items():
        page.keyboard.press(key)
        expect(page.locator("#fight-now")).to_contain_text(shown)
    page.keyboard.press("w")
    expect(page.locator(".toast")).to_contain_text("The Referee rolled against 2 attacks.")


def test_a_player_defends_in_one_tap_and_attacks_in_two(table, stock, phone):
    arm_the_party(table)
    fight = start(table, "site-goblin", 12)
    swing(table, fight, table.brannoc, attacks=1)
    page = phone(table.anna.user, table.anna.url("sheet", table.brannoc.id))
    assert_accessible(page)

    page.get_by_role("button", name="Defend").tap()
    expect(page.locator(".fight-incoming")).to_have_count(0)
    page.locator(".fight-turn").get_by_role("button", name="Attack", exact=True).tap()
    assert_accessible(page)
    page.get_by_role("button", name="Goblin 7", exact=True).tap()
    expect(page.locator(".toast")).to_contain_text("Goblin 7 with the Longsword")

    page.goto(table.anna.url("fight"))
    assert_accessible(page)


def test_many_attacks_come_one_at_a_time_and_leave_attack_in_sight(table, stock, phone):
    arm_the_party(table)
    fight = start(table, "site-goblin", 12)
    swing(table, fight, table.brannoc, attacks=4, damage="1")
    page = phone(table.anna.user, table.anna.url("sheet", table.brannoc.id))
    turn = page.locator(".fight-turn")
    button = turn.get_by_role("button", name="Attack", exact=True).bounding_box()
    assert button["y"] + button["height"] <= page.locator(".dock").bounding_box()["y"]

    for rest in ("3 more attacks", "2 more attacks", "1 more attack"):
        expect(turn).to_contain_text(f"{rest} to defend")
        press(turn, "Defend")
    press(turn, "Defend")
    assert not IncomingAttack.objects.filter(waiting=True).exists()


@pytest.mark.long
def test_attack_and_defence_need_no_encounter(table, stock, phone):
    arm_the_party(table)
    page = phone(table.anna.user, table.anna.url("sheet", table.brannoc.id))
    page.get_by_role("button", name="Attack", exact=True).tap()
    assert_accessible(page)
    page.get_by_role("button", name="AC 5").tap()
    expect(page.locator(".toast")).to_contain_text("with the Longsword")

    page.get_by_role("button", name="Defend").tap()
    sheet = page.get_by_role("dialog", name="Defend")
    sheet.get_by_label("Its Hit Dice").fill("4")
    type_dice(sheet, d20=6, damage=3)
    press(sheet, "Roll to avoid it")
    expect(page.locator("#hp-now")).to_have_text("17")


def test_the_referee_types_a_monster_on_a_phone(table, stock, phone):
    page = phone(table.referee.user, table.referee.url("fight"))
    page.get_by_text("Type a monster").tap()
    form = page.locator("#typed-monster")
    typed = {"name": "Mud Imp", "hit_dice": "1/2", "odds": "55%", "hp": "3", "damage": "d7x"}
    for name, text in (typed | {"count": "2"}).items():
        form.locator(f"[name={name}]").fill(text)
    press(form, "Add this monster")
    expect(form.locator(".refusal")).to_contain_text("is not a dice roll")
    form.locator("[name=damage]").fill("1D4")
    press(form, "Add this monster")
    assert_accessible(page)
    press(page, "Party ambushes")

    assert [foe.name for foe in Foe.objects.order_by("id")] == ["Mud Imp 1", "Mud Imp 2"]
    assert Encounter.objects.get().ambush == "party"
