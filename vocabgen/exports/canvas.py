"""A Canvas quiz, in QTI 1.2: from QTI 2.1, Canvas loses the title."""

from vocabgen.exports.archives import pack
from vocabgen.exports.images import Gallery
from vocabgen.exports.losses import Loss
from vocabgen.exports.markup import question_html
from vocabgen.exports.options import Options
from vocabgen.exports.qti import identifier
from vocabgen.exports.questions import for_platform
from vocabgen.exports.templating import fill
from vocabgen.items import ItemSet, Question

# Canvas replaces a question's text beyond 16,384 characters; the rest is room for a picture.
LONGEST_QUESTION = 16_000


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """A zip of the manifest, the questions, the quiz's settings and the pictures."""
    items = for_platform(item_set, losses, _obstacle)
    quiz, gallery = identifier(options.title, items), Gallery("%24IMS-CC-FILEBASE%24/images/")
    values = {"quiz": quiz, "title": options.title, "items": items, "gallery": gallery}
    questions = fill("canvas-questions.xml", **values)
    return pack(
        {
            "imsmanifest.xml": fill("canvas-manifest.xml", **values),
            f"{quiz}/{quiz}.xml": questions,
            f"{quiz}/assessment_meta.xml": fill("canvas-settings.xml", **values),
            **gallery.inside("images"),
        }
    )


def _obstacle(item: Question) -> str | None:
    too_long = len(question_html(item, None)) > LONGEST_QUESTION
    return f"Canvas takes questions of up to {LONGEST_QUESTION:,} characters" if too_long else None
