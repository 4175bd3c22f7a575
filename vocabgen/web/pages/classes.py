"""Classes: their rosters, their codes to print, and their marks."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from vocabgen.errors import InputError
from vocabgen.pilots.codes import MAX_NAME
from vocabgen.services import classes, marks
from vocabgen.web.errors import status_of

blueprint = Blueprint("classes", __name__, url_prefix="/classes")


@blueprint.get("")
def listing(error: str | None = None) -> str:
    """Every class, and the form for a new one."""
    return render_template("classes/list.html", classes=classes.listing(), error=error)


@blueprint.post("")
def create() -> ResponseReturnValue:
    """Make a class from a file or from pasted names."""
    try:
        return _import(request.form.get("name", ""))
    except InputError as error:
        return listing(error.message), status_of(error)


@blueprint.get("/<class_id>")
def show(class_id: str, **outcome: object) -> str:
    """A class's students, marks and most missed words."""
    return render_template("classes/show.html", book=marks.mark_book(class_id), **outcome)


@blueprint.post("/<class_id>")
def add_students(class_id: str) -> ResponseReturnValue:
    """Add students, or bring their scores up to date."""
    group = classes.get(class_id)
    try:
        return _import(group.id)
    except InputError as error:
        return show(class_id, error=error.message), status_of(error)


def _import(which: str) -> str:
    file, pasted = request.files.get("file"), request.form.get("students", "")
    if file and pasted.strip():
        raise InputError("bad-form", "Give either a file or pasted names, not both.")
    if file:
        imported = classes.import_file(which, file.filename or "The file", file.read())
    else:
        imported = classes.import_text(which, pasted)
    # Shown at once, because names in the notes must not go into a cookie. Importing twice is safe.
    return show(imported.id, imported=imported)


@blueprint.get("/<class_id>/codes")
def codes(class_id: str) -> str:
    """Slips to print and cut out."""
    return render_template("classes/codes.html", group=classes.get(class_id))


@blueprint.post("/<class_id>/codes")
def renew_codes(class_id: str) -> ResponseReturnValue:
    """Give every student a new code."""
    classes.renew_codes(class_id)
    flash("Every student has a new code. The old ones no longer work.")
    return redirect(url_for(".codes", class_id=class_id), 303)


@blueprint.post("/<class_id>/name")
def rename(class_id: str) -> ResponseReturnValue:
    """Rename the class."""
    try:
        group = classes.rename(class_id, request.form.get("name", ""))
    except InputError as error:
        return show(class_id, name_error=error.message), status_of(error)
    return redirect(url_for(".show", class_id=group.id), 303)


@blueprint.post("/<class_id>/delete")
def delete(class_id: str) -> ResponseReturnValue:
    """Delete the class."""
    classes.remove(class_id)
    flash("The class, its students and their answers were deleted.")
    return redirect(url_for(".listing"), 303)


@blueprint.get("/<class_id>/students/<student_id>")
def student(class_id: str, student_id: str, error: str | None = None) -> str:
    """One student's details."""
    group = classes.get(class_id)
    found = classes.student_in(group, student_id)
    return render_template("classes/student.html", group=group, student=found, error=error)


@blueprint.post("/<class_id>/students/<student_id>")
def change_student(class_id: str, student_id: str) -> ResponseReturnValue:
    """Save a student's details."""
    fields = {name: request.form.get(name, "") for name in ("name", "code")}
    score = request.form.get("outside_score", "").strip().replace(",", ".") or None
    try:
        details = classes.Details.model_validate({**fields, "outside_score": score})
        classes.change_student(class_id, student_id, details)
    except ValidationError:
        advice = f"The score must be a number, and a name or code at most {MAX_NAME} characters."
        return student(class_id, student_id, advice), 400
    except InputError as error:
        return student(class_id, student_id, error.message), status_of(error)
    flash("The student's details were saved.")
    return redirect(url_for(".show", class_id=class_id), 303)


@blueprint.post("/<class_id>/students/<student_id>/delete")
def delete_student(class_id: str, student_id: str) -> ResponseReturnValue:
    """Delete a student."""
    classes.remove_student(class_id, student_id)
    flash("The student and all their answers were deleted.")
    return redirect(url_for(".show", class_id=class_id), 303)
