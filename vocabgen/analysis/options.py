"""Who chose each option: a table, and trace lines against the total score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vocabgen.analysis.classical import correlation, leads
from vocabgen.analysis.kernels import silverman, weights
from vocabgen.analysis.responses import NOT_SHOWN, OMITTED, Choices, Floats, Ints, Mask
from vocabgen.analysis.scoring import Rule, score


@dataclass(frozen=True)
class TraceLines:
    """The smoothed share of students, at each score, who chose each option or omitted the item."""

    score: Ints
    chosen: Floats  # One row an option, one column a score.
    omitted: Floats
    bandwidth: float


@dataclass(frozen=True)
class OptionTable:
    """One item. Each array has an entry for every option, chosen or not."""

    is_key: Mask
    count: Ints
    omitted: int
    share: Floats  # Of those who saw the item; all 0 if nobody did.
    mean_score: Floats  # Of those who chose the option; NaN just where it is `unchosen`.
    rest_correlation: Floats  # Of choosing it with the score on the other items.
    no_spread: Mask  # That is NaN: all or none chose it, or their other scores are all equal.
    trace_lines: TraceLines | None  # None unless those who saw the item differ in score.

    @property
    def unchosen(self) -> Mask:
        return np.equal(self.count, 0)


def option_tables(choices: Choices, rules: Sequence[Rule]) -> list[OptionTable]:
    """A table for each item, dropped ones too.

    Where those who saw an item took tests of different lengths, their scores are scaled to the
    longest.
    """
    scores = score(choices, rules)
    lead = leads(scores)
    share_right = np.nansum(scores, axis=1) / np.maximum(lead.length, 1)
    tables = []
    for item, rule in enumerate(rules):
        saw = choices[:, item] != NOT_SHOWN
        totals = share_right[saw] * lead.length[saw].max(initial=0)
        rest = lead.rest(item, scores[:, item])[saw]
        tables.append(_table(choices[saw, item], rule, totals, rest))
    return tables


def _table(chosen: Choices, rule: Rule, totals: Floats, rest: Floats) -> OptionTable:
    options = np.arange(rule.options)
    chose = (chosen == options[:, None]).astype(float)
    count = chose.sum(axis=1).astype(np.int64)
    rest_correlation = np.array([correlation(row, rest) for row in chose])
    return OptionTable(
        is_key=np.isin(options, rule.keys),
        count=count,
        omitted=int((chosen == OMITTED).sum()),
        share=count / max(len(chosen), 1),
        mean_score=chose @ totals / np.where(count > 0, count, np.nan),
        rest_correlation=rest_correlation,
        no_spread=np.isnan(rest_correlation),
        trace_lines=_trace_lines(np.vstack([chose, chosen == OMITTED]), totals),
    )


def _trace_lines(chose: Floats, totals: Floats) -> TraceLines | None:
    distinct, place = np.unique(np.rint(totals).astype(np.int64), return_inverse=True)
    if len(distinct) < 2:
        return None
    # As dexter does, apply Silverman's rule to the distinct scores, however many have each.
    bandwidth = silverman(distinct)
    grid = np.arange(distinct[0], distinct[-1] + 1)
    kernel = weights(distinct, grid, bandwidth)
    density = np.array([np.bincount(place, row) for row in chose]) @ kernel
    lines = density / density.sum(axis=0)
    return TraceLines(grid, lines[:-1], lines[-1], bandwidth)
