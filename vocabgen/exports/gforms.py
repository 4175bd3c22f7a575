"""An Apps Script that builds a Google Forms quiz."""

import json
from base64 import b64encode

from vocabgen.exports.images import plate, plate_options
from vocabgen.exports.losses import Loss
from vocabgen.exports.markup import passage_lines
from vocabgen.exports.options import Options
from vocabgen.exports.questions import for_platform
from vocabgen.exports.templating import fill
from vocabgen.items import ItemSet, Question


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """The script, with the questions as JSON in ASCII so that no text can become code."""
    questions = [_question(item, losses) for item in for_platform(item_set, losses)]
    quiz = {"title": options.title, "questions": questions}
    untested = "This script is untested against Google: check the form before you share it."
    losses.append(Loss(item=None, code="untested", message=untested))
    return fill("gforms.gs", untested=untested, quiz=json.dumps(quiz, indent=2)).encode()


def _question(item: Question, losses: list[Loss]) -> dict[str, object]:
    drawn = plate(item)
    return {
        "stem": item.stem,
        "passage": "\n\n".join(passage_lines(item.passage)),
        "options": plate_options(item, losses),
        "answer": item.answer,
        "feedback": item.feedback,
        "picture": drawn and {"alt": drawn.alt, "png": b64encode(drawn.png).decode()},
    }
