import io
import random
import zipfile

import docx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vocabgen.errors import InputError, LimitError
from vocabgen.wordlists import read_words, split_words, tables

WORDS = ["scarce", "give up", "obstacle", "abandon"]
SPANISH = ["escaso", "rendirse", "obstáculo", "abandonar"]
DEFINITIONS = ["hard to find, rare", "stop trying", "a thing in the way", "leave for ever"]


def lines(pattern):
    rows = enumerate(zip(WORDS, SPANISH, DEFINITIONS, strict=True), 1)
    return "\n".join(pattern.format(n=n, w=w, s=s, d=d) for n, (w, s, d) in rows)


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        *(between.join(WORDS) for between in (", ", ",", "; ", "\t", " ", " • ", "\r\n", "\r")),
        *(between.join(WORDS) for between in ("\n\n", ",\n", " - ", " / ", " | ", "、")),
        "1. scarce 2. give up 3. obstacle 4. abandon",
        "scarce, give up\nobstacle, abandon",
        "scarce, give up, obstacle,\nabandon.",
        "scarce give up\nobstacle abandon",
        "scarce, give up, obstacle and abandon",
        "Ocean Life\n\n" + lines("{w}").title(),
        lines("{w} - {d}\n  We used it in class today."),
        '"scarce", "give up", "obstacle", "abandon"',
        '"scarce\ngive up\nobstacle\nabandon',
        "Unit 3: scarce, give up\nUnit 4: obstacle, abandon",
        "Unit 3\nscarce\ngive up\n\nUnit 4: The Sea\nobstacle\nabandon\nscarce",
        "scarce - rare; give up - quit; obstacle - barrier; abandon - leave",
        "scarce 乏しい\ngive up あきらめる\nobstacle 障害\nabandon 捨てる",
        lines("{w}").upper(),
        lines("{w}").title(),
        *map(lines, ["{n}. {w}", "{n}) {w}", "{n} {w}", "{n}\t{w}", "- {w}", "{w} ({s})"]),
        *map(lines, ["{w} - {s}", "{w} – {d}", "{w}: {d}", "{w}={s}", "{w}, {s}", "{w}\t{d}"]),
        *map(lines, ["{s};{w}", "Unit 1,{n},{w},{s}", "{n}. {w} - {d}", "{s} - {w}"]),
        *(f"{title}\n{lines('{w}')}" for title in ("Word", "Words to learn:", "Life at Sea")),
        "My vocabulary list\n\nEnglish;Spanish\n" + lines("{w};{s}"),
        "Word - Meaning\n" + lines("{w} - {d}"),
        "Synonym,Word\nrare,scarce\nquit,give up\nbarrier,obstacle\nleave,abandon",
    ],
)
def test_typed_lists(text):
    assert split_words(text) == WORDS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
def test_encodings(name, encoding):
    assert read_words(name, lines("“{w}”;{s}").replace("\n", "\r\n").encode(encoding)) == WORDS


@pytest.mark.parametrize(
    "words",
    [
        ["scarse", "obstacle"],
        ["flarnish"],
        ["set a record", "although", "in spite of"],
        ["term", "level", "scarce", "meaning"],
        ["target", "unit", "word", "example"],
        ["scarce", "carbon footprnt", "vast", "take the plunge"],
    ],
)
@pytest.mark.parametrize("between", ["\n", ", "])
def test_misspellings_and_words_that_look_like_headings_survive(words, between):
    assert split_words(between.join(words)) == words


def test_parts_of_speech_are_kept():
    expected = ["scarce.a", "benefit", "rely on.v"]
    assert split_words("scarce (adj.), benefit (n, v), rely on (v)") == expected
    assert split_words("scarce adj benefit rely on (v)") == expected
    assert split_words("scarce (adj) hard to find\nbenefit\nrely on v. to need") == expected
    assert split_words("scarce, adj\nbenefit\nrely on, v") == expected


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("headed", [True, False])
def test_spreadsheet_columns_in_any_order(seed, headed):
    columns = [
        ["Topic", *["Travel"] * 4],
        ["No.", 1, 2, 3, 4],
        ["English", *WORDS],
        ["Part of speech", "adj", "phr v", "noun", "v."],
        ["Spanish", *SPANISH],
        ["Definition", *DEFINITIONS],
    ]
    random.Random(seed).shuffle(columns)
    rows = list(zip(*columns, strict=True))[not headed :]
    data = workbook([["Spring term"], [], *rows[:3], [], *rows[3:]])
    assert read_words("list.xlsx", data) == ["scarce.a", "give up.v", "obstacle.n", "abandon.v"]


def test_word_document():
    document, file = docx.Document(), io.BytesIO()
    document.add_heading("Oceans")
    document.add_paragraph("scarce – escaso", style="List Bullet")
    document.add_paragraph("Learn these by Friday, and write one sentence for each of them.")
    table = document.add_table(0, 2)
    for texts in [("Word", "Spanish"), *zip(WORDS[1:], SPANISH[1:], strict=True)]:
        for cell, text in zip(table.add_row().cells, texts, strict=True):
            cell.text = text
    document.save(file)
    assert read_words("list.docx", file.getvalue()) == WORDS


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.csv", b"scarce,rare\nvast,huge\nabandon,leave\n", r'Columns 1 \("scarce"\) and 2'),
        ("a.csv", b"unit,word,pos,translation\n", "no English words"),
        ("a.txt", b"", "no English words"),
        ("a.txt", "乏しい\n障害\n".encode(), "no English words"),
        ("a.txt", b"Water was scarce in the valley at the end of a long dry summer.", "running"),
        ("a.txt", b"\x00\x01\x02", "not a text file"),
        ("a.xls", b"scarce", "Save it as"),
        ("a.xlsx", b"scarce", "damaged"),
        ("a.docx", workbook([["scarce"]]), "damaged"),
    ],
    ids=range(9),
)
def test_bad_files(name, data, message):
    with pytest.raises(InputError, match=message):
        read_words(name, data)


def test_limits():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("sheet.xml", bytes(tables.MAX_UNPACKED_BYTES + 1))
    with pytest.raises(LimitError, match="Unpacked"):
        read_words("a.xlsx", file.getvalue())
    with pytest.raises(LimitError, match="10 MB"):
        read_words("a.txt", bytes(tables.MAX_FILE_BYTES + 1))
    with pytest.raises(LimitError, match="10,000 words"):
        split_words(", ".join(f"w{number}x" for number in range(10_001)))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*WORDS, *',;\t\n\n"()-:.1 ', "word", "Unit 1", "adj", "障"])))
def test_any_typing_gives_words_or_a_message(pieces):
    try:
        words = split_words("".join(pieces))
    except InputError as error:
        assert error.code in ("empty-list", "ambiguous-list", "not-a-list")
    else:
        assert words and all(word == word.strip().lower() for word in words)


def test_a_workbook_with_no_styles_is_read_without_warnings(recwarn):
    book, whole, bare = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["scarce"])
    book.save(whole)
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(bare, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, "<styleSheet/>" if "styles" in name else source.read(name))
    assert read_words("a.xlsx", bare.getvalue()) == ["scarce"]
    assert not [warning for warning in recwarn if "openpyxl" in warning.filename]


def test_a_sheet_of_notes_is_read_only_if_it_is_all_there_is():
    def read(words):
        book, file = openpyxl.Workbook(), io.BytesIO()
        book.active.append(words)
        book.create_sheet("Notes").append(["draft"])
        book.save(file)
        return read_words("list.xlsx", file.getvalue())

    assert (read(["scarce"]), read([])) == (["scarce"], ["draft"])
