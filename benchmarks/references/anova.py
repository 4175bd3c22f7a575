"""The analyses of variance against R's stats and car, balanced and unbalanced."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.references.compare import CLOSED_FORM, Reference, run
from vocabgen.analysis import anova, comparisons
from vocabgen.analysis.anova import TERMS
from vocabgen.analysis.comparisons import Term
from vocabgen.analysis.responses import Floats, Ints

TUKEY = 1e-4


def check(data: Path) -> Iterator[Reference]:
    for name in ("balanced", "unbalanced"):
        reference = Reference(data / f"responses/anova/ref_{name}.json")
        with (data / f"responses/anova/{name}.csv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        profiles = anova.places(_profile(row["cell"]) for row in rows)
        values = np.array([float(row["difficulty"]) for row in rows])
        result = anova.analyse(profiles, values)
        _one_way(reference, result)
        _table(reference, "type2", [*result.factors.values(), *result.interactions.values()])
        for letter, factor in zip("ABC", anova.FACTORS, strict=True):
            halves = [values[TERMS[factor][profiles] == sign] for sign in (-1, 1)]
            _table(reference, f"oneway_{letter}", [comparisons.one_way(halves)])
        _other_types(reference, profiles, values, result)
        yield reference


def _profile(cell: str) -> str:
    return "".join("LH"[int(level) - 1] for level in cell[1::2])


def _one_way(reference: Reference, result: anova.Anova) -> None:
    cells = result.profiles
    means = [cells.means[_profile(cell)] for cell in reference["cell_means/cell"]]
    for field in ("n", "mean", "sd"):
        reference.near(f"cell_means/{field}", [getattr(m, field) for m in means], CLOSED_FORM)
    _table(reference, "oneway_cell", [cells])
    ours = {(pair.second, pair.first): pair for pair in cells.tukey}
    pairs = [ours[tuple(map(_profile, name.split("-")))] for name in reference["tukey_cell/pair"]]
    reference.near("tukey_cell/diff", [pair.difference for pair in pairs], CLOSED_FORM)
    for field in ("lower", "upper", "p"):
        reference.near(f"tukey_cell/{field}", [getattr(pair, field) for pair in pairs], TUKEY)
    for name, test in {
        "shapiro_residuals": result.residual_shapiro_wilk,
        "shapiro_raw": result.shapiro_wilk,
        "levene_median": cells.levene,
        "levene_mean": cells.levene_on_means,
    }.items():
        for field in reference[name]:
            reference.near(f"{name}/{field}", getattr(test, field), CLOSED_FORM)


def _table(reference: Reference, name: str, terms: Sequence[Term]) -> None:
    last = terms[-1]
    reference.near(f"{name}/ss", [*(t.ss for t in terms), last.residual_ss], CLOSED_FORM)
    reference.near(f"{name}/df", [*(t.df1 for t in terms), last.df2], 0)
    reference.near(f"{name}/F", [*(t.F for t in terms), np.nan], CLOSED_FORM)
    # Relative, or else a p of 1e-14 could not miss.
    reference.near(f"{name}/p", [*(t.p for t in terms), np.nan], CLOSED_FORM, relative=True)


def _other_types(reference: Reference, profiles: Ints, values: Floats, result: anova.Anova) -> None:
    """The product reports type II alone. Types I and III check the sums that it is built from."""
    error = result.profiles.residual_ss, result.profiles.df2
    names = list(TERMS)

    def added(name: str, others: list[str]) -> Term:
        sums = [anova.explained(profiles, values, terms)[0] for terms in (others, [*others, name])]
        return comparisons.term(sums[1] - sums[0], 1, *error)

    _table(reference, "type1", [added(name, names[:n]) for n, name in enumerate(names)])
    cells = result.profiles.means.values()
    constant = sum(cell.mean for cell in cells) ** 2 / sum(1 / cell.n for cell in cells)
    last = [added(name, [other for other in names if other != name]) for name in names]
    _table(reference, "type3", [comparisons.term(constant, 1, *error), *last])


if __name__ == "__main__":
    run(check)
