"""`vocabgen inspect`."""

from typing import TYPE_CHECKING

import click

from vocabgen.cli.flags import INPUT_FILE
from vocabgen.cli.terminal import show, show_json, show_table, tell, text_or_json

if TYPE_CHECKING:
    from vocabgen.services.inspecting import Inspection

RPD_NAMES = {"L": "low", "H": "high", "X": "neither low nor high"}
EXAMPLES = 8


@click.command()
@click.argument("text", type=INPUT_FILE)
@click.option("--word-list", metavar="NAME", help="Take levels from a stored graded list.")
@text_or_json
def inspect(text: str, word_list: str | None, format_name: str) -> None:
    """Show a text's readability, word levels and testable words.

    TEXT is a file, or - for standard input.
    """
    from vocabgen.cli.inputs import load_text
    from vocabgen.services import inspecting

    inspection = inspecting.inspect(load_text(text)[0], word_list)
    if format_name == "json":
        show_json(inspection)
        return
    for warning in inspection.warnings:
        tell(f"Warning: {warning}")
    _show_scores(inspection)
    _show_words(inspection)


def _show_scores(inspection: "Inspection") -> None:
    scores = inspection.readability
    show_table(
        [
            ("Words", inspection.words),
            ("Sentences", inspection.sentences),
            *(
                (name, "not measured" if score is None else f"{score:.1f}")
                for name, score in (
                    ("Flesch-Kincaid grade", scores.fk_grade),
                    ("Flesch ease", scores.flesch_ease),
                    ("Dale-Chall", scores.dale_chall),
                )
            ),
            ("Reading difficulty (RPD)", RPD_NAMES[inspection.rpd]),
        ]
    )


def _show_words(inspection: "Inspection") -> None:
    bands = [(band.level, band.tokens, _examples(band.lemmas)) for band in inspection.levels]
    show("")
    show_table([("Level", "Words", "Such as"), *bands])
    show("")
    if not inspection.testable:
        show("No word of this text can be tested.")
        return
    targets = [
        (word.word, word.pos, f"{word.level:g}", word.at, word.key) for word in inspection.testable
    ]
    show_table([("Testable", "POS", "Level", "At", "Key"), *targets])


def _examples(lemmas: list[str]) -> str:
    return ", ".join(lemmas[:EXAMPLES]) + (", ..." if len(lemmas) > EXAMPLES else "")
