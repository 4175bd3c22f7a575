"""The paragraphs of HTML that is all content: a chapter, a feed's entry, rendered Markdown."""

import re
import warnings

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning

from vocabgen.errors import LimitError
from vocabgen.passages.readers.sizes import require_few_tags

# Editing the tree takes time by the square of its depth. Unclosed tags make old pages deep.
MAX_DEPTH = 5_000
BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "center", "dd", "details", "div", "dl"}
    | {"dt", "fieldset", "figure", "footer", "form", "header", "hgroup", "hr", "li", "main", "nav"}
    | {"ol", "p", "pre", "section", "summary", "table", "tbody", "td", "tfoot", "th", "thead"}
    | {"tr", "ul", "h1", "h2", "h3", "h4", "h5", "h6"}
)
_NOT_PROSE = frozenset(
    {"script", "style", "template", "noscript", "nav", "svg", "math", "rt", "figcaption", "pre"}
    | {"button", "select", "textarea"}
)
_NOTES = frozenset({"noteref", "footnote", "footnotes", "endnote", "endnotes", "pagebreak", "toc"})
_NOTE_MARK = re.compile(r"\s*(\[[^\]]{1,30}\]\s*)+")
_EDGE = "\u2029"


def parse(html: str) -> BeautifulSoup:
    """Parse as a browser would, whether given a page, a fragment or XHTML."""
    require_few_tags("The page or chapter", html.count("<"))
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        soup = BeautifulSoup(html, "lxml")
    level: list[Tag] = [soup]
    for _ in range(MAX_DEPTH + 1):
        if not (level := [c for tag in level for c in tag.contents if isinstance(c, Tag)]):
            return soup
    raise LimitError("too-large", f"The page's tags are nested over {MAX_DEPTH:,} deep.")


def drop_apparatus(soup: Tag) -> None:
    """Remove what would break into the prose: menus, code, captions, notes and their marks."""
    for tag in soup.find_all(_is_apparatus):
        tag.extract()


def _is_apparatus(tag: Tag) -> bool:
    if tag.name == "pre":
        # Sites put whole stories in <pre>; only a listing is certainly not prose.
        return tag.code is not None
    if tag.name == "sup":
        return tag.a is not None or bool(_NOTE_MARK.fullmatch(tag.get_text()))
    roles = f"{tag.get('epub:type', '')} {tag.get('role', '')}".replace("doc-", "").split()
    return tag.name in _NOT_PROSE or tag.has_attr("hidden") or not _NOTES.isdisjoint(roles)


def prose(html: str) -> str:
    """The text, with a blank line at every block's edge so that no words are glued together."""
    body = parse(html).body
    if body is None:
        return ""
    drop_apparatus(body)
    for tag in body.find_all(True):
        if tag.name in BLOCKS:
            tag.insert(0, _EDGE)
            tag.append(_EDGE)
        elif tag.name == "br":
            tag.append("\u2028")
    # Two line breaks in a row are a paragraph break in all but name.
    blocks = re.split(rf"{_EDGE}|\u2028\s*\u2028", body.get_text())
    return "\n\n".join(filter(None, (" ".join(block.split()) for block in blocks)))
