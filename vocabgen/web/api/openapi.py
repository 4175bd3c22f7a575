"""The OpenAPI document, built from the routes' own models."""

import re
from functools import cache
from importlib import import_module
from importlib.metadata import version
from importlib.resources import files
from typing import Any

import yaml
from flask import Blueprint, Response, current_app, jsonify
from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import JsonSchemaMode
from werkzeug.routing import Rule

from vocabgen.downloads import Download
from vocabgen.web.api.operations import JSON, MULTIPART, Operation

blueprint = Blueprint("openapi", __name__)

Schema = dict[str, Any]
Schemas = dict[tuple[Any, JsonSchemaMode], Schema]

_ARGUMENT = re.compile(r"<(?:(\w+):)?(\w+)>")

ERRORS = {
    "401": "The token is missing or wrong.",
    "4XX": "The request is at fault; the message says how.",
    "5XX": "An online source failed (502), or the models or database are not ready (503).",
}


class Fault(BaseModel):
    """A stable code for programs, and a plain message for people."""

    code: str
    message: str


class Error(BaseModel):
    """The body of every answer that is not a success."""

    error: Fault


@blueprint.get("/openapi.json")
def document() -> Response:
    """The document, as JSON."""
    return jsonify(described())


@cache
def examples() -> list[dict[str, str]]:
    """Shell commands that build on each other, each with its `route` and what it `prints`."""
    found: list[dict[str, str]] = yaml.safe_load(
        (files(__package__) / "examples.yaml").read_bytes()
    )
    return found


def described() -> Schema:
    """Describe every route that was declared as an Operation."""
    routes = [
        (rule, view.operation, view.__doc__ or "")
        for rule in current_app.url_map.iter_rules()
        if hasattr(view := current_app.view_functions[rule.endpoint], "operation")
    ]
    schemas, components = _schemas([operation for _, operation, _ in routes])
    paths: dict[str, Schema] = {}
    for rule, operation, summary in routes:
        (method,) = (rule.methods or set()) - {"HEAD", "OPTIONS"}
        path = _ARGUMENT.sub(r"{\2}", rule.rule)
        description = _describe(rule, operation, schemas) | {"summary": summary}
        if samples := _samples(f"{method} {path}"):
            description["x-codeSamples"] = samples
        paths.setdefault(path, {})[method.lower()] = description
    areas = sorted({rule.endpoint.rpartition(".")[0] for rule, _, _ in routes})
    return {
        "openapi": "3.1.0",
        "info": {"title": "vocabgen", "version": version("vocabgen")},
        "tags": [_tag(area) for area in areas],
        "paths": paths,
        "security": [{"token": []}],
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _tag(registered_as: str) -> Schema:
    area = current_app.blueprints[registered_as]
    first_sentence = re.split(r"(?<=\.)\s", import_module(area.import_name).__doc__ or "")[0]
    return {"name": area.name, "description": first_sentence}


def _samples(route: str) -> list[Schema]:
    return [
        {"lang": "Shell", "label": example["title"], "source": example["command"]}
        for example in examples()
        if example["route"] == route
    ]


def _schemas(operations: list[Operation]) -> tuple[Schemas, Schema]:
    wanted: list[tuple[Any, JsonSchemaMode]] = [(Error, "serialization")]
    for operation in operations:
        if operation.returns is not Download:
            wanted.append((operation.returns, "serialization"))
        if operation.takes and operation.via != "query":
            wanted.append((operation.takes, "validation"))
    schemas, shared = TypeAdapter.json_schemas(
        [(kind, mode, TypeAdapter(kind)) for kind, mode in wanted],
        ref_template="#/components/schemas/{model}",
    )
    return schemas, shared["$defs"]


def _describe(rule: Rule, operation: Operation, schemas: Schemas) -> Schema:
    def response(text: str, kind: Any) -> Schema:
        if kind is Download:
            return {"description": "The file.", "content": {"*/*": {}}}
        return {"description": text, "content": {JSON: {"schema": schemas[kind, "serialization"]}}}

    *_, area, name = rule.endpoint.split(".")
    parameters: list[Schema] = [
        {
            "name": argument,
            "in": "path",
            "required": True,
            "schema": {"type": "integer", "minimum": 0} if kind == "int" else {"type": "string"},
        }
        for kind, argument in _ARGUMENT.findall(rule.rule)
    ]
    description: Schema = {
        "operationId": name,
        "tags": [area],
        "parameters": parameters,
        "responses": {
            "200": response("Success.", operation.returns),
            **{status: response(text, Error) for status, text in ERRORS.items()},
        },
    }
    if operation.takes and operation.via == "query":
        query = operation.takes.model_json_schema()
        required = query.get("required", [])
        parameters += [
            {"name": field, "in": "query", "required": field in required, "schema": schema}
            for field, schema in query["properties"].items()
        ]
    elif operation.takes:
        media_type = JSON if operation.via == "json" else MULTIPART
        content = {media_type: {"schema": schemas[operation.takes, "validation"]}}
        description["requestBody"] = {"required": True, "content": content}
    return description
