"""`vocabgen serve`."""

import click

from vocabgen.cli.terminal import tell


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    show_default=True,
    help="0 takes any free port.",
)
def serve(host: str, port: int) -> None:
    """Serve the teacher's pages and the HTTP API."""
    from vocabgen.services.generating import warm_up
    from vocabgen.services.jobs import worker
    from vocabgen.web import server

    # Listening comes first, so that a busy port is reported before the models load.
    with server.listen(host, port) as listener:
        link = server.signin_link(listener)
        tell("Loading the models...")
        warm_up()
        tell(f"vocabgen is running. Open this link to sign in:\n\n    {link}\n\nCtrl-C stops it.")
        with worker.attached():
            server.run(listener)
