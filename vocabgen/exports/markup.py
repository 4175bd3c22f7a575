"""An item as HTML that is also XHTML, or as plain text.

The target is in `strong`, the only highlight that QTI 2.1, QTI 3.0 and H5P all allow.
"""

from collections.abc import Callable, Iterable
from html import escape
from typing import NamedTuple

from vocabgen.exports.attribution import credit
from vocabgen.exports.questions import Choice
from vocabgen.items import Passage, Question
from vocabgen.pictures import Picture

Address = Callable[[Picture], str]


class Run(NamedTuple):
    """A stretch of a paragraph. A target may have a label after it."""

    text: str
    target: bool = False
    label: str = ""


def paragraphs(runs: Iterable[Run]) -> list[list[Run]]:
    """The runs, split at line breaks."""
    found: list[list[Run]] = [[]]
    for run in runs:
        *whole, last = run.text.split("\n")
        for line in whole:
            found[-1].append(Run(line, run.target))
            found.append([])
        found[-1].append(run._replace(text=last))
    return [
        [run for run in runs if run.text] for runs in found if any(r.text.strip() for r in runs)
    ]


def passage_paragraphs(passage: Passage) -> list[list[Run]]:
    """The passage's paragraphs, with the target apart."""
    text, start, end = passage.text, passage.start, passage.end
    return paragraphs([Run(text[:start]), Run(text[start:end], True), Run(text[end:])])


def passage_lines(passage: Passage | None, mark: str = "*") -> list[str]:
    """A line for each paragraph, with `mark` round the target, and one for the credit."""
    if passage is None:
        return []
    lines = [
        "".join(f"{mark}{run.text}{mark}" if run.target else run.text for run in runs)
        for runs in passage_paragraphs(passage)
    ]
    return [*lines, f"({source})"] if (source := credit(passage)) else lines


def described(picture: Picture) -> str:
    """What stands for a picture where there can be none."""
    return f"[Picture: {picture.alt}]"


def text_html(text: str) -> str:
    """Text as HTML on one line."""
    return escape(text, quote=False).replace("\n", "<br/>")


def image_html(picture: Picture, address: Address) -> str:
    """An `img` at the picture's own size."""
    size = f'width="{picture.width}" height="{picture.height}"'
    return f'<img src="{address(picture)}" alt="{escape(picture.alt)}" {size}/>'


def passage_html(passage: Passage | None) -> str:
    """The passage's paragraphs and its credit."""
    if passage is None:
        return ""
    blocks = ["".join(map(_run_html, runs)) for runs in passage_paragraphs(passage)]
    if source := credit(passage):
        blocks.append(f"<em>{text_html(source)}</em>")
    return "".join(f"<p>{block}</p>" for block in blocks)


def _run_html(run: Run) -> str:
    return f"<strong>{text_html(run.text)}</strong>" if run.target else text_html(run.text)


def question_html(item: Question, address: Address | None) -> str:
    """Passage, stem and, given an address for it, picture. Every item has its own passage."""
    picture = f"<p>{image_html(item.picture, address)}</p>" if item.picture and address else ""
    return f"{passage_html(item.passage)}<p>{text_html(item.stem)}</p>{picture}"


def choice_html(choice: Choice, address: Address) -> str:
    """An option's picture, or else its text."""
    return image_html(choice.picture, address) if choice.picture else text_html(choice.text)
