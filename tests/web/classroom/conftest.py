import secrets
import time

import pytest
from bs4 import BeautifulSoup

from vocabgen.items import GeneralItem
from vocabgen.pictures import Picture, Stroke
from vocabgen.services import classes, quizzes, sittings
from vocabgen.store import bank
from vocabgen.store.database import writing
from vocabgen.store.sittings import Rules
from vocabgen.web.student_app import create_student_app


@pytest.fixture(autouse=True)
def both_set_ups(new_database):
    """Every test of a sitting runs on SQLite and on PostgreSQL."""


@pytest.fixture
def make_quiz():
    """A quiz of written items, each with the key `right` unless its fields say otherwise."""

    def make(*fields):
        plain = {"kind": "written", "options": ["wrong", "right", "worse", "worst"], "answer": 1}
        items = [
            GeneralItem(**{"id": secrets.token_hex(8), "stem": f"Stem {n}", **plain, **own})
            for n, own in enumerate(fields or [{"feedback": "Because."}] * 3)
        ]
        with writing() as connection:
            bank.add(connection, items)
        return quizzes.create("Week 1", [item.id for item in items])

    return make


@pytest.fixture
def drawing():
    def draw(size, alt):
        strokes = [Stroke(points=[(10, 10), (size, 70)]), Stroke(points=[(70, 10), (10, size)])]
        return Picture(alt=alt, width=80, height=80, strokes=strokes)

    return draw


@pytest.fixture
def give(make_quiz):
    def open_sitting(*groups, quiz=None, **rules):
        ids = [group.id for group in groups]
        return sittings.give_quizzes([(quiz or make_quiz()).id], ids, Rules(**rules))

    return open_sitting


@pytest.fixture
def make_class():
    def make(text="name,score\nStudent 1,500\nStudent 2,700\nStudent 3,"):
        return classes.import_text(f"Class {secrets.token_hex(3)}", text)

    return make


@pytest.fixture
def later(monkeypatch):
    """Move the server's clock on."""

    def move(seconds):
        real = time.time
        monkeypatch.setattr(time, "time", lambda: real() + seconds)

    return move


@pytest.fixture(scope="module")
def student_app():
    return create_student_app()


class Phone:
    """A student's browser, without the script."""

    def __init__(self, app, sitting):
        self.client, self.path, self.changes = app.test_client(), f"/s/{sitting.link}", 0
        self.reload()

    def reload(self):
        return self._show(self.client.get(self.path))

    def post(self, tail="", **form):
        data = {"proof": self.proof, **form}
        return self._show(self.client.post(self.path + tail, data=data, follow_redirects=True))

    def _show(self, response):
        self.response, self.soup = response, BeautifulSoup(response.text, "html.parser")
        self.text = " ".join(self.soup.main.text.split())
        if field := self.soup.find("input", {"name": "proof"}):
            self.proof = field["value"]
        return self

    def options(self, place):
        return [span.text for span in self.soup.select(f"[data-place='{place}'] .choices span")]

    def send(self, *changes, finish=False):
        batch, headers = {"changes": changes, "finish": finish}, {"X-Proof": self.proof}
        return self.client.post(f"{self.path}/answers", json=batch, headers=headers)

    def change(self, place, text, seconds=0):
        self.changes += 1
        option = self.options(place).index(text)
        return {"number": self.changes, "place": place, "option": option, "seconds": seconds}

    def hand_in(self, *texts):
        changes = [self.change(place, text) for place, text in enumerate(texts) if text]
        assert self.send(*changes, finish=True).json["saved"]
        return self.reload()


@pytest.fixture
def phone(student_app):
    def pick_up(sitting, who=None, **form):
        made = Phone(student_app, sitting)
        return made if who is None else made.post(who=who, **form)

    return pick_up
