"""A character part-way through creation: what the dice have settled, and what to roll next."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.engine.character import Character
from rules.engine.creation import (
    StartingGold,
    history_for_roll,
    kind_for_roll,
    starting_gold,
    with_kind_increase,
)
from rules.engine.gear import Labelled
from rules.engine.house_rules import HouseRules
from rules.engine.origins import HISTORIES
from rules.engine.statistics import SCORE_DICE, STATISTICS, score_from_dice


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
