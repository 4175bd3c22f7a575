import random
import subprocess
import sys
from math import inf

import pytest

from vocabgen.errors import InputError
from vocabgen.items import Origin
from vocabgen.passages import indexing, shelving
from vocabgen.passages import library as library_module
from vocabgen.passages.document import Document
from vocabgen.passages.library import Library
from vocabgen.passages.licensing import is_open
from vocabgen.passages.windows import windows

EASY = "Food was scarce that year. We had to give up the farm. It was a hard time for us all."
HARD = "Scarce agricultural resources necessitated considerable administrative reorganisation."
FREE = Origin(title="Farm", source="A diary", licence="CC BY 4.0", model_written=True)


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.setenv("VOCABGEN_HOME", str(tmp_path))
    return Library(builtin=False)


def shown(hits):
    return [hit.document.text[hit.start : hit.end] for hit in hits]


def places(hits):
    return [(hit.document.text_id, hit.document.offset + hit.start) for hit in hits]


def stories(number, seed=0):
    chance = random.Random(seed)
    words = ["rain", "farm", "give", "up", "scarce", "agricultural", "opportunity", "old", "sun"]

    def sentence():
        return f"Then {' '.join(chance.choices(words, k=chance.randint(2, 14)))}."

    return [(" ".join(sentence() for _ in range(12)), Origin()) for _ in range(number)]


def test_adding_twice_changes_nothing(library):
    assert library.add([(EASY, FREE), (EASY + "\r\n", Origin())], "mine") == (1, 1, 20)
    assert library.add([(EASY, Origin())], "mine") == (0, 1, 0)
    assert library.stats() == [("mine", 1, 20, 1)]
    (hit,) = library.find(["scarce"])
    assert (hit.document.origin, hit.document.text) == (FREE, EASY)
    assert hit.document.text_id == Document.from_text(EASY).text_id == library.texts()[0].text_id


def test_a_text_in_two_collections_is_found_once(library):
    library.add([(EASY, FREE)], "a")
    library.add([(EASY, FREE), (HARD, Origin())], "b")
    assert library.collections() == ["a", "b"]
    assert sorted(shown(library.find(["scarce"]))) == ["Scarce", "scarce"]
    assert shown(library.find(["scarce"], collections=["a"])) == ["scarce"]
    assert shown(library.find(["scarce"], open_only=True)) == ["scarce"]
    assert [text.collection for text in library.texts(limit=2, offset=1)] == ["b", "b"]


def test_forms_match_whole_words_in_prose(library):
    text = (
        "The new valley\nThe news reached the valley's new-born lambs. They give it up. We Give up."
    )
    library.add([(text, Origin())], "mine")
    assert shown(library.find(["new"])) == []
    assert shown(library.find(["valley", "new-born"])) == ["valley", "new-born"]
    assert shown(library.find(["give up", "gave up"])) == ["Give up"]
    assert shown(library.find(["", "%", "\0"])) == []


@pytest.mark.parametrize("context", ["passage", "short", "sentence"])
@pytest.mark.parametrize("grades", [(-inf, 7), (11, inf)])
def test_a_search_by_grade_gives_exactly_the_hits_with_a_window(library, grades, context):
    library.add(stories(8), "mine")
    everything = list(library.find(["scarce"]))
    fitting = [hit for hit in everything if windows(hit.document, hit.sentence, context, grades)]
    assert 0 < len(fitting) < len(everything)
    assert places(library.find(["scarce"], grades=grades, context=context)) == places(fitting)


def test_order_depends_on_the_seed_and_contents_alone(library, tmp_path, monkeypatch):
    texts = stories(60)
    library.add(texts, "mine")
    monkeypatch.setenv("VOCABGEN_HOME", str(tmp_path / "other"))
    monkeypatch.setattr(shelving, "SEGMENT_WORDS", 1500)
    other = Library(builtin=False)
    other.add(stories(3, seed=1), "mine")
    extra = [text.text_id for text in other.texts()]
    for text in reversed(texts):
        other.add([text], "mine")
    assert [other.remove(text_id=text_id) for text_id in extra] == [1, 1, 1]
    found = places(library.find(["rain"], seed=1))
    assert len(set(found)) == len(found) == sum(text.count("rain") for text, _ in texts)
    assert places(other.find(["rain"], seed=1)) == found
    assert places(library.find(["rain"], seed=1, limit=5)) == found[:5]
    assert places(library.find(["rain"], seed=2, limit=5)) != found[:5]


@pytest.mark.parametrize("gap", ["\n", " "])
def test_a_book_is_served_in_chunks_of_whole_sentences(library, gap):
    book = gap.join(text for text, _ in stories(40))
    library.add([(book, Origin())], "books")
    hits = list(library.find(["scarce"]))
    assert len(hits) == book.count("scarce")
    for chunk in (hit.document for hit in hits):
        assert chunk.text_id == Document.from_text(book).text_id
        assert book.startswith(chunk.text, chunk.offset)
        assert len(chunk.text) <= 1.5 * indexing.CHUNK_LENGTH < len(book)
        assert (chunk.text[:4], chunk.text[-1]) == ("Then", ".")


def test_hits_in_an_opening_passage_come_first(library):
    library.add([("Rain fell on the old farm all day long. " * 60, FREE)], "mine")
    sentences = [hit.sentence for hit in library.find(["farm"], seed=5)]
    assert sorted(sentences[:20]) == list(range(20)) != sentences[:20]
    assert len(sentences) == 60


def test_removing(library):
    library.add([(EASY, FREE), (HARD, FREE)], "a")
    library.add([(EASY, FREE)], "b")
    assert library.remove(collection="a", text_id=library.texts("b")[0].text_id) == 1
    assert len(shown(library.find(["farm"], collections=["a"]))) == 0
    assert library.remove(collection="b") == 1
    assert library.remove(collection="b") == 0
    assert (library.collections(), shown(library.find(["scarce"]))) == (["a"], ["Scarce"])
    with pytest.raises(InputError, match="Name a collection"):
        library.remove()


def test_bad_input_loses_nothing(library):
    def failing():
        yield HARD, Origin(title="odd\0\ud800")
        raise InputError("unreadable", "A damaged file.")

    with pytest.raises(InputError, match="no words in Blank"):
        library.add([(" ", Origin(title="Blank")), (EASY, FREE)], "mine")
    with pytest.raises(InputError, match="damaged"):
        library.add(failing(), "mine")
    with pytest.raises(InputError, match="name of a collection"):
        library.add([(EASY, FREE)], " ")
    assert len(shown(library.find(["scarce"]))) == 2
    assert library.add([("Only a heading", FREE)], "bare").added == 1


def test_a_new_index_version_rebuilds_the_index(library, monkeypatch):
    library.add([(EASY, FREE), (HARD, FREE)], "a")
    library.add([("Only a heading", FREE)], "b")
    before = places(library.find(["scarce"]))
    monkeypatch.setattr(indexing, "LONGEST_FORM", 6)
    assert len(shown(Library(builtin=False).find(["agricultural"]))) == 1
    monkeypatch.setattr(library_module, "INDEX_VERSION", indexing.INDEX_VERSION + 1)
    assert len(shown(Library(builtin=False).find(["agricultural"]))) == 0
    assert places(library.find(["scarce"])) == before


def test_the_news_comes_once_and_stays_removed(library):
    (stats,) = Library().stats()
    assert (stats.collection, stats.open_texts) == ("abc", 0)
    origin = next(library.find(["scarce"])).document.origin
    assert origin.title and origin.licence == "No open licence: copyright ABC"
    library.remove(text_id=library.texts(limit=1)[0].text_id)
    assert Library().stats()[0].texts == stats.texts - 1
    assert library.restore_builtin().added == 1
    assert library.stats() == [stats]
    library.remove(collection="abc")
    assert Library().collections() == []


def test_a_text_of_ones_own_needs_no_database():
    code = (
        "import sys, vocabgen.passages.windows, vocabgen.passages.language;"
        "sys.exit(bool({'sqlalchemy', 'wordfreq'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_open_licences():
    free = ["CC BY 4.0", "cc-by-sa-3.0", "CC0 1.0", "Public domain", "MIT", "GFDL"]
    closed = [None, "", "CC BY-NC 4.0", "CC BY-ND", "No open licence: copyright ABC", "© MIT Press"]
    closed += ["Creative Commons Attribution-NonCommercial", "Not in the public domain"]
    assert [licence for licence in free + closed if is_open(licence)] == free
