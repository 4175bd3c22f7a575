"""`vocabgen library`."""

from typing import TYPE_CHECKING

import click

from vocabgen.cli.terminal import show, show_json, show_table, tell, text_or_json

if TYPE_CHECKING:
    from vocabgen.services.intake import AddReport

# Databases take no larger number.
AMOUNT = click.IntRange(0, 2**31 - 1)


@click.group()
def library() -> None:
    """Keep the texts that passages are taken from."""


@library.command()
@click.argument("places", metavar="PLACE...", nargs=-1, required=True)
@click.option("--collection", default="default", show_default=True, help="Where they go.")
@click.option("--title", help="In place of what the texts state.")
@click.option("--source", help="In place of the file's name or the page's address.")
@click.option("--licence", "--license", "licence", help="Such as 'CC BY 4.0'.")
@text_or_json
def add(places: tuple[str, ...], collection: str, format_name: str, **origin: str | None) -> None:
    """Add files, folders, web pages and feeds.

    What cannot be added is named and the rest is kept; the exit status is then 2.
    """
    from vocabgen.services import library

    _report(library.add(places, collection, **origin), format_name)


@library.command()
@text_or_json
def restore(format_name: str) -> None:
    """Bring back whatever was removed from the ABC news."""
    from vocabgen.services import library

    _report(library.restore(), format_name)


def _report(report: "AddReport", format_name: str) -> None:
    for failure in report.failures:
        tell(f"Not added: {failure.message}")
    if report.passed_over:
        tell(f"Files of other kinds, passed over: {len(report.passed_over):,}.")
    if format_name == "json":
        show_json(report)
    else:
        show(
            f"{report.collection}: {report.added:,} added ({report.words:,} words), "
            f"{report.unchanged:,} already there."
        )
        for url in report.feeds:
            show(f"Following {url}")
    if report.failures:
        click.get_current_context().exit(2)


@library.command("list")
@click.option("--collection", help="Only this collection.")
@click.option("--limit", type=AMOUNT, metavar="N", help="Show at most this many.")
@click.option("--offset", type=AMOUNT, metavar="N", default=0, help="Pass over this many first.")
@text_or_json
def list_texts(collection: str | None, limit: int | None, offset: int, format_name: str) -> None:
    """Show the texts, in the order that they were added."""
    from vocabgen.exports.attribution import credit
    from vocabgen.services import library

    listing = library.listing(collection, limit, offset)
    if format_name == "json":
        show_json(listing)
        return
    rows = [
        (
            text.text_id,
            text.collection,
            text.words,
            None if text.fk_grade is None else f"{text.fk_grade:.1f}",
            credit(text),
        )
        for text in listing.texts
    ]
    show_table([("Id", "Collection", "Words", "Grade", "Text"), *rows])
    if len(rows) < listing.total:
        tell(f"Showing {len(rows):,} of {listing.total:,}.")


@library.command()
@click.argument("text_id", metavar="[ID]", required=False)
@click.option("--collection", help="This whole collection; with an ID, only that text of it.")
@click.option("--feed", metavar="URL", help="Stop following a feed. Its articles stay.")
@text_or_json
def remove(text_id: str | None, collection: str | None, feed: str | None, format_name: str) -> None:
    """Delete a text, a collection or a feed."""
    from vocabgen.services import library

    if (feed is None) == (text_id is None and collection is None):
        raise click.UsageError("Give a text's ID, a --collection, or both; or else a --feed.")
    if feed is None:
        removal = library.remove(collection=collection, text_id=text_id)
    else:
        removal = library.remove_feed(feed)
    if format_name == "json":
        show_json(removal)
        return
    show(f"Texts removed: {removal.removed:,}.")
    for url in removal.feeds:
        show(f"No longer following {url}")


@library.command()
@text_or_json
def stats(format_name: str) -> None:
    """Show each collection's size, and the feeds that are followed."""
    from vocabgen.services import library

    whole = library.stats()
    if format_name == "json":
        show_json(whole)
        return
    rows = [
        (part.collection, part.texts, part.words, part.open_texts) for part in whole.collections
    ]
    total = ("Total", whole.texts, whole.words, sum(part.open_texts for part in whole.collections))
    show_table([("Collection", "Texts", "Words", "Openly licensed"), *rows, total])
    for feed in whole.feeds:
        show(f"Following {feed.url} into {feed.collection}")
