"""A campaign with a row of everything, in the middle of a fight, with secrets planted in it."""

from base64 import urlsafe_b64encode
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from django.test import Client

from accounts.models import ApiToken, SiteSettings
from accounts.tokens import issue_token, reset_path
from adventures.handouts.actions import AddHandout
from adventures.hoards.actions import CorrectLoot, RevealHoard, TakeLoot
from adventures.models import Handout, Place, Section, Showing, Takings
from adventures.pins.actions import PinRoom
from adventures.places.actions import EnterRoom, LeavePlace
from adventures.tables.actions import RollOnTable
from campaigns.homebrew.actions import AddRow, plan_for
from campaigns.homebrew.queries import TABLES
from campaigns.homebrew.stat_blocks import PasteMonsters
from campaigns.log.actions import Undo
from campaigns.members.actions import RemoveMember
from campaigns.members.queries import token_of
from campaigns.models import Invite
from campaigns.notes import Draft, version
from campaigns.pictures import reading
from characters import models as owned
from characters.creation.actions import RollStep
from characters.creation.drafts import items_on_offer
from characters.gear.actions.items import AddItem, AddToParty, Find
from characters.health.actions import AddEffect, ChangeGold, PassOnGear, TakeDamage
from characters.magic.actions.items import ProposeArtifice
from characters.magic.actions.spells import FinishStudy, LearnSpell, Pray, Study
from characters.sheet.actions.details import SetPortrait
from characters.sheet.actions.status import BringBack, MarkDead, SetPaperPlayer
from characters.sheet.portraits import read_picture
from maps.drawing.actions import SetStart
from maps.importing.actions import ImportMap
from maps.importing.files import read_map_file
from maps.models import Map, PartyMap, Token
from maps.sight.actions import Reveal
from play import models as played
from play.casting.actions.spells import Cast
from play.casting.actions.traits import Decipher
from play.combat.actions.encounters import AddMonsters, RenameEncounter, StartFight
from play.combat.actions.foes import AddFoeCondition, HurtFoe, MonstersAttack
from play.combat.actions.morale import RollReaction
from play.combat.actions.turns import CloseDeclarations
from play.rolls.actions.calls import AnswerCall, CallRoll
from play.rolls.actions.rolls import RollCheck, RollDice
from play.screen.actions import WriteRefereeNotes
from play.sessions.actions.finds import CorrectFind, LogTreasure
from play.sessions.actions.sessions import AdjustAward, OpenSession, WriteSessionNote
from play.sessions.amendments import Amendment, plan_amendment
from play.sessions.awards import shown_proposal
from play.sessions.queries import open_session, session_numbered
from rules.engine.creation import Step, language_choice
from rules.engine.gear import Quality
from rules.spreadsheets.sheets import read_sheet
from tests.factories.accounts import UserFactory
from tests.factories.archives import exported
from tests.factories.campaigns import MembershipFactory, PartyFactory
from tests.factories.characters import CharacterFactory, stock_item
from tests.factories.classes import classed
from tests.factories.fights import arm_the_party
from tests.factories.hoards import into_the_barrow, revealed
from tests.factories.maps import as_file, vtt
from tests.factories.pictures import picture_file
from tests.factories.places import Dungeon
from tests.factories.sessions import play_session
from tests.fixtures.discord import connect
from tests.fixtures.table import lay_table

# Too odd to turn up on a page by chance. Numbers are looked for with and without their commas.
SECRETS = {
    "a secret roll": "Quillfeather",
    "a secret roll's dice": "3d977",
    "a secret call": "Murkwhisper",
    "a trap's damage": "2d311",
    "a trap's condition": "Gloomrot",
    "a monster's HP": "87,653",
    "a monster's HP, wounded": "87,650",
    "a monster's damage": "2d419",
    "what a monster's hit does": "Marrowchill",
    "a monster's number appearing": "2d43",
    "a pasted monster": "Tallowwight",
    "whose reaction was rolled": "Fenstalkers",
    "a monster's notes": "Fearsilver",
    "a monster of the bestiary": "Snarlwyrm",
    "a prepared encounter": "Thornvault",
    "a prepared monster": "Brinelurker",
    "the running encounter's name": "Ashcloister",
    "a hidden value": "7,349,281",
    "a value that was hidden late": "5,926,413",
    "a value that was logged again, hidden": "4,817,359",
    "a carried item's hidden value": "6,158,437",
    "hidden equipment": "Vorpalspoon",
    "a hidden spell": "Hexmarrow",
    "the Referee's notes": "Duskbetrayer",
    "a map's name": "Wyrmcellar",
    "a monster behind a wall": "Lurkmire",
    "a hidden monster in plain sight": "Veilstalker",
    "a place": "Mirebarrow",
    "a room": "Gallowsnook",
    "a room's text": "Weepstone",
    "a room's monster": "Cindergaunt",
    "a room's treasure": "Starcarbuncle",
    "a place's table": "Oddlings",
    "a wandering monster": "Fenskulker",
    "a handout kept for later": "Glimmerwrit",
    "a passage shown to someone else": "Sootparchment",
    "loot in a room that the party has left": "3,906,514",
    "loot's hidden value": "2,783,641",
}
MONSTER = {"hit_dice": "2", "armor_class": "7", "hp": "9", "damage": "1d6"}
PLACE = """Mirebarrow

Wandering monsters (6 in 6, every turn)
1-3 A Fenskulker
4-6 A Fenskulker

Oddlings (d2)
1 Dust
2 Wax

1. Gallowsnook. 2 bats (AC 6, HD 1, D 1d2) circle 9 gp. Weepstone drips: Fate save or 1d4 damage.
1 Cindergaunt (AC 4, HD 3, D 1d8) wears a Starcarbuncle (900 gp). See Oddlings, and room 2.

2. Porch. 3 moths (AC 9, HD 1, D 1) and 4 cp.
"""
SPREADSHEETS = {
    "equipment": "name,price\nPole,1",
    "kits": "name,contents\nPorter,Rope",
    "spells": "name,level\nGlimmer,1",
    "monsters": "name,hit dice,armor class,hp,damage\nMoth,1,9,1,1",
}


@dataclass(frozen=True)
class Visitor:
    session: str | None = None
    token: str | None = None

    @classmethod
    def logged_in(cls, user):
        client = Client()
        client.force_login(user)
        return cls(client.cookies["sessionid"].value, issue_token(user, "Bot", may_act=True))


class World:
    """`ids` has each row that a route may name, and `values` whatever else its form may need."""

    def __init__(self):
        self.table = table = lay_table()
        self.ids = {"campaign_id": table.campaign.id, "member_id": table.ben.member.id}
        self.values = {"number": 1, "file_format": "csv", "empty": version("")}
        self.ids["party_id"] = table.party.id
        self.values["newest_party"] = lambda: table.referee.scope.parties[-1].id
        self.values["newest_encounter"] = lambda: table.referee.scope.rows(played.Encounter)[-1].id
        self.values["newest_place"] = lambda: table.referee.scope.rows(Place)[-1].id
        self.values["newest_map"] = lambda: table.referee.scope.rows(Map)[-1].id
        self.values["newest_character"] = lambda: owned.Character.objects.latest("id").id
        self.values["notes"] = version("Duskbetrayer")
        self.rule, self.play = table.referee.do, table.anna.do
        # First, so that all that follows is waiting to be posted.
        self.ids["webhook_id"] = connect(table.referee).id
        for step in (
            _people,
            _maps,
            _characters,
            _gear,
            _magic,
            _homebrew,
            _sessions,
            _fight,
            _rolls,
            _place,
            _loot,
            _handouts,
            _on_the_map,
        ):
            step(self)
        self.visitors = {name: Visitor.logged_in(user) for name, user in self.users.items()}
        self.visitors["stranger"] = Visitor()
        self.ids["token_id"] = ApiToken.objects.get(user=table.anna.user).id
        scope = table.referee.scope
        self.exports = {"campaign": exported(scope), "character": exported(scope, table.zoe)}
        self.secrets = SECRETS | {"the invite": self.values["token"].partition("-")[2]}

    def __getitem__(self, name):
        """Some values are worked out when they are asked for, since earlier steps change them."""
        value = self.ids[name] if name in self.ids else self.values[name]
        return value() if callable(value) else value

    def double_for_ben(self, character_id):
        """The id of a new character of Ben's, just like this one but for owning nothing."""
        double = owned.Character.objects.get(id=character_id)
        double.id, double.player = None, self.table.ben.member
        double.save()
        return double.id

    def made(self, model, action, **dice):
        """The id of the row that an action of the Referee's makes."""
        return self.rule(action, **dice).created(model)[0]


def _people(world):
    table = world.table
    removed = MembershipFactory(campaign=table.campaign, name="Cass")
    CharacterFactory(player=removed)
    world.rule(RemoveMember(removed.id))
    world.users = {
        "removed": removed.user,
        "player": table.ben.user,
        "owner": table.anna.user,
        "referee": table.referee.user,
    }
    for name, role in (("place", "player"), ("referees_place", "referee")):
        imported = {"name": name, "role": role, "user": None, "imported": True}
        world.ids[name] = MembershipFactory(campaign=table.campaign, **imported).id
    SiteSettings.objects.update_or_create(pk=1, defaults={"setup_token": "first-admin"})
    world.ids |= {"removed": removed.id, "newcomer": MembershipFactory(campaign=table.campaign).id}
    world.values |= {
        "token": token_of(Invite.objects.create(campaign=table.campaign)),
        "user_id": table.ben.user.pk,
        "username": table.anna.user.username,
        "reset": reset_path(UserFactory()),
    }


def _maps(world):
    map_id = world.made(Map, ImportMap(read_map_file(as_file(vtt()), "Wyrmcellar")))
    world.rule(Reveal(map_id, (0, 0), (3, 3)))
    world.rule(SetStart(map_id, (0, 0)))
    here = {"campaign": world.table.campaign}
    on_map = {"map_id": map_id, **here}
    world.ids["idle_token"] = Token.objects.create(x=7, y=3, name="Lurkmire", **on_map).id
    Token.objects.create(x=0, y=3, name="Veilstalker", hidden=True, **on_map)
    # The party that fights stays off the map, where its attacks would need a range.
    gone = PartyFactory(name="Scouts", merged_into=world.table.party, **here)
    PartyMap.objects.create(party=gone, map_id=map_id, **here)
    world.ids["map_id"] = map_id
    world.values["patch"] = 0


def _characters(world):
    table, anna = world.table, world.table.anna
    world.gear = arm_the_party(table)
    table.set(table.brannoc, exp=4_000, hp=12, gold=500)
    another = partial(CharacterFactory, player=anna.member, gold=5)
    veteran = partial(classed, anna, level=12, exp=900_000, gold=90_000)
    cast = {
        "character_id": table.brannoc,
        "zoe": table.zoe,
        "cleric": veteran("cleric", name="Aldous", alignment="lawful"),
        "scholar": veteran("scholar"),
        "artificer": veteran("scholar", name="Wren"),
        "thief": veteran("thief", name="Pip"),
        "unearned": classed(anna, "fighter", 3, name="Corwin", exp=0, excused_level=3),
        "pending": another(status="pending"),
        **{name: another(kind="human") for name in ("human", "dying", "dead", "revived")},
    }
    world.cast = cast
    world.ids |= {name: character.id for name, character in cast.items()}
    world.rule(TakeDamage(world["dying"], 20))
    for name in ("dead", "revived"):
        stock_item(cast[name], "Dagger")
        world.rule(MarkDead(world[name]))
    world.rule(PassOnGear(world["revived"], None))
    world.rule(BringBack(world["revived"]))
    world.ids["effect_id"] = world.made(owned.Effect, AddEffect(table.brannoc.id, "Muddy"))
    picture = read_picture(picture_file((40, 40)))
    world.play(SetPortrait(table.brannoc.id, picture))
    for step in Step:
        world.play(RollStep(step))

    draft = owned.CharacterDraft.objects.get(author=anna.member).as_rule()
    choice = language_choice(draft.kind, draft.scores["clout"])
    picks = [f"languages={each}" for each in choice.options[: choice.count]]
    picks.append(f"item={next(iter(items_on_offer(anna.scope, draft.history)))}")
    world.values |= {"digest": picture.digest, "size": "small", "picks": "&".join(picks)}


def _gear(world):
    brannoc, cast = world.table.brannoc, world.cast
    items = {
        "item_id": world.gear.sword,
        "worn": stock_item(brannoc, "Dagger", "waist_1", Quality.SOLID),
        "arrows": stock_item(brannoc, "Arrows"),
        "few_arrows": stock_item(brannoc, "Arrows", count=2),
        "last_arrows": stock_item(brannoc, "Arrows", count=1),
        "torch": stock_item(cast["human"], "Torch", "hands"),
        "tinderbox": stock_item(cast["human"], "Tinderbox", "waist_1"),
        "symbol": stock_item(cast["cleric"], "Holy Symbol", "hands"),
        "pistol": stock_item(cast["thief"], "Pistol", "hands", unloaded=True),
        "shot": stock_item(cast["thief"], "Rounds", "waist_1"),
        "dropped": stock_item(cast["thief"], "Dagger", "ground"),
        "blank": stock_item(cast["scholar"], "Dagger", "hands", Quality.WORTHY),
        "begun": stock_item(cast["artificer"], "Dagger", "hands", Quality.WORTHY),
    }
    world.table.set(items["worn"], quality=Quality.POOR)
    world.ids |= {name: item.id for name, item in items.items()}
    world.ids["shared"] = world.made(owned.Item, AddToParty(Find("site-dagger")))
    ring = {"name": "Ring", "category": "treasure", "size": 0, "price": Decimal(6_158_437)}
    find = Find(columns=ring, value_hidden=True)
    world.ids["ring"] = world.made(owned.Item, AddItem(brannoc.id, find))
    world.ids["entry_id"] = world.play(ChangeGold(brannoc.id, Decimal(1))).id


def _magic(world):
    scholar, cleric = world["scholar"], world["cleric"]
    learn = partial(LearnSpell, scholar, at_once=True)
    world.ids["spell_id"] = world.made(owned.KnownSpell, learn("site-cinder-dart"))
    world.play(Study(scholar, ((world["spell_id"], False),)))
    world.play(Pray(cleric))
    for caster in (scholar, cleric):
        world.rule(FinishStudy(caster))
    world.ids["unlearnt"] = world.made(owned.KnownSpell, LearnSpell(scholar, "site-wisp-lamp"))
    world.play(ProposeArtifice(world["artificer"], world["begun"], effect="It hums"))
    world.ids["lock_id"] = world.made(owned.Lock, Decipher(scholar, "A lintel"), d20=20)
    world.play(Cast(cleric, ref="site-hearten", reverse=True, character_ids=(world["zoe"],)))


def _homebrew(world):
    rows = {
        "equipment": {"name": "Vorpalspoon", "retired": True},
        "kits": {"name": "Spooner", "contents": "Vorpalspoon\nTorch", "retired": True},
        "spells": {"name": "Hexmarrow", "retired": True},
        "monsters": MONSTER | {"name": "Snarlwyrm", "hit_dice": Decimal(2), "armor_class": 7},
    }
    for name, homebrew in TABLES.items():
        world.ids[name] = world.made(homebrew.model, AddRow(homebrew, rows[name]))
        content = SPREADSHEETS[name].encode()
        plan = plan_for(world.table.referee.scope, homebrew, read_sheet(homebrew.table, content))
        carried = urlsafe_b64encode(content).decode()
        world.values[f"{name}_preview"] = f"previewed={carried}&fingerprint={plan.fingerprint}"


def _sessions(world):
    table = world.table
    for name in ("dying", "unearned"):
        table.set(world.cast[name], status="retired")
    play_session(table, 100)
    for name in ("dying", "unearned"):
        table.set(world.cast[name], status="active")
    table.ben.do(WriteSessionNote(1, Draft("We went in.", version(""))))
    world.rule(WriteRefereeNotes(Draft("Duskbetrayer", version(""))))
    world.rule(OpenSession())
    world.rule(AdjustAward(table.zoe.id, 5))
    torc = world.made(played.Claim, LogTreasure(Decimal(5_926_413), "Torc", coins=False))
    world.rule(CorrectFind(torc, "Torc", Decimal(5_926_413), value_hidden=True))
    world.rule(Undo(world.rule(LogTreasure(Decimal(4_817_359), "Orb", coins=False)).id))
    world.rule(LogTreasure(Decimal(4_817_359), "Orb", coins=False, value_hidden=True))
    world.rule(LogTreasure(Decimal(7_349_281), "Idol", coins=False, value_hidden=True))
    world.ids["idol"] = owned.Item.objects.latest("id").id
    world.ids["claim_id"] = world.play(LogTreasure(Decimal(35))).created(played.Claim)[0]
    chest = played.Claim.objects.filter(campaign=table.campaign).earliest("id")

    def approval():
        scope = table.referee.scope
        return shown_proposal(scope, open_session(scope)).version

    def amendment():
        scope = table.referee.scope
        withdrawal = Amendment(withdrawn=True)
        return plan_amendment(scope, session_numbered(scope, 1), withdrawal).version

    world.values |= {"approval": approval, "amendment": amendment, "chest": chest.id}


def _fight(world):
    def encounter(title, **columns):
        entry = world.rule(AddMonsters(columns=MONSTER | columns, count=2))
        [encounter_id] = entry.created(played.Encounter)
        world.rule(RenameEncounter(encounter_id, title))
        return encounter_id, entry.created(played.MonsterGroup)[0], entry.created(played.Foe)[0]

    ids = world.ids
    ids["encounter_id"], ids["prepared"], _ = encounter("Thornvault", name="Brinelurker")
    running, ids["group_id"], ids["foe_id"] = encounter(
        "Ashcloister",
        name="Wight",
        damage="2d419",
        notes="Fearsilver",
        undead=True,
        on_hit="Fate save or Marrowchill",
        appearing="2d43",
        morale="7",
    )
    played.Foe.objects.filter(id=ids["foe_id"]).update(hp=87_653, full_hp=87_653)
    world.rule(StartFight(running))
    world.rule(CloseDeclarations())
    world.rule(HurtFoe(ids["foe_id"], 3))
    world.rule(PasteMonsters("Tallowwight: AC 7, HD 2"))
    world.rule(RollReaction("the Fenstalkers"))
    ids["foe_effect"] = world.made(played.FoeEffect, AddFoeCondition(ids["foe_id"], "Singed"))
    attack = MonstersAttack(ids["group_id"], (ids["character_id"],))
    ids["attack_id"] = world.made(played.IncomingAttack, attack)
    ids["combatant_id"] = played.Combatant.objects.get(group_id=ids["group_id"]).id


def _rolls(world):
    ids, called = world.ids, (world["character_id"],)
    world.rule(RollDice("3d977", "Quillfeather", secret=True))
    in_secret = CallRoll("guile_check", 30, (*called, ids["zoe"]), "Murkwhisper", secret=True)
    ids["secret_answer"], other = world.rule(in_secret).created(played.Answer)
    answer = played.Answer.objects.get(id=other)
    world.rule(AnswerCall(answer.character_id, answer.id))
    trap = world.rule(CallRoll("brawn_save", 30, called, damage="2d311", condition="Gloomrot"))
    [ids["call_id"]], [ids["answer_id"]] = trap.created(played.Call), trap.created(played.Answer)
    ids["setback_id"] = world.made(owned.Setback, TakeDamage(ids["thief"], 2))
    ids["roll_id"] = world.made(played.Roll, RollCheck(ids["human"], "fate_check"), d20=20)
    for name in ("character_id", "human", "cleric", "thief"):
        world.rule(SetPaperPlayer(ids[name], "Ida"))
    mine = {"campaign": world.table.campaign, "character_id": ids["cleric"]}
    owned.DailyUse.objects.create(trait="anticipation", day=0, **mine)


def _loot(world):
    ids, table = world.ids, world.table
    ids["stashed"] = world.made(owned.Item, RevealHoard("opal 5 gp"))
    porch, _ = into_the_barrow(table)
    revealed(table, "crown 3,906,514 gp")
    world.rule(EnterRoom(porch))
    ids["coins"], ids["loot_id"], pearl = revealed(table, "7 gp, 3 garnets 5 gp each, pearl 1 gp")
    world.rule(CorrectLoot(pearl, "Pearl", Decimal(2_783_641), value_hidden=True))
    ids["set_down"] = world.made(owned.Item, TakeLoot(ids["human"], ids["loot_id"]))
    owned.Item.objects.filter(id=ids["set_down"]).update(place="ground")
    Takings.objects.create(campaign=table.campaign, party=table.party, name="Comb", value=9)


def _handouts(world):
    picture = reading.read_picture(picture_file((40, 30)))
    players = (world.table.anna.member.id, world.table.ben.member.id)
    shown = world.rule(AddHandout("A seal", "Wax", picture, players))
    [world.ids["handout_id"]] = shown.created(Handout)
    world.ids["showing_id"] = shown.created(Showing)[0]
    world.ids["unshown"] = world.made(Handout, AddHandout("Glimmerwrit", picture=picture))
    world.rule(AddHandout("A note", "Sootparchment", member_ids=(world["newcomer"],)))
    world.values["seal"] = picture.digest


def _place(world):
    barrow = Dungeon(world.table, PLACE)
    barrow.enter("1")
    barrow.fight("2", "3 moths")
    barrow.reveal("2", "4 cp")
    world.rule(RollOnTable(barrow.part("Wandering monsters").id))
    world.rule(LeavePlace())
    room = barrow.room("1")
    world.ids |= {"place_id": barrow.id, "section_id": room.id, "porch": barrow.room("2").id}
    world.values |= {"bats": barrow.mark(room, "2 bats"), "treasure": barrow.mark(room, "9 gp")}


def _on_the_map(world):
    map_id, here = world["map_id"], {"campaign": world.table.campaign}
    played.Lying.objects.create(item_id=world["dropped"], map_id=map_id, x=1, y=1, **here)
    world.ids["pinned"] = Section.objects.filter(kind="room", **here).earliest("id").id
    world.rule(PinRoom(map_id, world["pinned"], (5, 0), (7, 3)))
