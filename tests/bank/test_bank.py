import pytest

from vocabgen.errors import ConflictError, InputError
from vocabgen.services import bank, bank_files, quizzes
from vocabgen.services.bank import Search, Selection
from vocabgen.store import bank as store
from vocabgen.store.database import reading, writing
from vocabgen.store.item_statistics import Statistics

pytestmark = pytest.mark.usefixtures("new_database")


def found(**fields):
    return [entry.item.id for entry in bank.search(Search(**fields)).entries]


def test_adding_again_changes_nothing(written):
    bank.add([written("a"), written("b")], "approved", ["one"])
    again = bank.add([written("a"), written("b", stem="Other"), written("c"), written("c")])
    assert (again.new, again.same, again.differing) == (["c"], ["a", "c"], ["b"])
    entry = bank.get("b")
    assert (entry.item, entry.status, entry.tags) == (written("b"), "approved", ["one"])


def test_a_frozen_version_outlasts_edits_and_deletion(written):
    bank.add([written("a")])
    with writing() as connection:
        assert store.freeze(connection, ["a"]) == [(written("a"), 1)]
    assert bank.update("a", 1, written("a", stem="New")).version == 2
    bank.delete(Selection(ids=["a"]))
    assert [(each.version, each.frozen) for each in bank.history("a")] == [(1, True)]
    bank.add([written("a", stem="Third")])
    with reading() as connection:
        assert store.versions(connection, [("a", 1)]) == [written("a")]
    assert bank.get("a").item.stem == "Third"


def test_a_stale_tab_is_refused_and_an_edit_can_be_undone(written):
    bank.add([written("a")])
    saved = bank.update("a", 1, written("a", stem="First tab"))
    with pytest.raises(ConflictError):
        bank.update("a", 1, written("a", stem="Second tab"))
    with pytest.raises(ConflictError):
        bank.delete(Selection(ids=["a"], revisions={"a": 1}))
    assert found(text="first") == ["a"]
    assert bank.revert("a", saved.revision, 1).item == written("a")
    assert (found(text="first"), len(bank.history("a"))) == ([], 3)


def test_each_filter(items, written):
    bought, rapid, obstacle = (item.id for item in items)
    bank.add(items[:2], "approved", ["100%"])
    bank.add([items[2], written("w", stem="Größe <script>\0", family="f")], tags=["1000"])
    assert found() == ["w", obstacle, rapid, bought]
    assert found(word="Purchased") == found(word="purch") == found(pos="v") == [bought]
    assert found(tag="100%") == found(status="approved") == [rapid, bought]
    assert found(text="GRÖSSE script") == found(kind="written") == found(family="f") == ["w"]
    assert found(text="wells farm", pos="n", tag="") == [obstacle]
    assert found(word="%") == found(text="%") == found(text="ells") == found(tag="\0x") == []
    assert bought in found(level=str(items[0].level), profile="X" + items[0].profile[1:])
    assert found(level="1") == found(profile="HXX") == []
    assert bank.counts().tags == {"100%": 2, "1000": 2}


def test_paging_and_bulk_changes_span_batches(written):
    bank.add(written(f"i{n}") for n in range(1_100))
    page = bank.search(Search(page=99, per_page=500))
    assert (page.total, page.page, page.pages, len(page.entries)) == (1_100, 3, 3, 100)
    assert bank.mark(Selection(filter={}), "approved", ["x", "y"]) == 1_100
    bank.mark(Selection(ids=["i5"]), remove_tags=["x"])
    assert bank.delete(Selection(filter={"tag": "x", "status": "approved"})) == 1_099
    assert (found(), bank.get("i5").tags) == (["i5"], ["y"])


def test_statistics_stay_with_their_version_and_are_never_simulated(written):
    bank.add([written("a")])
    for sitting, students, simulated in [("s", 10, False), ("s", 30, False), ("t", 500, True)]:
        results = {("a", 1): Statistics(students=students, facility=0.5, verdict="sound")}
        bank.record_statistics(sitting, "Monday", results, simulated=simulated)
    entry = bank.update("a", 1, written("a", stem="New"))
    assert [(each.version, each.sitting, each.students) for each in entry.statistics] == [
        (1, "s", 30)
    ]
    assert bank.delete(Selection(ids=["a"])) == len(bank.history("a")) == 1


def exported():
    return bank_files.export(Selection(filter={})).model_dump_json().encode()


def test_an_export_imports_without_loss(new_database, items, written):
    bank.add(items, "approved", ["=SUM(A1)"])
    bank.add([written("w", stem="]]> {~} \0", pinned=1, family="f", features={"x": 1})], "rejected")
    quiz = quizzes.create("Unit <3>", ["w", items[0].id])
    data, paper = exported(), quizzes.paper(quiz.id, "B")
    new_database()
    [made] = bank_files.take_in(bank_files.read("bank.json", data)).quizzes
    assert (exported(), quizzes.paper(made, "B")) == (data, paper)
    again = bank_files.take_in(bank_files.read("bank.json", data))
    assert (again.new, again.quizzes, exported()) == ([], [], data)


def test_an_import_overwrites_only_when_told_to(written):
    bank.add([written("a")])
    file = bank_files.read("bank.json", exported())
    bank.update("a", 1, written("a", stem="Mine"))
    assert bank_files.take_in(file).differing == ["a"]
    assert bank.get("a").item.stem == "Mine"
    assert bank_files.take_in(file, replace=True).replaced == ["a"]
    assert [each.item.stem for each in bank.history("a")] == ["Question a", "Mine", "Question a"]


def test_a_faulty_import_adds_nothing(written):
    quiz = {"title": "Q", "seed": 1, "ids": ["absent"]}
    with pytest.raises(InputError, match="absent"):
        bank_files.take_in(bank_files.BankFile(items=[written("a")], quizzes=[quiz]))
    assert found() == []


@pytest.mark.parametrize("items", ["[]", '[{"kind": "cloze"}]'])
def test_a_file_from_a_later_release_is_refused_as_such(items):
    with pytest.raises(InputError, match=r"newer release of vocabgen wrote bank\.json"):
        bank_files.read("bank.json", f'{{"items": {items}, "format_version": 2}}'.encode())
