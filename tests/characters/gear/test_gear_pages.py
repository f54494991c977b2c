import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Item
from play.time.actions import SetAwayFromTown
from rules.models import Equipment
from tests.characters.gear_checks import everything, names_at
from tests.factories.characters import stock_item
from tests.fixtures.open_page import PARTIAL, OpenPage

pytestmark = pytest.mark.usefixtures("stock")


def text_of(response, status=200):
    assert response.status_code == status, response.content.decode()[:2000]
    return unescape(response.content.decode())


def test_selecting_the_rope_lights_the_places_where_it_fits(table, kit):
    page = text_of(table.anna.get("gear", table.brannoc.id, item=kit.rope.id))
    for place in ("Waist slot 1", "Waist slot 2", "Donkey", "Stash", "Party stash"):
        assert f"{place}: move Rope here" in page
    for place in ("Hands", "Worn"):
        assert f"{place}: Rope will not go here" in page
    assert "Body slot: " not in page.replace('"Body slot"', "")


def test_an_empty_mount_takes_one_line(table, kit):
    assert "Empty, with room for Size 12" in text_of(table.anna.get("gear", table.brannoc.id))


def test_twins_are_told_apart_by_their_state(table, kit):
    table.set(kit.torch, light_left=600)
    assert text_of(table.anna.get("gear", table.brannoc.id)).count("part burnt") == 1


def test_another_player_reads_the_gear_with_no_controls(table, kit):
    page = text_of(table.ben.get("gear", table.brannoc.id, item=kit.sword.id))
    assert "1d8 damage" in page
    assert f"/gear/{kit.sword.id}/" not in page
    assert table.ben.get("find_item", table.brannoc.id).status_code == 403
    for name, args in (("edit_item", [kit.sword.id]), ("find_party_item", [])):
        assert table.anna.get(name, *args).status_code == 403


@pytest.mark.parametrize("junk", ["", "0", "x", "9" * 30, "\0", "<b>"])
def test_odd_addresses_still_give_the_page(table, kit, junk):
    query = dict.fromkeys(["item", "find", "q", "shelf"], junk)
    for name in ("gear", "shop", "find_item"):
        text_of(table.anna.get(name, table.brannoc.id, **query))
    text_of(table.anna.get("party_stash", **query))


def test_every_stock_item_can_be_selected_wherever_it_is(table):
    for name in Equipment.objects.values_list("name", flat=True):
        mine = stock_item(table.zoe, name, "stable" if name in ("Horse", "Donkey") else "stash")
        shared = stock_item(None, name, campaign=table.campaign)
        assert "Selected item" in text_of(table.ben.get("gear", table.zoe.id, item=mine.id))
        assert "Selected item" in text_of(table.referee.get("party_stash", item=shared.id))


def test_a_hidden_value_is_on_no_page_of_a_players_until_revealed(table):
    secret = {"price": 4000, "value_hidden": True, "quality": None}
    mine = stock_item(table.zoe, "Longsword", **secret)
    table.set(mine, quality=4)
    shared = stock_item(None, "Garlic", campaign=table.campaign, **secret)

    def pages(person):
        return "".join(
            text_of(response)
            for response in (
                person.get("gear", table.zoe.id, item=mine.id),
                person.get("blacksmith", table.zoe.id),
                person.get("party_stash", item=shared.id),
            )
        )

    for amount in ("4,000", "2,000", "1,000", "6,000", "4000.", "2000.", "1000.", "6000."):
        assert amount not in pages(table.ben)
    assert "4,000 GP" in pages(table.referee)
    assert table.ben.post("reveal_value", shared.id).status_code == 403
    text_of(table.referee.post("reveal_value", shared.id))
    assert "4,000 GP" in pages(table.ben)


def test_the_shop_searches_and_filters(table):
    def shop(**query):
        return text_of(table.ben.get("shop", table.zoe.id, **query))

    swords = shop(q="SWORD long")
    assert "Buy Decent Longsword for 20 GP, lacks 13 GP" in swords
    assert "Buy Worthy Longsword for 100 GP" in swords
    assert "Greatsword" not in swords
    basics, melee = shop(), shop(shelf="Melee")
    assert basics.index("Torch") < basics.index("Rations") < basics.index("Backpack")
    assert ("Dagger" in basics, "Dagger" in melee, "Torch" in melee) == (False, True, False)
    assert "Buy Torch" in shop(q="torch", shelf="Melee")
    Equipment.objects.filter(name="Horse").update(price=None)
    assert ("Donkey" in shop(shelf="Other"), "Horse" in shop(shelf="Other")) == (True, False)
    for _ in range(2):
        stock_item(table.zoe, "Torch", "hands")
    assert "No room on you: goes to the stash" in shop(q="pole")


def test_the_price_seen_is_paid_or_the_new_one_is_offered(table):
    pick = {"ref": "site-longsword", "pick": "8:50.00"}
    Equipment.objects.filter(name="Longsword").update(price=25)
    assert "from 50 to 62.5" in text_of(table.anna.post("buy", table.brannoc.id, data=pick), 422)
    agreed = table.anna.post("buy", table.brannoc.id, data=pick | {"quoted": "62.5"})
    assert "bought Solid Longsword for 62.5 GP" in text_of(agreed)


def test_a_double_tap_buys_one_torch_and_a_second_tap_another(table):
    for key in ("first", "first", "second"):
        pick = {"ref": "site-torch", "pick": ":2.00", "key": key}
        assert "bought Torch" in text_of(table.anna.post("buy", table.brannoc.id, data=pick))
    assert names_at(table.brannoc, "body") == ["Torch", "Torch"]


def test_the_smith_says_when_new_is_cheaper_and_why_it_declines(table, kit):
    table.set(kit.leather, quality=4)
    table.set(kit.sword, quality=6)
    page = text_of(table.anna.get("blacksmith", table.brannoc.id))
    assert "Repair all 2 for 52.5 GP" in page
    assert page.count("is cheaper") == 1
    assert "15 GP in the shop" in page
    assert "Shield was made Decent" in page
    text_of(table.anna.post("repair_all", table.brannoc.id, data={"quoted": "52.50"}))
    assert "Nothing to repair" in text_of(table.anna.get("blacksmith", table.brannoc.id))


def test_the_town_is_shown_closed_to_players_only(table):
    table.set(table.party, away_from_town=True)
    for name in ("shop", "blacksmith"):
        assert "Closed for now" in text_of(table.anna.get(name, table.brannoc.id))
        assert "Closed for now" not in text_of(table.referee.get(name, table.brannoc.id))


def test_a_custom_item_is_added_as_typed_and_edited_by_the_referee(table):
    idol = {"name": "<b>x</b>", "category": "treasure", "size": "½", "price": "1,200 GP"}
    wrong = table.ben.post("add_item", table.zoe.id, data=idol | {"quality": "8"})
    assert 'data-field="quality"' in text_of(wrong, 422)
    page = table.ben.post("add_item", table.zoe.id, data=idol).content.decode()
    assert "&lt;b&gt;x" in page
    assert "<b>x" not in page
    item = Item.objects.get()
    assert (item.size, item.price, item.place) == (2, 1200, "body")
    assert 'value="1,200"' in text_of(table.referee.get("edit_item", item.id))
    text_of(table.referee.post("save_item", item.id, data=idol | {"name": "Idol", "count": "3"}))
    assert names_at(table.zoe, "body") == ["Idol ×3"]


@pytest.mark.parametrize(
    ("name", "quality", "since"),
    [("Arrows", None, {"count": 13}), ("Longsword", 8, {"quality": 6})],
)
def test_an_edit_from_a_stale_page_does_not_put_back_what_play_changed(table, name, quality, since):
    item = stock_item(table.brannoc, name, "stash", quality)
    page = text_of(table.referee.get("edit_item", item.id))
    shown = dict(re.findall(r'name="initial-(\w+)" value="([^"]*)"', page))
    sent = shown | {f"initial-{field}": value for field, value in shown.items()}
    table.set(item, **since)
    expected = Item.objects.values().get(id=item.id) | {"name": "Elven"}
    text_of(table.referee.post("save_item", item.id, data=sent | {"name": "Elven"}))
    assert Item.objects.values().get(id=item.id) == expected


def test_the_referee_adds_part_of_a_bundle_to_the_partys_stash(table):
    assert "Add Horse" in text_of(table.referee.get("find_party_item", shelf="Other"))
    text_of(table.referee.post("add_party_item", data={"ref": "site-arrows", "count": "13"}))
    assert names_at(None, "party") == ["Arrows ×13"]


@pytest.mark.parametrize("junk", ["-1", "NaN", "9" * 50, "\0", "999999999"])
def test_bad_input_is_refused_and_changes_nothing(table, kit, junk):
    me, shared = table.brannoc.id, stock_item(None, "Arrows", campaign=table.campaign)
    names = "to swap_with count into_id recipient_id amount quoted price ref pick character_id how"
    data = dict.fromkeys([*names.split(), "die-wear"], junk)
    routes = [
        *((f"{verb}_item", me, kit.rations.id) for verb in ("move", "use", "split", "merge")),
        *((name, me, kit.sword.id) for name in ("give_item", "sell_item", "roll_wear", "repair")),
        *((name, me) for name in ("give_gold", "buy", "add_item", "repair_all")),
        *((name, shared.id) for name in ("take_from_party", "sell_for_party", "save_item")),
        ("drop_item", me, 10**30),
        ("use_purse",),
    ]
    before = everything()
    for route in routes:
        assert table.anna.post(*route, data=data).status_code in (403, 422), route
    assert everything() == before


def test_query_counts_do_not_grow_with_the_number_of_items(table, kit):
    me = table.brannoc.id
    table.set(kit.sword, quality=6)

    def counts():
        requests = (
            lambda: table.anna.get("gear", me),
            lambda: table.anna.get("shop", me),
            lambda: table.anna.get("blacksmith", me),
            lambda: table.anna.get("party_stash"),
            lambda: table.anna.get("gear", me, item=kit.rope.id),
        )
        found = []
        for request in requests:
            with CaptureQueriesContext(connection) as queries:
                text_of(request())
            found.append(len(queries))
        return found

    table.anna.get("story", me)  # A first visit also notes whom she plays.
    few = counts()
    for _ in range(60):
        table.set(stock_item(table.brannoc, "Dagger"), quality=4)
        stock_item(None, "Garlic", campaign=table.campaign)
    assert counts() == few
    assert few[:4] == [10, 10, 10, 8]


def test_in_town_gear_leads_to_the_shop_or_with_worn_gear_to_the_smith(table, kit):
    def way_to_town(person=table.anna):
        link = re.search(r'<a [^>]*id="to-town"[^>]*>', person.get("gear", table.brannoc.id).text)
        return link and re.search('href="(.*?)"', link[0])[1]

    assert way_to_town() == table.anna.url("shop", table.brannoc.id)
    assert way_to_town(table.ben) is None
    table.set(kit.sword, quality=6)
    assert way_to_town() == table.anna.url("blacksmith", table.brannoc.id)
    table.referee.do(SetAwayFromTown(True))
    assert way_to_town() is None


def sent_for(person, first, second):
    """The ids of the panels that a link from one address to another brings."""
    shown = re.search(r'data-versions="([^"]*)"', person.client.get(first).text)[1]
    reply = person.client.get(second, headers={"HX-Request": "true", "Shown": shown})
    return [id for id, _ in PARTIAL.findall(reply.text)]


def test_choosing_an_item_sends_its_tile_the_targets_and_its_card(table, kit):
    gear = table.anna.url("gear", table.brannoc.id)
    sent = sent_for(table.anna, gear, f"{gear}?item={kit.rope.id}")
    others = [id for id in sent if not id.startswith("target-")]
    assert others == ["stream", f"item-{kit.rope.id}", "elsewhere", "selection"]


def test_another_shelf_sends_only_the_catalogue(table):
    shop = table.anna.url("shop", table.brannoc.id)
    assert sent_for(table.anna, shop, f"{shop}?shelf=Armor") == ["stream", "catalogue"]


def test_a_move_sends_the_two_places_and_keeps_another_readers_choice(table, kit):
    page = OpenPage(table.ben, f"{table.ben.url('gear', table.brannoc.id)}?item={kit.sword.id}")
    table.anna.post("move_item", table.brannoc.id, kit.rope.id, data={"to": "waist_2"})
    assert page.update() == ["gear-stats", "place-body", "place-waist_2", "burdens"]
    assert f'id="selected-{kit.sword.id}"' in page.text
