"""The bank's pages. They only read: each change goes through the API."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from vocabgen.services import bank, difficulty, quizzes, remembering
from vocabgen.services.bank import Search
from vocabgen.store.bank_search import Filter

blueprint = Blueprint("bank", __name__, url_prefix="/bank")

ADVICE = {
    "level": "Give a level from 1 to 8, or a rising range such as 3-6.",
    "profile": "Give three letters for the profile, each L, H or X, such as XHH.",
    "text": "Search for fewer words.",
    "word": "Search for a shorter word.",
}


@blueprint.get("")
def listing() -> ResponseReturnValue:
    """A page of the items that match the filters."""
    typed = {name: value for name in Filter.model_fields if (value := request.args.get(name))}
    shown = {"typed": typed, "counts": bank.counts(), "cefr": difficulty.scales().cefr}
    try:
        search = Search.model_validate(typed | {"page": max(1, request.args.get("page", 1, int))})
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0])
        advice = ADVICE.get(field, "One of the filters is not known. Clear them and try again.")
        return render_template("bank/list.html", error=advice, **shown), 400
    found = bank.search(search)
    return render_template("bank/list.html", found=found, quizzes=quizzes.listing(), **shown)


@blueprint.get("/items/<id>")
def item(id: str) -> str:
    """An item in the editor, with its versions and how students did on them."""
    return render_template(
        "bank/item.html",
        entry=bank.get(id),
        versions=bank.history(id),
        quizzes=bank.quizzes_holding(id),
    )


@blueprint.get("/corrections")
def corrections() -> str:
    """What the editor has remembered."""
    word = request.args.get("word", "")
    return render_template("bank/corrections.html", listed=remembering.listing(word), word=word)


@blueprint.get("/files")
def files() -> str:
    """Import, back up and restore."""
    return render_template("bank/files.html")
