"""Making a level-0 character from dice and choices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from rules.engine.character import Character
from rules.engine.gear import Category, Equipment, Labelled, Quality
from rules.engine.house_rules import HouseRules
from rules.engine.mods import Explained, Part, add_up, at_least, nonzero
from rules.engine.origins import HISTORIES, KINDS, LANGUAGES, History, Kind
from rules.engine.refusal import Refusal
from rules.engine.statistics import MAX_SCORE, SCORE_DICE, STATISTICS, score_from_dice, stat_bonus
from rules.engine.wording import listed, plural, quoted


@dataclass(frozen=True, slots=True)
class LanguageChoice:
    """The character speaks `known`, and picks `count` of `options`."""

    known: tuple[str, ...]
    options: tuple[str, ...]
    count: int


@dataclass(frozen=True, slots=True)
class StartingGold:
    rolled: int
    multiplier: Explained

    def __str__(self) -> str:
        return f"{self.rolled} × {self.multiplier.total} = {self.total} GP"

    @property
    def total(self) -> Decimal:
        return Decimal(self.rolled * self.multiplier.total)


def kind_for_roll(d20: int) -> Kind:
    return next(kind for kind in Kind if d20 in KINDS[kind].rolls)


def history_for_roll(d20: int) -> History:
    return next(history for history in History if d20 in HISTORIES[history].rolls)


def with_kind_increase(kind: str, scores: Mapping[str, int]) -> dict[str, int]:
    """Rolled scores, by statistic, with the Kind's +1."""
    raised = KINDS[kind].raises
    return {
        statistic: min(score + 1, MAX_SCORE) if statistic == raised else score
        for statistic, score in scores.items()
    }


def language_choice(kind: str, clout: int) -> LanguageChoice:
    rules = KINDS[kind]
    options = tuple(
        language
        for group in rules.language_groups
        for language in LANGUAGES[group]
        if language not in rules.languages
    )
    count = rules.fixed_picks + rules.picks_per_clout * max(stat_bonus(clout), 0)
    return LanguageChoice(rules.languages, options, min(count, len(options)))


def choose_languages(kind: str, clout: int, picks: Sequence[str]) -> tuple[str, ...]:
    """Every language that the character speaks, once the picks are found to be allowed."""
    choice = language_choice(kind, clout)
    for pick in picks:
        if pick not in choice.options:
            options = listed(choice.options, "or")
            raise Refusal(f"{quoted(pick)} is not on offer. Pick from {options}.", "languages")
    chosen = tuple(option for option in choice.options if option in picks)
    if len(chosen) != choice.count:
        wanted = plural(choice.count, "language")
        raise Refusal(f"Pick {wanted}. You picked {len(chosen)}.", "languages")
    return choice.known + chosen


def gold_multiplier(history: str, fate: int, house_rules: HouseRules) -> Explained:
    rules = HISTORIES[history]
    if house_rules.fate_score_for_gold:
        luck = Part("Fate score", fate, "starting_gold")
    else:
        luck = Part("Fate", stat_bonus(fate), "starting_gold")
    parts = (*nonzero(rules.name, rules.gold_base, "histories"), luck)
    return at_least(add_up(parts), 1, "starting_gold")


def starting_gold(
    history: str, fate: int, dice: Sequence[int], house_rules: HouseRules
) -> StartingGold:
    return StartingGold(sum(dice), gold_multiplier(history, fate, house_rules))


def can_start_with(history: str, equipment: Equipment) -> bool:
    is_armor = equipment.category == Category.ARMOR
    return equipment.is_weapon or (is_armor and HISTORIES[history].armor_allowed)


def starting_quality(history: str, equipment: Equipment) -> Quality | None:
    """The quality of the History's item, if this is one that the History allows."""
    rules = HISTORIES[history]
    if not can_start_with(history, equipment):
        allowed = "a weapon or a piece of armor" if rules.armor_allowed else "a weapon"
        raise Refusal(
            f"The {rules.name} History does not give {equipment.name}. Pick {allowed}.", "item"
        )
    return rules.quality if equipment.has_quality else None


# A character part-way through creation: what the dice have settled, and what to roll next.


class Step(Labelled):
    STATISTICS = "statistics"
    KIND = "kind"
    HISTORY = "history"
    GOLD = "gold"


@dataclass(frozen=True, slots=True)
class Draft:
    """`rolls` holds faces by the name of a statistic, or of a later step."""

    rolls: Mapping[str, tuple[int, ...]]
    chosen_kind: str = ""

    @property
    def next_step(self) -> Step | None:
        """None once only choices are left."""
        settled = (self.rolled_scores, self.kind, self.history, Step.GOLD in self.rolls)
        return next((step for step, done in zip(Step, settled, strict=True) if not done), None)

    @property
    def dice_to_roll(self) -> dict[str, tuple[int, ...]]:
        """The sides of the next step's dice, by the name of each roll."""
        step = self.next_step
        if step == Step.STATISTICS:
            return {statistic.value: SCORE_DICE for statistic in STATISTICS}
        if step == Step.GOLD:
            return {step.value: HISTORIES[self.history].gold_dice}
        return {step.value: (20,)} if step else {}

    @property
    def rolled_scores(self) -> dict[str, int]:
        return {s.value: score_from_dice(self.rolls[s]) for s in STATISTICS if s in self.rolls}

    @property
    def scores(self) -> dict[str, int]:
        rolled = self.rolled_scores
        return with_kind_increase(self.kind, rolled) if self.kind else rolled

    @property
    def kind(self) -> str:
        roll = self.rolls.get(Step.KIND)
        return kind_for_roll(roll[0]).value if roll else self.chosen_kind

    @property
    def history(self) -> str:
        roll = self.rolls.get(Step.HISTORY)
        return history_for_roll(roll[0]).value if roll else ""

    def gold(self, house_rules: HouseRules) -> StartingGold:
        return starting_gold(self.history, self.scores["fate"], self.rolls[Step.GOLD], house_rules)

    def character(self) -> Character:
        brawn, guile, clout, fate = self.scores.values()
        return Character(
            brawn=brawn, guile=guile, clout=clout, fate=fate, kind=self.kind, history=self.history
        )
