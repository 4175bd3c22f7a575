"""`vocabgen restore`."""

from typing import BinaryIO

import click

from vocabgen.cli.terminal import show


@click.command()
@click.argument("file", type=click.File("rb"))
def restore(file: BinaryIO) -> None:
    """Replace everything with a backup. What is there now is backed up first."""
    from vocabgen.services import backups

    name = click.format_filename(getattr(file, "name", "Standard input"))
    done = backups.restore(name, file, operator=True)
    show(f"Restored {done.rows:,} rows. What was there before is in {done.safety_copy}.")
