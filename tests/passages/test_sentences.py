import pytest

from vocabgen.passages.document import Document


@pytest.mark.parametrize(
    "marked",
    [
        "He ran.|She hid.|They won.|It rained all day.",
        "J. R. Okafor met Mrs. Lee in St. Louis.|They paid $3.50 for tea.",
        "The U.S. Army left the U.K.|It never came back.",
        "She takes vitamin C.|He takes none.",
        "We met at 5 p.m. Monday and left at 9 p.m.|Rain was falling.",
        "See No. 5, e.g. Paris, in Jan. 2020.|The answer was no.|Ten left.",
        '"Why?" Tom asked.|"It is late."|Nobody moved.',
        '"Stop!" she cried.|"Now!"|The cart rolled on.',
        "Well... I never knew . . . or cared.|So it went...|The end came.",
        "They sold salt, oil, etc.|Before long it was gone (all of it).|(Nobody knew.)|So it goes.",
        "Prices fell.|40 shops closed.|eBay grew.",
    ],
)
def test_splits(marked):
    document = Document.from_text(marked.replace("|", " "))
    assert [document.text[s.start : s.end] for s in document.sentences] == marked.split("|")
    assert all(sentence.prose for sentence in document.sentences)


@pytest.mark.parametrize(
    "line",
    [
        "The long road home",
        "The Long Road Home.",
        "Friend or foe?",
        "By Ann Lee",
        "Published on 3 March 2020.",
        "Figure 2. The river in flood.",
        "Farmers wait for the rain. Photograph: Ann Lee.",
        "• Bring a warm coat.",
        "2. Stir the soup.",
        "Oslo\t12.5\t14.1",
        "Lee, A. (2001). A history of salt. London.",
        "[1] A history of salt, second edition.",
        "The full list is at https://example.org/list.",
        "Write to ann@example.org.",
        "Read more about the flood.",
        "She gave three reasons:",
    ],
)
def test_furniture_is_not_prose(line):
    document = Document.from_text(f"The river rose.\n{line}\nThe town was ready.")
    prose = [document.text[s.start : s.end] for s in document.sentences if s.prose]
    assert prose == ["The river rose.", "The town was ready."]


def test_a_dateline_is_cut_from_its_sentence():
    document = Document.from_text("OSLO (Agency) - The river rose on Monday.")
    assert [sentence.prose for sentence in document.sentences] == [False, True]
    assert document.sentence_text(1) == "The river rose on Monday."


def test_sentences_know_their_place():
    document = Document.from_text("Floods\n\nThe river rose. It fell.\n\nAll was well.")
    assert [sentence.paragraph for sentence in document.sentences] == [0, 1, 1, 2]
    places = [document.text.index(word) for word in ("Floods", "rose", "It", "well")]
    assert [document.sentence_at(place) for place in places] == [0, 1, 2, 3]
    assert document.words == 9
