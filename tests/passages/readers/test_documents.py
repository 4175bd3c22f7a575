"""Word, EPUB and PDF files, written by other projects' libraries."""

import io
import random
from zipfile import ZipFile

import docx
import mkepub
import pytest
from docx.oxml import OxmlElement
from PIL import Image
from pypdf import PdfWriter
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

from vocabgen.errors import InputError, LimitError
from vocabgen.items import Origin
from vocabgen.passages.readers import archive, read, read_text

SENTENCES = [
    "Water was scarce in the hills that summer.",
    "The farmers met in the hall and agreed to share what was left.",
    "Nobody could remember a drier year, though some of the oldest tried.",
    "Each morning a cart went down to the river with twenty empty barrels.",
    "The children counted the clouds.",
]


def word_file():
    document = docx.Document()
    document.add_heading("Dry years", 0)
    document.sections[0].header.paragraphs[0].text = "Class 4B"
    paragraph = document.add_paragraph("Water was ")
    for change, word in (("w:del", "short"), ("w:ins", "scarce.")):
        run, tracked = paragraph.add_run(word)._r, OxmlElement(change)
        run.addprevious(tracked)
        tracked.append(run)
    document.add_table(1, 1).cell(0, 0).text = SENTENCES[1]
    document.save(file := io.BytesIO())
    return file.getvalue()


def test_word():
    text = f"Dry years\n\nWater was scarce.\n\n{SENTENCES[1]}"
    assert read("a.docx", word_file()) == [(text, Origin(title="Dry years", source="a.docx"))]


def test_an_archive_may_not_unpack_past_the_limit(monkeypatch):
    data = word_file()
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 2 * len(data))
    with pytest.raises(LimitError, match=r"Unpacked, a\.docx"):
        read("a.docx", data)


@pytest.fixture
def book(tmp_path):
    book = mkepub.Book("Dry years", rights="CC BY 4.0")
    book.add_page("One", f"<div>{SENTENCES[0]}<h4>Later</h4></div>")
    book.add_page("Two", f"<p>{SENTENCES[1]}</p>")
    book.save(tmp_path / "a.epub")
    return tmp_path / "a.epub"


def test_epub(book):
    text, origin = read_text(book)
    assert text == f"{SENTENCES[0]}\n\nLater\n\n{SENTENCES[1]}"
    assert origin == Origin(title="Dry years", source="a.epub", licence="CC BY 4.0")


def test_an_epub_with_drm(book):
    with ZipFile(book, "a") as file:
        chapter = next(name for name in file.namelist() if "page" in name)
        file.writestr("META-INF/encryption.xml", f'<e><CipherReference URI="{chapter}"/></e>')
    with pytest.raises(InputError, match=r"a\.epub is encrypted"):
        read_text(book)


def typeset(paragraphs, columns=1, **style):
    def furniture(canvas, document):
        canvas.drawString(72, 800, f"A history of the hills, part {document.page}")
        canvas.drawString(290, 40, f"- {document.page} -")

    width = 450 / columns
    frames = [Frame(72 + n * width, 72, width - 10, 700) for n in range(columns)]
    pages = [PageTemplate(frames=frames, onPage=furniture)]
    document = BaseDocTemplate(file := io.BytesIO(), pageTemplates=pages, title="Dry years")
    style = ParagraphStyle("body", **{"fontSize": 12, "leading": 15} | style)
    document.build([Paragraph(text, style) for text in paragraphs])
    return file.getvalue()


@pytest.mark.parametrize(
    "layout",
    [
        {"spaceAfter": 8},
        {"firstLineIndent": 20},
        {"firstLineIndent": 30, "leading": 26},
        {"firstLineIndent": 14, "columns": 2, "alignment": 4},
    ],
)
def test_pdf_paragraphs_are_rebuilt_across_pages(layout):
    draw = random.Random(0)
    paragraphs = [" ".join(draw.choices(SENTENCES, k=draw.randint(3, 9))) for _ in range(16)]
    [(text, origin)] = read("a.pdf", typeset(paragraphs, **layout))
    assert text.split("\n\n") == paragraphs
    assert origin == Origin(title="Dry years", source="a.pdf")


def test_pdf_hyphens_and_footnote_marks():
    lines = (
        "The road over the moun-<br/>tain was a well-<br/>known one.<super>2</super> It is shut."
    )
    [(text, _)] = read("a.pdf", typeset([lines] + [SENTENCES[3]] * 50))
    assert text.startswith("The road over the mountain was a well-known one. It is shut.")


def test_a_scanned_pdf_is_named_as_such():
    canvas = Canvas(file := io.BytesIO())
    canvas.drawImage(ImageReader(Image.new("L", (60, 80))), 0, 0, 595, 842)
    canvas.drawString(72, 20, "Scanned in the library")
    canvas.save()
    with pytest.raises(InputError, match=r"a\.pdf is a scanned PDF"):
        read("a.pdf", file.getvalue())


def test_a_pdf_is_refused_only_if_opening_it_needs_a_password():
    def locked(password):
        writer = PdfWriter(clone_from=io.BytesIO(typeset(SENTENCES)))
        writer.encrypt(password, "owner", algorithm="AES-128")
        writer.write(file := io.BytesIO())
        return file.getvalue()

    assert SENTENCES[0] in read("a.pdf", locked(""))[0][0]
    with pytest.raises(InputError, match=r"a\.pdf is protected by a password"):
        read("a.pdf", locked("secret"))


@pytest.mark.parametrize("name", ["a.docx", "a.pdf", "a.epub"])
def test_a_download_that_broke_off(name, book):
    data = {"a.docx": word_file(), "a.pdf": typeset(SENTENCES), "a.epub": book.read_bytes()}[name]
    with pytest.raises(InputError, match=f"{name} is damaged"):
        read(name, data[: len(data) // 2])
