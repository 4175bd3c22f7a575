"""Models by marginal ML, and how well each item fits."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from vocabgen.analysis import marginal
from vocabgen.analysis.ability import wle
from vocabgen.analysis.item_fit import item_fit
from vocabgen.analysis.nominal import fit_nominal
from vocabgen.analysis.responses import NotEstimable
from vocabgen.pilots.item_analysis.case import Case
from vocabgen.pilots.item_analysis.records import Line, Plot, Section, Sheet, figure, figures, noted
from vocabgen.pilots.item_analysis.summary import doubts, not_converged
from vocabgen.reports.tables import number

ABILITIES = np.linspace(-4, 4, 33)


def based_on(case: Case) -> list[str]:
    """The sentences that open any section made from `case.model`."""
    name = "Rasch model" if case.model.model == "rasch" else case.model.model.upper()
    return [f"From the {name}, by marginal ML.", *doubts(case, case.model)]


def one_parameter(case: Case) -> Section:
    return _logistic(case, "1pl")


def two_parameters(case: Case) -> Section:
    return _logistic(case, "2pl")


def three_parameters(case: Case) -> Section:
    return _logistic(case, "3pl")


def _logistic(case: Case, model: marginal.Model) -> Section:
    fit = case.fit(model)
    aic = 2 * (fit.n_parameters - fit.loglik)
    bic = fit.n_parameters * np.log(len(case.scores)) - 2 * fit.loglik
    columns: dict[str, tuple[str, Iterable[Any]]] = {
        "a": ("Slope a", fit.discrimination),
        "se_a": ("SE", fit.se_discrimination),
        "b": ("Difficulty b", fit.difficulty),
        "se_b": ("SE", fit.se_difficulty),
    }
    note = "Ability has mean 0 and SD 1, and there is no factor of 1.7."
    if model == "3pl":
        columns |= {"c": ("Guessing c", fit.guessing), "se_c": ("SE", fit.se_guessing)}
        note += " Guessing has a prior near 0.2, which the log-likelihood leaves out."
    sheet = Sheet.of(
        "Item parameters",
        note,
        item=case.item_column,
        **columns,
        note=noted(fit.notes, len(case.items)),
    )
    return Section(
        sentences=[
            *doubts(case, fit),
            f"The log-likelihood is {number(fit.loglik)} with {fit.n_parameters} parameters: "
            f"AIC {number(aic, 1)}, BIC {number(bic, 1)}. Between models, lower is better.",
        ],
        values={
            "converged": bool(fit.converged),
            "loglik": figure(fit.loglik),
            "parameters": fit.n_parameters,
            "aic": figure(aic),
            "bic": figure(bic),
        },
        tables={"parameters": sheet},
    )


def nominal(case: Case) -> Section:
    fit = fit_nominal(case.choices, case.rules)
    places = [(item, n) for item, names in enumerate(case.options) for n in range(len(names))]
    cells, chances = tuple(np.array(places).T), fit.probability(ABILITIES)
    notes = [
        fit.notes.get(item) or ("nobody chose it" if fit.unchosen[item, option] else None)
        for item, option in places
    ]
    sheet = Sheet.of(
        "Option parameters",
        "The key should have its item's highest slope. Blanks are left out.",
        item=("Item", [case.items[item] for item, _ in places]),
        option=("Option", [case.options[item][option] for item, option in places]),
        key=("Key", [option in case.rules[item].keys for item, option in places]),
        slope=("Slope", fit.slope[cells]),
        se_slope=("SE", fit.se_slope[cells]),
        intercept=("Intercept", fit.intercept[cells]),
        se_intercept=("SE", fit.se_intercept[cells]),
        note=("Note", [note and str(note) for note in notes]),
    )
    return Section(
        sentences=[
            *([] if fit.converged else [not_converged(case, fit.notes)]),
            f"The log-likelihood is {number(fit.loglik)}.",
        ],
        values={"converged": bool(fit.converged), "loglik": figure(fit.loglik)},
        tables={"parameters": sheet},
        plots=[
            Plot(
                title=label,
                x_label="Ability",
                y_label="Chance of choosing",
                x=ABILITIES.tolist(),
                lines=option_lines(case, item, chances[:, item].T),
            )
            for item, label in enumerate(case.labels)
            if np.isfinite(fit.slope[item]).any()
        ],
    )


def option_lines(case: Case, item: int, rows: Iterable[Iterable[float]]) -> list[Line]:
    """A line for each of an item's options, in bold for a key."""
    keys = case.rules[item].keys
    return [
        Line(name=name, y=figures(row), style="bold" if option in keys else "thin")
        for option, (name, row) in enumerate(zip(case.options[item], rows, strict=False))
    ]


def fit_of_items(case: Case) -> Section:
    model = case.model
    ability = wle(case.scores, model).estimate
    if np.isnan(ability).all():
        raise NotEstimable("no-abilities", "No student's ability can be estimated.")
    found = item_fit(case.scores, model, ability, marginal.PARAMETERS_PER_ITEM[model.model])
    gaps = np.nansum(found.counts * np.abs(found.observed - found.expected), axis=0)
    sheet = Sheet.of(
        "Observed against expected, in nine groups of ability",
        "The tests reject too often when many take a short test. There, judge by the mean gap.",
        item=case.item_column,
        gap=("Mean gap", np.where(model.known, gaps / np.maximum(found.counts.sum(0), 1), np.nan)),
        df=("df", found.df),
        chi_square=("χ²", found.chi_square),
        p=("p", found.p_chi_square),
        likelihood_ratio=("G²", found.likelihood_ratio),
        p_likelihood_ratio=("p", found.p_likelihood_ratio),
        note=noted(found.notes, len(case.items)),
    )
    plots = [
        Plot(
            title=case.labels[item],
            x_label="Ability",
            y_label="Share right",
            x=found.ability[filled, item].tolist(),
            lines=[
                Line(name="Expected", y=figures(found.expected[filled, item])),
                Line(name="Observed", y=figures(found.observed[filled, item]), style="dots"),
            ],
        )
        for item, filled in enumerate((found.counts > 0).T)
        if model.known[item] and filled.any()
    ]
    return Section(sentences=based_on(case), tables={"fit": sheet}, plots=plots)
