"""A campaign with a row of every model, and files made from campaigns."""

import json
from decimal import Decimal
from io import BytesIO

from adventures.handouts.actions import AddHandout
from adventures.models import Takings
from adventures.pins.actions import PinRoom
from adventures.places.actions import LeavePlace
from campaigns.log.actions import Undo
from campaigns.members.actions import GoBy
from campaigns.models import HomebrewEquipment, HomebrewKit, HomebrewMonster, HomebrewSpell
from campaigns.notes import Draft, version
from campaigns.pictures import reading
from characters.creation.actions import RollStep
from characters.gear.actions.loadout import DropItem
from characters.health.actions import AddEffect, ChangeGold
from characters.magic.actions.items import GiveScroll
from characters.models import Artifice, DailyUse, Item, Lock, Setback, Transgression
from characters.sheet.actions.details import SaveNotes, SetPortrait
from characters.sheet.portraits import read_picture
from characters.town.actions import Buy
from play.models import FoeEffect, GameSession, Lying, RefereeNotes, SessionNote
from play.rolls.actions.calls import CallRoll
from play.rolls.actions.rolls import RollCheck, RollDice
from play.sessions.actions.awards import ApproveSession
from play.sessions.actions.finds import LogTreasure
from play.sessions.actions.sessions import EndSession, OpenSession, SetAttendance
from play.time.actions import MoveClock
from rules.engine.creation import Step
from tests.factories import fights, magic, maps
from tests.factories.accounts import UserFactory
from tests.factories.characters import stock_item
from tests.factories.hoards import into_the_barrow, revealed
from tests.factories.pictures import picture_file
from tests.factories.places import Dungeon
from treasure_trek.archive.campaign_import import import_campaign
from treasure_trek.archive.exporting import write_campaign, write_character


def play_everything(table):
    """Zoë is the one with most to carry. Things for Referees alone say SECRET or 7777."""
    referee, zoe = table.referee, table.zoe
    fights.arm_the_party(table)
    _loot(table)
    _sessions(table)
    magic.scholar(table, 3, "cinder-dart")
    sack = stock_item(zoe, "Large Sack")
    stock_item(zoe, "Dagger", "inside", container=sack, price=7777, value_hidden=True)
    referee.do(GiveScroll("site-cinder-dart", character_id=zoe.id))
    referee.do(MoveClock(7200))
    referee.do(AddEffect(zoe.id, "Blessed", "to_hit", 5, seconds=600))
    table.ben.do(SaveNotes(zoe.id, Draft("Owes <b>x</b> =1+1 🐉", version(""))))
    table.ben.do(SetPortrait(zoe.id, read_picture(picture_file())))
    table.ben.do(RollCheck(zoe.id, "guile_check"), d20=4)
    table.ben.do(RollStep(Step.STATISTICS))
    table.anna.do(GoBy("Annie"))
    table.anna.do(Buy(table.brannoc.id, "site-torch"))
    table.anna.do(DropItem(table.brannoc.id, Item.objects.latest("id").id))
    spent = table.anna.do(ChangeGold(table.brannoc.id, Decimal("-1.5")))
    table.anna.do(Undo(spent.id))
    referee.do(RollDice("1d6", "SECRET", secret=True))
    referee.do(CallRoll("fate_save", reason="SECRET", secret=True))
    referee.do(CallRoll("brawn_save", damage="2d6", condition="SECRET"))
    fight = fights.start(table, ambush="monsters")
    fights.swing(table, fight, table.brannoc)
    _rarer_rows(table, fight)
    map = maps.explored(table, corners=((0, 0), (7, 3)))
    dagger = stock_item(table.brannoc, "Dagger", "ground")
    Lying.objects.create(campaign=table.campaign, item=dagger, map=map, x=1, y=1)
    crypt = Dungeon(table, "SECRET\n\n1. SECRET. 2 bats (AC 6, HD 1, D 1d2) and 9 gp. SECRET.")
    crypt.enter("1")
    referee.do(PinRoom(map.id, crypt.room("1").id, (5, 0), (7, 3)))
    crypt.fight("1", "2 bats")
    crypt.reveal("1", "9 gp")
    referee.do(LeavePlace())


def _loot(table):
    picture, other = (reading.read_picture(picture_file((20, side))) for side in (10, 30))
    table.referee.do(AddHandout("A seal", "Wax", picture, (table.ben.member.id,)))
    table.referee.do(AddHandout("SECRET", "SECRET", other))
    into_the_barrow(table)
    revealed(table, "comb 9 gp")
    table.referee.do(LeavePlace())


def _sessions(table):
    referee = table.referee
    referee.do(OpenSession())
    referee.do(LogTreasure(Decimal("120.5"), finder_id=table.brannoc.id))
    referee.do(EndSession())
    referee.do(ApproveSession())
    referee.do(OpenSession())
    referee.do(SetAttendance(table.zoe.id, False))
    referee.do(SetAttendance(table.zoe.id, True))
    referee.do(LogTreasure(Decimal(7777), "Idol", coins=False, value_hidden=True))


def _rarer_rows(table, fight):
    here = {"campaign": table.campaign}
    zoe = {"character": table.zoe, **here}
    Artifice.objects.create(name="Ring", level=1, agreed=True, ready_at=50_000, **zoe)
    DailyUse.objects.create(trait="human_initiative", day=1, **zoe)
    Lock.objects.create(trait="linguist", subject="Runes", level=3, **zoe)
    Setback.objects.create(harm="3 damage", clock=1, **zoe)
    Transgression.objects.create(deed="Drew a blade", **zoe)
    FoeEffect.objects.create(encounter=fight.encounter, foe=fight.foe, label="Prone", **here)
    Takings.objects.create(party=table.party, name="Comb", value=9, **here)
    RefereeNotes.objects.create(text="SECRET", **here)
    session = GameSession.objects.get(number=1, **here)
    SessionNote.objects.create(session=session, author=table.anna.member, text="Rich!", **here)
    HomebrewEquipment.objects.create(name="Chalk", price=1, **here)
    HomebrewEquipment.objects.create(name="SECRET", retired=True, **here)
    HomebrewKit.objects.create(name="Scribe", contents="Chalk\nSECRET", **here)
    HomebrewSpell.objects.create(name="Glow", **here)
    HomebrewMonster.objects.create(name="SECRET", hit_dice=1, odds=50, hp="4", damage="1", **here)


def exported(scope, character=None):
    file = BytesIO()
    write_character(scope, character, file) if character else write_campaign(scope, file)
    return file.getvalue()


def as_file(content):
    file = BytesIO(content if isinstance(content, bytes) else json.dumps(content).encode())
    file.name = "export.json"
    return file


def imported(content):
    """A new person's scope, as the Referee of the campaign in a file."""
    return import_campaign(UserFactory(), as_file(content))
