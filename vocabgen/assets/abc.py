"""ABC rural and science news of 2006, split into articles."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path

from vocabgen.assets.sources import nltk_corpus

ENCODINGS = {"rural": "utf-8", "science": "cp1252"}


def build(folder: Path, scratch: Path) -> None:
    """Write articles.jsonl."""
    corpus = dict(nltk_corpus("abc", scratch))
    with (folder / "articles.jsonl").open("w", encoding="ascii", newline="\n") as file:
        for section, encoding in ENCODINGS.items():
            for title, text in articles(corpus[f"{section}.txt"].decode(encoding)):
                print(json.dumps({"title": title, "text": text, "section": section}), file=file)


def articles(corpus: str) -> Iterator[tuple[str, str]]:
    """Each article's headline and body. A science story's headline is its picture's caption."""
    # The rural file's ellipses went through a wrong encoding twice.
    corpus = re.sub("Â\x85?", "…", corpus.replace("\r", ""))
    for article in re.split(r"\n\s*\n", corpus.strip()):
        lines = [" ".join(html.unescape(line).split()) for line in article.split("\n")]
        title, *paragraphs = filter(None, lines)
        if paragraphs:
            yield title, "\n".join(paragraphs)
