"""Declare a route once, for both Flask and the OpenAPI document."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Literal, TypeVar

from flask import Blueprint, Response, request
from pydantic import BaseModel, TypeAdapter, ValidationError
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import UnsupportedMediaType

from vocabgen.downloads import Download
from vocabgen.items import explain
from vocabgen.passages.readers.decoding import decode
from vocabgen.services.request_json import read_request
from vocabgen.web.downloads import send

JSON, MULTIPART = "application/json", "multipart/form-data"

View = TypeVar("View", bound=Callable[..., Any])
Fields = TypeVar("Fields", bound=BaseModel)


@dataclass(frozen=True)
class Operation:
    """A view's contract. It receives what it `takes`, validated, as its first argument."""

    returns: Any
    takes: type[BaseModel] | None = None
    via: Literal["json", "query", "multipart"] = "json"

    def at(self, blueprint: Blueprint, method: str, rule: str) -> Callable[[View], View]:
        """A decorator that serves a view under this contract."""
        result = TypeAdapter(self.returns)

        def register(view: View) -> View:
            @wraps(view)
            def answer(**path: str) -> Response:
                fields = [_validate(self.takes, self._fields())] if self.takes else []
                made = view(*fields, **path)
                if isinstance(made, Download):
                    return send(made)
                return Response(result.dump_json(made), mimetype=JSON)

            vars(answer)["operation"] = self
            blueprint.add_url_rule(rule, view_func=answer, methods=[method])
            return view

        return register

    def _fields(self) -> dict[str, Any]:
        if self.via == "query":
            return _named(request.args)
        wanted = JSON if self.via == "json" else MULTIPART
        if request.mimetype != wanted:
            raise UnsupportedMediaType(f"Send the body with `Content-Type: {wanted}`.")
        if self.via == "multipart":
            return {**_named(request.form), **request.files.to_dict(flat=False)}
        return read_request("The body", decode(request.get_data()))


def _named(values: MultiDict[str, str]) -> dict[str, str | list[str]]:
    """A repeated name makes a list, as in OpenAPI, so that no value is dropped unseen."""
    return {name: given if len(given) > 1 else given[0] for name, given in values.lists()}


def _validate(model: type[Fields], fields: dict[str, Any]) -> Fields:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise explain(error.errors()[0], model) from None
