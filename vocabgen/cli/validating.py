"""Make a request from a command's flags."""

from collections.abc import Mapping
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from vocabgen.items import explain

Record = TypeVar("Record", bound=BaseModel)


def given(model: type[Record], flags: Mapping[str, object]) -> Record:
    """The record that the flags fill; one that was left out keeps its default."""
    try:
        return model(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        raise explain(error.errors()[0], model) from None
