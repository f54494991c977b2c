"""Where each rule is explained, and whether it is the author's or one of the app's rulings.

To cite a section of the reference, add its anchor to `_SECTIONS`. Rulings go in `rulings.py`.
"""

from dataclasses import dataclass

from rules.engine.rulings import RULINGS

RULINGS_PAGE = "rulings"


@dataclass(frozen=True, slots=True)
class Citation:
    key: str
    title: str
    page: str
    is_ruling: bool

    @property
    def anchor(self) -> str:
        return self.key


_SECTIONS = {
    "checks": {
        "odds": "Rolling against the odds",
        "base_odds": "Base Odds",
        "statistics": "Statistics",
        "saves": "Saves",
        "mods": "Mods",
    },
    "characters": {
        "rolling_statistics": "Rolling statistics",
        "kinds": "Kinds",
        "languages": "Languages",
        "histories": "Histories",
        "alignment": "Alignment",
    },
    "carrying": {
        "slots": "Slots and Sizes",
        "hands": "Hands",
        "backpack": "The backpack",
        "encumbrance": "Heavy armor",
        "containers": "Sacks, mounts and stashes",
    },
    "equipment": {
        "quality": "Quality and price",
        "wear": "Wear",
        "repair": "The blacksmith",
        "armor": "Armor",
        "two_handed": "Two-Handed weapons",
        "melee_weapons": "Melee weapons",
        "ranged_weapons": "Ranged weapons",
        "gear": "Adventuring gear",
        "light": "Light",
    },
    "combat": {
        "turn_order": "Turn order",
        "adapt": "Adapt",
        "movement": "Movement",
        "ambush": "Ambush",
        "attacking": "Attacking",
        "damage": "Damage",
        "ranged_attacks": "Ranged attacks",
        "evasion": "Evasion",
        "defence": "Being attacked",
        "critical_condition": "Critical Condition and death",
    },
    "levels": {
        "exp": "Earning EXP",
        "exp_limit": "One level a session",
        "level_table": "Levels",
        "hit_points": "Hit Points",
    },
    "classes": {
        "cleric": "Cleric",
        "fighter": "Fighter",
        "scholar": "Scholar",
        "thief": "Thief",
        "thief_skills": "Thief skills",
    },
    "magic": {
        "casting": "Casting a spell",
        "spell_slots": "Spell slots",
        "memorizing": "Study and prayer",
        "reversed_spells": "Reversed spells",
        "concentration": "Concentration",
        "stacking": "Spells that overlap",
        "scrolls": "Scrolls",
        "divine_conduct": "A Cleric's conduct",
    },
}

CITATIONS = {
    key: Citation(key, title, page, is_ruling=False)
    for page, sections in _SECTIONS.items()
    for key, title in sections.items()
} | {r.key: Citation(r.key, r.title, RULINGS_PAGE, is_ruling=True) for r in RULINGS}
