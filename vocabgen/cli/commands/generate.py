"""`vocabgen generate`."""

from collections.abc import Iterator
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import click

from vocabgen.cli import flags
from vocabgen.cli.destination import (
    choose_format,
    destination,
    export_flags,
    export_options,
    write_export,
    write_pieces,
)
from vocabgen.cli.terminal import tell
from vocabgen.exports.registry import Format

if TYPE_CHECKING:
    from vocabgen.exports.losses import Loss
    from vocabgen.exports.options import Options
    from vocabgen.items import Reply


@click.command(cls=flags.ManyValues)
@click.argument("typed", metavar="[WORD]...", nargs=-1)
@click.option("--words", "words_file", type=flags.INPUT_FILE, help="A file that lists targets.")
@click.option(
    "--text",
    "texts",
    type=flags.INPUT_FILE,
    multiple=True,
    metavar="FILE...",
    help="Take passages from these files, not the library; - is standard input.",
)
@click.option(
    "--at",
    multiple=True,
    callback=flags.offsets,
    metavar="N,...",
    help="Where the targets start in the text, in characters from 0.",
)
@click.option("--count", type=int, metavar="N", help="Choose up to this many targets (10).")
@click.option("--level", metavar="A-B", help="Choose targets at these word levels, 1 to 8 (3-6).")
@click.option(
    "--profile",
    metavar="HLH",
    help="Low, High or X (any) for passage difficulty, similarity of the distractors to the key, "
    "and their word level (XXX). `all` deals out the eight profiles; `each` makes all eight.",
)
@click.option("--seed", type=int, metavar="N", help="Repeat an earlier result.")
@click.option("--context", metavar="SIZE", help="passage (the default), short or sentence.")
@click.option("--method", metavar="NAME", help="`paper` follows Susanti et al. (2017).")
@click.option("--source", metavar="NAME", help="Also look in wikipedia, feeds or a MediaWiki URL.")
@click.option(
    "--collections",
    multiple=True,
    callback=flags.comma_separated,
    metavar="NAME,...",
    help="Use only these collections of the library.",
)
@click.option("--word-list", metavar="NAME", help="Take levels from a stored graded list.")
@click.option(
    "--bounds",
    multiple=True,
    callback=flags.bounds,
    metavar="PAIRS",
    help="What the letters promise: rpd_low=6,dwd_high=5.5, or JSON.",
)
@click.option("--reuse-passages", is_flag=True, help="Let one passage serve several targets.")
@click.option(
    "--requests",
    type=flags.INPUT_FILE,
    help="JSON Lines: one request a line in, one reply a line out.",
)
@export_flags
def generate(
    typed: tuple[str, ...],
    words_file: str | None,
    texts: tuple[str, ...],
    requests: str | None,
    format_name: str | None,
    out: Path | None,
    title: str | None,
    part: str | None,
    h5p_version: str | None,
    **options: Any,
) -> None:
    """Make items from a text, from words, or from both.

    A WORD may carry its part of speech (bank.n) or its WordNet sense (bank.n.01). With no words,
    targets are chosen by level. With no text, passages come from the library.
    """
    fields = {name: value for name, value in options.items() if value is not None}
    if not fields["reuse_passages"]:
        del fields["reuse_passages"]
    if requests is not None:
        others = (typed, words_file, texts, fields, title, part, h5p_version)
        if any(others) or format_name not in (None, "json"):
            raise click.UsageError(
                "--requests goes only with --out: each line holds its own fields, and gets JSON."
            )
        from vocabgen.cli.bulk import answer_requests

        with destination(out, [requests]) as file:
            answer_requests(requests, file)
        return

    inputs = [*texts, words_file] if words_file else [*texts]
    if inputs.count("-") > 1:
        raise click.UsageError("Standard input (-) can be read only once.")
    if "at" in fields and len(texts) > 1:
        raise click.UsageError("--at gives offsets in one text, so --text must name one file.")
    chosen = choose_format(format_name, out)
    settings = export_options(title=title, part=part, h5p_version=h5p_version)
    with destination(out, inputs) as file:
        from vocabgen.cli.inputs import load_words
        from vocabgen.cli.texts import generate_from_files

        parts = generate_from_files(texts, fields | {"words": load_words(typed, words_file)})
        reply = _write(file, parts, chosen, settings)
    # JSON carries its own skips and warnings.
    if chosen.name != "json":
        _report(reply)
    if out is not None and str(out) != "-":
        tell(f"Wrote {len(reply.items)} item{'s' * (len(reply.items) != 1)} to {out}.")


def _write(file: BinaryIO, parts: "Iterator[Reply]", chosen: Format, options: "Options") -> "Reply":
    """Write a reply, as it comes if the format allows."""
    from vocabgen.generation.batches import joined

    parts, kept = tee(parts)
    losses: list[Loss] = []
    if pieces := chosen.stream(parts, options, losses):
        write_pieces(file, pieces, losses)
    else:
        write_export(file, chosen.render(joined(parts), options))
    return joined(kept)


def _report(reply: "Reply") -> None:
    for warning in reply.warnings:
        tell(f"Warning: {warning}")
    for skip in reply.skipped:
        name = " at ".join(filter(None, (skip.word, skip.profile)))
        tell(f"Skipped {name}: {skip.reason}" if name else skip.reason)
    if not reply.items:
        tell("No items were made.")
