"""Reading characters, and the engine's numbers for them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import inf

from campaigns.cache.store import remembered
from campaigns.models import Membership, Party
from campaigns.panels import Context
from campaigns.scope import CampaignScope
from characters.models import Character, Effect, Item, Status
from rules.engine.clock import day_of
from rules.engine.loadout import Loadout, arrange
from rules.engine.mods import Mod
from rules.engine.sheet import Sheet, build_sheet
from rules.engine.spells import item_mods

# An action and its reply both need the sheet, and most actions change nothing that it is made of.
_built = lru_cache(maxsize=256)(build_sheet)
_SHEET_BYTES = 12_000
# Functions that adjust a sheet, as for an ambush. `play/wiring.py` adds them.
circumstances: list[Callable[[CampaignScope, Character, Sheet], Sheet]] = []


def controls(scope: CampaignScope, character: Character) -> bool:
    """Whether this member may change the character."""
    return scope.is_referee or plays(scope, character)


def owns(scope: CampaignScope, character: Character) -> bool:
    """As `controls`, but a loan does not count."""
    return scope.is_referee or character.player_id == scope.member.id


def plays(scope: CampaignScope, character: Character) -> bool:
    """Whether the character is this member's own, or lent to them for the open session.

    Whoever plays an employer plays their hirelings too.
    """
    if _holds(scope, character):
        return True
    employer = scope.find(Character, character.employer_id)
    return employer is not None and _holds(scope, employer)


def _holds(scope: CampaignScope, character: Character) -> bool:
    return character.player_id == scope.member.id or (
        character.borrower_id == scope.member.id
        and character.lent_for_session is not None
        and character.lent_for_session == party_of(scope, character).open_session_number
    )


def played_by(scope: CampaignScope) -> list[Character]:
    """This member's characters that are in play, borrowed ones too."""
    scope.preload(Character)
    own = scope.rows(Character, player_id=scope.member.id)
    lent = scope.rows(Character, borrower_id=scope.member.id)
    staff = scope.rows(Character, employer_id=tuple(each.id for each in (*own, *lent)))
    mine = sorted({*own, *lent, *staff}, key=lambda each: each.id)
    return [each for each in mine if each.in_play and plays(scope, each)]


def by_player(characters: Iterable[Character]) -> dict[int, list[Character]]:
    """Those in play, by the id of their player's membership. Any other id gives none."""
    found = defaultdict(list)
    for character in characters:
        if character.in_play:
            found[character.player_id].append(character)
    return found


def party_of(scope: CampaignScope, character: Character | None) -> Party:
    """For nobody, or someone who is still being made, the scope's own."""
    return scope.find(Party, character.party_id if character else None) or scope.party


def today(scope: CampaignScope, character: Character) -> int:
    """Joining an earlier clock does not let a character live through a dawn again."""
    return max(day_of(party_of(scope, character).clock), character.lived_to_day)


def in_party(scope: CampaignScope, which: Party | None = None) -> list[Character]:
    """Everyone in the scope's party, or another, in marching order: the dead and pending too."""
    if len(scope.parties) == 1:
        scope.preload(Character)  # The same rows, which then serve any later question.
    found = scope.rows(Character, party_id=which.id if which else scope.party_id)
    return sorted(found, key=lambda each: each.marching_place or inf)


def party(scope: CampaignScope, which: Party | None = None) -> list[Character]:
    """The accepted, living characters of the scope's party, or of another."""
    return [each for each in in_party(scope, which) if each.status == Status.ACTIVE]


def newcomers_party(scope: CampaignScope) -> Party:
    """A player's new character starts at home, and a Referee's in the party that they run."""
    return scope.party if scope.is_referee else scope.parties[0]


def items_of(scope: CampaignScope, character: Character) -> list[Item]:
    return scope.rows(Item, owner_id=character.id)


def effects_of(scope: CampaignScope, character: Character) -> list[Effect]:
    return scope.rows(Effect, character_id=character.id)


def concentration_of(scope: CampaignScope, character: Character) -> Effect | None:
    return next((effect for effect in effects_of(scope, character) if effect.concentration), None)


def mods_of(scope: CampaignScope, character: Character) -> list[Mod]:
    """The named Mods and conditions, and the Mods of the magic items in use."""
    mods = [effect.as_rule() for effect in effects_of(scope, character)]
    items = items_of(scope, character)
    if any(item.mod_target for item in items):
        mods += item_mods([item.as_rule() for item in items if item.mod_target or item.worn_as])
    return mods


def loadout_of(scope: CampaignScope, character: Character) -> Loadout:
    return arrange(character.as_rule(), [item.as_rule() for item in items_of(scope, character)])


def sheet_of(scope: CampaignScope, character: Character) -> Sheet:
    if not scope.holds(character):
        return _sheet(scope, character)
    key = ("sheet", character.id, scope.party_id)
    return remembered(
        scope.campaign, key, lambda: _sheet(scope, scope.get(Character, character.id)), _SHEET_BYTES
    )


def _sheet(scope: CampaignScope, character: Character) -> Sheet:
    items = tuple([item.as_rule() for item in items_of(scope, character)])
    sheet = _built(character.as_rule(), items, tuple(mods_of(scope, character)))
    for circumstance in circumstances:
        sheet = circumstance(scope, character, sheet)
    return sheet


def preload(scope: CampaignScope, characters: Sequence[Character]) -> None:
    """Two queries now, in place of two for each character's sheet."""
    if ids := tuple(character.id for character in characters):
        scope.rows(Item, owner_id=ids)
        scope.rows(Effect, character_id=ids)


def character_context(scope: CampaignScope, character_id: int) -> Context:
    """What every page of a character needs. `editable` says whether to show its controls."""
    character = scope.get(Character, character_id)
    return {
        "character": character,
        "sheet": sheet_of(scope, character),
        "editable": can_edit(scope, character),
    }


def can_edit(scope: CampaignScope, character: Character) -> bool:
    return scope.is_referee or (character.in_play and controls(scope, character))


def member_choices(scope: CampaignScope, *, without: int | None = None) -> list[tuple[int, str]]:
    """The people whom a character can be given to."""
    return [(m.id, m.name) for m in scope.rows(Membership) if m.active and m.id != without]
