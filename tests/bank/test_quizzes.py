from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vocabgen.errors import ConflictError, InputError
from vocabgen.exports.options import Options
from vocabgen.exports.registry import FORMATS
from vocabgen.items import Passage
from vocabgen.services import bank, exporting, quizzes, shuffling
from vocabgen.services.quizzes import QuizChange


def test_a_quiz_changes_only_from_the_revision_seen(new_database, written):
    bank.add(map(written, "abcd"))
    quiz = quizzes.create("Q", ["a", "b", "c"])
    changed = quizzes.change(quiz.id, QuizChange(revision=1, ids=["c", "b", "a"], add=["d"]))
    assert changed.ids == ["c", "b", "a", "d"]
    with pytest.raises(ConflictError):
        quizzes.change(quiz.id, QuizChange(revision=1, remove=["a"]))
    bank.delete(bank.Selection(ids=["b"]))
    assert (quizzes.get(quiz.id).ids, quizzes.get(quiz.id).revision) == (["c", "a", "d"], 3)


def test_a_quiz_never_has_two_of_a_family(new_database, written):
    bank.add([written("a", family="f"), written("b", family="f"), written("c")])
    quiz = quizzes.create("Q", ["a", "c"])
    for attempt in (
        lambda: quizzes.create("R", ["a", "b"]),
        lambda: quizzes.change(quiz.id, QuizChange(add=["b"])),
        lambda: bank.update("c", 1, written("c", family="f")),
    ):
        with pytest.raises(InputError, match="one item of a family"):
            attempt()
    assert ([each.size for each in quizzes.listing()], bank.get("c").version) == ([2], 1)


def test_what_was_printed_can_be_had_after_edits(new_database, items, written):
    bank.add([*items, written("w")])
    id = quizzes.create("Q", [*(item.id for item in items), "w"]).id
    exporting.quiz(id, "A", FORMATS["text"], Options(), handed_out=False)
    assert quizzes.printings(id) == []
    for _ in range(2):
        assert exporting.quiz(id, "B", FORMATS["text"], Options()).title == "Q (version B)"
    printed, [printing] = quizzes.paper(id, "B"), quizzes.printings(id)
    bank.update("w", 1, written("w", options=["p", "q"]))
    bank.delete(bank.Selection(ids=[items[0].id]))
    assert quizzes.printed_paper(id, printing.id) == printed != quizzes.paper(id, "B")
    assert {item.id: item.key for item in printed.items}["w"] == "w"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from("abc-"), min_size=2, max_size=9), st.integers(0, 10**9))
def test_versions_differ_and_keep_a_text_together(written, texts, seed):
    passages = [None if text == "-" else Passage(text=text, start=0, end=0) for text in texts]
    items = [written(f"i{n}", passage=passage) for n, passage in enumerate(passages)]
    first, second = (shuffling.item_order(items, seed, letter) for letter in "AB")
    assert first != second
    for order in (first, second):
        runs = [text for text, _ in groupby(texts[place] for place in order) if text != "-"]
        assert (sorted(order), len(runs)) == (list(range(len(items))), len(set(runs)))
    assert shuffling.item_order(items[:-1], seed, "A") == [n for n in first if n < len(items) - 1]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 2), st.integers(0, 10**9))
def test_each_free_option_moves_between_versions(written, pinned, seed):
    item, free = written("a", pinned=pinned), 4 - pinned
    first, second = (shuffling.option_order(item, seed, letter) for letter in "AB")
    assert sorted(first) == sorted(second) == [0, 1, 2, 3]
    assert first[free:] == second[free:] == [0, 1, 2, 3][free:]
    assert all(first[place] != second[place] for place in range(free))
