"""The quality gate: a change may not make fewer items here, or more bad ones."""

import hashlib
import json
from pathlib import Path

import vocabgen
from vocabgen.generation.checks import Draft

HERE = Path(__file__).parent
LINES = (HERE / "sentences.tsv").read_text("utf-8").splitlines()[1:]
FLOORS = json.loads((HERE / "floors.json").read_text())


def test_the_sentences_are_those_that_the_floors_were_set_on():
    assert hashlib.sha256("\n".join(LINES).encode()).hexdigest() == FLOORS["sha256"]


def test_items_keep_to_the_floors():
    sound, faulty = [], []
    for line in LINES:
        marked, answers = line.split("\t")
        right = set(answers.split(", "))
        reply = vocabgen.generate(text=marked.replace("*", ""), at=[marked.index("*")], seed=0)
        for draft in map(Draft.of, reply.items):
            # Asked for by offset, "carried" in "carried out" rightly becomes the whole phrase.
            if answers == "-" and " " in draft.lemma:
                continue
            good = draft.key in right and right.isdisjoint(draft.distractors)
            (sound if good else faulty).append((marked, draft.key, draft.distractors))
    assert len(faulty) <= FLOORS["most_faulty"], faulty
    assert len(sound) >= FLOORS["fewest_sound"]
