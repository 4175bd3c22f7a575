"""What a teacher can do about a skipped word, in one click."""

import re
from collections.abc import Callable, Iterator
from typing import Any, Literal

from pydantic import Field

from vocabgen.items import MAX_LEVEL, Model, Request, Skip, SkipCode


class Remedy(Model):
    """A button. `retry` makes items again; `sentence`, `key` and `item` ask the teacher for one."""

    label: str
    action: Literal["retry", "sentence", "key", "item", "dismiss"]
    changes: dict[str, Any] = Field(
        {},
        description="For `retry`, the fields to lay over the request. The result is for this word "
        "alone, and joins the other items; after a shortfall it replaces them.",
    )

    def request(self, original: Request) -> Request:
        """The request to send for a `retry`."""
        return Request.parse({**original.model_dump(), **self.changes})


_SENTENCE = Remedy(label="Give a sentence of my own", action="sentence")
_KEY = Remedy(label="Give the right answer myself", action="key")
_ITEM = Remedy(label="Write a question myself", action="item")
_DISMISS = Remedy(label="Leave it out", action="dismiss")


def remedies(skip: Skip, request: Request) -> list[Remedy]:
    """The remedies for a skip of this request, the likeliest to work first."""
    return list(_BY_CODE[skip.code](skip, request))


def _retry(label: str, skip: Skip, request: Request, **changes: Any) -> Remedy:
    clicked = skip.at in (request.at or ()) and not {"text", "words"} & changes.keys()
    alone = {"words": None, "at": [skip.at]} if clicked else {"words": [skip.word], "at": None}
    fields = {**alone, "count": None, "level": None, "profile": _profile(skip, request), **changes}
    return Remedy(label=label, action="retry", changes=fields)


def _profile(skip: Skip, request: Request) -> str:
    return skip.profile or request.profile


def _letters(skip: Skip, request: Request) -> str:
    """A study's profiles are all fixed, so any of them stands for the rest."""
    return "LLL" if _profile(skip, request) in ("all", "each") else _profile(skip, request)


def _from_library(skip: Skip, request: Request) -> Iterator[Remedy]:
    if request.text is not None:
        yield _retry("Take a passage from the library", skip, request, text=None)


def _unknown_word(skip: Skip, request: Request) -> Iterator[Remedy]:
    if meant := re.search(r'Did you mean "([^"]+)"\?$', skip.reason):
        yield _retry(f'Use "{meant[1]}"', skip, request, words=[meant[1]])
    yield Remedy(label="Give a sentence and the right answer", action="key")


def _any_use(skip: Skip, request: Request) -> Iterator[Remedy]:
    from vocabgen.wordlists.targets import parse_target

    word, pos, sense = parse_target(skip.word)
    if pos or sense:
        label = f'Use "{word}" in any {"sense" if sense else "part of speech"}'
        yield _retry(label, skip, request, words=[word])
    elif skip.code == "wrong-pos":
        yield from _from_library(skip, request)
    yield _SENTENCE


def _other_passage(skip: Skip, request: Request) -> Iterator[Remedy]:
    yield from _from_library(skip, request)
    yield _SENTENCE
    if skip.code == "unsure-sense":
        yield _KEY


def _no_key(skip: Skip, request: Request) -> Iterator[Remedy]:
    yield _KEY
    if "sentence" in skip.reason:
        yield from _from_library(skip, request)


def _cued(skip: Skip, request: Request) -> Iterator[Remedy]:
    if request.context != "sentence":
        yield _retry("Show only the word's own sentence", skip, request, context="sentence")
    yield from _from_library(skip, request)
    yield _KEY


def _no_passage(skip: Skip, request: Request) -> Iterator[Remedy]:
    letters = _letters(skip, request)
    yield from _from_library(skip, request)
    if request.text is None:
        if "reuse_passages" in skip.reason:
            yield _retry("Share a passage with another item", skip, request, reuse_passages=True)
        any_level = "X" + letters[1:] if request.profile not in ("all", "each") else "XXX"
        if letters[0] != "X" and "RPD" in skip.reason.partition(" Try ")[2]:
            yield _retry("Allow a passage of any difficulty", skip, request, profile=any_level)
        if request.context != "sentence" or letters[0] != "X":
            changes = {"context": "sentence", "profile": any_level, "collections": None}
            yield _retry("Use a single sentence", skip, request, **changes)
        if not request.source:
            yield _retry("Look on Wikipedia", skip, request, source="wikipedia")
    yield _SENTENCE


def _loosen(skip: Skip, request: Request) -> Iterator[Remedy]:
    letters = _profile(skip, request)
    if letters not in ("all", "each") and letters[0] != "X" and "first letter" in skip.reason:
        yield _retry("Take the text as it is", skip, request, profile="X" + letters[1:])
    elif letters != "XXX":
        yield _retry("Make it at medium difficulty", skip, request, profile="XXX")
    yield from _from_library(skip, request)
    yield _ITEM


def _shortfall(skip: Skip, request: Request) -> Iterator[Remedy]:
    lowest, highest = request.levels
    if (lowest, highest) != (1, MAX_LEVEL) and not (request.words or request.at):
        wider = f"{max(lowest - 1, 1)}-{min(highest + 2, MAX_LEVEL)}"
        label = f"Try words at levels {wider.replace('-', ' to ')}"
        yield Remedy(label=label, action="retry", changes={"level": wider})
    if request.profile != "XXX":
        yield Remedy(label="Try medium difficulty", action="retry", changes={"profile": "XXX"})
    if request.text is None and not request.reuse_passages:
        yield Remedy(label="Share passages", action="retry", changes={"reuse_passages": True})
    yield _ITEM


_BY_CODE: dict[SkipCode, Callable[[Skip, Request], Iterator[Remedy]]] = {
    "unknown-word": _unknown_word,
    "wrong-pos": _any_use,
    "unknown-sense": _any_use,
    "not-in-text": _other_passage,
    "bad-target": _other_passage,
    "unsure-sense": _other_passage,
    "no-key": _no_key,
    "cued": _cued,
    "no-passage": _no_passage,
    "no-distractors": _loosen,
    "profile-unmet": _loosen,
    "duplicate": lambda skip, request: iter([_DISMISS]),
    "shortfall": _shortfall,
}
