"""An Anki deck."""

import sqlite3
import time
import zlib
from contextlib import closing
from itertools import count

import genanki

from vocabgen.exports.archives import pack
from vocabgen.exports.losses import Loss
from vocabgen.exports.markup import choice_html, question_html, text_html
from vocabgen.exports.options import Options
from vocabgen.exports.questions import choices, for_platform, tags_of
from vocabgen.items import ItemSet, Question
from vocabgen.pictures import Picture

# With any other id or fields, Anki would add a second note type beside the one it has.
NOTE_TYPE = genanki.Model(
    1_730_412_907,
    "vocabgen question",
    fields=[{"name": name} for name in ("Question", "Options", "Answer", "Feedback")],
    templates=[
        {
            "name": "Question",
            "qfmt": "{{Question}}{{Options}}",
            "afmt": '{{FrontSide}}<hr id="answer"><p><b>{{Answer}}</b></p><p>{{Feedback}}</p>',
        }
    ],
    css=".card { font: 20px/1.5 sans-serif; text-align: left; max-width: 40em; margin: 1em auto;"
    " padding: 0 1em } em { font-size: 70% } img { vertical-align: middle; height: auto }",
)


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """An .apkg. It holds the time, since Anki applies an edit only if the note is newer."""
    deck = genanki.Deck(2**30 + zlib.crc32(options.title.encode()) % 2**30, options.title)
    for place, item in enumerate(for_platform(item_set, losses)):
        guid = genanki.guid_for("vocabgen", item.id)
        deck.add_note(genanki.Note(NOTE_TYPE, _fields(item), None, tags_of(item), guid, place))
    now = int(time.time())
    # genanki's own writer leaves a copy of every deck in the temporary folder.
    with closing(sqlite3.connect(":memory:")) as database:
        genanki.Package(deck).write_to_db(database.cursor(), now, count(now * 1000))
        database.commit()
        return pack({"collection.anki2": database.serialize(), "media": "{}"})


def _fields(item: Question) -> list[str]:
    options = [choice_html(choice, Picture.data_url) for choice in choices(item)]
    fields = [
        question_html(item, Picture.data_url),
        f'<ol type="A">{"".join(f"<li>{option}</li>" for option in options)}</ol>',
        f"{choices(item)[item.answer].letter}. {options[item.answer]}",
        text_html(item.feedback),
    ]
    # Anki acts on [sound:...] and [latex].
    return [field.replace("[", "&#91;") for field in fields]
