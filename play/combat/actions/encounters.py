"""Preparing an encounter, starting it and ending it."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.homebrew.queries import monster_by_ref
from campaigns.models import EntryKind
from campaigns.names import checked_name
from campaigns.ordering import ChangeOrder
from campaigns.write import Action, Outcome, Write
from play.combat.foes import (
    MOST_GROUPS,
    MOST_HP_DICE,
    MOST_IN_A_GROUP,
    MOST_MONSTERS,
    MOST_PREPARED,
)
from play.combat.queries import foes_of, groups_of, public_name, require_fight, running_fight
from play.combat.turns import combatants_of, counted
from play.grid.placing import place_new_foes
from play.models import Combatant, Encounter, FightStage, Foe, FoeState, MonsterGroup
from play.models.combat import UNSEEN
from play.rolls.d20 import checked_dice
from play.sessions.queries import present
from rules.engine.dice import parse_dice
from rules.engine.refusal import Refusal
from rules.engine.turn_order import Ambush
from rules.engine.wording import listed
from rules.forms import MonsterForm
from rules.spans import ROUND

_OPENINGS = {
    Ambush.NONE: "A fight began against {}.",
    Ambush.BY_PARTY: "The party ambushed {}.",
    Ambush.BY_MONSTERS: "The party was ambushed by {}.",
}


class AddMonsters(Action):
    """From the bestiary by `ref`, or typed as `columns`; with no encounter, into a new one.

    Each one's HP come from the dice named `hp`, which is why the entry is always secret.
    """

    kind = EntryKind.COMBAT
    ref: str = ""
    count: int | str = 1
    columns: Mapping[str, Any] | None = None
    encounter_id: int | None = None

    def run(self, write: Write) -> Outcome:
        if self.columns is None:
            columns = monster_by_ref(write, self.ref).column_values()
        else:
            columns = checked_columns(self.columns)
        if self.encounter_id is None:
            encounter = new_encounter(write, columns["name"])
        else:
            encounter = unfinished(write, self.encounter_id)
        group, foes = add_group(write, encounter, columns, self.count)
        hp = "HP: " + ", ".join(str(foe.hp) for foe in foes)
        text = f"Added {counted(group.name, len(foes))} to “{encounter.name}”."
        return Outcome(text, [hp], secret=True)


def new_encounter(write: Write, name: str) -> Encounter:
    if len(write.rows(Encounter, stage=FightStage.PREPARED)) >= MOST_PREPARED:
        raise Refusal(f"{MOST_PREPARED} encounters are prepared. Discard one first.")
    return write.create(Encounter(name=name))


def add_group(
    write: Write,
    encounter: Encounter,
    columns: Mapping[str, Any],
    count: int | str,
    hp: Sequence[int] = (),
    full_hp: Sequence[int] = (),
) -> tuple[MonsterGroup, list[Foe]]:
    """`count` is a number or dice; left blank, it is the monster's number appearing.

    A lone `hp` serves for all. Otherwise any monster beyond the end of the list rolls its own.
    """
    number = _how_many(write, str(count).strip() or columns.get("appearing") or "1")
    groups, others = groups_of(write, encounter), foes_of(write, encounter)
    if len(groups) >= MOST_GROUPS or len(others) + number > MOST_MONSTERS:
        raise Refusal(
            f"An encounter holds {MOST_MONSTERS} monsters in {MOST_GROUPS} "
            "groups. Put these in another."
        )
    group = write.create(MonsterGroup(encounter_id=encounter.id, **columns))
    alike = sum(groups[foe.group_id].name == group.name for foe in others)
    points = [*hp] * number if len(hp) == 1 else [*hp[:number]]
    points += _roll_hp(write, group, number - len(points))
    foes = write.create_many(
        [
            Foe(
                encounter_id=encounter.id,
                group_id=group.id,
                name=f"{group.name} {alike + index + 1}" if alike + number > 1 else group.name,
                hp=each,
                full_hp=max([each, *full_hp[index : index + 1]]),
            )
            for index, each in enumerate(points)
        ]
    )
    if encounter.stage == FightStage.RUNNING:
        write.create(Combatant(encounter_id=encounter.id, group_id=group.id))
        place_new_foes(write)
    return group, foes


def _how_many(write: Write, count: str) -> int:
    dice = checked_dice(count, "count")
    if not 1 <= dice.highest <= MOST_IN_A_GROUP:
        raise Refusal(f"Add from 1 to {MOST_IN_A_GROUP} at a time.", "count")
    return max(write.dice.total("count", dice, "How many"), 1)


def _roll_hp(write: Write, group: MonsterGroup, count: int) -> list[int]:
    dice = parse_dice(group.hp)
    each = len(dice.sides)
    if each * count > MOST_HP_DICE:
        raise Refusal("That is too many HP dice to roll at once. Add fewer.", "count")
    faces = write.dice.faces("hp", dice.sides * count, f"{group} HP")
    return [max(dice.total(faces[i * each : (i + 1) * each]), 1) for i in range(count)]


def checked_columns(columns: Mapping[str, Any]) -> dict[str, Any]:
    form = MonsterForm(columns)
    for name, errors in form.errors.items():
        raise Refusal(str(errors[0]), name)
    return form.column_values()


def unfinished(write: Write, encounter_id: int) -> Encounter:
    encounter = write.get(Encounter, encounter_id)
    if encounter.stage == FightStage.ENDED:
        raise Refusal("That fight is over, so nothing was changed.")
    return encounter


def _prepared(write: Write, encounter_id: int) -> Encounter:
    encounter = unfinished(write, encounter_id)
    if encounter.stage == FightStage.RUNNING:
        raise Refusal("That fight has already started.")
    return encounter


class RenameEncounter(Action):
    kind = EntryKind.COMBAT
    encounter_id: int
    name: str

    def run(self, write: Write) -> Outcome:
        encounter = _prepared(write, self.encounter_id)
        write.set(encounter, name=checked_name(self.name))
        return Outcome(f"Named an encounter “{encounter.name}”.", secret=True)


class OrderEncounters(ChangeOrder):
    def listed(self, write: Write) -> tuple[str, list[Encounter]]:
        return "encounters", write.rows(Encounter, stage=FightStage.PREPARED)


class DiscardEncounter(Action):
    kind = EntryKind.COMBAT
    encounter_id: int

    def run(self, write: Write) -> Outcome:
        encounter = _prepared(write, self.encounter_id)
        write.remove(encounter)
        return Outcome(f"Discarded the encounter “{encounter.name}”.", secret=True)


class StartFight(Action):
    kind = EntryKind.COMBAT
    encounter_id: int
    ambush: str = Ambush.NONE
    skip_declarations: bool = False

    def run(self, write: Write) -> Outcome:
        encounter = _prepared(write, self.encounter_id)
        if running_fight(write):
            raise Refusal("Another fight is running. End that one first.")
        groups, foes = groups_of(write, encounter), foes_of(write, encounter)
        if not groups:
            raise Refusal("This encounter has no monsters. Add some first.")
        write.set(
            encounter,
            stage=FightStage.RUNNING,
            party_id=write.party_id,
            ambush=checked_ambush(self.ambush),
            round=1,
            skip_declarations=self.skip_declarations,
            declaring=not self.skip_declarations,
        )
        places = [Combatant(encounter_id=encounter.id, character_id=c.id) for c in present(write)]
        places += [Combatant(encounter_id=encounter.id, group_id=pk) for pk in groups]
        # Undoing an earlier start leaves the places of those who joined after it.
        taken = {(each.character_id, each.group_id) for each in combatants_of(write, encounter)}
        write.create_many([p for p in places if (p.character_id, p.group_id) not in taken])
        place_new_foes(write)
        bands = {
            g: [f for f in foes if f.group_id == pk and not f.unseen] for pk, g in groups.items()
        }
        names = [public_name(group, band) for group, band in bands.items() if band]
        return Outcome(_OPENINGS[Ambush(self.ambush)].format(listed(names) or UNSEEN.lower()))


def checked_ambush(ambush: str) -> str:
    if ambush not in list(Ambush):
        raise Refusal("Choose who sprang the ambush, if anyone.", "ambush")
    return str(ambush)


class EndFight(Action):
    """The last round takes its 10 seconds too. Attacks that are still waiting lapse."""

    kind = EntryKind.COMBAT

    def run(self, write: Write) -> Outcome:
        fight = require_fight(write)
        states = [foe.state for foe in foes_of(write, fight) if not foe.unseen]
        write.set(fight, stage=FightStage.ENDED)
        write.add(write.party, clock=ROUND)
        tally = [f"{states.count(state)} {state}" for state in FoeState.values if state in states]
        summary = f" Monsters: {listed(tally)}." if tally else ""
        return Outcome(f"The fight ended in round {fight.round}.{summary}")
