"""PDF files that have a text layer."""

import io
import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer, LTImage, LTItem, LTPage
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFStream, resolve1
from pdfminer.utils import decode_text

from vocabgen.errors import InputError, LimitError
from vocabgen.items import Origin
from vocabgen.passages.readers import Text
from vocabgen.passages.readers.sizes import require_size
from vocabgen.passages.readers.typesetting import Line, paragraphs

MAX_PAGES = 2_000
MAX_PAGE_BYTES = 20_000_000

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
            pages.append([_line(row, layout) for row in _rows(parts)])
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
    text, unknown_letters = re.subn(r"\(cid:\d+\)", "\ufffd", text)
    if unknown_letters > len(text.split()) / 10:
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
    # Writers draw text in reading order. pdfminer's layout analysis, left off here, splits
    # justified lines at their wide spaces and can then swap the halves.
    device = PDFPageAggregator(resources, laparams=None)
    interpreter = PDFPageInterpreter(resources, device)
    for number, page in enumerate(pages, 1):
        size = sum(_unpacked_size(resolve1(part)) for part in page.contents)
        require_size(f"Without its pictures, page {number} of {name}", size, MAX_PAGE_BYTES)
        interpreter.process_page(page)
        yield device.get_result()


def _unpacked_size(part: object) -> int:
    """pdfminer unpacks without bound. Nearly all PDF writers pack with zlib."""
    raw = (part.get_rawdata() if isinstance(part, PDFStream) else None) or b""
    with suppress(zlib.error):
        return len(zlib.decompressobj().decompress(raw, MAX_PAGE_BYTES + 1))
    return len(raw)


def _parts(item: LTItem) -> Iterator[LTItem]:
    if isinstance(item, LTContainer):
        for child in item:
            yield from _parts(child)
    else:
        yield item


def _rows(parts: list[LTItem]) -> Iterator[list[LTChar]]:
    """The runs of letters that stand side by side, less those that are only spaces."""
    rows: list[list[LTChar]] = []
    last = None
    for letter in parts:
        # Text at an angle is a watermark or a stamp in the margin.
        if not isinstance(letter, LTChar) or abs(letter.matrix[1]) > 0.2 * abs(letter.matrix[0]):
            continue
        size = max(letter.size, last.size) if last else 0
        if not (last and abs(letter.y0 - last.y0) < 0.7 * size and letter.x0 > last.x0 - size):
            rows.append([])
        rows[-1].append(last := letter)
    return (row for row in rows if any(letter.get_text().strip() for letter in row))


def _line(row: list[LTChar], page: LTPage) -> Line:
    inked = [letter for letter in row if letter.get_text().strip()]
    usual = sorted(inked, key=lambda letter: letter.size)[len(inked) // 2]
    text, edge = "", row[0].x0
    for letter in row:
        # TeX and others draw no spaces; they only leave gaps.
        text += " " if letter.x0 - edge > 0.15 * usual.size else ""
        is_raised = letter.size < 0.9 * usual.size and letter.y0 > usual.y0 + 0.2 * usual.size
        is_footnote_mark = is_raised and letter.get_text().isdigit()
        text += "" if is_footnote_mark else letter.get_text()
        edge = letter.x1
    in_margin = not 0.12 < usual.y0 / (page.height or 1) < 0.88
    return Line(" ".join(text.split()), inked[0].x0, inked[-1].x1, usual.y0, usual.size, in_margin)


def _title(document: PDFDocument) -> str | None:
    raw = resolve1(document.info[0].get("Title")) if document.info else None
    title = decode_text(raw).strip() if isinstance(raw, bytes) else ""
    return None if title.lower() in _NO_TITLE else title
