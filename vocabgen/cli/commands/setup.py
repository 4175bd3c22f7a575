"""`vocabgen setup`."""

import click

from vocabgen.cli.terminal import tell


@click.command()
def setup() -> None:
    """Download and compile the models now, not on first use."""
    from vocabgen.services.setup import setup as prepare

    prepare()
    tell("vocabgen is ready, and works offline from now on.")
