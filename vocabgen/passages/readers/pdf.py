"""PDF files that have a text layer."""

import io
import logging
from collections.abc import Iterator

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTContainer, LTImage, LTItem, LTPage, LTTextLine
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import resolve1
from pdfminer.utils import decode_text

from vocabgen.errors import InputError, LimitError
from vocabgen.items import Origin
from vocabgen.passages.readers import Text
from vocabgen.passages.readers.typesetting import Line, paragraphs

MAX_PAGES = 2_000

# A scan may carry a stamp or a page number as real text.
_SCAN_WORDS_A_PAGE = 8
_NO_TITLE = {"", "untitled", "(anonymous)"}

# pdfminer warns of every oddity that it then copes with.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


def read(name: str, data: bytes) -> list[Text]:
    """The paragraphs, rebuilt across lines, columns and pages."""
    pages, has_pictures = [], False
    try:
        document = PDFDocument(PDFParser(io.BytesIO(data)))
        title = _title(document)
        for layout in _layouts(name, document):
            parts = list(_parts(layout))
            has_pictures |= any(isinstance(part, LTImage) for part in parts)
            lines = (_line(part, layout) for part in parts if isinstance(part, LTTextLine))
            pages.append([line for line in lines if line.text])
    except PDFEncryptionError:
        raise InputError("encrypted-file", f"{name} is protected by a password.") from None
    except InputError:
        raise
    except Exception as error:  # On a damaged file pdfminer raises errors of every built-in type.
        raise InputError("damaged-file", f"{name} is damaged, or is not a PDF.") from error
    text = "\n\n".join(paragraphs(pages))
    if has_pictures and len(text.split()) < _SCAN_WORDS_A_PAGE * len(pages):
        raise InputError(
            "scanned-pdf",
            f"{name} is a scanned PDF: its pages are pictures. Run text recognition (OCR) on it.",
        )
    if text.count("(cid:") > len(text.split()) / 10:
        raise InputError(
            "damaged-file",
            f"The fonts in {name} do not say which letters they show. "
            "Run text recognition (OCR) on it.",
        )
    return [(text, Origin(title=title))]


def _layouts(name: str, document: PDFDocument) -> Iterator[LTPage]:
    pages = list(PDFPage.create_pages(document))
    if len(pages) > MAX_PAGES:
        raise LimitError("too-large", f"{name} has more than the limit of {MAX_PAGES:,} pages.")
    resources = PDFResourceManager()
    # The wide line margin keeps a double-spaced column together.
    device = PDFPageAggregator(resources, laparams=LAParams(all_texts=True, line_margin=1.5))
    interpreter = PDFPageInterpreter(resources, device)
    for page in pages:
        interpreter.process_page(page)
        yield device.get_result()


def _parts(item: LTItem) -> Iterator[LTItem]:
    if isinstance(item, LTContainer) and not isinstance(item, LTTextLine):
        for child in item:
            yield from _parts(child)
    else:
        yield item


def _line(line: LTTextLine, page: LTPage) -> Line:
    letters = sorted((part for part in line if isinstance(part, LTChar)), key=lambda c: c.size)
    usual = letters[len(letters) // 2]
    # Small raised figures are footnote marks.
    marks = {
        letter
        for letter in letters
        if letter.size < 0.9 * usual.size
        and letter.y0 > usual.y0 + 0.2 * usual.size
        and letter.get_text().isdigit()
    }
    text = " ".join("".join(part.get_text() for part in line if part not in marks).split())
    height = usual.y0 / (page.height or 1)
    return Line(text, line.x0, line.x1, usual.y0, usual.size, not 0.12 < height < 0.88)


def _title(document: PDFDocument) -> str | None:
    raw = resolve1(document.info[0].get("Title")) if document.info else None
    title = decode_text(raw).strip() if isinstance(raw, bytes) else ""
    return None if title.lower() in _NO_TITLE else title
