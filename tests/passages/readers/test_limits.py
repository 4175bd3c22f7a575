"""Small files that would take gigabytes or minutes to read. benchmarks/limits.py times them."""

import io
import zlib
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import docx
import openpyxl
import pytest

from vocabgen.errors import InputError, LimitError
from vocabgen.passages.readers import archive, markup, pdf, read, sizes
from vocabgen.wordlists import read_words, tables


def zipped(members, method=ZIP_DEFLATED):
    with ZipFile(file := io.BytesIO(), "w", method) as made:
        for name, content in members.items():
            made.writestr(name, content)
    return file.getvalue()


def with_added(office_file, member, mark, addition):
    office_file.save(file := io.BytesIO())
    members = {name: ZipFile(file).read(name) for name in ZipFile(file).namelist()}
    return zipped(members | {member: members[member].replace(mark, mark + addition)})


@pytest.mark.parametrize("name", ["a.html", "a.md", "a.rss"])
def test_too_many_tags(name):
    with pytest.raises(LimitError, match="tags"):
        read(name, b"<p>a" * (sizes.MAX_TAGS + 1))


def test_deep_tags():
    assert markup.prose("<font>" * 1_000 + "Water") == "Water"
    with pytest.raises(LimitError, match="nested"):
        markup.prose("<div>" * (markup.MAX_DEPTH + 1))


def test_an_archive_may_hold_more_of_pictures_than_of_text(monkeypatch):
    monkeypatch.setattr(archive, "MAX_MARKUP_BYTES", 100)
    with archive.unpack("a", zipped({"a.png": bytes(101)}), "a book") as opened:
        assert opened.namelist() == ["a.png"]
    with pytest.raises(LimitError, match="the text of a"):
        read("a.epub", zipped({"a.XHTML": bytes(101)}))


def test_an_archive_may_not_hide_its_size():
    whole = zipped({"a": bytes(70_000)})
    understated = whole.replace((70_000).to_bytes(4, "little"), (10).to_bytes(4, "little"))
    for data in (understated, zipped({"a": b"a"}, ZIP_BZIP2)):
        with pytest.raises(InputError, match="damaged"), archive.unpack("a", data, "a book"):
            pass


def test_a_packed_page():
    stream = zlib.compress(b" " * (pdf.MAX_PAGE_BYTES + 1), 1)
    data = (
        b"%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
        b"2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n"
        b"3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]/Contents 4 0 R>> endobj\n"
        b"4 0 obj <</Length %d/Filter/FlateDecode>> stream\n%b\nendstream endobj\n"
        b"trailer <</Root 1 0 R>>\n%%%%EOF"
    ) % (len(stream), stream)
    with pytest.raises(LimitError, match="page 1"):
        read("a.pdf", data)


def test_stated_rows_and_columns_are_not_filled_in(monkeypatch):
    monkeypatch.setattr(tables, "_EXCEL_ROWS", 100)
    far = b'<row r="999999999999"/>'
    book = with_added(openpyxl.Workbook(), "xl/worksheets/sheet1.xml", b"<sheetData>", far)
    with pytest.raises(LimitError, match="rows"):
        read_words("a.xlsx", book)
    wide = b'<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="64"/></w:tcPr></w:tc></w:tr></w:tbl>'
    with pytest.raises(LimitError, match="columns"):
        read_words("a.docx", with_added(docx.Document(), "word/document.xml", b"<w:body>", wide))


@pytest.mark.parametrize("text", ["a," * 11, ",\n" * 6], ids=["one row", "empty cells"])
def test_too_many_cells(text):
    with pytest.raises(LimitError, match="cells"):
        tables.split_at(text, ",", tables.Limits(cells=10))
