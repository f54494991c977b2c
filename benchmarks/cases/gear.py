from dataclasses import replace

from benchmarks.case import Case, action, page
from benchmarks.lookups import item, newest
from characters.models import Item


def selected(name: str, **options: object) -> Case:
    return page("gear", "gear-item", **{"by": "player", "item": item(name)} | options)


GEAR = page("gear", by="player")
SHOP = page("shop", by="player")
KITS = page("kits", by="player")
SMITH = page("blacksmith", by="player")
STASH = page("party_stash", by="player")
FIND = page("find_item", by="player")
PARTY_FIND = page("find_party_item")
EDIT = page("edit_item", item_id=item("Rope"))
SPLIT = action("split_item", selected("Iron Rations"), count=3)
WEAR = action("roll_wear", selected("Chainmail"), **{"die-wear": 1})
GEM = page("party_stash", item=newest(Item, owner=None))

CASES = [
    GEAR,
    SHOP,
    KITS,
    SMITH,
    STASH,
    FIND,
    PARTY_FIND,
    EDIT,
    SPLIT,
    WEAR,
    selected("Hatchet"),
    page("shop", "shop-search", by="player", q="sword"),
    action("buy", SHOP, ref="site-torch", pick=":2"),
    action("buy", SHOP, "buy-six", ref="site-torch", pick=":2", count=6),
    action("buy_kit", KITS),
    action("sell_item", selected("Hatchet")),
    action("move_item", selected("Hatchet"), to="stash"),
    action("drop_item", selected("Rope")),
    action("use_item", selected("Iron Rations")),
    action("merge_item", selected("Iron Rations"), given=SPLIT),
    action("give_item", selected("Rope")),
    action("give_gold", GEAR, amount=5),
    action("add_item", FIND),
    action("repair", SMITH),
    action("repair_all", SMITH, given=WEAR),
    action("add_party_item", PARTY_FIND),
    action("save_item", EDIT, name="Elven rope"),
    action("reveal_value", GEM),
    action("use_purse", STASH, amount=5),
    action("set_purse", "party_stash", holds=77, reason="A cutpurse"),
    action("take_from_party", replace(GEM, by="player")),
    action("sell_for_party", GEM, price=400),
    action("drop_from_party", GEM),
]
