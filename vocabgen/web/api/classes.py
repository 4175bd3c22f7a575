"""Classes, their rosters and their marks."""

from flask import Blueprint
from pydantic import Field

from vocabgen.downloads import Download
from vocabgen.items import Model, Word
from vocabgen.services import classes, marks
from vocabgen.services.classes import ClassList, Details, Imported
from vocabgen.store.classes import Class
from vocabgen.web.api.operations import Operation
from vocabgen.web.api.uploads import Upload

blueprint = Blueprint("classes", __name__, url_prefix="/classes")


class ClassName(Model):
    """What a class is called."""

    name: Word


class PastedRoster(ClassName):
    """Students for the class of this name, which is made if it is new."""

    students: str = Field(description="One a line: a name, and perhaps a code and a score.")


class UploadedRoster(ClassName):
    """The same, in a CSV, Excel, Word or text file."""

    file: Upload


class SheetFormat(Model):
    """How to write marks."""

    format: marks.Ending = "xlsx"


@Operation(list[Class]).at(blueprint, "GET", "")
def list_classes() -> list[Class]:
    """Every class."""
    return classes.listing()


@Operation(Imported, takes=PastedRoster).at(blueprint, "POST", "")
def paste_roster(roster: PastedRoster) -> Imported:
    """Add students to a class, and bring up to date those already in it."""
    return classes.import_text(roster.name, roster.students)


@Operation(Imported, takes=UploadedRoster, via="multipart").at(blueprint, "POST", "/uploads")
def upload_roster(roster: UploadedRoster) -> Imported:
    """Add the students in a file to a class, and bring up to date those already in it."""
    return classes.import_file(roster.name, *roster.file)


@Operation(ClassList).at(blueprint, "GET", "/<class_id>")
def get_class(class_id: str) -> ClassList:
    """A class's students and their codes."""
    return classes.get(class_id)


@Operation(ClassList, takes=ClassName).at(blueprint, "PATCH", "/<class_id>")
def rename_class(new: ClassName, class_id: str) -> ClassList:
    """Rename a class."""
    return classes.rename(class_id, new.name)


@Operation(list[Class]).at(blueprint, "DELETE", "/<class_id>")
def delete_class(class_id: str) -> list[Class]:
    """Delete a class with its students and their answers, and return those that remain."""
    classes.remove(class_id)
    return classes.listing()


@Operation(ClassList).at(blueprint, "POST", "/<class_id>/codes")
def renew_class_codes(class_id: str) -> ClassList:
    """Give every student a new code."""
    return classes.renew_codes(class_id)


@Operation(ClassList, takes=Details).at(blueprint, "PUT", "/<class_id>/students/<student>")
def change_student(details: Details, class_id: str, student: str) -> ClassList:
    """Set a student's name, code and outside score."""
    return classes.change_student(class_id, student, details)


@Operation(ClassList).at(blueprint, "DELETE", "/<class_id>/students/<student>")
def delete_student(class_id: str, student: str) -> ClassList:
    """Delete a student and every answer that they have given."""
    return classes.remove_student(class_id, student)


@Operation(marks.MarkBook).at(blueprint, "GET", "/<class_id>/marks")
def get_class_marks(class_id: str) -> marks.MarkBook:
    """Marks across sittings, and the most missed words."""
    return marks.mark_book(class_id)


@Operation(Download, takes=SheetFormat, via="query").at(blueprint, "GET", "/<class_id>/export")
def download_class_marks(chosen: SheetFormat, class_id: str) -> Download:
    """Marks across sittings, as a spreadsheet."""
    return marks.class_sheet(class_id, chosen.format)
