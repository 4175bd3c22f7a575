"""Closest-in-meaning vocabulary questions, made to a difficulty profile.

>>> reply = vocabgen.generate(words=["scarce"], profile="LHL")
>>> reply.items[0].stem
'The word "scarce" in the passage is closest in meaning to'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from vocabgen.errors import InputError, VocabgenError

if TYPE_CHECKING:
    from vocabgen.items import Item, Reply, Request

__all__ = ["InputError", "Item", "Reply", "Request", "VocabgenError", "generate"]


def generate(**fields: Any) -> "Reply":
    """Make items. The keywords are the fields of `Request`; a bad one raises `InputError`."""
    # Imported here so that `vocabgen --help` does not wait for the engine.
    from vocabgen.items import Request
    from vocabgen.services import generating

    return generating.generate(Request.parse(fields))


def __getattr__(name: str) -> Any:
    if name in __all__:
        return getattr(import_module("vocabgen.items"), name)
    raise AttributeError(f"module 'vocabgen' has no attribute '{name}'")
