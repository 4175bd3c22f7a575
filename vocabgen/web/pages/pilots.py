"""Design a pilot, watch it being made, keep its forms sound, and give it to students."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from vocabgen.errors import InputError
from vocabgen.passages import starter
from vocabgen.pilots.brief import Brief
from vocabgen.services import classes, graded_lists, library
from vocabgen.services.pilots import designing, records, reviewing, running
from vocabgen.services.pilots.reporting import Rehearsal
from vocabgen.web import pilot_forms
from vocabgen.web.errors import status_of

blueprint = Blueprint("pilots", __name__, url_prefix="/pilots")


@blueprint.app_context_processor
def _labels() -> dict[str, object]:
    return {"pilot_labels": pilot_forms.LABELS}


@blueprint.get("")
def listing() -> str:
    """Every pilot."""
    return render_template("pilots/list.html", pilots=records.listing())


@blueprint.get("/new")
def new(**outcome: object) -> str:
    """The form for a design."""
    stored = (entry.collection for entry in library.stats().collections)
    return render_template(
        "pilots/new.html",
        collections=sorted({starter.COLLECTION, *stored}),
        word_lists=[(name, name) for name in graded_lists.names()],
        usual=Brief(),
        assumed=Rehearsal(),
        **outcome,
    )


@blueprint.post("/new")
def create() -> ResponseReturnValue:
    """Show a design's power. Only the button under that makes it."""
    try:
        brief = pilot_forms.read_brief(request.form)
        if request.form.get("action") == "make":
            return _back_to(designing.start(brief).id)
        given = pilot_forms.read_assumptions(request.form)
        return new(prospects=designing.compare(brief, given.students, given), given=given)
    except InputError as error:
        return new(error=error.message), status_of(error)


@blueprint.get("/<id>")
def show(id: str, error: str | None = None) -> str:
    """The pilot's progress; or once it is made, its forms, sittings and report."""
    now = designing.progress(id)
    if now.pilot.state != "ready":
        return render_template("pilots/making.html", pilot=now.pilot, now=now, error=error)
    from vocabgen.reports.study_tables import makeup_table

    review = reviewing.review(id)
    return render_template(
        "pilots/show.html",
        pilot=now.pilot,
        review=review,
        makeup=makeup_table(review.makeup),
        sittings=running.sittings_of(id),
        error=error,
    )


@blueprint.post("/<id>")
def act(id: str) -> ResponseReturnValue:
    """Whichever of the page's buttons was pressed."""
    form = request.form
    action = form.get("action", "")
    try:
        if action == "replace":
            word = form.get("word", "")
            successor = reviewing.replace(id, word, form.get("by", "").strip())
            flash(f"{successor} has taken the place of {word}. Please review it.")
        elif action in ("pool", "leave-out"):
            running.set_pooled(id, form.get("sitting", ""), action == "pool")
        elif action == "delete":
            records.remove(id)
            flash("The pilot was deleted. Any quizzes and sittings that it had are still there.")
            return redirect(url_for(".listing"), 303)
        else:
            abort(400)
    except InputError as error:
        return show(id, error.message), status_of(error)
    return _back_to(id)


@blueprint.get("/<id>/give")
def give(id: str, error: str | None = None) -> str:
    """Choose classes, and see their groups."""
    chosen = request.values.getlist("class")
    groups = running.groups(id, chosen)
    return render_template(
        "pilots/give.html",
        pilot=designing.progress(id).pilot,
        classes=classes.listing(),
        chosen=chosen,
        groups=groups if chosen else None,
        error=error,
    )


@blueprint.post("/<id>/give")
def open_sitting(id: str) -> ResponseReturnValue:
    """Open a sitting for those groups."""
    try:
        rules = pilot_forms.read_rules(request.form)
        sitting = running.open_sitting(id, request.form.getlist("class"), rules)
    except InputError as error:
        return give(id, error.message), status_of(error)
    return redirect(url_for("sittings.show", sitting_id=sitting.id), 303)


def _back_to(id: str) -> ResponseReturnValue:
    return redirect(url_for(".show", id=id), 303)
