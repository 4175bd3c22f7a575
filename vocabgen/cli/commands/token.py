"""`vocabgen token`."""

import click

from vocabgen.cli.terminal import show


@click.command()
@click.option("--new", is_flag=True, help="Replace the token, which signs every browser out.")
def token(new: bool) -> None:
    """Print the token that the server asks for."""
    from vocabgen.services import signin

    show(signin.renew_token() if new else signin.token())
