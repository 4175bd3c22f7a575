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
    return """Why the river towns moved

For centuries the people of the valley built their homes beside the river, where the soil was fertile and fish were abundant. Floods came every spring, but the damage was rarely severe, and most families were reluctant to leave. They regarded the water as a generous neighbor with a bad temper.

Modern farming altered the balance. Landowners cleared vast areas of forest, so rain that once soaked into the hills now ran straight down them. The rapid rise of the water after each storm gave residents little time to escape. Engineers constructed higher walls, yet every new barrier merely pushed the problem to a village further downstream.

A harsh winter finally forced a decision. Melting snow destroyed two bridges, and clean water was scarce for several weeks. Local leaders acknowledged that repairs would cost more than a fresh start. They abandoned the plan for another wall and purchased land on higher ground.

Moving a whole town is an enormous task. Money was the main obstacle, although the reluctance of older people was almost as crucial. Planners consulted every household, and they tried to retain the pattern of the old streets. Today the former town site is a park, and the annual flood is something that children gather on the hill to watch.
"""
