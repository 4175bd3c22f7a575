"""Results ready to analyse, with the fits that several analyses share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vocabgen.analysis import marginal
from vocabgen.analysis.rasch import NO_LINK, Rasch, rasch
from vocabgen.analysis.responses import Choices, NotEstimable, Reason
from vocabgen.errors import InputError
from vocabgen.items import Item
from vocabgen.pilots.item_analysis import rescoring
from vocabgen.pilots.item_analysis.request import EXTRAS, Correction, Wanted
from vocabgen.pilots.results import Column, Results

# For each feature, its value for each item, by the item's name.
Design = Mapping[str, Mapping[str, float]]

ADAPTIVE = (
    "In an adaptive test each student's items depend on their earlier answers, which biases "
    "classical statistics and conditional ML."
)


@dataclass(frozen=True)
class Beside:
    """What files beside the responses add. `groups` has an entry for each student."""

    design: Design | None = None
    groups: Sequence[str | None] | None = None


class Case:
    def __init__(
        self, results: Results, wanted: Wanted, corrections: Sequence[Correction], beside: Beside
    ) -> None:
        _require_scores(results)
        self.results, self.wanted, self.beside = results, wanted, beside
        self.items = [column.name for column in results.columns]
        self.labels = [_label(number, c) for number, c in enumerate(results.columns, 1)]
        rules = rescoring.rules_of(results)
        # Of two corrections to one item, the later holds.
        latest = {rescoring.place_of(results.columns, each.item): each for each in corrections}
        self.changed = {
            place: rescoring.corrected(results, rules[place], place, each)
            for place, each in sorted(latest.items())
            if each.keys or each.drop
        }
        self.rules = [self.changed.get(place, rule) for place, rule in enumerate(rules)]
        self.scores = rescoring.rescored(results, self.changed)
        self.options = [
            rescoring.option_names(column, rule.options)
            for column, rule in zip(results.columns, rules, strict=True)
        ]
        self.corrections = [
            Correction(
                item=self.items[place],
                keys=[self.options[place][key] for key in rule.keys if latest[place].keys],
                drop=rule.dropped,
            )
            for place, rule in self.changed.items()
        ]
        self.answers = np.count_nonzero(~np.isnan(self.scores), axis=0)
        if not self.answers.any():
            raise InputError("no-answers", "No item is left to analyse. Drop fewer.")
        self.answers_per_item = int(np.median(self.answers[self.answers > 0]))
        self._fits: dict[marginal.Model, marginal.MarginalFit] = {}

    @property
    def item_column(self) -> tuple[str, list[str]]:
        return "Item", self.items

    @property
    def student_column(self) -> tuple[str, range]:
        return "Student", range(1, len(self.scores) + 1)

    @property
    def choices(self) -> Choices:
        if self.results.choices is None:
            raise NotEstimable(
                "no-choices", "This needs the options that students chose, not just their scores."
            )
        return self.results.choices

    def require_fixed_forms(self) -> None:
        if self.wanted.adaptive:
            raise NotEstimable("adaptive", ADAPTIVE)

    @cached_property
    def rasch(self) -> Rasch:
        """By conditional ML. Forms with no link each get a scale of their own."""
        self.require_fixed_forms()
        try:
            fit = rasch(self.scores)
            if Reason.UNLINKED not in fit.left_out.values():
                return fit
        except NotEstimable as error:
            if error.code != NO_LINK:
                raise
        return rasch(self.scores, separately=True)

    def fit(self, model: marginal.Model) -> marginal.MarginalFit:
        if model not in self._fits:
            self._fits[model] = marginal.fit(self.scores, model)
        return self._fits[model]

    @cached_property
    def model(self) -> marginal.MarginalFit:
        """The model behind abilities and curves."""
        if self.wanted.model:
            return self.fit(self.wanted.model)
        if self.answers_per_item >= EXTRAS["2pl"].students:
            try:
                if self.fit("2pl").converged:
                    return self.fit("2pl")
            except NotEstimable:
                pass
        return self.fit("rasch")


def _require_scores(results: Results) -> None:
    scored = results.scores[~np.isnan(results.scores)]
    if not scored.size:
        raise InputError("no-answers", "There are no answers to analyse yet.")
    if ((scored != 0) & (scored != 1)).any():
        raise InputError(
            "partial-credit", "Item analysis needs every answer scored right (1) or wrong (0)."
        )


def _label(number: int, column: Column) -> str:
    item = column.item
    if item is None or column.name != item.id:
        return column.name
    if isinstance(item, Item):
        return f"Q{number} {item.target}"
    # Figural items all have one stem.
    rules = ", ".join(name for name, value in item.features.items() if value)
    words = rules if item.kind == "figural" and rules else item.stem
    return f"Q{number} {words[:39]}…" if len(words) > 40 else f"Q{number} {words}"
