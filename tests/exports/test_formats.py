import codecs
import csv
import io

import pytest

from vocabgen.exports.attribution import credit
from vocabgen.exports.registry import FORMATS
from vocabgen.items import Origin, Reply


def rows(reply):
    table = FORMATS["csv"].render(reply).content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(table, newline="")))


def test_text_is_a_quiz_and_then_its_key(reply_on):
    text = FORMATS["text"].render(reply_on(title="Drought", model_written=True)).content.decode()
    quiz, key = text.split("Answer key")
    assert quiz.startswith("1.  Water was **scarce**.\n    (Drought · model-written)\n")
    assert "    A. warm\n    B. rare\n    C. dirty\n    D. noisy\n" in quiz
    assert "hard to find" not in quiz
    assert "1.  B. rare\n    Here, scarce means hard to find." in key
    assert "Seed: 7" in key


def test_text_marks_only_the_target_and_wraps_without_losing_a_word(reply_on):
    opening = "Food was scarce in the well-known town. " * 6 + "\n\nWater was"
    text = FORMATS["text"].render(reply_on(opening)).content.decode()
    assert max(map(len, text.splitlines())) <= 80
    assert text.split("The word")[0].split() == ["1.", *opening.split(), "**scarce**."]


def test_csv_opens_in_excel_and_reads_back(reply_on):
    opening = 'At the café; "yes", she said.\n\nWater was'
    reply = reply_on(opening, licence="CC BY 4.0")
    assert FORMATS["csv"].render(reply).content.startswith(codecs.BOM_UTF8 + b"item,target,")
    (row,) = rows(reply)
    assert row["passage"] == f"{opening} scarce."
    assert (row["answer"], row["option_b"], row["key"]) == ("B", "rare", "rare")
    assert (row["fk_grade"], row["dale_chall"], row["attribution"]) == ("-1.5", "", "CC BY 4.0")


@pytest.mark.parametrize("formula", ["=SUM(A1)", "+1", "-1+2", "@SUM(A1)", "\t=1", "\x00=1"])
def test_csv_keeps_a_formula_as_text(reply_on, formula):
    (row,) = rows(reply_on(formula, title=formula))
    assert row["passage"] == f"'{formula.lstrip(chr(0))} scarce."
    assert row["attribution"].startswith("'")


def test_json_reads_back_without_loss(reply_on):
    reply = reply_on("Café \x9b\x7f \x1b 😀")
    assert Reply.model_validate_json(FORMATS["json"].render(reply).content) == reply


@pytest.mark.parametrize("name", [name for name, entry in FORMATS.items() if not entry.binary])
def test_no_format_carries_terminal_controls(reply_on, name):
    controls = "\x1b\x07\x9b\x7f\u202e"
    text = FORMATS[name].render(reply_on(f"{controls}Water", title=controls)).content.decode()
    assert "Water" in text
    assert not set(controls) & set(text)


@pytest.mark.parametrize(
    ("origin", "line"),
    [
        (Origin(), ""),
        (Origin(title="Tides", source="Wiki", licence="CC BY-SA"), "Tides · Wiki · CC BY-SA"),
        (Origin(licence="All rights reserved"), "All rights reserved · no open licence"),
        (Origin(licence="No open licence: copyright ABC"), "No open licence: copyright ABC"),
        (Origin(title="Tides", model_written=True), "Tides · model-written"),
    ],
)
def test_credit(origin, line):
    assert credit(origin) == line
