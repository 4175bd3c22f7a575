"""Word documents (.docx)."""

import io
from typing import Any

import docx

from vocabgen.items import Origin
from vocabgen.passages.readers import Text
from vocabgen.passages.readers.archive import unpack

# python-docx's own `paragraphs` and `text` miss tables, content controls and tracked insertions.
_PARAGRAPHS = (
    ".//w:p[not(ancestor::w:txbxContent) and not(w:pPr/w:pStyle[starts-with(@w:val, 'TOC')])]"
)
_RUNS = (
    ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent"
    " or w:rPr/w:vanish[not(@w:val='0' or @w:val='false')])]"
)


def read(name: str, data: bytes) -> list[Text]:
    """The body with tracked changes accepted; no headers, footnotes, text boxes or contents."""
    with unpack(name, data, "a Word document") as archive:
        document = docx.Document(io.BytesIO(data))
        # python-docx invents a title for a document that has no properties.
        has_properties = "docProps/core.xml" in archive.namelist()
        title = document.core_properties.title.strip() if has_properties else ""
        body = document.element.body
        heading = body.xpath(".//w:p[w:pPr/w:pStyle[@w:val='Title' or @w:val='Heading1']]")
        text = "\n\n".join(filter(None, map(_text, body.xpath(_PARAGRAPHS))))
        return [(text, Origin(title=title or (_text(heading[0]) if heading else "") or None))]


def _text(paragraph: Any) -> str:
    blocks = "".join(run.text for run in paragraph.xpath(_RUNS)).split("\n\n")
    return "\n\n".join(" ".join(block.split()) for block in blocks).strip()
