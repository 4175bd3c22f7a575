"""GIFT, Moodle's text format."""

import re

from vocabgen.exports.losses import Loss
from vocabgen.exports.markup import choice_html, question_html, text_html
from vocabgen.exports.moodle import category
from vocabgen.exports.options import Options
from vocabgen.exports.questions import choices, for_platform, name_of, note_shuffling, tags_of
from vocabgen.items import ItemSet, Question
from vocabgen.pictures import Picture


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """Questions in HTML, each part on one line: a blank line would end the question."""
    items = for_platform(item_set, losses)
    note_shuffling(items, losses)
    width = len(str(len(items)))
    blocks = [_question(f"{number:0{width}}", item) for number, item in enumerate(items, 1)]
    # In a category Moodle undoes no escape but that of a backslash.
    heading = "$CATEGORY: " + category(options.title).replace("\\", "\\\\")
    return ("\n\n".join([heading, *blocks]) + "\n").encode()


def _question(number: str, item: Question) -> str:
    tags = "".join(f" [tag:{tag}]" for tag in tags_of(item))
    # The space keeps a colon in the name away from those that close it.
    name = _escape(f"{number}. {name_of(item)} ")
    lines = [
        f"// [id:{item.id}]{tags}",
        f"::{name}::[html]{_escape(question_html(item, Picture.data_url))}{{",
        *(
            ("=" if choice.right else "~") + _escape(choice_html(choice, Picture.data_url))
            for choice in choices(item)
        ),
    ]
    if item.feedback:
        lines.append(f"####{_escape(text_html(item.feedback))}")
    return "\n".join([*lines, "}"])


def _escape(html: str) -> str:
    # At the start, `%50%` is a weight, `[plain]` a format and `//` a comment.
    html = re.sub(r"^[%\[/]", lambda match: f"&#{ord(match[0])};", html)
    return re.sub(r"[\\#=~{}:]", r"\\\g<0>", html)
