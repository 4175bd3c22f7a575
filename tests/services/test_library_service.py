import pytest

from vocabgen.errors import InputError
from vocabgen.items import Origin
from vocabgen.services import library

DRY = "Water was scarce in the hills that summer."
WET = "The rain came back in the autumn and filled the wells."
FRENCH = "Les enfants jouent dans le jardin pendant que leur mère prépare le repas du soir."


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOCABGEN_HOME", str(tmp_path / "home"))


def test_a_folder_is_added_once_and_each_failure_named(tmp_path):
    folder = tmp_path / "texts"
    (folder / "week 2").mkdir(parents=True)
    files = {"dry.txt": DRY, "week 2/wet.md": WET, "fr.txt": FRENCH, "cut.pdf": "%PDF-"}
    for name, text in (files | {"photo.jpg": "x", "~$dry.docx": "x", ".notes.txt": "x"}).items():
        (folder / name).write_text(text, encoding="utf-8")
    report = library.add([str(folder), str(tmp_path / "gone.txt")], "mine", licence="CC0")
    assert (report.added, report.words, report.passed_over) == (2, 19, ["photo.jpg"])
    expected = {"cut.pdf": "damaged-file", "fr.txt": "not-english", "gone.txt": "unreadable-file"}
    for failure, (name, code) in zip(report.failures, expected.items(), strict=True):
        assert failure.code == code
        assert name in failure.message
    texts = library.listing("mine").texts
    assert [(text.source, text.open) for text in texts] == [("dry.txt", True), ("wet.md", True)]
    again = library.add([str(folder)], "mine")
    assert (again.added, again.unchanged) == (0, 2)


def test_a_folder_with_nothing_to_read(tmp_path):
    (tmp_path / "empty").mkdir()
    [failure] = library.add([str(tmp_path / "empty")]).failures
    assert failure.code == "empty-folder"


def test_an_uploads_name_is_never_opened(tmp_path):
    (tmp_path / "dry.txt").write_text(DRY)
    uploads = [(str(tmp_path / "dry.txt"), b""), (r"C:\Users\me\wet.txt", WET.encode())]
    report = library.add_uploads(uploads, "mine")
    assert [(f.place, f.code) for f in report.failures] == [("dry.txt", "empty-file")]
    assert [text.source for text in library.listing("mine").texts] == ["wet.txt"]


def test_pasted_texts():
    texts = [(DRY, Origin(title="Dry")), (FRENCH, Origin()), ("  ", Origin(title="Blank"))]
    report = library.add_texts(texts, "mine")
    assert report.added == 1
    assert [failure.place for failure in report.failures] == ["Text 2", "Blank"]


@pytest.mark.parametrize("name", ["abc", "Starter", " "])
def test_names_that_a_collection_cannot_have(name):
    with pytest.raises(InputError):
        library.add_texts([(DRY, Origin())], name)


def test_listing_and_removing():
    library.add_texts([(DRY, Origin(title="Dry")), (WET, Origin(title="Wet"))], "mine")
    listing = library.listing("mine", limit=1, offset=1)
    assert (listing.total, [text.title for text in listing.texts]) == (2, ["Wet"])
    assert library.remove(text_id=listing.texts[0].text_id).removed == 1
    assert library.remove(collection="mine").removed == 1
    for gone in ({"collection": "mine"}, {"text_id": "0"}, {"collection": "starter"}, {}):
        with pytest.raises(InputError):
            library.remove(**gone)
    with pytest.raises(InputError, match="no collection `mine`"):
        library.listing("mine")


def test_the_news_can_be_removed_and_restored():
    before = library.stats()
    removed = library.remove(collection="abc").removed
    assert library.stats().texts == before.texts - removed
    assert library.restore().added == removed > 0
    assert library.stats() == before
