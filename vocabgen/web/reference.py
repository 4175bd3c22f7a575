"""An OpenAPI document's routes and schemas, put in words for a reader."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from vocabgen.web.api.openapi import Schema

_LIMITS = {
    "minimum": "at least {:,}",
    "maximum": "at most {:,}",
    "exclusiveMinimum": "over {:,}",
    "exclusiveMaximum": "under {:,}",
    "minLength": "{:,} or more characters",
    "maxLength": "up to {:,} characters",
    "minItems": "{:,} or more entries",
    "maxItems": "up to {:,} entries",
    "pattern": "matching {}",
}


class Field(NamedTuple):
    """A parameter of a route, or a property of a record."""

    name: str
    schema: Schema
    required: bool


class Route(NamedTuple):
    """An OpenAPI operation, and where it is."""

    method: str
    path: str
    operation: Schema

    @property
    def parameters(self) -> list[Field]:
        return [Field(p["name"], p["schema"], p["required"]) for p in self.operation["parameters"]]


class Reference:
    """A document, area by area. A record is a named schema."""

    def __init__(self, document: Schema) -> None:
        self.areas: dict[str, str] = {tag["name"]: tag["description"] for tag in document["tags"]}
        self._records: dict[str, Schema] = document["components"]["schemas"]
        self._routes = [
            Route(method.upper(), path, operation)
            for path, operations in document["paths"].items()
            for method, operation in operations.items()
        ]

    def routes(self, area: str) -> list[Route]:
        """An area's routes, in the order that they were declared."""
        return [route for route in self._routes if area in route.operation["tags"]]

    def records(self, area: str) -> dict[str, Schema]:
        """Every record that an area's routes lead to, the nearest first."""
        names = list(dict.fromkeys(_named_in([route.operation for route in self.routes(area)])))
        for name in names:
            names += [
                new for new in dict.fromkeys(_named_in(self._records[name])) if new not in names
            ]
        return {name: self._records[name] for name in names}

    def title(self, name: str) -> str:
        """What a record is called. Its name may have a module's path, to tell namesakes apart."""
        return str(self._records[name].get("title", name))

    def kind(self, schema: Schema) -> Markup:
        """A schema's type and limits, with links to the records in it."""
        limits = [words.format(schema[key]) for key, words in _LIMITS.items() if key in schema]
        if limits and "prefixItems" not in schema:
            return Markup("{} <small>({})</small>").format(self._type(schema), ", ".join(limits))
        return self._type(schema)

    def _type(self, schema: Schema) -> Markup:
        match schema:
            case {"$ref": address}:
                name = address.rpartition("/")[2]
                return Markup('<a href="#{}">{}</a>').format(name, self.title(name))
            case {"anyOf": choices} | {"oneOf": choices}:
                return Markup(" or ").join(map(self.kind, choices))
            case {"enum": values}:
                return Markup(", ").join(map(literal, values))
            case {"const": value}:
                return literal(value)
            case {"prefixItems": parts}:
                return Markup("[{}]").format(Markup("; ").join(map(self.kind, parts)))
            case {"items": each}:
                return Markup("list of {}").format(self.kind(each))
            case {"contentSchema": content}:
                return Markup("JSON text of a {}").format(self.kind(content))
            case {"additionalProperties": dict(each)}:
                return Markup("map to {}").format(self.kind(each))
            case {"format": "binary"}:
                return Markup("file")
        return escape(schema.get("format") or schema.get("type", "any JSON"))


def fields(record: Schema) -> list[Field]:
    """A record's properties."""
    required, properties = record.get("required", []), record.get("properties", {})
    return [Field(name, schema, name in required) for name, schema in properties.items()]


def literal(value: object) -> Markup:
    """A value as JSON writes it."""
    return Markup("<code>{}</code>").format(json.dumps(value, ensure_ascii=False))


def prose(text: str) -> Markup:
    """A description, in which backticks mark code."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(p) if n % 2 else p for n, p in parts)


def _named_in(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        if "$ref" in node:
            yield node["$ref"].rpartition("/")[2]
        node = list(node.values())
    if isinstance(node, list):
        for part in node:
            yield from _named_in(part)
