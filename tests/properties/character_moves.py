"""For each of a character's actions, how to make up a plausible one."""

from campaigns.models import Membership
from characters.creation.actions import (
    Accept,
    ChooseKind,
    EnterPaperCharacter,
    MakeRandomCharacter,
    RollStep,
    StartOver,
    TurnDown,
)
from characters.creation.drafts import draft_of
from characters.gear.actions import items, light, loadout, party_stash
from characters.gear.actions.items import RollWear
from characters.gear.actions.loadout import GiveGold, GiveItem, MergeBundles, SplitBundle, UseItem
from characters.health.actions import (
    AddEffect,
    BuryWithGear,
    ChangeGold,
    Heal,
    LetGearStay,
    PassOnGear,
    Recover,
    RemoveEffect,
    ReturnGear,
    Stabilize,
    TakeDamage,
)
from characters.health.inheritance import is_owed, is_unsettled
from characters.hirelings.actions import Hire, PayPartyWages, PayWages, SetHireling, WriteOffWages
from characters.levels.actions import LetLevelStand, ReverseLevel, TakeLevel
from characters.levels.queries import level_in_question, unearned_levels, waiting_levels
from characters.magic.actions.items import (
    AgreeToArtifice,
    DropArtifice,
    Enchant,
    FinishArtifice,
    GiveScroll,
    ProposeArtifice,
)
from characters.magic.actions.spells import (
    FinishLearning,
    FinishStudy,
    Forgive,
    ImposeDonation,
    ImposeMod,
    LearnSpell,
    Pray,
    StrikeSpell,
    Study,
)
from characters.magic.queries import slots_of
from characters.models import Artifice, Character, Effect, Item, KnownSpell, Transgression
from characters.queries import loadout_of
from characters.sheet.actions import status
from characters.sheet.actions.details import SaveNotes, SetValues
from characters.sheet.actions.status import EndLoan, HandOver, Lend
from characters.town.actions import Buy, BuyKit, Repair, Sell
from rules.engine import traits
from rules.engine.classes import CLASSES, SKILLS
from rules.engine.gear import QUALITIES
from rules.engine.origins import KINDS

CONDITIONS = ("Poisoned", "Asleep", "Silenced", "Unseen")
MODS = (("evasion", 10), ("to_hit", -5), ("armor_rating", 2), ("damage", -3), ("speed", -40))


def find(pick):
    return items.Find(pick.equipment(), quality=pick.of(*QUALITIES), value_hidden=pick.flip(0.2))


def effect(pick):
    mod = ("Charm", *pick.of(*MODS)) if pick.flip() else (pick.of(*CONDITIONS), "", 0)
    return *mod, pick.span()


def _move(pick):
    owner_id, item_id = pick.item()
    places = loadout_of(pick.scope, pick.scope.get(Character, owner_id)).compartments
    to = pick.of(*places, "hands", "hands", "worn", "body")
    swap = tuple(each.id for each in places[to].items[:1] if pick.flip())
    return owner_id, item_id, str(to), swap, True, pick.contents()


def _merge(pick):
    source = pick.row(Item, lambda item: item.owner_id and item.count < item.bundle)
    alike = (source.owner_id, source.name)
    return *pick.item(lambda i: (i.owner_id, i.name) == alike and i is not source), source.id


def _light(pick):
    owner_id, item_id = pick.item(lambda item: item.use in ("torch", "lantern"))
    held = pick.scope.rows(Item, owner_id=owner_id, place="hands")
    return owner_id, item_id, held[0].id if held else None


def _edit(pick):
    values = (
        {"size": pick.number(0, 12)},
        {"price": pick.gold()},
        {"quality": pick.of(0, 4, 10)},
        {"value_hidden": pick.flip()},
        {"capacity": pick.number(1, 8)},
        {"two_handed": True},
    )
    return pick.id(Item), pick.of(*values), True


def _level(pick):
    character = pick.row(Character, waiting_levels)
    chosen = character.character_class or pick.of(*CLASSES)
    return character.id, character.level + 1, str(chosen), str(pick.of(*SKILLS))


def _values(pick):
    character = pick.row(Character)
    values = (
        {"brawn": pick.number(3, 18)},
        {"kind": str(pick.of(*KINDS))},
        {"exp": max(character.exp + pick.number(-2000, 2000), 0)},
        {"exp": character.exp // 2},
        {"level": max(character.level + pick.of(-1, 1), 0)},
        {"character_class": str(pick.of(*CLASSES)), "sneaking": character.level},
        {"max_hp": pick.number(1, 40)},
        {"hp": pick.number(0, 3)},
    )
    return character.id, pick.of(*values), "A slip", True


def _study(pick):
    scholar = pick.scope.get(Character, pick.having(traits.MAGIC_USER))
    book = pick.scope.rows(KnownSpell, character_id=scholar.id, learnt=True)
    spells = [
        pick.of(*known)
        for level, count in slots_of(scholar).items()
        if (known := [spell for spell in book if spell.level == level])
        for _ in range(count)
    ]
    choices = tuple((spell.id, spell.reversible and pick.flip()) for spell in spells)
    return scholar.id, choices if pick.flip(0.7) else None


def _artifice(pick):
    scholar_id = pick.having(traits.ARTIFICER)
    fine = pick.item(lambda item: item.owner_id == scholar_id and item.quality in (8, 10))
    return *fine, "", None, False, *pick.of(*MODS)


def _paper(pick):
    return {
        "name": "Quill",
        "character_kind": str(pick.of(*KINDS)),
        "history": "destitute",
        "alignment": "chaotic",
        "scores": {name: pick.number(3, 18) for name in ("brawn", "guile", "clout", "fate")},
        "max_hp": pick.number(1, 20),
        "gold": pick.gold(),
    }


def _one(fits):
    return lambda pick: (pick.id(Character, fits),)


def _artificer(pick):
    return pick.owned(Artifice)[:1]


MOVES = {
    # Gear
    Buy: lambda pick: (
        pick.character(),
        pick.equipment(),
        pick.of(*QUALITIES),
        None,
        pick.of(1, 1, 3),
    ),
    BuyKit: lambda pick: (pick.character(), pick.of("site-delver", "site-guard", "site-scout")),
    Sell: lambda pick: (*pick.item(), None, None, pick.of(None, 1), pick.contents()),
    items.AddItem: lambda pick: (pick.character(), find(pick)),
    items.AddToParty: lambda pick: (find(pick),),
    items.EditItem: _edit,
    loadout.MoveItem: _move,
    loadout.DropItem: lambda pick: (*pick.item(), pick.contents()),
    GiveItem: lambda pick: (
        *pick.item(),
        pick.character(),
        pick.of(None, 1),
        pick.contents(),
    ),
    UseItem: lambda pick: pick.item(lambda item: item.use),
    SplitBundle: lambda pick: (*pick.item(lambda i: i.count > 1), pick.number(1, 5)),
    MergeBundles: _merge,
    RollWear: lambda pick: pick.item(lambda item: item.quality),
    Repair: lambda pick: pick.item(lambda i: i.quality != i.made_quality)[: pick.of(1, 2)],
    light.Light: _light,
    light.PutOut: lambda pick: pick.item(lambda item: item.lit),
    party_stash.TakeFromParty: lambda pick: (pick.character(), pick.party_item(), pick.of(None, 1)),
    party_stash.SellForParty: lambda pick: (pick.party_item(), None, None, None, pick.contents()),
    party_stash.DropFromParty: lambda pick: (pick.party_item(), pick.contents()),
    # Gold
    ChangeGold: lambda pick: (pick.character(), pick.gold() - 100),
    GiveGold: lambda pick: (pick.character(), pick.character(), pick.gold()),
    party_stash.TakeFromPurse: lambda pick: (pick.character(), pick.gold()),
    party_stash.PayIntoPurse: lambda pick: (pick.character(), pick.gold()),
    party_stash.SetPurse: lambda pick: (pick.gold(), "A miscount"),
    # HP and death
    TakeDamage: lambda pick: (pick.character(), pick.of(1, 3, 6, 90), pick.flip()),
    Heal: lambda pick: (pick.character(), pick.number(1, 30)),
    Stabilize: _one(lambda each: each.is_critical),
    Recover: _one(lambda each: each.stabilized_at),
    status.SetPaperPlayer: lambda pick: (pick.character(), pick.of("", "Pat")),
    status.MarkDead: _one(lambda each: each.is_critical),
    status.BringBack: _one(lambda each: not each.in_play),
    PassOnGear: lambda pick: (
        pick.id(Character, is_unsettled),
        pick.of(None, pick.character()),
    ),
    BuryWithGear: _one(is_unsettled),
    ReturnGear: _one(is_owed),
    LetGearStay: _one(is_owed),
    # Making and running characters
    RollStep: lambda pick: (
        draft_of(pick.scope, pick.scope.member.id).as_rule().next_step or "kind",
    ),
    ChooseKind: lambda pick: (str(pick.of(*KINDS)),),
    StartOver: lambda pick: (),
    MakeRandomCharacter: lambda pick: {"seed": pick.number(0, 999)},
    EnterPaperCharacter: _paper,
    Accept: _one(lambda each: each.status == "pending"),
    TurnDown: _one(lambda each: each.status == "pending"),
    status.Retire: _one(lambda each: each.in_play and not each.level),
    status.Rename: lambda pick: (pick.character(), pick.of("Ash", "Birch", "Cole")),
    SaveNotes: lambda pick: (pick.character(), pick.draft()),
    Lend: lambda pick: (pick.character(), pick.id(Membership)),
    EndLoan: _one(lambda each: each.borrower_id),
    HandOver: lambda pick: (pick.character(), pick.id(Membership)),
    Hire: lambda pick: {
        "character_id": pick.character(),
        "job": pick.of("porter", "torchbearer", "guard"),
        "seed": pick.number(0, 999),
    },
    SetHireling: lambda pick: (
        pick.character(lambda each: each.hireling or not each.level),
        pick.flip(0.8),
        pick.of(0, 33, 50),
        pick.character(),
        pick.gold(5),
        pick.flip(),
        pick.flip(),
    ),
    PayWages: lambda pick: (pick.row(Character, lambda each: each.wage).employer_id,),
    PayPartyWages: lambda pick: (pick.flip(),),
    WriteOffWages: _one(lambda each: each.wage),
    SetValues: _values,
    AddEffect: lambda pick: (pick.character(), *effect(pick)),
    RemoveEffect: lambda pick: pick.owned(Effect),
    # Levels
    TakeLevel: _level,
    LetLevelStand: _one(level_in_question),
    ReverseLevel: lambda pick: (pick.id(Character, unearned_levels), True),
    # Magic
    LearnSpell: lambda pick: (
        pick.having(traits.MAGIC_USER),
        pick.ref("arcane"),
        pick.flip(),
    ),
    FinishLearning: lambda pick: pick.owned(KnownSpell, lambda spell: not spell.learnt),
    StrikeSpell: lambda pick: pick.owned(KnownSpell),
    Study: _study,
    Pray: lambda pick: (pick.having(traits.HOLY_CASTER),),
    FinishStudy: _one(lambda each: each.studying_since),
    GiveScroll: lambda pick: (pick.ref("arcane"), False, pick.character()),
    Enchant: lambda pick: (
        pick.id(Item),
        "",
        *pick.of(*MODS),
        pick.ref("divine"),
        False,
        False,
        "",
        pick.of(None, 2),
    ),
    ProposeArtifice: _artifice,
    AgreeToArtifice: _artificer,
    FinishArtifice: _artificer,
    DropArtifice: _artificer,
    ImposeMod: lambda pick: (
        pick.having(traits.ALIGNMENT_PARAGON),
        "Disfavor",
        "to_hit",
        -5,
    ),
    ImposeDonation: lambda pick: (pick.having(traits.ALIGNMENT_PARAGON), pick.gold()),
    Forgive: lambda pick: pick.owned(Transgression, lambda deed: not deed.judged)[:1],
}
