"""Read SemCor as plain sentences, with the span of each sense-tagged word."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

OPENING = {"``", "`", "(", "[", "$"}
CLOSING = re.compile(r"[.,;:?!)\]%]+|''?|n't|'(s|d|m|re|ve|ll)", re.IGNORECASE)
QUOTES = {"``": '"', "''": '"', "`": "'"}


class Tag(NamedTuple):
    """A word's sense key and its place in a sentence."""

    key: str
    start: int
    end: int


def sentences(document: bytes) -> Iterator[tuple[str, list[Tag]]]:
    """The sentences of one file, spaced as in print."""
    for sentence in ElementTree.fromstring(document).iter("s"):
        text, tags, joined = "", [], True
        for token in sentence:
            form = token.text or ""
            if form == "." and text.endswith("."):
                continue  # An abbreviation's stop also ends the sentence.
            if not (joined or CLOSING.fullmatch(form)):
                text += " "
            start = len(text)
            text += QUOTES.get(form, form.replace("_'s", "'s").replace("_", " "))
            joined = form in OPENING
            # A name is tagged as "person" or "group", which is no example of those words.
            if "lexsn" in token.attrib and not {"pn", "rdf"} & token.attrib.keys():
                for sense in token.attrib["lexsn"].split(";"):
                    tags.append(Tag(f"{token.get('lemma')}%{sense}", start, len(text)))
        yield text, tags
