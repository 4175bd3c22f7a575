"""An H5P Question Set, without the libraries that play it."""

import json
import uuid

from vocabgen.exports.archives import pack
from vocabgen.exports.images import Plate, plate, plate_options
from vocabgen.exports.losses import Loss
from vocabgen.exports.markup import question_html, text_html
from vocabgen.exports.options import Options
from vocabgen.exports.questions import for_platform, name_of
from vocabgen.items import ItemSet, Question

MULTIPLE_CHOICE, IMAGE = "H5P.MultiChoice 1.16", "H5P.Image 1.1"
# In bytes. H5P refuses a file with a longer one.
LONGEST_TITLE = 255


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """The .h5p zip."""
    items = for_platform(item_set, losses)
    plates = {item.id: drawn for item in items if (drawn := plate(item))}
    libraries = [f"H5P.QuestionSet {options.h5p_version}", MULTIPLE_CHOICE]
    libraries += [IMAGE] if plates else []
    needs = f"Your site must already have these H5P libraries: {', '.join(libraries)}."
    losses.append(Loss(item=None, code="libraries", message=needs))
    description = {
        "title": options.title.encode()[:LONGEST_TITLE].decode(errors="ignore"),
        "language": "en",
        "mainLibrary": "H5P.QuestionSet",
        "embedTypes": ["iframe"],
        "license": "U",
        "preloadedDependencies": list(map(_dependency, libraries)),
    }
    content = {
        "introPage": {"showIntroPage": False},
        "progressType": "dots",
        "passPercentage": 50,
        "randomQuestions": False,
        "questions": [_question(item, plates.get(item.id), losses) for item in items],
        "texts": {"prevButton": "Back", "nextButton": "Next", "finishButton": "Finish"},
        "endGame": {"showResultPage": True, "showSolutionButton": True, "showRetryButton": True},
        "override": {"checkButton": True},
    }
    return pack(
        {
            "h5p.json": json.dumps(description),
            "content/content.json": json.dumps(content),
            **{f"content/images/{name}.png": drawn.png for name, drawn in plates.items()},
        }
    )


def _dependency(library: str) -> dict[str, object]:
    name, version = library.split()
    major, minor = map(int, version.split("."))
    return {"machineName": name, "majorVersion": major, "minorVersion": minor}


def _question(item: Question, drawn: Plate | None, losses: list[Loss]) -> dict[str, object]:
    feedback = {"chosenFeedback": f"<div>{text_html(item.feedback)}</div>"} if item.feedback else {}
    params: dict[str, object] = {
        "question": question_html(item, None),
        "answers": [
            {
                "text": f"<div>{text_html(option)}</div>",
                "correct": place == item.answer,
                "tipsAndFeedback": feedback,
            }
            for place, option in enumerate(plate_options(item, losses))
        ],
        "behaviour": {
            "type": "auto",
            "singlePoint": True,
            "randomAnswers": not (item.pinned or any(item.option_pictures)),
        },
    }
    if drawn:
        size = {"width": drawn.width, "height": drawn.height}
        file = {"path": f"images/{item.id}.png", "mime": "image/png", **size}
        params["media"] = {"type": _part(IMAGE, item, {"file": file, "alt": drawn.alt})}
    return _part(MULTIPLE_CHOICE, item, params)


def _part(library: str, item: Question, params: dict[str, object]) -> dict[str, object]:
    return {
        "library": library,
        "params": params,
        "metadata": {"title": name_of(item), "license": "U"},
        "subContentId": str(uuid.uuid5(uuid.NAMESPACE_OID, f"{library} {item.id}")),
    }
