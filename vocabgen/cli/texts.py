"""One request for each file of `--text`, merged into one reply."""

from collections import Counter
from collections.abc import Mapping, Sequence

import click

from vocabgen.cli.inputs import load_text
from vocabgen.errors import InputError
from vocabgen.items import Reply, Request, Skip
from vocabgen.services.generating import generate


def generate_from_files(names: Sequence[str], fields: Mapping[str, object]) -> Reply:
    """Items from these files under one seed, or from the library if there are none."""
    if not names:
        return generate(Request.parse(fields))
    # A bad flag is reported as such, before any file can be blamed for it.
    seed = Request.parse({**fields, "text": "-"}).seed
    texts = {name: load_text(name) for name in dict.fromkeys(names)}
    replies: dict[str, Reply] = {}
    for name, (text, origin) in texts.items():
        label = "standard input" if name == "-" else click.format_filename(name)
        try:
            replies[label] = generate(Request.parse({**fields, "text": text, "seed": seed}), origin)
        except InputError as error:
            raise type(error)(error.code, f"{label}: {error.message}") from None
        seed = replies[label].seed
    return _merge(replies)


def _merge(replies: Mapping[str, Reply]) -> Reply:
    first, *others = replies.values()
    if not others:
        return first
    items = {item.id: item for reply in replies.values() for item in reply.items}
    return Reply(
        items=list(items.values()),
        skipped=_merge_skips(replies),
        seed=first.seed,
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
