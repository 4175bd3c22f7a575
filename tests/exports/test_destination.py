import io
import sys
from pathlib import Path

import pytest

from benchmarks.export_items import written
from vocabgen.cli.destination import choose_format, export_options, write_export
from vocabgen.errors import InputError
from vocabgen.exports.registry import FORMATS
from vocabgen.items import ItemSet


@pytest.mark.parametrize(
    ("out", "name"),
    [
        ("quiz.txt", "text"),
        ("quiz.XLSX", "xlsx"),
        ("quiz.xml", "moodle"),
        ("quiz.apkg", "anki"),
        ("quiz.gift", "gift"),
        ("quiz.aiken.txt", "aiken"),
        ("quiz.canvas.zip", "canvas"),
        ("quiz.kahoot.xlsx", "kahoot"),
        ("quiz.json.txt", "text"),
    ],
)
def test_the_ending_chooses_the_obvious_format(out, name):
    assert choose_format(None, Path(out)).name == name


def test_a_zip_needs_a_format():
    with pytest.raises(InputError, match="--format canvas or qti21 or qti30"):
        choose_format(None, Path("quiz.zip"))


@pytest.mark.parametrize("out", [None, Path("-")])
def test_a_binary_format_goes_to_a_pipe_but_not_to_a_terminal(out, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: False)
    assert choose_format("docx", out).name == "docx"
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert choose_format("gift", out).name == "gift"
    with pytest.raises(InputError, match=r"--out quiz\.docx"):
        choose_format("docx", out)


def test_a_bad_setting_is_named():
    with pytest.raises(InputError, match="h5p_version"):
        export_options(title=None, h5p_version="new")


def test_like_losses_are_told_once_on_standard_error(capsys):
    items = [written(f"i{n}", stem=f"Is {n} odd?", feedback="Count.") for n in range(7)]
    file = io.BytesIO()
    write_export(file, FORMATS["aiken"].render(ItemSet(items=items)))
    assert file.getvalue().count(b"ANSWER") == 7
    told = "Note: Aiken has no room for feedback. (Items i0, i1, i2, i3, i4 and 2 more)\n"
    assert tuple(capsys.readouterr()) == ("", told)
