from functools import cache

import pytest

from vocabgen.generation.batches import Batch
from vocabgen.items import Origin, Request
from vocabgen.pilots.brief import Brief
from vocabgen.services import generating
from vocabgen.services.pilots import designing
from vocabgen.services.pilots.reporting import DEMO

_answer = generating.answer


@cache
def _remembered(request):
    return _answer(Request.model_validate_json(request), Origin(), Batch())


@pytest.fixture(autouse=True)
def made_once(monkeypatch, fresh_home):
    """The real generator, but a batch that an earlier test made is not made again."""

    def answer(request, origin, batch, on_item=None):
        return _remembered(batch.of(request).model_dump_json())

    monkeypatch.setattr(generating, "answer", answer)


@pytest.fixture
def design():
    def make(**fields):
        usual = {"targets": 16, "forms": 2, "words": DEMO.words, "seed": DEMO.seed}
        *_, last = designing.work_on(designing.start(Brief(**usual | fields)).id)
        return last.pilot

    return make
