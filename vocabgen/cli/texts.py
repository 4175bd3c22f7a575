"""One request for each file of `--text`, merged into one reply."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import click

from vocabgen.cli.cores import WORTH_PROCESSES, spread
from vocabgen.cli.inputs import load_text
from vocabgen.cli.progress import progress
from vocabgen.errors import InputError
from vocabgen.items import Origin, Reply, Request, Skip
from vocabgen.services.generating import generate, parts, seeded


class _Text(NamedTuple):
    label: str
    text: str
    origin: Origin


def generate_from_files(names: Sequence[str], fields: Mapping[str, object]) -> Iterator[Reply]:
    """The parts of a reply from these files under one seed, or from the library if none."""
    # A bad flag is reported as such, before any file can be blamed for it.
    request = seeded(Request.parse({**fields, "text": "-"} if names else fields))
    if not names:
        yield from _watched(request, Origin())
        return
    fields = {**fields, "seed": request.seed}
    texts = [_Text(_label(name), *load_text(name)) for name in dict.fromkeys(names)]
    if len(texts) == 1:
        with _blamed(texts[0].label):
            yield from _watched(Request.parse({**fields, "text": texts[0].text}), texts[0].origin)
        return
    replies: dict[str, Reply] = {}
    with progress(len(texts), "text") as bar:
        answers = spread(partial(_answer, fields), texts, WORTH_PROCESSES)
        for text, reply in zip(texts, answers, strict=True):
            replies[text.label] = reply
            bar.update()
    yield _merge(replies)


def _label(name: str) -> str:
    return "standard input" if name == "-" else click.format_filename(name)


@contextmanager
def _blamed(label: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(error.code, f"{label}: {error.message}") from None


def _answer(fields: Mapping[str, object], text: _Text) -> Reply:
    with _blamed(text.label):
        return generate(Request.parse({**fields, "text": text.text}), text.origin)


def _watched(request: Request, origin: Origin) -> Iterator[Reply]:
    targets = request.count or len(request.words or ()) + len(request.at or ()) or 10
    with progress(targets * (8 if request.profile == "each" else 1), "item") as bar:
        for part in parts(request, origin, lambda _: bar.update(), spread):
            # The part may be printed where the bar is.
            bar.clear()
            yield part


def _merge(replies: Mapping[str, Reply]) -> Reply:
    items = {item.id: item for reply in replies.values() for item in reply.items}
    return Reply(
        items=list(items.values()),
        skipped=_merge_skips(replies),
        seed=next(iter(replies.values())).seed,
        warnings=[f"{name}: {text}" for name, reply in replies.items() for text in reply.warnings],
    )


def _merge_skips(replies: Mapping[str, Reply]) -> list[Skip]:
    """Say once what holds of every text, and name the text in the rest."""
    absences = Counter(
        word
        for reply in replies.values()
        for word in {skip.word for skip in reply.skipped if skip.code == "not-in-text"}
    )
    repeats = Counter(skip for reply in replies.values() for skip in set(reply.skipped))
    merged = []
    for name, reply in replies.items():
        for skip in reply.skipped:
            if skip.code == "not-in-text" and absences[skip.word] < len(replies):
                continue
            general = skip.word and repeats[skip] == len(replies)
            named = skip.model_copy(update={"reason": f"{name}: {skip.reason}"})
            merged.append(skip if general else named)
    return list(dict.fromkeys(merged))
