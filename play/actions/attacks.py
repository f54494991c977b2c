"""A character attacks: the roll, the damage, ammunition and wear are one entry."""

from dataclasses import dataclass, field

from campaigns.models import EntryKind
from campaigns.write import Outcome, Write
from characters.actions.base import CharacterAction
from characters.conduct import in_battle
from characters.gear.access import own_item
from characters.gear.inventory import describe_wear, roll_for_wear, split_off, use_up
from characters.models import Character, Item
from characters.sheets import loadout_of, sheet_of
from play.combat.fights import effects_on, foe_mods, group_of, require_fight, standing_foe
from play.combat.foes import hp_note, hurt_foe
from play.combat.limits import checked_modifier
from play.combat.turns import combatant_for, engage, require_place, spend_action, spend_attack
from play.models import Foe
from play.rolls.d20 import checked_odds
from play.rolls.rerolls import Rerollable, Rolled
from rules.engine import attacks
from rules.engine.checks import Odds, Switches
from rules.engine.explained import Explained
from rules.engine.gear import Place
from rules.engine.mods import Mod
from rules.engine.refusal import Refusal
from rules.engine.sheet import Sheet
from rules.engine.turn_order import Ambush
from rules.engine.weapons import Wielding

NOISE = "The shot is very loud: anything nearby may have heard it."


@dataclass(frozen=True)
class Attack(Rerollable):
    """With no item it is unarmed, and with no monster it needs `base_odds`.

    `switches` sets situational Mods, such as `backstab`. `modifier` is whatever the Referee
    calls for range or cover. The dice are named `d20`, `damage` and `wear`.
    """

    kind = EntryKind.COMBAT
    other_dice = (("damage", "Damage"), ("wear", "Wear"))
    item_id: int | None = None
    foe_id: int | None = None
    thrown: bool = False
    point_blank: bool = False
    base_odds: int | None = None
    modifier: int = 0
    switches: Switches = field(default_factory=dict)

    def apply(self, write: Write, character: Character) -> Outcome:
        foe = None if self.foe_id is None else standing_foe(write, self.foe_id)
        sheet = sheet_of(write, character)
        way = self._way(write, character, sheet)
        mods = foe_mods(effects_on(write, foe)) if foe else []
        odds = self._odds(write, character, sheet, way, foe, mods)
        spend_attack(write, character)
        d20 = write.dice.one("d20", 20, "Attack")
        critical = attacks.is_critical(sheet.character, d20)
        damage = None
        if odds.succeeds(d20):
            damage = self._damage(write, sheet, way, odds, critical, mods)
        killed = bool(foe and damage and hurt_foe(write, foe, damage.total))
        details = [f"To hit {odds}", *([f"Damage {damage}"] if damage else [])]
        details += in_battle(write, character, sheet, way.weapon if way else None)
        cost, news = _use_weapon(write, sheet, way, killed=killed) if way else ([], "")
        if way and damage and not foe and attacks.wears_by_killing(way.weapon):
            news += f" If that kills, roll the {way.weapon.name}'s wear."
        return Rolled(
            _story(character, way, foe, damage, critical=critical, killed=killed) + news,
            [*details, *cost, *engage(write, character)],
            referee_text=hp_note([foe]) if foe and damage else "",
            success=damage is not None,
        )

    def _way(self, write: Write, character: Character, sheet: Sheet) -> Wielding | None:
        if self.item_id is None:
            return None
        item = own_item(write, character, self.item_id)
        for way in sheet.attacks:
            if (way.weapon.id, way.thrown) == (item.id, self.thrown):
                empty = attacks.why_no_shot(sheet.loadout, way.weapon, unloaded=item.unloaded)
                if reason := way.obstacle or empty:
                    raise Refusal(reason)
                return way
        _require_in_hand(character, item)
        raise Refusal(f"{item} is not a weapon that can be {'thrown' if self.thrown else 'swung'}.")

    def _odds(
        self,
        write: Write,
        character: Character,
        sheet: Sheet,
        way: Wielding | None,
        foe: Foe | None,
        mods: list[Mod],
    ) -> Odds:
        if foe:
            require_place(write, character)
        base = checked_odds(self.base_odds)
        if base is None and foe:
            base = group_of(write, foe).base_odds
        if base is None:
            raise Refusal("Pick a target, or type the odds that the Referee names.", "base_odds")
        in_fight = combatant_for(write, character) is not None
        return attacks.attack_odds(
            sheet,
            way,
            base,
            ambushing=in_fight and require_fight(write).ambush_now == Ambush.BY_PARTY,
            modifier=checked_modifier(self.modifier),
            foe_mods=mods,
            switches=self.switches,
        )

    def _damage(
        self,
        write: Write,
        sheet: Sheet,
        way: Wielding | None,
        odds: Odds,
        critical: bool,
        mods: list[Mod],
    ) -> Explained:
        return attacks.attack_damage(
            sheet,
            way,
            write.dice.total("damage", way.dice, f"{way.weapon.name} damage") if way else 0,
            critical=critical,
            backstab=attacks.is_backstab(odds),
            point_blank=self.point_blank,
            foe_mods=mods,
        )


def _require_in_hand(character: Character, item: Item) -> None:
    if item.place != Place.HANDS:
        raise Refusal(f"{item} is not in {character}'s hand. Take it in hand first.")


def _use_weapon(
    write: Write, sheet: Sheet, way: Wielding, *, killed: bool
) -> tuple[list[str], str]:
    """Returns lines for the log, and anything that the player must not miss."""
    weapon, lines, news = write.get(Item, way.weapon.id), [], ""
    if bundles := attacks.ammunition_for(sheet.loadout, way.weapon):
        lines.append(f"{bundles[0].name} left: {sum(each.count for each in bundles) - 1}")
        use_up(write, write.get(Item, bundles[0].id))
    if way.thrown:
        weapon = split_off(write, weapon, 1)
        write.set(weapon, place=Place.GROUND)
        lines.append(f"{weapon} is on the ground until it is picked up")
    if weapon.firearm:
        write.set(weapon, unloaded=True)
        news = f" {NOISE}"
    if attacks.wears(way.weapon, killed=killed):
        wear = roll_for_wear(write, weapon, "wear")
        if wear.worsened:
            news += f" {describe_wear(weapon, wear)}."
        else:
            lines.append(describe_wear(weapon, wear))
    return lines, news


def _story(
    character: Character,
    way: Wielding | None,
    foe: Foe | None,
    damage: Explained | None,
    *,
    critical: bool,
    killed: bool,
) -> str:
    means = f"with the {'thrown ' * way.thrown}{way.weapon.name}" if way else "unarmed"
    target = f" {foe}" if foe else ""
    if damage is None:
        return f"{character} missed{target} {means}."
    end = ", killing it" if killed else ""
    return f"{character} {'critically ' * critical}hit{target} {means} for {damage.total}{end}."


@dataclass(frozen=True)
class Reload(CharacterAction):
    """Takes the character's action. The round itself is spent when it is fired."""

    kind = EntryKind.COMBAT
    item_id: int

    def apply(self, write: Write, character: Character) -> Outcome:
        item = own_item(write, character, self.item_id)
        if not item.unloaded:
            raise Refusal(f"{item} needs no reloading.")
        _require_in_hand(character, item)
        if reason := attacks.why_no_shot(loadout_of(write, character), item.as_rule()):
            raise Refusal(reason)
        spend_action(write, character)
        write.set(item, unloaded=False)
        return Outcome(f"{character} reloaded the {item}.", engage(write, character))
