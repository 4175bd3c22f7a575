"""Moodle XML, for a course's question bank."""

from base64 import b64encode

from markupsafe import Markup

from vocabgen.exports.images import Gallery
from vocabgen.exports.losses import Loss
from vocabgen.exports.options import Options
from vocabgen.exports.questions import for_platform
from vocabgen.exports.templating import fill
from vocabgen.items import ItemSet


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """One category of multiple-choice questions, with their pictures inside."""
    return fill(
        "moodle.xml",
        category=category(options.title),
        items=for_platform(item_set, losses),
        gallery=Gallery("@@PLUGINFILE@@/"),
        base64=lambda content: b64encode(content).decode(),
        cdata=_cdata,
    ).encode()


def _cdata(text: str) -> Markup:
    # Moodle's parser drops a space that stands between two entities, as in `&quot; &lt;strong`.
    return Markup(f"<![CDATA[{text.replace(']]>', ']]]]><![CDATA[>')}]]>")


def category(title: str) -> str:
    """The path of a category, in which a single slash would start another level."""
    return f"$course$/top/{title.replace('/', '//')}"
