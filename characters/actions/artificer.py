"""The Artificer: a proposal, the Referee's agreement, a month of work, and one roll."""

from dataclasses import asdict, dataclass

from campaigns.models import EntryKind
from campaigns.names import checked_line, checked_name
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.actions.magic_items import check_charges, check_mod
from characters.artifice import item_of, powers_of, why_unfit, work_of
from characters.daily import require_trait
from characters.gear.access import own_item
from characters.gear.trade import pay
from characters.magic.spellbook import known_spell
from characters.models import Artifice, Character, Item
from characters.models.artifice import EFFECT_LIMIT
from rules.engine.classes import SPELL_LEVELS
from rules.engine.clock import format_clock, format_left
from rules.engine.magic_items import ARTIFICE_TIME
from rules.engine.money import format_money
from rules.engine.refusal import Refusal
from rules.engine.spells import Spell
from rules.engine.traits import ARTIFICER
from rules.models.rows import NOTES_LIMIT


@dataclass(frozen=True)
class ProposeArtifice(CharacterAction):
    """A spell from the spellbook sets the `level`. A Mod or an `effect` in words needs one."""

    kind = EntryKind.MAGIC
    item_id: int
    name: str = ""
    spell_id: int | None = None
    reverse: bool = False
    mod_target: str = ""
    mod_amount: int = 0
    effect: str = ""
    level: int = 1
    doubled: bool = False

    def apply(self, write: Write, character: Character) -> Outcome:
        require_trait(character, ARTIFICER)
        if earlier := work_of(write, character):
            raise Refusal(f"{character} must first finish or give up {earlier}.")
        item, spell = own_item(write, character, self.item_id), self._spell(write, character)
        if reason := why_unfit(item):
            raise Refusal(reason, "item_id")
        check_mod(self.mod_target, self.mod_amount)
        effect = checked_line(self.effect, "effect", EFFECT_LIMIT)
        if not (spell or self.mod_target or effect):
            raise Refusal("Choose a spell or a Mod, or describe an effect.", "effect")
        work = Artifice(
            character_id=character.id,
            name=checked_name(self.name or item.name),
            spell=asdict(spell) if spell else None,
            mod_target=self.mod_target,
            mod_amount=self.mod_amount,
            effect=effect,
            level=max(_checked_level(self.level), spell.level if spell else 0),
            doubled=self.doubled,
        )
        write.set(item, artifice_id=write.create(work).id)
        return Outcome(
            f"{character} asks to make {work}, with {powers_of(work)}.",
            [f"Level {work.level}: {format_money(work.cost)} GP, at {work.odds.shown}."],
        )

    def _spell(self, write: Write, character: Character) -> Spell | None:
        if self.spell_id is None:
            return None
        known = known_spell(write, character, self.spell_id)
        if not known.learnt:
            raise Refusal(f"{character} has not learnt {known} yet.", "spell")
        return known.as_rule(self.reverse)


@dataclass(frozen=True)
class AgreeToArtifice(CharacterAction):
    """The materials are bought, and the month begins. The Referee may set another `level`."""

    kind = EntryKind.MAGIC
    referee_only = True
    level: int | None = None
    charges: int | None = None

    def apply(self, write: Write, character: Character) -> Outcome:
        work = _require_work(write, character)
        if work.agreed:
            raise Refusal(f"Work on {work} has already begun.")
        _require_item(write, character, work)
        check_charges(self.charges)
        write.set(
            work,
            agreed=True,
            ready_at=(ready_at := write.campaign.clock + ARTIFICE_TIME),
            level=work.level if self.level is None else _checked_level(self.level),
            charges=self.charges if work.spell else None,
        )
        pay(write, character, work.cost, "the work")
        return Outcome(
            f"{character} spent {format_money(work.cost)} GP on materials for {work}. "
            f"The work ends on {format_clock(ready_at)}."
        )


@dataclass(frozen=True)
class DropArtifice(CharacterAction):
    """The Referee declines it, or the Artificer gives it up."""

    kind = EntryKind.MAGIC

    def apply(self, write: Write, character: Character) -> Outcome:
        work = _require_work(write, character)
        write.remove(work)
        lost = " The materials are wasted." if work.agreed else ""
        return Outcome(f"{character} will not be making {work}.{lost}")


@dataclass(frozen=True)
class FinishArtifice(CharacterAction):
    """Its die is named `d20`."""

    kind = EntryKind.MAGIC

    def apply(self, write: Write, character: Character) -> Outcome:
        require_trait(character, ARTIFICER)
        work = _require_work(write, character)
        if not work.agreed:
            raise Refusal(f"The Referee has not agreed to {work} yet.")
        if left := work.seconds_left(write.campaign.clock):
            raise Refusal(f"{work} needs {format_left(left)} more of work.")
        item = _require_item(write, character, work)
        d20 = write.dice.one("d20", 20, ARTIFICER.name)
        write.remove(work)
        if not work.odds.succeeds(d20):
            wasted = f"{format_money(work.cost)} GP of materials are wasted"
            return Outcome(f"{character} failed to make {work}, and {wasted}.", [str(work.odds)])
        notes = f"{work.effect}\n{item.notes}".strip()[:NOTES_LIMIT]
        write.set(item, name=work.name, notes=notes, **work.enchantment())
        return Outcome(f"{character} made {work}, with {powers_of(work)}.", [str(work.odds)])


def _checked_level(level: int) -> int:
    if not 1 <= level <= SPELL_LEVELS:
        raise Refusal(f"An effect's level is from 1 to {SPELL_LEVELS}.", "level")
    return level


def _require_work(write: Write, character: Character) -> Artifice:
    if work := work_of(write, character):
        return work
    raise Refusal(f"{character} is not working on a magic item now.")


def _require_item(write: Write, character: Character, work: Artifice) -> Item:
    item = item_of(write, character, work)
    if item is None:
        raise Refusal(f"{character} no longer has the item. Get it back, or give up the work.")
    if reason := why_unfit(item):
        raise Refusal(reason)
    return item
