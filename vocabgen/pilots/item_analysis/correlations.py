"""The greatest lower bound, and tetrachoric correlations with their components."""

import numpy as np

from vocabgen.analysis.lower_bound import greatest_lower_bound
from vocabgen.analysis.responses import Ints, NotEstimable, Scores
from vocabgen.analysis.tetrachoric import principal_components, tetrachorics
from vocabgen.pilots.item_analysis.case import Case
from vocabgen.pilots.item_analysis.forms import each_form
from vocabgen.pilots.item_analysis.records import Section, Sheet, noted
from vocabgen.reports.tables import number

LOADINGS = 3


def lower_bound(case: Case) -> Section:
    def of_form(scores: Scores, _: Ints) -> Section:
        bound = float(greatest_lower_bound(scores))
        said = f"The bound is {number(bound)}. It flatters a test unless students are very many."
        return Section(sentences=[said], values={"glb": bound})

    return each_form(case, of_form)


def components(case: Case) -> Section:
    case.require_fixed_forms()
    found = tetrachorics(case.scores)
    first, second = np.nonzero(np.triu(np.isfinite(found.rho), 1))
    order = np.argsort(-found.rho[first, second], kind="stable")
    first, second = first[order], second[order]
    pairs = Sheet.of(
        "Tetrachoric correlations, the highest first",
        "Only pairs that some student saw together are listed.",
        item=("Item", [case.items[item] for item in first]),
        other=("With", [case.items[item] for item in second]),
        rho=("Correlation", found.rho[first, second]),
        note=("Note", ["an empty cell" if e else None for e in found.empty_cell[first, second]]),
    )
    try:
        parts = principal_components(found)
    except NotEstimable as error:
        return Section(sentences=[error.message], tables={"correlations": pairs})
    sentences = [
        f"The first component holds {parts.share[0]:.0%} of the variance, and the others at most "
        f"{parts.share[1:].max(initial=0):.0%} each. A wide gap suggests that the items measure "
        "one thing."
    ]
    if parts.smoothed:
        sentences.append("The correlations were impossible together, and were smoothed first.")
    loadings = {
        f"loading_{n}": (f"Component {n}", column)
        for n, column in enumerate(parts.loadings.T[:LOADINGS], 1)
    }
    tables = {
        "components": Sheet.of(
            "Principal components",
            component=("Component", range(1, len(parts.share) + 1)),
            eigenvalue=("Eigenvalue", parts.eigenvalues),
            share=("Share of variance", parts.share),
        ),
        "loadings": Sheet.of(
            "Thresholds and loadings",
            item=case.item_column,
            threshold=("Threshold", found.thresholds),
            **loadings,
            note=noted(parts.left_out, len(case.items)),
        ),
        "correlations": pairs,
    }
    return Section(sentences=sentences, values={"smoothed": bool(parts.smoothed)}, tables=tables)
