"""A starter set of spells. The rulebook lists none, so none of these is sheriffdance's.

A new caster has about 5 HP and a goblin about 3, so damage runs near 1d6 for each spell level.
"""

from typing import Any

from rules.models.rows import STARTER
from rules.spans import DAY, HOUR, MINUTE

Row = dict[str, Any]


def _spell(level: int, name: str, range_feet: int, description: str, **columns: Any) -> Row:
    named = {"level": level, "name": name, "range_feet": range_feet, "description": description}
    return named | columns


def _reversed(name: str, description: str, **effects: Any) -> Row:
    form = {"name": name, "description": description, **effects}
    return {f"reversed_{column}": value for column, value in form.items()}


def _mod(target: str, amount: int, duration: int) -> Row:
    return {"mod_target": target, "mod_amount": amount, "duration": duration}


def _several(most: int | None = None) -> Row:
    return {"targets": "several", "max_targets": most}


# fmt: off
_ARCANE = (
    _spell(1, "Cinder Dart", 60, "A hot coal leaps from your fingertip at one foe.",
           to_hit=True, damage="1d6+1"),
    _spell(1, "Wisp Lamp", 30, "A cold flame floats at your shoulder, leaving both hands free.",
           targets="self", light=True, duration=2 * HOUR),
    _spell(1, "Glancing Ward", 0, "The air thickens round one creature and turns blows aside.",
           **_mod("evasion", 15, 10 * MINUTE),
           **_reversed("Lodestone Hex", "Every blade and arrow is drawn towards the target.",
                       to_hit=True, **_mod("evasion", -15, MINUTE))),
    _spell(1, "Heavy Eyelids", 30,
           "Living creatures of 1 HD or less nod off where they stand. Any harm wakes them.",
           **_several(3), to_hit=True, condition="Asleep", duration=10 * MINUTE,
           max_hit_dice=1, living_only=True),
    _spell(1, "Dowse for Magic", 30,
           "Enchanted things hum in your teeth, even through a lid or a door.",
           targets="place", line_of_sight=False, concentration=True, duration=10 * MINUTE),
    _spell(2, "Rime Fan", 15, "A sweep of your arm flings splinters of ice at the nearest foes.",
           **_several(3), to_hit=True, damage="2d4"),
    _spell(2, "Ox Shoulders", 0, "One creature swells with borrowed strength.",
           **_mod("damage", 2, 10 * MINUTE),
           **_reversed("Straw Arms", "The target's muscles go slack.",
                       to_hit=True, **_mod("damage", -2, 10 * MINUTE))),
    _spell(2, "Overlooked", 0, "Eyes slide off one creature until it attacks or casts a spell.",
           condition="Unseen", duration=10 * MINUTE),
    _spell(2, "Coax the Lock", 10, "One lock, bolt or bar undoes itself, with a loud clack.",
           targets="place",
           **_reversed("Stubborn Door", "One door or lid holds shut against all but a ram.",
                       duration=HOUR)),
    _spell(3, "Furnace Bloom", 120,
           "Fire opens 20 ft wide at a spot that you choose, and spares no friend inside it.",
           **_several(), to_hit=True, damage="3d6"),
    _spell(3, "Quicksilver Step", 30, "Your companions move a heartbeat ahead of every blow.",
           **_several(4), **_mod("evasion", 15, MINUTE),
           **_reversed("Leaden Step", "The targets wade through the air at half speed.",
                       to_hit=True, condition="Slowed", duration=MINUTE)),
    _spell(3, "Crow's Road", 0, "One creature flies at its own speed, and sinks gently at the end.",
           condition="Flying", duration=10 * MINUTE),
    _spell(3, "Unpick", 60,
           "The latest spell of level 3 or lower on a creature or a place comes apart. The Referee "
           "sets odds for a greater one.",
           dispels=True),
    _spell(4, "Forked Thunder", 90, "Lightning jumps from foe to foe, and is heard a mile off.",
           **_several(4), to_hit=True, damage="4d6"),
    _spell(4, "Elsewhere Door", 300,
           "You and one companion step to a spot in range that you have stood on before.",
           targets="place", line_of_sight=False),
    _spell(5, "Puppet Strings", 60,
           "One living creature of 8 HD or less obeys you, short of harming itself.",
           to_hit=True, concentration=True, condition="Commanded", duration=10 * MINUTE,
           max_hit_dice=8, living_only=True),
    _spell(5, "Raise Rampart", 60, "A lasting stone wall, 30 ft by 10, heaves out of the ground.",
           targets="place",
           **_reversed("Slump Stone", "As much bare rock or masonry runs away as mud.")),
    _spell(6, "Unmaking Ray", 60, "A grey thread touches one foe. What it kills falls as dust.",
           to_hit=True, damage="8d6"),
    _spell(6, "Statue's Sleep", 30, "One living creature hardens to stone for a day.",
           to_hit=True, condition="Petrified", duration=DAY, living_only=True,
           **_reversed("Quicken Stone", "A petrified creature is flesh again, however it turned.",
                       cures="Petrified")),
    _spell(7, "Falling Star", 240, "A burning rock drops on everything within 30 ft of a spot.",
           **_several(), to_hit=True, damage="8d6"),
    _spell(7, "Homeward Fold", 10,
           "Your party, with all that it carries, arrives at any place where you have slept.",
           **_several(8), line_of_sight=False),
)

_DIVINE = (
    _spell(1, "Knit Flesh", 0, "Wounds close under your palm.", healing="1d6+1",
           **_reversed("Open Wounds", "Old scars split at your touch.",
                       to_hit=True, damage="1d6+1")),
    _spell(1, "Stay the Ferryman", 30, "One word holds a dying creature on this side of death.",
           stabilizes=True),
    _spell(1, "Hearten", 30, "Your god steadies the hands of your companions.",
           **_several(4), **_mod("to_hit", 5, 10 * MINUTE),
           **_reversed("Dishearten", "Doubt creeps into the targets' sword arms.",
                       to_hit=True, **_mod("to_hit", -5, 10 * MINUTE))),
    _spell(1, "Vigil Flame", 0, "A steady glow gathers about you, which no wind or water dims.",
           targets="self", light=True, duration=2 * HOUR),
    _spell(2, "Hush", 60, "No sound leaves one creature, so it can neither shout nor cast.",
           to_hit=True, condition="Silenced", duration=MINUTE),
    _spell(2, "Saint's Mantle", 0, "Poison, fire and sorcery find less to take hold of.",
           **_mod("all_saves", 15, HOUR),
           **_reversed("Ill Omen", "Misfortune marks the target as its own.",
                       to_hit=True, **_mod("all_saves", -15, HOUR))),
    _spell(2, "Rebuke", 30, "Your voice lands on one foe like a hammer.",
           to_hit=True, damage="2d6"),
    _spell(2, "Cast the Lots", 0,
           "Name a deed for the coming hour. The Referee says whether it bodes well, ill or both.",
           targets="self", line_of_sight=False),
    _spell(3, "Make Whole", 0, "Bones set and bleeding stops.", healing="3d6",
           **_reversed("Wither", "Flesh greys and shrinks where you grip it.",
                       to_hit=True, damage="3d6")),
    _spell(3, "Draw the Venom", 0, "Poison, sickness and paralysis leave as black sweat.",
           cures="Poisoned, Diseased, Paralysed",
           **_reversed("Fester", "A fever takes the target, who cannot rest until it breaks.",
                       to_hit=True, damage="1d6", condition="Diseased", duration=DAY)),
    _spell(3, "Circle of Salt", 10, "Those who keep close are hard to strike while you pray.",
           **_several(6), concentration=True, **_mod("evasion", 15, 10 * MINUTE)),
    _spell(3, "Ask the Bones", 0,
           "A corpse answers three questions, from what it knew in life, in its own language.",
           targets="place"),
    _spell(4, "Shared Grace", 30, "A warm wind passes through your companions.",
           **_several(6), healing="2d6",
           **_reversed("Shared Grief", "A bitter wind passes through your foes.",
                       to_hit=True, damage="2d6")),
    _spell(4, "Lift the Curse", 0, "One curse lets go of a creature, or of a thing that it holds.",
           cures="Cursed",
           **_reversed("Lay a Curse", "The target's luck turns sour for a week.",
                       to_hit=True, condition="Cursed", **_mod("all_checks", -10, 7 * DAY))),
    _spell(5, "Pillar of Noon", 90, "White fire stands for a moment on a patch 10 ft across.",
           **_several(3), to_hit=True, damage="5d6"),
    _spell(5, "Audience", 0, "Your god answers three questions, truly, with a yes or a no.",
           targets="self", line_of_sight=False),
    _spell(6, "Wellspring", 0, "Life pours into one creature.", healing="8d6",
           **_reversed("Drought", "Life drains out of one creature.", to_hit=True, damage="8d6")),
    _spell(6, "Hallowed Host", 30, "Shining figures guide each blow that your companions strike.",
           **_several(8), **_mod("to_hit", 20, 10 * MINUTE)),
    _spell(7, "Call Back", 0,
           "One who died within the week returns with 1 HP, if the body is whole and they are "
           "willing.",
           revives=True,
           **_reversed("Call Away", "You speak the name by which death knows the target.",
                       to_hit=True, damage="10d6")),
    _spell(7, "Day of Judgement", 60, "The ground tolls like a bell beneath every foe in range.",
           **_several(), to_hit=True, damage="6d6"),
)
# fmt: on

SPELLS = tuple(
    {"spell_list": spell_list, "source": STARTER, **row}
    for spell_list, rows in (("arcane", _ARCANE), ("divine", _DIVINE))
    for row in rows
)
