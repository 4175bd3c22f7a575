import pytest

import vocabgen
from vocabgen.items import GeneralItem

TEXT = (
    "The farmers purchased clean water in town, because the wells were dry. "
    "The rapid spread of the desert was the main obstacle to their plans."
)


@pytest.fixture(scope="session")
def text():
    return TEXT


@pytest.fixture(scope="session")
def items():
    """For "purchased", "rapid" and "obstacle", made with no corrections."""
    made = vocabgen.generate(text=TEXT, words=["purchase", "rapid", "obstacle"], seed=0).items
    assert len(made) == 3
    return made


@pytest.fixture(scope="session")
def written():
    def make(id, **fields):
        plain = {"stem": f"Question {id}", "options": ["w", "x", "y", "z"], "answer": 0}
        return GeneralItem(id=id, kind="written", **plain | fields)

    return make
