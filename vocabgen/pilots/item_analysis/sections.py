"""Run the further analyses. One that cannot be done says why, and the rest go on."""

from pkgutil import resolve_name

from vocabgen.analysis.responses import NotEstimable
from vocabgen.pilots.item_analysis.case import Case
from vocabgen.pilots.item_analysis.records import Section
from vocabgen.pilots.item_analysis.request import EXTRAS

# Named rather than imported, so that the default analysis waits for none of them.
_MAKERS = {
    "glb": "correlations:lower_bound",
    "components": "correlations:components",
    "trace-lines": "shapes:trace_lines",
    "andersen": "conditional:andersen",
    "dif": "conditional:dif",
    "interaction": "conditional:item_total",
    "lltm": "features:explain",
    "1pl": "models:one_parameter",
    "2pl": "models:two_parameters",
    "3pl": "models:three_parameters",
    "nominal": "models:nominal",
    "abilities": "scales:abilities",
    "item-fit": "models:fit_of_items",
    "curves": "shapes:model_curves",
    "nonparametric": "shapes:nonparametric",
    "conversion": "scales:conversion",
    "copying": "conduct:copying",
    "effort": "conduct:effort",
}


def run(case: Case) -> dict[str, Section]:
    """`all` gives what the class can support. An analysis asked for by name is always tried."""
    wanted = case.wanted
    featured = any(column.item and column.item.features for column in case.results.columns)
    implied = {
        "lltm": featured or case.beside.design,
        "dif": wanted.group or case.beside.groups,
        "copying": wanted.pairs or wanted.uncorrected,
    }
    return {
        name: section(case, name, insist=name in wanted.extras or bool(implied.get(name)))
        for name in EXTRAS
        if name in wanted.extras or "all" in wanted.extras or implied.get(name)
    }


def section(case: Case, name: str, insist: bool = True) -> Section:
    title, needed = EXTRAS[name]
    short = case.answers_per_item < needed
    lack = f"This needs about {needed} answers to each item, not {case.answers_per_item}."
    if short and not insist:
        return Section(title=title, reason=lack)
    try:
        made: Section = resolve_name(f"{__package__}.{_MAKERS[name]}")(case)
    except NotEstimable as error:
        return Section(title=title, reason=error.message)
    caution = [f"{lack} Take the figures as rough."] if short else []
    return made.model_copy(update={"title": title, "sentences": [*caution, *made.sentences]})
