"""The teacher's side of a sitting: open it, give out the link, watch, and release."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from vocabgen.errors import InputError
from vocabgen.services import classes, invigilating, links, quizzes, sittings
from vocabgen.services.invigilating import STATUS_NAMES
from vocabgen.store.sittings import MAX_CONSENT, MAX_MINUTES, Rules, State
from vocabgen.web import network
from vocabgen.web.errors import status_of

blueprint = Blueprint("sittings", __name__, url_prefix="/sittings")

ADVICE = {
    "minutes": f"Give a time limit of up to {MAX_MINUTES:,} whole minutes, or 0 for none.",
    "consent": f"Shorten the consent text to {MAX_CONSENT:,} characters.",
}
STATES: dict[str, State] = {"open": "open", "close": "closed", "release": "released"}


@blueprint.get("")
def listing() -> str:
    """Every sitting."""
    return render_template("sittings/list.html", listed=invigilating.listing())


@blueprint.get("/new")
def new(error: str | None = None) -> str:
    """The form for a sitting. `?quiz=ID` and `?class=ID` tick those."""
    choices = {"quizzes": quizzes.listing(), "classes": classes.listing()}
    return render_template("sittings/new.html", error=error, **choices)


@blueprint.post("/new")
def create() -> ResponseReturnValue:
    """Open a sitting."""
    form = request.form
    try:
        rules, title = rules_in_form(), form.get("title", "")
        # The form lists the newest first, but the oldest quiz should be form A.
        chosen = sorted(form.getlist("quiz", int))
        sitting = sittings.give_quizzes(chosen, form.getlist("class"), rules, title)
    except ValidationError as error:
        return new(ADVICE[str(error.errors()[0]["loc"][0])]), 400
    except InputError as error:
        return new(error.message), status_of(error)
    return _back_to(sitting.id)


def rules_in_form() -> Rules:
    """The rules that a form has sent. `ADVICE` explains a ValidationError."""
    form = request.form
    fields = {
        "minutes": form.get("minutes", "").strip() or 0,
        "consent": form.get("consent", "").replace("\r\n", "\n"),
        "kind": "one-way" if "one_way" in form else "fixed",
        **{name: name in form for name in ("by_name", "shuffle_options", "shuffle_items")},
    }
    return Rules.model_validate(fields)


@blueprint.get("/<sitting_id>")
def show(sitting_id: str, error: str | None = None) -> str:
    """The link, and who has finished."""
    progress = invigilating.progress(sitting_id)
    return _with_link("sittings/show.html", progress, error=error)


@blueprint.get("/<sitting_id>/link")
def link(sitting_id: str) -> str:
    """The link alone, large, for a projector: no names and no marks."""
    progress = invigilating.progress(sitting_id)
    progress.sitting.require_link()
    return _with_link("sittings/link.html", progress)


def _with_link(template: str, progress: invigilating.Progress, **more: object) -> str:
    sitting = progress.sitting
    if sitting.link:
        reach = network.reach()
        url = links.url_of(sitting, reach.url)
        more |= {"reach": reach, "url": url, "qr_code": links.qr_code(url)}
    return render_template(template, progress=progress, sitting=sitting, names=STATUS_NAMES, **more)


@blueprint.get("/<sitting_id>/progress")
def progress_table(sitting_id: str) -> str:
    """The part of the page that keeps itself up to date."""
    now = invigilating.progress(sitting_id)
    return render_template(
        "sittings/progress.html", progress=now, sitting=now.sitting, names=STATUS_NAMES
    )


@blueprint.post("/<sitting_id>")
def act(sitting_id: str) -> ResponseReturnValue:
    """Whichever of the page's buttons was pressed."""
    action = request.form.get("action", "")
    try:
        if action in STATES:
            sittings.set_state(sitting_id, STATES[action])
        elif action in ("open-network", "close-network"):
            network.set_open(action == "open-network")
        elif action == "public-url":
            links.set_public_url(request.form.get("public_url", ""))
        elif action == "forgive":
            invigilating.forgive_guesses(sitting_id)
            flash("Everyone can try their code again.")
        elif action == "delete":
            sittings.remove(sitting_id)
            flash("The sitting and its answers were deleted.")
            return redirect(url_for(".listing"), 303)
        else:
            abort(400)
    except InputError as error:
        return show(sitting_id, error.message), status_of(error)
    return _back_to(sitting_id)


@blueprint.get("/<sitting_id>/attempts/<attempt_id>")
def attempt(sitting_id: str, attempt_id: str, **outcome: object) -> str:
    """One student's attempt, and what the teacher can do about it."""
    now = invigilating.progress(sitting_id)
    row = next((row for row in now.students if row.attempt_id == attempt_id), None) or abort(404)
    return render_template(
        "sittings/attempt.html",
        sitting=now.sitting,
        row=row,
        names=STATUS_NAMES,
        answers=invigilating.answers(now.sitting.id, attempt_id),
        **outcome,
    )


@blueprint.post("/<sitting_id>/attempts/<attempt_id>")
def help_student(sitting_id: str, attempt_id: str) -> ResponseReturnValue:
    """Give a return code or more time, or delete the attempt."""
    action = request.form.get("action")
    try:
        if action == "return-code":
            code = invigilating.issue_return_code(sitting_id, attempt_id)
            return attempt(sitting_id, attempt_id, code=code)
        if action == "time":
            invigilating.give_time(sitting_id, attempt_id, request.form.get("minutes", 0, int))
            flash("The student can go on, after reloading their page if it had ended.")
        elif action == "delete":
            invigilating.remove_attempt(sitting_id, attempt_id)
            flash("The student's answers were deleted.")
        else:
            abort(400)
    except InputError as error:
        return attempt(sitting_id, attempt_id, error=error.message), status_of(error)
    return _back_to(sitting_id)


def _back_to(sitting_id: str) -> ResponseReturnValue:
    return redirect(url_for(".show", sitting_id=sitting_id), 303)
