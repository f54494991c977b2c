"""An unfinished character: its steps so far, its gear, its name, and adding it to a campaign."""

from random import Random
from typing import Any

from campaigns.homebrew.queries import equipment_by_ref, equipment_for
from campaigns.models import Membership
from campaigns.names import checked_line, checked_name
from campaigns.scope import CampaignScope, Forbidden, Missing
from campaigns.write import Write
from characters.gear.inventory import acquire, copy_of
from characters.models import Character, CharacterDraft, Status
from characters.queries import newcomers_party
from rules.engine.creation import Draft, Step, can_start_with, starting_quality
from rules.engine.gear import Category, Place
from rules.engine.hirelings import USUAL_SHARE
from rules.engine.house_rules import HouseRules
from rules.engine.loadout import Spot
from rules.engine.money import MAX_WHOLE
from rules.engine.origins import HISTORIES, Kind
from rules.engine.refusal import Refusal
from rules.engine.set_by_hand import check_character
from rules.engine.wording import listed
from rules.models import EquipmentFields

Offered = dict[str, EquipmentFields]
_ARMS = (Category.MELEE.value, Category.RANGED.value, Category.ARMOR.value)
# The two halves of a given name, then of a family name.
_SYLLABLES: dict[str, tuple[str, str, str, str]] = {
    Kind.HUMAN: (
        "Ald Ber Cor Ed Hal Ys Mar Os Row Tam",
        "a en ith ric win ell da mund",
        "Ash Crow Fen Harrow Marl Rook Tarn Wick",
        "by cott field mere well worth",
    ),
    Kind.HALFLING: (
        "Bim Dod Fen Hob Lil Nib Pod Tib Wen",
        "a by kin let o sy",
        "Barley Clover Honey Kettle Moss Plum Thimble",
        "cheek crust patch pot toe whistle",
    ),
    Kind.DWARF: (
        "Brom Dag Gurn Hild Kol Orm Skar Thrud Ulv",
        "a ak dis grim ni rek",
        "Anvil Cinder Copper Flint Slag Slate Tin",
        "braid brow delver knuckle pick vein",
    ),
    Kind.ELF: (
        "Ael Cael Eir Ith Lir Nym Sae Thess Yll",
        "anwe ariel ien ith oran yra",
        "Dew Dusk Heron Mist Rain Sedge Willow",
        "bough fall glade song step veil",
    ),
}
MOST_CHARACTERS = 200
MOST_WAITING = 5


def draft_of(scope: CampaignScope, member_id: int) -> CharacterDraft:
    """An empty one, not yet stored, for a member who has never rolled."""
    found = scope.rows(CharacterDraft, author_id=member_id)
    return found[0] if found else CharacterDraft(author_id=member_id)


def stored_draft_of(write: Write, member_id: int) -> CharacterDraft:
    draft = draft_of(write, member_id)
    return draft if draft.pk else write.create(draft)


def with_next_step(write: Write, draft: CharacterDraft) -> dict[str, Any]:
    """The draft's rolls and its next.

    The dice are named after each statistic, then `kind`, `history` and `gold`.
    """
    rolls = dict(draft.rolls)
    for name, sides in draft.as_rule().dice_to_roll.items():
        write.dice.faces(name, sides, name.title())
        rolls[name] = [[die["value"], die["typed"]] for die in write.dice.rolled[-len(sides) :]]
    return rolls


def empty(write: Write, draft: CharacterDraft, *, restarts: int) -> None:
    write.set(draft, rolls={}, chosen_kind="", restarts=restarts, attempt=draft.attempt + 1)


def describe_step(draft: Draft, step: Step, house_rules: HouseRules) -> str:
    if step == Step.STATISTICS:
        return listed([f"{name.title()} {score}" for name, score in draft.rolled_scores.items()])
    if step == Step.GOLD:
        return str(draft.gold(house_rules))
    return f"{step.label}: {(draft.kind if step == Step.KIND else draft.history).title()}"


def origin_of(draft: CharacterDraft) -> list[str]:
    """What the server's dice did not decide."""
    typed = [name for name, dice in draft.rolls.items() if any(by_hand for _, by_hand in dice)]
    in_order = [name for name in (*draft.as_rule().scores, *Step) if name in typed]
    notes = [f"Typed dice for {listed([name.title() for name in in_order])}"] if typed else []
    return notes + ["Kind chosen"] * bool(draft.chosen_kind)


def items_on_offer(scope: CampaignScope, history: str) -> Offered:
    """By ref. What has no price is the Referee's to hand out, and is left out."""
    return {
        row.ref: row
        for row in equipment_for(scope, category=_ARMS)
        if row.for_sale and can_start_with(history, row.as_equipment())
    }


def give_starting_gear(write: Write, character: Character, offered: Offered, ref: str) -> list[str]:
    """Returns a line about each thing given."""
    lines = []
    if offered:
        if ref not in offered:
            raise Refusal("Pick one of these to start with.", "item")
        quality = starting_quality(character.history, offered[ref].as_equipment())
        lines.append(acquire(write, character, copy_of(offered[ref], quality)).full_name)
    if mount := HISTORIES[character.history].mount:
        try:
            row = equipment_by_ref(write, f"site-{mount.lower()}")
        except Missing:
            return [*lines, f"No {mount}, since the campaign's tables have none"]
        lines.append(acquire(write, character, copy_of(row), Spot(Place.STABLE)).full_name)
    return lines


def invent_name(kind: str, random: Random) -> str:
    return "{}{} {}{}".format(*(random.choice(part.split()) for part in _SYLLABLES[kind]))


def why_no_more(scope: CampaignScope) -> str | None:
    """Why this member cannot add a character now."""
    everyone = scope.rows(Character)
    if len(everyone) >= MOST_CHARACTERS:
        return (
            f"This campaign has {MOST_CHARACTERS} characters, the most that one can hold. "
            "The Referee can start another."
        )
    waiting = [c for c in everyone if c.player_id == scope.member.id and c.status == Status.PENDING]
    if len(waiting) >= MOST_WAITING and not scope.is_referee:
        return (
            f"You have {MOST_WAITING} characters waiting for the Referee, the most allowed. "
            "Ask for an answer, or withdraw one."
        )
    return None


def chosen_player(scope: CampaignScope, member_id: int, field: str) -> Membership:
    """A member who can be given a character, as a place that waits to be claimed can."""
    member = scope.find(Membership, member_id)
    if member is None or not member.active:
        raise Refusal("That person is not in the campaign. Choose someone who is.", field)
    return member


def enrol(
    write: Write, character: Character, player_id: int | None, paper_player: str = ""
) -> Character:
    """Store a new character. One that the Referee makes is accepted from the start."""
    if reason := why_no_more(write):
        raise Refusal(reason)
    if (paper_player or player_id not in (None, write.member.id)) and not write.is_referee:
        raise Forbidden("Only the Referee can make a character for someone else.")
    check_character(character.as_rule())
    if not 0 <= character.exp <= MAX_WHOLE:
        raise Refusal(f"EXP is from 0 to {MAX_WHOLE:,}.", "exp")
    character.name = checked_name(character.name)
    character.paper_player = checked_line(paper_player, "paper_player")
    character.player_id = chosen_player(write, player_id or write.member.id, "player_id").id
    character.party_id = write.party_id = newcomers_party(write).id
    character.status = Status.ACTIVE if write.is_referee else Status.PENDING
    if character.hireling:
        character.coin_share, character.earns_exp = USUAL_SHARE, False
    return write.create(character)


def introduction(write: Write, character: Character) -> str:
    """`Brannoc, a level 0 Dwarf played by Anna`."""
    calling = character.calling.replace("Level", "level") + " hireling" * character.hireling
    player = character.paper_player or write.get(Membership, character.player_id)
    return f"{character}, a {calling} played by {player}"
