import random
import re
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vocabgen.passages.document import Document

PARAGRAPHS = [
    "A difficult winter",
    "The first snow fell on the café in October, and the well-known road to Port Alban stayed "
    "closed until spring. Fresh food was scarce. Dr. Rao, who ran the clinic, shared what she had "
    "with the families on the hill, although she could hardly spare it.",
    '"We didn\'t expect it," said Maria Flores, the baker. "Nobody had seen such a winter." Her '
    "ovens stayed warm all night, and the neighbours came to sit beside them.",
    "Spring",
    "When the ice finally broke, the first boat brought flour, oil and letters from the mainland. "
    "The whole town went down to the harbour to meet it.",
]
TEXT = "\n".join(PARAGRAPHS)


def cleaned(raw):
    return Document.from_text(raw).text


def wrapped(width, gap="\n\n", indent=""):
    return gap.join(textwrap.fill(part, width, initial_indent=indent) for part in PARAGRAPHS)


SAVED = {
    "bom and crlf": "\ufeff" + TEXT.replace("\n", "\r\n") + "\r\n",
    "terminal": "\x1b]0;cat\a" + TEXT.replace("scarce", "\x1b[1;31mscarce\x1b(B\x1b[m\x1b[K"),
    "old mac": TEXT.replace("\n", "\r"),
    "blank lines": TEXT.replace("\n", "\n \n\n"),
    "tabs and spaces": "\t" + TEXT.replace(". ", ".  ").replace("\n", " \n\t"),
    "no-break": TEXT.replace("Dr. ", "Dr.\xa0").replace("the ", "the\u2009"),
    "invisible": TEXT.replace("scarce", "sca\u200brce\0").replace("winter", "win\xadter"),
    "curly": re.sub(r'"([^"]*)"', r"“\1”", TEXT).replace("'", "’"),
    "latin-1": re.sub(r'"([^"]*)"', "\x93\\1\x94", TEXT).replace("'", "\x92"),
    "ligatures": TEXT.replace("ffi", "ﬃ").replace("fi", "ﬁ").replace("fl", "ﬂ"),
    "spaced ligatures": TEXT.replace("ffi", "f fi ").replace(" fi", " fi ").replace(" fl", " fl "),
    "decomposed": unicodedata.normalize("NFD", TEXT),
    "glued": TEXT.replace("spring. ", "spring.").replace('winter." ', 'winter."'),
    "footnotes": TEXT.replace("spring. ", "spring.[12]").replace("scarce", "scarce [3][4]"),
    "indented": wrapped(60, "\n", "    "),
    **{f"wrapped at {width}": wrapped(width) for width in range(36, 100, 3)},
}


@pytest.mark.parametrize("raw", SAVED.values(), ids=SAVED)
def test_a_text_reads_the_same_however_it_was_saved(raw):
    document = Document.from_text(raw)
    assert document.text == TEXT
    assert document.text_id == Document.from_clean(TEXT).text_id


@pytest.mark.parametrize("raw", SAVED.values(), ids=SAVED)
def test_word_starts_map_both_ways(raw):
    document = Document.from_text(raw)
    for word in re.finditer(r"\b[A-Za-z]", TEXT):
        sent = document.to_raw(word.start())
        assert unicodedata.normalize("NFKC", raw[sent])[0] == word[0]
        assert document.to_clean(sent) == word.start()


@pytest.mark.parametrize("width", range(40, 90, 7))
def test_headings_stay_apart_in_wrapped_text_without_blank_lines(width):
    lines = cleaned(wrapped(width, "\n")).split("\n")
    assert {"A difficult winter", "Spring"} <= set(lines)
    assert " ".join(lines) == " ".join(PARAGRAPHS)


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("They met many obsta-\ncles.", "They met many obstacles."),
        ("They met many obsta\xad\r\ncles.", "They met many obstacles."),
        ("It is a well-\nknown fact.", "It is a well-known fact."),
        ("They in-\nhabit caves.", "They inhabit caves."),
        ("An Anglo-\nSaxon king.", "An Anglo-Saxon king."),
        ("She had a meeting with\nJohn Smith.", "She had a meeting with John Smith."),
        ("It fed the valley.Farmers soon came.", "It fed the valley. Farmers soon came."),
        ('He stopped."Wait," she said.', 'He stopped. "Wait," she said.'),
        ("She left the U.S.The rest stayed.", "She left the U.S. The rest stayed."),
        ("New phones\niPhone sales rose.", "New phones\niPhone sales rose."),
    ],
)
def test_mends(raw, expected):
    assert cleaned(raw) == expected


@pytest.mark.parametrize(
    "text",
    [
        "See www.Example.com or write to ann.Lee@example.org today.",
        "He has a Ph.D and writes ASP.Net code.",
        "The U.S.A. paid $3.50 [sic] for 2 m².",
        "A sci-fi film shows a Sufi at home with his wi fi on.",
        "Bring these:\na) some bread\nb) some milk",
    ],
)
def test_leaves_alone(text):
    assert cleaned(text) == text


PIECES = [*"ab A.\"'-\n\r\t[]1\xad\u200b\u0301\ufb01\xa0\x85\ud800?", "The", "the", "[2]", " "]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_input_gives_tidy_text_and_ordered_offsets(raw):
    document = Document.from_text(raw)
    assert not re.search(r"\s\s|^\s|\s$|[\r\t\xad]", document.text)
    offsets = [document.to_raw(offset) for offset in range(len(document.text))]
    assert offsets == sorted(offsets)
    assert all(0 <= offset < len(raw) for offset in offsets)
    pieces = [document.text[s.start : s.end] for s in document.sentences]
    assert " ".join(pieces) == document.text.replace("\n", " ")


def test_offsets_count_code_points():
    raw = (
        "😀 " + "".join(random.Random(1).choices(["\u200b", "\r\n", "ﬁn ", "  "], k=50)) + " scarce"
    )
    document = Document.from_text(raw)
    assert document.text[document.to_clean(raw.index("scarce")) :] == "scarce"
