"""`vocabgen levels`."""

from pathlib import Path

import click

from vocabgen.cli.terminal import show, show_json, show_table, tell, text_or_json


@click.group()
def levels() -> None:
    """Keep graded word lists of your own, for --word-list."""


@levels.command()
@click.argument("name")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def add(name: str, file: Path) -> None:
    """Store a table of words and levels, replacing any of that name."""
    from vocabgen.passages.readers import load
    from vocabgen.services import graded_lists

    show(f"Stored {name}. Words: {graded_lists.add(name, file.name, load(file)):,}.")


@levels.command("list")
@text_or_json
def list_names(format_name: str) -> None:
    """Show the stored lists."""
    from vocabgen.services import graded_lists

    sizes = graded_lists.names()
    if format_name == "json":
        show_json([{"name": name, "words": words} for name, words in sizes.items()])
    elif sizes:
        show_table([("List", "Words"), *sizes.items()])
    else:
        tell("There are no graded lists. `vocabgen levels add NAME FILE` stores one.")


@levels.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a stored list."""
    from vocabgen.services import graded_lists

    graded_lists.remove(name)
    show(f"Removed {name}.")
