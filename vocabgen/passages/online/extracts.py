"""From a TextExtracts plain-text extract to an article's prose."""

import re

_HEADING = re.compile(r"(={1,6})\s*(.*?)\s*\1")
_APPARATUS = re.compile(
    r"(?:(?:references?|(?:foot|end)?notes|citations|sources|bibliography|works cited|see also"
    r"|further reading|more reading|external links?|other websites|related pages|gallery)"
    r"(?: and |$))+",
    re.IGNORECASE,
)
_DISAMBIGUATION = re.compile(r"\b(?:may|can|could|might)(?: also)? (?:refer to|mean):$")
# A formula comes as its MathML, one indented symbol to a line, and then its TeX.
_FORMULA = re.compile(
    r"\n(?:[ \t]+[^\n]*\n|\n)+?[ \t]+\{\\(?:display|text)style[^\n]*(?:\n[ \t]+)*\n?"
)
_FORMULA_MARK = "\ufffc"


def article_text(title: str, extract: str) -> str:
    """The paragraphs, without headings, reference sections or paragraphs built round a formula.

    A disambiguation page has none. Only wikis with the Disambiguator extension flag those.
    """
    if "style " in extract:
        extract = _FORMULA.sub(_FORMULA_MARK, extract)
    paragraphs, dropping_below = [], None
    for line in map(str.strip, extract.splitlines()):
        if heading := _HEADING.fullmatch(line):
            depth = len(heading[1])
            if dropping_below is None or depth <= dropping_below:
                dropping_below = depth if _APPARATUS.fullmatch(heading[2]) else None
        elif line and dropping_below is None and _FORMULA_MARK not in line:
            paragraphs.append(line)
    if title.endswith("(disambiguation)") or (paragraphs and _DISAMBIGUATION.search(paragraphs[0])):
        return ""
    return "\n\n".join(paragraphs)
