"""A study's box plots, main-effect plots and interaction plots."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes

from vocabgen.analysis.anova import FACTORS, GROUPS, HIGHS, PROFILES, SIGNS
from vocabgen.analysis.responses import Floats, Ints
from vocabgen.pilots.study import ItemRow
from vocabgen.reports.charts import chart
from vocabgen.reports.colours import COLOURS, INK, MUTED, TINT
from vocabgen.reports.findings import Tests, factors_of

SHARE = "Share correct"
_MARKERS = "osD^v<>ph"


class Plot(NamedTuple):
    svg: Markup
    caption: str


def box_plots(profiles: Ints, shares: Floats) -> list[Plot]:
    """Figures 2 and 3 of the paper."""
    return [
        _boxes("profile", PROFILES, profiles, shares),
        _boxes("number of H's", GROUPS, HIGHS[profiles], shares),
    ]


def _boxes(what: str, names: Sequence[str], members: Ints, shares: Floats) -> Plot:
    def draw(axes: Axes) -> None:
        filled = np.unique(members)
        axes.boxplot(
            [shares[members == place] for place in filled],
            positions=filled,
            widths=0.55,
            showmeans=True,
            patch_artist=True,
            boxprops={"facecolor": TINT, "edgecolor": INK},
            medianprops={"color": INK},
            meanprops={"marker": "o", "markerfacecolor": COLOURS[1], "markeredgecolor": "white"},
            flierprops={"marker": "x", "markersize": 4},
        )
        axes.set_xticks(range(len(names)), names)
        axes.set(xlim=(-0.6, len(names) - 0.4), ylim=(-0.03, 1.03), ylabel=SHARE)

    caption = f"Items' share correct by {what}. Lines are medians, and dots are means."
    return Plot(chart(caption, draw), caption)


def effect_plot(cohorts: Mapping[str, Tests]) -> Plot | None:
    """Each factor's effect and interval, for one set of students or for several."""
    found = {
        name: [
            (FACTORS.index(factor), f.effect, f.upper - f.effect)
            for factor, f in factors_of(tests).items()
            if f.effect is not None and f.upper is not None
        ]
        for name, tests in cohorts.items()
    }
    found = {name: effects for name, effects in found.items() if effects}

    def draw(axes: Axes) -> None:
        axes.axhline(0, color=MUTED, linewidth=0.8, linestyle="--")
        for turn, (name, effects) in enumerate(found.items()):
            places, values, margins = np.array(effects).T
            shift = 0.6 * (turn - (len(found) - 1) / 2) / len(found)
            marker = _MARKERS[turn % len(_MARKERS)]
            axes.errorbar(places + shift, values, margins, fmt=marker, capsize=3, label=name)
        axes.set_xticks(range(3), FACTORS)
        axes.set(xlim=(-0.5, 2.5), ylabel=f"{SHARE}, high less low")
        if len(cohorts) > 1:
            axes.figure.legend(loc="outside upper center", ncols=3, columnspacing=1)

    caption = "Each factor's effect, with its 95% interval. Below the line, high items are harder."
    return Plot(chart(caption, draw), caption) if found else None


def main_effect_plot(profiles: Ints, shares: Floats) -> Plot:
    def draw(axes: Axes) -> None:
        for place, factor in enumerate(FACTORS):
            means = _low_and_high(SIGNS[profiles, place], shares)
            axes.plot([0, 1], means, marker=_MARKERS[place], label=factor)
        axes.set_xticks([0, 1], ["Low", "High"])
        axes.set(xlim=(-0.25, 1.25), ylabel=SHARE)
        axes.figure.legend(loc="outside upper center", ncols=3)

    caption = "Main effects: the mean share correct of each factor's low and high items."
    return Plot(chart(caption, draw), caption)


def interaction_plots(profiles: Ints, shares: Floats) -> list[Plot]:
    """One for each pair of factors, on one scale."""
    signs = SIGNS[profiles]
    lines = {
        (across, by): [
            _low_and_high(signs[signs[:, by] == sign, across], shares[signs[:, by] == sign])
            for sign in (-1, 1)
        ]
        for across, by in combinations(range(3), 2)
    }
    means = np.array(list(lines.values()))

    def plot(across: int, by: int) -> Plot:
        def draw(axes: Axes) -> None:
            for line, level, style in zip(
                lines[across, by], ("Low", "High"), ("o-", "s--"), strict=True
            ):
                axes.plot([0, 1], line, style, label=f"{level} {FACTORS[by]}")
            axes.set_xticks([0, 1], [f"Low {FACTORS[across]}", f"High {FACTORS[across]}"])
            axes.set(xlim=(-0.3, 1.3), ylabel=SHARE)
            axes.set_ylim(np.nanmin(means) - 0.03, np.nanmax(means) + 0.03)
            axes.figure.legend(loc="outside upper center", ncols=2)

        caption = f"{FACTORS[across]} × {FACTORS[by]}. Parallel lines mean no interaction."
        return Plot(chart(caption, draw, (3.2, 2.7)), caption)

    return [plot(*pair) for pair in lines]


def _low_and_high(signs: Floats, shares: Floats) -> list[float]:
    return [shares[signs == sign].mean() if sign in signs else np.nan for sign in (-1, 1)]


def rasch_plot(items: Sequence[ItemRow]) -> Plot | None:
    points = np.array([(row.p, row.rasch) for row in items if row.rasch is not None])

    def draw(axes: Axes) -> None:
        axes.plot(*points.T, "o", markersize=4, alpha=0.5)
        axes.set(xlim=(0, 1), xlabel=SHARE, ylabel="Rasch difficulty (logits)")

    caption = "The two measures of difficulty. Each dot is an item."
    return Plot(chart(caption, draw), caption) if len(points) else None
