import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from lxml import etree

from vocabgen.reports.charts import chart


def line_called(label):
    def draw(axes):
        axes.plot([0, 1], [1, 2], marker="o", label=label)
        axes.legend()

    return chart(f"A line called {label}", draw)


@pytest.mark.filterwarnings("ignore:Glyph")
def test_users_text_stays_text():
    label = r"$\oops{ 5 or $6 <script>]]>"
    svg = etree.fromstring(str(line_called(f"{label}\x07")))
    assert label in [text.text for text in svg.iter("{*}text")]
    assert svg.get("aria-label") == f"A line called {label}"
    assert not [element for element in svg.iter() if element.get("style")]


def test_threads_draw_the_same_chart():
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(line_called, "aaa")) == {line_called("a")}


def test_charts_refer_to_their_own_ids_and_share_none():
    first, second = (line_called(label) for label in "ab")
    ids = set(re.findall(r' id="(\w+)"', first))
    assert ids >= set(re.findall(r'(?:url\(|href=")#(\w+)', first)) != set()
    assert not ids & set(re.findall(r' id="(\w+)"', second))
