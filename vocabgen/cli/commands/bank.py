"""`vocabgen bank`."""

import time
from typing import Any, Literal

import click

from vocabgen.cli.flags import INPUT_FILE
from vocabgen.cli.selecting import STATUSES, filter_flags, parsed, selecting, selection
from vocabgen.cli.terminal import show, show_json, show_table, tell, text_or_json


@click.group()
def bank() -> None:
    """Keep items, with a status and tags.

    \b
    vocabgen generate --text article.txt --format json | vocabgen bank import - --tag unit-3
    vocabgen bank list --tag unit-3
    vocabgen bank mark --tag unit-3 --as approved
    """


@bank.command("import")
@click.argument("file", type=INPUT_FILE)
@click.option("--tag", "tags", multiple=True, help="Give the file's items this tag too.")
@click.option("--replace", is_flag=True, help="Where an item differs, prefer the file's form.")
@text_or_json
def take_in(file: str, tags: tuple[str, ...], replace: bool, format_name: str) -> None:
    """Add the JSON of `generate` or `export`. `-` is standard input."""
    from vocabgen.cli.inputs import load_file
    from vocabgen.services import bank_files

    read = bank_files.read(*load_file(file, bank_files.MAX_FILE_BYTES))
    done = bank_files.take_in(read, tags, replace=replace)
    if format_name == "json":
        show_json(done)
    else:
        show(
            f"Added: {len(done.new):,}. Already there: {len(done.same):,}. "
            f"Replaced: {len(done.replaced):,}. Quizzes made: {len(done.quizzes):,}."
        )
    if done.differing:
        tell(
            f"Left as they are, though the file differs: {len(done.differing):,}, such as "
            f"{done.differing[0]}. --replace stores the file's as new versions."
        )


@bank.command("list")
@filter_flags
@click.option("--page", type=int)
@click.option("--per-page", type=int, help="25 by default.")
@text_or_json
def list_items(format_name: str, **wanted: Any) -> None:
    """Show the items that match, last added first."""
    from vocabgen.services import bank

    page = bank.search(parsed(bank.Search, **wanted))
    if format_name == "json":
        show_json(page)
    elif page.entries:
        rows = [
            (
                entry.item.id,
                getattr(entry.item, "target", entry.item.stem)[:40],
                entry.item.key[:30],
                getattr(entry.item, "level", None),
                getattr(entry.item, "profile", None),
                entry.status,
                ", ".join(entry.tags),
            )
            for entry in page.entries
        ]
        show_table([("Id", "Item", "Key", "Level", "Profile", "Status", "Tags"), *rows])
        tell(f"Items: {page.total:,}. Page {page.page:,} of {page.pages:,}.")
    else:
        tell("No items match. `vocabgen bank import FILE` adds some.")


@bank.command("show")
@click.argument("id")
@text_or_json
def show_item(id: str, format_name: str) -> None:
    """Show an item, with its status, tags and pilot statistics."""
    from vocabgen.exports.options import Options
    from vocabgen.exports.registry import FORMATS
    from vocabgen.items import ItemSet
    from vocabgen.services import bank

    entry = bank.get(id)
    if format_name == "json":
        show_json(entry)
        return
    show(FORMATS["text"].render(ItemSet(items=[entry.item]), Options(title=id)).content.decode())
    show(f"Version {entry.version}, {entry.status}. Tags: {', '.join(entry.tags) or 'none'}.")
    rows = [
        (
            *(each.version, each.title, each.students),
            *(n if n is None else f"{n:.2f}" for n in (each.facility, each.rir, each.difficulty)),
            each.verdict,
        )
        for each in entry.statistics
    ]
    if rows:
        heading = ("Version", "Sitting", "Students", "Facility", "Rir", "Difficulty", "Verdict")
        show_table([heading, *rows])


@bank.command()
@click.argument("id")
@text_or_json
def history(id: str, format_name: str) -> None:
    """Show an item's versions, newest first."""
    from vocabgen.services import bank

    versions = bank.history(id)
    if format_name == "json":
        show_json(versions)
        return
    rows = [
        (
            each.version,
            time.strftime("%Y-%m-%d %H:%M", time.localtime(each.saved_at)),
            "yes" if each.frozen else "no",
            " / ".join(each.item.options),
        )
        for each in versions
    ]
    show_table([("Version", "Saved", "Given out", "Options"), *rows])


@bank.command()
@click.argument("id")
@click.argument("version", type=int)
def revert(id: str, version: int) -> None:
    """Make a copy of an older version the current one."""
    from vocabgen.services import bank

    show(f"The item is at version {bank.revert(id, bank.get(id).revision, version).version}.")


@bank.command()
@selecting
@click.option("--as", "new_status", type=STATUSES, help="The status to give them.")
@click.option("--add-tag", multiple=True)
@click.option("--remove-tag", multiple=True)
def mark(
    new_status: Literal["draft", "approved", "rejected"] | None,
    add_tag: tuple[str, ...],
    remove_tag: tuple[str, ...],
    **chosen: Any,
) -> None:
    """Give items a status, or add and remove tags."""
    from vocabgen.services import bank

    if not (new_status or add_tag or remove_tag):
        raise click.UsageError("Give --as, --add-tag or --remove-tag.")
    show(f"Items marked: {bank.mark(selection(**chosen), new_status, add_tag, remove_tag):,}.")


@bank.command()
@selecting
def delete(**chosen: Any) -> None:
    """Delete items, from their quizzes too. Versions that students were given are kept."""
    from vocabgen.services import bank

    show(f"Items deleted: {bank.delete(selection(**chosen)):,}.")


@bank.command()
@click.argument("word", required=False)
@text_or_json
def corrections(word: str | None, format_name: str) -> None:
    """Show the corrections that later requests use."""
    from vocabgen.services import remembering

    found = remembering.listing(word)
    if format_name == "json":
        show_json(found)
    elif found:
        rows = [(c.id, c.lemma, c.sense, c.kind, c.word or c.item.passage.text[:50]) for c in found]
        show_table([("Id", "Word", "Sense", "Kind", "What"), *rows])
    else:
        tell("There are no corrections.")


@bank.command()
@click.argument("ids", nargs=-1, type=int, required=True)
def forget(ids: tuple[int, ...]) -> None:
    """Stop using some corrections."""
    from vocabgen.services import remembering

    show(f"Corrections forgotten: {remembering.forget(ids):,}.")
