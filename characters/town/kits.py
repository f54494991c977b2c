"""The kits that a character is offered, at the shop's prices."""

from dataclasses import dataclass

from campaigns import notes
from campaigns.homebrew.queries import equipment_for
from campaigns.models import HomebrewEquipment, HomebrewKit
from campaigns.scope import CampaignScope
from characters.models import Character
from characters.queries import loadout_of
from rules.engine.gear import QUALITIES, Item, Quality, Use
from rules.engine.kits import MOST_LINES, MOST_OF_ONE, Outfit, fit_kit, read_list
from rules.engine.prices import new_item
from rules.models.rows import name_key, new_stock_key

_GRADES = {quality.label.lower(): quality for quality in QUALITIES}


@dataclass(frozen=True)
class KitOffer:
    """`unsold` is for the Referee alone, since it can name a hidden item."""

    kit: HomebrewKit
    outfit: Outfit
    unsold: list[str]

    @property
    def version(self) -> str:
        """Changes with anything that the buyer was shown."""
        outfit = self.outfit
        return notes.version(repr((outfit.names, outfit.price, outfit.put_away)))


class Shop:
    """What is for sale. A site row also answers to its first name, so renaming breaks no kit."""

    def __init__(self, scope: CampaignScope) -> None:
        self._scope = scope
        rows = [row for row in equipment_for(scope, limit=None) if row.for_sale]
        self._by_name = {name_key(row.name): row for row in rows}
        self._by_key = {row.site_key: row for row in rows}
        self._ammunition = [r.as_equipment() for r in rows if r.use in (Use.ARROWS, Use.ROUNDS)]

    def row_of(self, item: Item) -> HomebrewEquipment:
        return self._by_name[name_key(item.name)]

    def _named(self, name: str) -> HomebrewEquipment | None:
        return self._by_name.get(name_key(name)) or self._by_key.get(new_stock_key(name))

    def offer(self, kit: HomebrewKit, character: Character) -> KitOffer:
        wanted: list[Item] = []
        unsold = []
        # An imported list has not been through the table's form.
        for name, count in read_list(kit.contents)[:MOST_LINES]:
            row, quality = self._graded(name)
            if row:
                bundles = -(-min(count, MOST_OF_ONE) // row.bundle)
                wanted += [new_item(row.as_equipment(), quality)] * bundles
            else:
                unsold.append(name)
        loadout = loadout_of(self._scope, character)
        outfit = fit_kit(loadout, character.gold, wanted, self._ammunition)
        return KitOffer(kit, outfit, list(dict.fromkeys(unsold)) if self._scope.is_referee else [])

    def _graded(self, name: str) -> tuple[HomebrewEquipment | None, Quality | None]:
        first, _, rest = name.partition(" ")
        if (row := self._named(name)) or first.lower() not in _GRADES:
            return row, None
        return self._named(rest), _GRADES[first.lower()]
