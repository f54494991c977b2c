"""The app's answers to what the rulebook leaves open. None of them is the author's.

Each entry is a citation key, and appears on the rulings page under the page that it bears on.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Ruling:
    key: str
    topic: str
    title: str
    text: str


# Reference page → key → (title, text).
_BY_TOPIC = {
    "checks": {
        "odds_limits": (
            "Odds stay between 5% and 95%",
            "Odds are multiples of 5. Once every Mod is counted they are brought within 5–95%, "
            "and the d20 succeeds on a fifth of that or less.",
        ),
        "default_odds": (
            "Unnamed and flat odds",
            "A roll for which no one has given Base Odds uses 40%. No Mod touches odds that are "
            "called flat.",
        ),
        "bonus_as_mod": (
            "A bonus added to odds is the Mod",
            "Linguist, Freespell and the Thief skills add a statistic's percentage, so a score "
            "of 16 adds 15%.",
        ),
        "class_save": (
            "Saves and the class Mod",
            "A save adds its statistic's Mod to the Base Odds. A class's own save gains 5% more "
            "at each odd level, from 5% at level 1 to 30% at level 11.",
        ),
        "disability": (
            "What Disability hinders",
            "It counts against attacks, defence and checks of Brawn or Guile, and never against "
            "a save. Any Mod that depends on the situation can be turned on or off roll by roll.",
        ),
        "human_initiative": (
            "Human Initiative",
            "Attacks and defence can be rolled again, as well as checks and saves. Whatever the "
            "first roll caused is taken back, and the second is final.",
        ),
        "traps": (
            "Traps",
            "Damage is rolled for each character, and half rounds down. Armor helps only where the "
            "Referee says so. Someone who has no way to try a called check fails it.",
        ),
        "appraisal_tries": (
            "Appraisal",
            "A Dwarf gets one try at a find. A failure tells nothing, and another Dwarf may try.",
        ),
        "once_a_day": (
            "Once a day",
            "Daily traits come back each time the game clock goes past 06:00.",
        ),
        "named_mods": (
            "Named Mods",
            "The Referee, a spell or a magic item can put a Mod on a character. They all add up, "
            "except that of several spells raising one number only the strongest counts. "
            "Being Slowed then halves Speed, rounding down.",
        ),
        "wandering": (
            "Turns and wandering monsters",
            "Time in a place is counted in turns of 10 minutes. As they pass, the app makes the "
            "place's wandering check in secret, and leaves any encounter to the Referee. A longer "
            "span or a rest halts there, and the Referee can let the rest of it pass.",
        ),
    },
    "characters": {
        "drafts": (
            "Rolls stand",
            "Statistics are rolled in order and saved as they fall. A player may choose a Kind "
            "if the Referee allows, and may begin again, though the Referee sees how often. "
            "Until accepted, a character can shop but cannot give things away or earn EXP.",
        ),
        "paper_characters": (
            "A character copied from paper",
            "Its scores already include the Kind's +1. No Hit Dice are on record for its levels, "
            "so the rest of its maximum HP is kept as one amount set by hand. A maximum that the "
            "Referee sets is kept in the same way. If its Brawn, Kind, class or level is "
            "corrected, that amount is first shared evenly among those levels, as their Hit Dice.",
        ),
        "kind_increase": (
            "A Kind's +1",
            "The point is added to the score, up to 18, and everything else is worked out "
            "from the raised score.",
        ),
        "first_hp": (
            "Starting HP",
            "A new level-0 character is unhurt, with their Kind's HP plus their Brawn bonus, "
            "and never less than 1.",
        ),
        "language_count": (
            "How many languages",
            "The count uses the Clout bonus. A penalty takes no language away, and nobody picks "
            "more than are left to pick. Elves always pick two.",
        ),
        "history_item": (
            "A History's item",
            "The player chooses it from the equipment tables. A bow or sling may be chosen, "
            "and has no quality.",
        ),
        "starting_gold": (
            "Fate in starting gold",
            "The multiplier adds the Fate bonus and is never below 1. A house rule uses the "
            "Fate score in its place.",
        ),
    },
    "carrying": {
        "slots_apart": (
            "Each slot stands alone",
            "Sizes are counted in quarters, and an item must fit within a single slot. The two "
            "Waist slots cannot be joined to hold something bigger.",
        ),
        "full_backpack": (
            "The backpack",
            "Wearing one gives any Kind a Size 6 Body slot, less 2 if plate encumbers them. "
            "Evasion drops by 10% only when not even a quarter is free in that slot.",
        ),
        "worn_gear": (
            "Worn gear",
            "One suit of armor, one helmet and one backpack can be worn, using no slot. Armor "
            "protects only while worn, and a shield only while held. One Holy Symbol can be "
            "fixed to a shield, where it needs no room.",
        ),
        "two_hands": (
            "Two hands",
            "Each hand holds one thing, however big. A Two-Handed weapon or a spare suit of "
            "armor needs both. Carrying such a weapon takes no training; attacking with it does.",
        ),
        "bulky_items": (
            "Size N/A",
            "No slot or sack takes these. They are held, stashed, or loaded on a mount, where "
            "each counts as Size 4.",
        ),
        "bundles": (
            "Bundles and coins",
            "A bundle needs its whole Size until the last piece is gone, and so does each part "
            "of a split one. Like bundles merge up to the number sold together. Value goes by "
            "the pieces left. Coins need no room.",
        ),
        "capacities": (
            "Sacks, mounts and stashes",
            "What a sack or mount holds is set in the equipment tables. Only an empty sack "
            "fits in a slot or another sack, and on a mount its contents count too. Stashes are "
            "bottomless, and stay behind.",
        ),
        "out_of_town": (
            "Away from town",
            "With the stashes out of reach, whatever loses its place falls to the ground, where "
            "it can be picked up. The party's purse travels with the party.",
        ),
        "fighter_plate": (
            "Fighters in plate",
            "Martial Might lifts all three burdens of plate. It does not lift the −10% for a "
            "Two-Handed weapon.",
        ),
        "too_little_room": (
            "When room shrinks",
            "If a change leaves things with no place, the app lists them and offers to send "
            "them to the stash as part of that change.",
        ),
    },
    "equipment": {
        "money": (
            "Counting gold",
            "Gold is kept to a hundredth of a GP, rounding down, and nobody can owe it. Coins "
            "are shared in whole GP, unless someone would then get none, and what is left over "
            "remains in the party's purse.",
        ),
        "mount_prices": (
            "Buying a Donkey or a Horse",
            "The rulebook sells neither. The app starts the Donkey at 25 GP and the Horse at "
            "75 GP, and the equipment tables can change both.",
        ),
        "hirelings": (
            "Hirelings",
            "A hireling is a level 0 Human with rolled statistics and Poor arms, run by their "
            "employer's player. Porters and torchbearers ask 1 GP a day; guards ask 3 GP and a "
            "quarter share of coins. Unless the Referee lets them earn EXP, they take no part in "
            "an award. Hirelings from before that choice existed go on earning.",
        ),
        "wages": (
            "Wages",
            "Each 06:00 that a hireling lives through in service earns one wage, and only once. "
            "It is paid into their own gold, as far as the payer's will go. The rest stays owed, "
            "even after a dismissal or to a new employer, but not after the hireling's death.",
        ),
        "downtime": (
            "Downtime",
            "Days in town count as rest, and use no rations. Wages are paid first, then any "
            "upkeep, which hirelings find for themselves. Upkeep that cannot be met is noted, and "
            "is no debt. The Referee names the HP healed each day, which the Critical do not get.",
        ),
        "qualities_sold": (
            "What has a quality",
            "Shops offer weapons and armor at every quality, apart from bows and slings, which "
            "like gear have none.",
        ),
        "selling": (
            "Selling",
            "Treasure fetches its whole value and equipment half of what it would cost in its "
            "present state, unless the Referee sets a price. A sale gives no EXP. A find's value "
            "can stay hidden until an appraisal or the session's approval.",
        ),
        "repair_fee": (
            "The blacksmith's fee",
            "The fee is one and a half times the Decent price on the day the item was acquired, "
            "even if it was a bargain. It brings back the quality the item was made with and no "
            "more; under a house rule, one step. Nothing destroyed can be mended, nor anything "
            "whose price is unknown.",
        ),
        "wear_rolls": (
            "When wear is rolled",
            "Melee and thrown weapons roll on a kill, and firearms on each shot. Worn armor, "
            "helmet and held shield each roll on any physical hit, even a harmless one. A "
            "destroyed item does nothing, but stays on record.",
        ),
        "flames": (
            "Torches and lanterns",
            "A flame burns in a hand or on the ground. Packing it or giving it away puts it out, "
            "and it keeps its minutes. A lit lantern takes another carried flask as it runs dry, "
            "unless its bearer cannot act. Going absent puts a character's lights out. "
            "Whether there is anything to light it with is left to the Referee.",
        ),
    },
    "combat": {
        "turn_ties": (
            "Turn order and ties",
            "Order follows the Guile score, which is how the app reads the rulebook's “focus”. "
            "Fate breaks ties, and any left keep the same order all fight. A monster's Guile "
            "is 10 unless the Referee changes it.",
        ),
        "adapt_check": (
            "Adapt",
            "Adapting is a check of Fate. Each character gets one try in a fight, and loses the "
            "turn on a failure.",
        ),
        "ambush_round": (
            "Ambush",
            "For the first round only, the ambushers go first. Characters who spring it have "
            "+15% to hit, and those caught in it −15% to Evasion.",
        ),
        "armor_class": (
            "Armor Class as odds",
            "The Referee gives a monster's odds outright or as a descending AC, where AC 9 is "
            "50% and each point lower takes off 5%. Melee adds the Brawn Mod; shots and throws "
            "add the Guile Mod.",
        ),
        "defence_odds": (
            "Avoiding an attack",
            "Only whole Hit Dice above the character's level lower the 50%, and a weaker monster "
            "does not raise it. The Armor Mod in Evasion comes from the helmet and shield.",
        ),
        "damage_limits": (
            "Working out damage",
            "A character who hits does 1 damage or more, and halving rounds down. Critical hits "
            "belong to Fighters alone. A Backstab doubles dice and bonus together. Armor can "
            "stop physical damage entirely.",
        ),
        "ammunition": (
            "Ammunition and range",
            "Every shot but a sling's uses ammunition, and a firearm then needs reloading. A "
            "thrown weapon lies where it fell until fetched. Penalties for range are up to the "
            "Referee.",
        ),
        "one_action": (
            "One action a round",
            "Attacking, reloading, casting or moving at full speed is a character's action for "
            "the round. One who is passed over may still take it before the round ends, and the "
            "Referee can allow another. In a tie of Guile, a monster's Fate counts as 10.",
        ),
        "point_blank": (
            "Point-blank throws",
            "A thrown weapon, like an arrow, does half damage within 5 ft. Any doubling comes "
            "before the halving.",
        ),
        "monster_hp": (
            "A monster's HP and Armor Class",
            "Roll a d8 for each Hit Die, or a d4 for half of one, and add the number after the "
            "Hit Dice; no monster has less than 1 HP. That number never changes any odds. Take "
            "an ascending Armor Class from 19 to find the descending one.",
        ),
        "monster_speed": (
            "Speed from a stat block",
            "Beside a descending Armor Class, the speed in brackets is the one for a fight, and "
            "a speed that stands alone is divided by three. Inches, and plain numbers up to 24, "
            "count tens of feet. Beside only an ascending Armor Class, the first speed in feet "
            "is used as it is. A monster with no speed moves 30 ft.",
        ),
        "monster_exp": (
            "A monster's EXP bonus",
            "For a monster that has none, the app offers 5% a Hit Die, or 2% for less than one, "
            "and 5% more for every star.",
        ),
        "old_saves": (
            "Saves in old modules",
            "Against poison or paralysis, save with Brawn, and against breath or a blast, with "
            "Guile. Clout saves against spells, wands, rods and staves, and Fate against death. "
            "A hit that carries one of these calls for its save, even if armor stops the damage.",
        ),
        "morale": (
            "Morale",
            "When the monsters suffer their first death, and again when half of them are out of "
            "the fight, each group may roll 2d6. A total above its morale score fails, and the "
            "Referee says what the monsters do about it.",
        ),
        "reaction": (
            "Reactions",
            "Roll 2d6 and add half the Clout bonus of whoever speaks, dropping any fraction. On "
            "2 or less the monsters attack. They are hostile on 3–5, unsure on 6–8, indifferent "
            "on 9–11 and friendly above that. What happens next is up to the Referee.",
        ),
        "routed_monsters": (
            "Flight and surrender",
            "A monster that flees or surrenders is out of the fight, but is no kill: it adds "
            "nothing to the session's multiplier.",
        ),
        "dying": (
            "Rounds, dying and rest",
            "A round lasts 10 seconds. HP never goes below 0, and the Referee confirms any "
            "death. Until a stabilized character has rested 4 hours, only the Referee can heal "
            "them. Any other rest heals whatever the Referee decides.",
        ),
        "stabilizing": (
            "Stabilizing",
            "The Referee says when a treatment has worked. Any 4 hours that follow count as rest, "
            "and the Hit Die takes no bonus. Fresh damage starts the 10 minutes again.",
        ),
        "rations": (
            "A night's rest",
            "A rest of 8 hours or more is a night's, and can cost each character present one "
            "ration. Going without has no penalty but what the Referee imposes.",
        ),
        "grid_squares": (
            "Squares on a map",
            "Every step is 5 ft, a diagonal one too. No step may clip the end of a wall, go "
            "through an enemy or end where someone stands.",
        ),
        "grid_moves": (
            "Moving on a map in a fight",
            "On your turn you have half your speed, in whole squares, to use before or after you "
            "act. Going further makes Move your action. Monsters do the same. If the target that "
            "you declared is no longer in reach, Adapt or go without the attack.",
        ),
        "grid_walking": (
            "Exploring a map",
            "The Referee, or a caller of their choosing, leads the party over squares that it "
            "knows, and it halts at each new room. Anyone can step to a square in sight. Three "
            "times the slowest member's speed is a turn's walking. The Referee opens doors.",
        ),
        "grid_range": (
            "Reach, range and darkness",
            "Melee and point-blank are the next square, with no wall in between. Past a weapon's "
            "first range a Mod of −10% is offered, and past its second there is no shot. You must "
            "see a target yourself, though one beside you in the dark can be fought at −20%. The "
            "Referee may allow anything.",
        ),
        "grid_sight": (
            "Walls, doors and sight",
            "Walls and doors run along the sides of squares. One square sees another if the line "
            "between their centres is clear, so whoever you can see can see you. That line may "
            "graze the end of a wall. A shut door stops it, and a portcullis does not.",
        ),
        "grid_light": (
            "How far light reaches",
            "Any torch, lantern or spell of light shows the squares within 30 ft, and Infravision "
            "those within 60 ft. The Referee can light a room, or a whole map.",
        ),
        "grid_memory": (
            "What a party knows of a map",
            "What one member sees, all of them know. Squares stay on their map once seen, though "
            "creatures do not, and a secret door passes for wall until the Referee shows it. An "
            "undo leaves seen squares seen: only the Referee's Cover takes them away.",
        ),
    },
    "levels": {
        "parties": (
            "Several parties",
            "Everyone belongs to one party, with its own whereabouts, clock, purse, session and "
            "fight. Stay-at-homes keep to the first. There is one stash in town for all, but "
            "treasure there is kept for the party that found it until they share it. Gear and "
            "gold cross from one party to another only while both are in town.",
        ),
        "party_clocks": (
            "Changing clocks",
            "Every party goes by the same calendar. Join one that is ahead, and the time between "
            "passes for you. Join one that is behind, and your torches and spells last as long as "
            "they would have, but a dawn that you have seen renews nothing again. A spell that "
            "needs concentration ends if its bearer and caster part. Time cannot be undone from "
            "under a later change of party.",
        ),
        "splitting": (
            "Splitting and merging",
            "No one changes party in a fight. A party that splits away from town still has one "
            "session and one award, and its purse stays put unless the Referee divides it. "
            "Coming home merges nothing. A merge takes the later clock and both purses, and "
            "waits while the two have different sessions open. Those who merge in town with a "
            "party whose session is open count as absent from it.",
        ),
        "award_order": (
            "Awards from several parties",
            "Sessions take their numbers as they open, and count for a character in the order "
            "that they are approved, each with its own limit. Whoever was at a session still "
            "earns from it after moving to another party.",
        ),
        "session_award": (
            "A session's award",
            "Add up the EXP bonuses of the session's kills, raise the treasure's value by that "
            "percentage and round down. The Referee may then adjust it for any one character. "
            "Treasure counts even if it has already been spent.",
        ),
        "loot": (
            "Loot has to be carried",
            "In a place, a valuable stays in its room until someone has a slot, a hand or a mount "
            "free for it. It gives EXP a single time: when it is sold, or when a session ends with "
            "it carried or stashed. The Referee may count what was left. Coins give EXP as soon "
            "as they are taken. Anywhere else, a find counts when it is accepted.",
        ),
        "coins": (
            "Other coins",
            "A platinum piece is worth 5 GP. It takes 2 electrum, 10 silver or 100 copper to make "
            "1 GP.",
        ),
        "valuable_sizes": (
            "The Size of a valuable",
            "Unless the Referee says otherwise, a hoard's gems and jewellery are Size 1/4 each, a "
            "statue, rug or the like is Size 3, and anything else is Size 1.",
        ),
        "attendance": (
            "Who earns EXP",
            "EXP arrives when the Referee approves the session. Whoever is marked present gets "
            "all of it, however late they came; a house rule divides it among them.",
        ),
        "session_limit": (
            "The limit on one session",
            "A session can carry a character past one threshold and up to 1 EXP below the next. "
            "The rest is lost. At level 11 and beyond nothing is held back.",
        ),
        "banked_exp": (
            "Banked EXP",
            "Under the house rule, EXP over the limit is saved. It fills whatever room a later "
            "session's award leaves, and goes on doing so if the rule is turned off.",
        ),
        "taking_levels": (
            "Earning and taking a level",
            "An earned level waits until the player makes its choices, and does nothing until "
            "then except move the session limit. Levels are taken one by one, and the first "
            "brings a class.",
        ),
        "level_hp": (
            "HP from a level",
            "Each level adds a roll of the Kind's Hit Die, the Brawn bonus and the class's "
            "bonus, for no less than 1. A house rule leaves out the roll.",
        ),
        "hp_follows_maximum": (
            "When maximum HP changes",
            "Every level's roll is kept, so a new Brawn bonus counts for all of them. Current HP "
            "shifts as far as the maximum did, but this neither fells nor revives anyone.",
        ),
        "amending": (
            "Amending a session",
            "Later sessions are worked out again, each by the house rules it was approved under. "
            "If that leaves a taken level unearned, the Referee chooses whether it stays.",
        ),
    },
    "classes": {
        "turning": (
            "Turning, destroying and miracles",
            "Turn Undead needs a Holy Symbol on the Cleric's person. Destroy Undead has half the "
            "Cleric's level in HD to spend, rounded down, starting with the weakest. A Miracle "
            "is a check of Fate at odds the Referee names. Only whole HD lower the odds of "
            "turning, and in a fight either trait takes the Cleric's action.",
        ),
        "taboos": (
            "A Cleric's taboos",
            "Breaking one warns the player and is shown to the Referee, but is never prevented.",
        ),
        "skill_increases": (
            "Thief skills",
            "A Thief raises a skill at level 1 as at every other. Anyone else tries these things "
            "as a plain Guile check. No one sneaks in body armor that is not Silent.",
        ),
        "anticipation": (
            "Anticipation",
            "A success takes back the whole hit, including any wear to armor. Pass or fail, the "
            "day's use is spent, and it works even at 0 HP. A new condition or penalty counts as "
            "harm.",
        ),
        "locked_attempts": (
            "Linguist and Freespell",
            "After a failure, that one text or target is closed to the Scholar until they gain "
            "a level.",
        ),
        "artificer_quality": (
            "The Artificer's materials",
            "Where the rulebook asks for a Fine or Masterful item, the app takes Solid or Worthy.",
        ),
    },
    "magic": {
        "preparing": (
            "Preparing spells",
            "Scholars fill each slot with a named spell, plain or reversed. Clerics refill empty "
            "slots and choose as they cast. Study and prayer end once the Referee has let an hour "
            "go by, as often in a day as time allows.",
        ),
        "learning_spells": (
            "Learning spells",
            "A Scholar's first spell is in the book at once. Each other takes a rest of 8 hours, "
            "and must be of a level that they have slots for. A slot holds only its own level.",
        ),
        "spell_to_hit": (
            "Hitting with a spell",
            "One d20 is set against each target's odds, and damage or healing is rolled once for "
            "all. Mods to hit count, and Disability only if switched on. Armor stops none of it.",
        ),
        "lasting_spells": (
            "Spells that last",
            "Cast again on the same target, a spell replaces itself. Any damage breaks "
            "concentration, as an attack does.",
        ),
        "magic_items": (
            "Scrolls and magic items",
            "A scroll is used up and needs no slot, but silence and plate stop it. Anyone can "
            "cast from another kind of item. An item's Mod counts while it is in use: in hand "
            "for a weapon or shield, worn for armor, and in a slot or a hand for anything else.",
        ),
        "artifice": (
            "An Artificer's month",
            "The gold is spent when the Referee agrees, and the roll comes 30 days later, at "
            "either price. It takes no Mods, and a failure leaves the item as it was.",
        ),
        "starter_sets": (
            "Spells and monsters",
            "The rulebook has neither, so the app brings a few of its own. A campaign is free to "
            "change them, hide them or use others.",
        ),
    },
}

RULINGS = tuple(
    Ruling(key, topic, title, text)
    for topic, rulings in _BY_TOPIC.items()
    for key, (title, text) in rulings.items()
)
