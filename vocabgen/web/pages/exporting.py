"""What the export panel says of each format."""

from flask import Blueprint

from vocabgen.exports.registry import FORMATS, Format

blueprint = Blueprint("exporting", __name__)

GROUPS = {
    "On paper": {
        "docx": "A worksheet that you can edit in Word.",
        "html": "Opens in any browser, ready to print.",
        "text": "Plain text, to paste anywhere.",
    },
    "Learning platforms": {
        "moodle": "In Moodle: Question bank, Import, Moodle XML format.",
        "canvas": "In Canvas: Settings, Import Course Content, QTI .zip file.",
        "gforms": "Paste the file into a new project at script.google.com and press Run. "
        "This has not been tested against Google.",
        "h5p": "Add H5P content, then Upload. Your site needs Question Set.",
        "gift": "In Moodle: Question bank, Import, GIFT format.",
        "aiken": "In Moodle: Question bank, Import, Aiken format.",
        "qti21": "For test systems that import a QTI 2.1 package.",
        "qti30": "For test systems that import a QTI 3.0 package.",
    },
    "Games and cards": {
        "kahoot": "In Kahoot: Create, Add question, Import spreadsheet.",
        "anki": "In Anki: File, Import.",
    },
    "Data": {
        "xlsx": "One row for each question.",
        "csv": "One row for each question.",
        "json": "Holds everything, and can be imported into vocabgen again.",
    },
}


@blueprint.app_template_global()
def export_formats() -> dict[str, list[tuple[Format, str]]]:
    """Each format with its advice, under the heading where a teacher would look for it."""
    return {
        heading: [(FORMATS[name], advice) for name, advice in group.items()]
        for heading, group in GROUPS.items()
    }
