"""`vocabgen backup`."""

import os
from pathlib import Path

import click

from vocabgen.cli.destination import destination
from vocabgen.cli.terminal import tell


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
def backup(file: Path) -> None:
    """Save everything in one file: bank, quizzes, results, library and settings."""
    from vocabgen.services import backups

    if file.is_file():
        with file.open("rb") as old:
            backups.require_replaceable(click.format_filename(file), old)
        # A replaced file hands on its permissions.
        file.chmod(0o600)
    mask = os.umask(0o077)
    try:
        with destination(file, []) as opened:
            rows = backups.back_up(opened)
    finally:
        os.umask(mask)
    tell(f"Backed up {rows:,} rows. `vocabgen restore FILE` brings them back.")
