"""A file sent in a multipart form, as a field of a request model."""

from typing import Annotated, NamedTuple

from pydantic import PlainValidator, WithJsonSchema
from werkzeug.datastructures import FileStorage


class File(NamedTuple):
    """An upload's content. Its name only labels it: nothing opens or saves a file by that name."""

    name: str
    data: bytes


def _read(value: object) -> File:
    if not isinstance(value, FileStorage):
        raise ValueError("upload the file itself, not its name")
    return File(value.filename or "upload", value.read())


def _read_all(value: object) -> list[File]:
    return [_read(part) for part in (value if isinstance(value, list) else [value])]


def _read_one(value: object) -> File:
    file, *others = _read_all(value)
    if others:
        raise ValueError("upload one file at a time")
    return file


_BINARY = {"type": "string", "format": "binary"}

Upload = Annotated[File, PlainValidator(_read_one), WithJsonSchema(_BINARY)]
Uploads = Annotated[
    list[File], PlainValidator(_read_all), WithJsonSchema({"type": "array", "items": _BINARY})
]
