"""The model behind items' predicted difficulty."""

from flask import Blueprint

from vocabgen.services import refitting
from vocabgen.services.refitting import DifficultyModel
from vocabgen.web.api.operations import Operation

blueprint = Blueprint("difficulty", __name__, url_prefix="/difficulty")


@Operation(DifficultyModel).at(blueprint, "GET", "")
def get_difficulty_model() -> DifficultyModel:
    """What each feature adds to predicted difficulty, at the start and now."""
    return refitting.describe()


@Operation(DifficultyModel).at(blueprint, "POST", "/refit")
def refit_difficulty_model() -> DifficultyModel:
    """Refit it from every real sitting, and keep doing so."""
    return refitting.refit()


@Operation(DifficultyModel).at(blueprint, "DELETE", "")
def reset_difficulty_model() -> DifficultyModel:
    """Go back to the start, until the next refit."""
    return refitting.reset()
