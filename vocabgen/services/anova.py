"""The paper's analyses of variance on a bare table of items."""

import numpy as np

from vocabgen.analysis import anova
from vocabgen.analysis.anova import Anova
from vocabgen.downloads import Download
from vocabgen.pilots.item_table import ItemTable, read_items


def analyse(name: str, data: bytes) -> Anova:
    """Analyse a file of `item,profile,p`."""
    return _analyse(read_items(name, data))


def report(name: str, data: bytes) -> Download:
    """The same analysis as one HTML file, with charts."""
    # matplotlib is slow to import, and only this needs it.
    from vocabgen.reports import frame, study

    table = read_items(name, data)
    page = study.table_html(name, _analyse(table), table.profiles, table.shares)
    return Download("anova.html", frame.HTML, page)


def _analyse(table: ItemTable) -> Anova:
    result = anova.analyse(anova.places(table.profiles), np.array(table.shares))
    return result.model_copy(update={"notes": [*table.notes, *result.notes]})
