"""Choosing a spell's targets."""

from collections.abc import Sequence

from campaigns.names import checked_name
from campaigns.seat import Seat
from characters.gear.access import require_accepted
from characters.magic.spell_slots import prays
from characters.magic.spell_sources import SpellSource
from characters.models import Character, Status
from characters.sheets import preload
from play.combat.fights import standing_foe
from play.combat.turns import require_place
from play.magic.spell_targets import Companion, Monster, Something, SpellTarget
from play.sessions.current import is_present
from rules.engine.origins import Alignment
from rules.engine.refusal import Refusal
from rules.engine.spells import PLACE, SELF, Spell, check_target_count, divine_warning


def companions_for(seat: Seat, caster: Character, spell: Spell) -> list[Character]:
    """The characters that the spell can be cast at."""
    everyone = seat.rows(Character)
    if spell.revives:
        return [each for each in everyone if each.status == Status.DEAD]
    return [
        each for each in everyone if each.in_play and (each is caster or is_present(seat, each))
    ]


def targets_of(
    seat: Seat,
    caster: Character,
    spell: Spell,
    character_ids: Sequence[int],
    foe_ids: Sequence[int],
    other: str,
) -> list[SpellTarget]:
    if spell.targets == SELF:
        if foe_ids or other or set(character_ids) - {caster.id}:
            raise Refusal(f"{spell.name} works only on its caster.", "target")
        return [Companion(caster)]
    if spell.targets == PLACE and (character_ids or foe_ids):
        raise Refusal(f"{spell.name} is cast on a place or a thing. Name one instead.", "other")
    if foe_ids or set(character_ids) - {caster.id}:
        require_accepted(seat, caster)
    if foe_ids:
        require_place(seat, caster)
    targets: list[SpellTarget] = [
        *map(Companion, _companions(seat, caster, spell, character_ids)),
        *(Monster(standing_foe(seat, foe_id)) for foe_id in dict.fromkeys(foe_ids)),
        *([Something(checked_name(other, "other"))] if other.strip() else []),
    ]
    check_target_count(spell, len(targets))
    return targets or [Something()]


def _companions(seat: Seat, caster: Character, spell: Spell, ids: Sequence[int]) -> list[Character]:
    allowed = companions_for(seat, caster, spell) if ids else []
    chosen = [seat.get(Character, pk) for pk in dict.fromkeys(ids)]
    for each in chosen:
        if each not in allowed:
            why = "is not dead" if spell.revives else "is not with the party"
            raise Refusal(f"{each} {why}. Choose another target.", "target")
    preload(seat, chosen)
    return chosen


def warning_for(caster: Character, source: SpellSource, targets: list[SpellTarget]) -> str | None:
    """What a Cleric's god would object to in this casting."""
    if not (prays(caster) and source.spoken):
        return None
    people = [each.character for each in targets if isinstance(each, Companion)]
    chaotic = [each for each in people if each.alignment == Alignment.CHAOTIC]
    return divine_warning(
        caster.alignment,
        source.spell,
        on_others=bool(people) and caster not in people,
        on_the_chaotic=bool(targets) and len(chaotic) == len(targets),
    )
