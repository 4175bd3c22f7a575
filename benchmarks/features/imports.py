"""Each kind of result file, matched to a new quiz of 40 items and saved as a sitting."""

import json
import random
from collections.abc import Callable
from functools import partial

from benchmarks.features import bank, stock
from benchmarks.features.trials import Feature, Scene, Trial, require
from tests.pilots.importing import platforms
from vocabgen.services import importing, sittings

ITEMS, SENTENCES = 40, 2
CSV, EXCEL = ("results.csv", platforms.as_csv), ("results.xlsx", platforms.as_xlsx)
FILES = {
    "moodle": (platforms.moodle_responses, *CSV),
    "moodle-grades": (platforms.moodle_grades, *CSV),
    "canvas-classic": (platforms.canvas_classic, *CSV),
    "canvas-new": (platforms.canvas_new, *CSV),
    "google": (platforms.google, *CSV),
    "microsoft": (platforms.microsoft, *EXCEL),
    "zipgrade": (platforms.zipgrade, *CSV),
    "wide": (platforms.wide, *CSV),
    "long": (platforms.long, *CSV),
}


def results(layout: Callable, name: str, save_as: Callable, scene: Scene, size: int) -> Trial:
    quiz = platforms.quiz_of(stock.items(scene.data, ITEMS, SENTENCES))
    asked = platforms.LAYOUTS[layout](quiz)
    answers = [
        [each.key if random.random() < 0.6 else random.choice(each.options) for each in asked]
        for _ in range(size)
    ]
    content = save_as(layout(asked, answers))
    right = [sum(a == each.key for a, each in zip(own, asked, strict=True)) for own in answers]

    def check(result: bytes) -> None:
        report = json.loads(result)
        require(report["sitting"], "nothing was saved")
        require([line["right"] for line in report["students"]] == right, "the marks are wrong")
        # An import refits difficulty on all sittings, so one trial would weigh on the next.
        sittings.remove(report["sitting"])

    sent = {"data": {"quizzes": quiz.id}, "files": {"file": (name, content)}}
    return Trial(
        check,
        partial(importing.save, name, content, importing.Wanted(quizzes=[quiz.id])),
        ["results", "import", scene.write(name, content), "--quiz", quiz.id, "--format=json"],
        partial(scene.api, "POST", "/results/imports", **sent),
    )


FEATURES = [
    *(
        Feature(f"import-{n}", partial(results, *own), (10, 60), "students")
        for n, own in FILES.items()
    ),
    Feature("import-items", bank.taking_in, (10, 200), "items"),
]
