from pathlib import Path

import pytest

import vocabgen


@pytest.fixture
def ask():
    """The reply for one word in one text."""

    def ask(word, text, **fields):
        return vocabgen.generate(words=[word], text=text, **{"seed": 0, **fields})

    return ask


@pytest.fixture(scope="session")
def article():
    return Path(__file__).with_name("article.txt").read_text("utf-8")
