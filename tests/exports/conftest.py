import shutil

import pytest

from tests.exports.readers import READERS
from vocabgen.exports.registry import FORMATS
from vocabgen.items import Item, ItemSet, Measures, Passage, Reply


@pytest.fixture
def reply_on():
    """A reply with one item on `scarce`, in a passage that opens with the given words."""

    def build(opening="Water was", **origin):
        start = len(opening) + 1
        item = Item(
            id="a1",
            target="scarce",
            lemma="scarce",
            pos="a",
            sense="scarce.a.01",
            level=4,
            passage=Passage(text=f"{opening} scarce.", start=start, end=start + 6, **origin),
            stem='The word "scarce" in the passage is closest in meaning to',
            options=["warm", "rare", "dirty", "noisy"],
            answer=1,
            profile="LXL",
            measures=Measures(
                fk_grade=-1.5,
                flesch_ease=99,
                dale_chall=None,
                similarity=0.1,
                distractor_level=1.7,
            ),
            text_id="t1",
            definition="hard to find",
            feedback="Here, scarce means hard to find.",
        )
        return Reply(items=[item], skipped=[], seed=7)

    return build


@pytest.fixture
def round_trip(needs, node_module):
    """Export items, and return what a reader finds in the file, and the losses."""

    def run(name, *items):
        if name in ("gift", "gforms"):
            needs(shutil.which("node"), "node")
        if name == "gift":
            node_module("gift-pegjs")
        export = FORMATS[name].render(ItemSet(items=items))
        return list(READERS[name](export.content)), export.losses

    return run
