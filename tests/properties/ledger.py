"""Gold, items, castings and daily uses, counted from the rows and never from the log.

Each action may change the totals only in its own way. Any that is not named here changes none.
"""

from collections import Counter
from decimal import Decimal

from adventures.models import Loot
from characters.models import Character, DailyUse, Item, PreparedSpell
from play.models import Claim

PRICE_FACTORS = {None: 1, 0: 0, 4: Decimal("0.5"), 6: 1, 8: Decimal("2.5"), 10: 5}
NEW_CHARACTERS = {"MakeRandomCharacter", "EnterPaperCharacter", "Hire"}
CLAIMS = {
    "RevealTreasure",
    "CountItem",
    "LogTreasure",
    "AcceptFind",
    "AcceptAll",
    "CorrectFind",
    "RejectFind",
    "RevealHoard",
}
BRING_ITEMS = {
    "TakeLoot",
    "Buy",
    "BuyKit",
    "AddItem",
    "AddToParty",
    "EquipParty",
    "GiveScroll",
    *NEW_CHARACTERS,
    *CLAIMS,
}
TAKE_ITEMS = {"Sell", "SellForParty", "DropItem", "DropFromParty", "UseItem", "RejectFind"}
FUEL = ("Torch", "Oil Flask")
USE_UP = {
    "Attack": ("Arrows", "Rounds"),
    "Cast": ("Scroll",),
    "Light": FUEL,
    "Rest": ("Rations", "Iron Rations", *FUEL),
    "GoOn": ("Rations", "Iron Rations", *FUEL),
    "MoveClock": FUEL,
    "NextRound": FUEL,
    "EndFight": FUEL,
}
REFILL = {"PassDowntime", "FinishStudy", "MoveClock", "Rest", "GoOn"}
LOSE_CASTINGS = {"StrikeSpell", "SetValues", "ReverseLevel"}
MOVE_EXP = {"ApproveSession", "AmendSession", "SetValues"}
ONCE_A_DAY = {"Reroll": "human_initiative", "Anticipate": "anticipation"}


def gold_gained(before, after):
    def gold(scope):
        return scope.party.purse + sum(each.gold for each in scope.rows(Character))

    return gold(after) - gold(before)


def items_gained(before, after, key=lambda item: item.name):
    gained = Counter()
    for scope, sign in ((before, -1), (after, 1)):
        for item in scope.rows(Item):
            gained[key(item)] += sign * item.count
    return {name: count for name, count in gained.items() if count}


def check(action, before, after):
    name = type(action).__name__
    if name == "PassDowntime":
        # Wages only change hands. Upkeep is spent, as far as there is gold for it.
        mouths = sum(c.status == "active" and not c.hireling for c in before.rows(Character))
        assert 0 <= -gold_gained(before, after) <= action.stay.upkeep * action.stay.days * mouths
    else:
        assert gold_gained(before, after) == _gold_due(name, action, before, after)
    for item, count in items_gained(before, after).items():
        if count > 0:
            assert name in BRING_ITEMS, (action, item)
        else:
            assert name in TAKE_ITEMS or item.startswith(USE_UP.get(name, ())), (action, item)
    if name not in MOVE_EXP:
        assert _total(after, Character, "exp") == _total(before, Character, "exp")
    _check_castings(name, action, before, after)
    if trait := ONCE_A_DAY.get(name):
        use = (action.character_id, trait, (before.party.clock + 18 * 3600) // (24 * 3600))
        assert use in _daily_uses(after) - _daily_uses(before)
    assert _daily_uses(before) <= _daily_uses(after) or name == "Reroll"


def _gold_due(name, action, before, after):
    gained = items_gained(before, after, lambda item: item.id)
    if name in ("Buy", "BuyKit"):
        items = [after.get(Item, pk) for pk in gained]
        assert name == "BuyKit" or len(items) == action.count
        return -sum(_cents(item.price * PRICE_FACTORS[item.quality]) for item in items)
    if name in ("Sell", "SellForParty"):
        return sum(_sale_price(before.get(Item, pk), -count) for pk, count in gained.items())
    if name == "TakeCoins":
        return before.get(Loot, action.loot_id).value
    if name == "SetPurse":
        return action.holds - before.party.purse
    if name == "Repair":
        mended = [i for i in before.rows(Item) if i.quality != after.get(Item, i.id).quality]
        return -sum(_cents(item.price * Decimal("1.5")) for item in mended)
    if name in CLAIMS:
        return _total(after, Claim, "paid") - _total(before, Claim, "paid")
    if name in NEW_CHARACTERS:
        return after.rows(Character)[-1].gold
    if name == "ChangePartyGold":
        return action.amount * len(action.character_ids)
    if name == "ChangeGold":
        return action.amount
    if name == "ImposeDonation":
        return -action.gold
    return -1000 if name == "AgreeToArtifice" else 0


def _sale_price(item, count):
    value = _cents(item.price * PRICE_FACTORS[item.quality] * count / item.bundle)
    return value if item.category == "treasure" else _cents(value / 2)


def _cents(amount):
    return Decimal(int(amount * 100)) / 100


def _check_castings(name, action, before, after):
    gained = _total(after, PreparedSpell, "ready") - _total(before, PreparedSpell, "ready")
    if name in LOSE_CASTINGS:
        assert gained <= 0
    elif name not in REFILL:
        assert gained == (-1 if name == "Cast" and action.item_id is None else 0)


def _total(scope, model, field):
    return sum(getattr(row, field) for row in scope.rows(model))


def _daily_uses(scope):
    return {(use.character_id, use.trait, use.day) for use in scope.rows(DailyUse)}
