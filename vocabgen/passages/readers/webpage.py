"""A web page: its article, without the menus and comments around it."""

import re
import warnings
from itertools import groupby

from bs4 import BeautifulSoup, Tag

from vocabgen.errors import InputError
from vocabgen.items import Origin
from vocabgen.passages.readers import Text
from vocabgen.passages.readers.licences import licence_name
from vocabgen.passages.readers.markup import BLOCKS, drop_apparatus, parse, prose
from vocabgen.passages.readers.plain import text_of

# trafilatura probes for a SOCKS package, which only its own downloader would use.
with warnings.catch_warnings(action="ignore"):
    import trafilatura

_CONTAINERS = ["body", "div", "section", "article", "main", "blockquote", "center"]
# On short pages trafilatura runs paragraphs together, but it carries a printable mark through.
_BREAK = "\u2e4d"


def read(name: str, data: bytes) -> list[Text]:
    """The page's article, with the title, canonical address and licence that the page states."""
    page = parse(text_of(name, data))
    origin = _origin(page)
    drop_apparatus(page)
    _mark_paragraphs(page)
    article = trafilatura.extract(
        str(page), output_format="html", include_comments=False, include_formatting=False
    )
    text = prose((article or "").replace(_BREAK, "<hr>"))
    if not text:
        raise InputError("no-article", f"{name} holds no article.")
    return [(text, origin)]


def _origin(page: BeautifulSoup) -> Origin:
    def attribute(selector: str, name: str) -> str:
        tag = page.select_one(selector)
        return str(tag.get(name, "")).strip() if tag else ""

    address = attribute("link[rel~=canonical]", "href") or attribute(
        "meta[property='og:url']", "content"
    )
    licence = attribute("[rel~=license]", "href") or attribute(
        "meta[name='dc.rights' i], meta[name='dcterms.license' i], meta[name=license i]", "content"
    )
    title = attribute("meta[property='og:title']", "content")
    if not title and (tag := page.select_one("head > title") or page.h1):
        title = tag.get_text()
    return Origin(
        title=" ".join(title.split()) or None,
        source=address if re.match("https?://", address) else None,
        licence=licence_name(licence),
    )


def _mark_paragraphs(page: BeautifulSoup) -> None:
    """Wrap loose text in <p>: trafilatura loses it, or glues it to the next block."""
    for styled in page.find_all(["b", "strong", "i", "em", "u", "font"]):
        styled.unwrap()
    for container in page.find_all(_CONTAINERS):
        children = list(container.children)
        for is_block, group in groupby(children, lambda c: isinstance(c, Tag) and _has_block(c)):
            run = list(group)
            if not is_block and any(part.get_text().strip() for part in run):
                paragraph = page.new_tag("p")
                run[0].insert_before(paragraph)
                paragraph.extend(run)
    for block in page.find_all(BLOCKS):
        block.insert(0, " ")
        block.append(" ")
    # On a page with no article, trafilatura would settle for the links.
    for block in page.find_all(["p", "li", "h1", "h2", "h3", "h4", "h5", "h6"]):
        linked = "".join(link.get_text() for link in block.find_all("a", href=True))
        if linked and re.sub(r"\W", "", linked) == re.sub(r"\W", "", block.get_text()):
            block.extract()
        elif block.get_text().strip():
            block.append(_BREAK)
    for line_break in page.find_all("br"):
        after = (part for part in line_break.next_siblings if str(part).strip())
        if getattr(next(after, None), "name", None) == "br":
            line_break.insert_before(_BREAK)


def _has_block(tag: Tag) -> bool:
    return tag.name in BLOCKS or tag.find(BLOCKS) is not None
