"""`vocabgen serve`."""

import threading

import click

from vocabgen.cli.terminal import tell
from vocabgen.errors import InputError


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    show_default=True,
    help="0 takes any free port.",
)
@click.option(
    "--open",
    "opening",
    is_flag=True,
    help="Open the signed-in page in a browser. If vocabgen is running already, do only that.",
)
def serve(host: str, port: int, opening: bool) -> None:
    """Serve the teacher's pages and the HTTP API."""
    import webbrowser

    from vocabgen.services.generating import warm_up
    from vocabgen.services.jobs import worker
    from vocabgen.web import server

    # Listening comes first, so that a busy port is reported before the models load.
    try:
        listener = server.listen(host, port)
    except InputError as error:
        if not (opening and error.code == "port-in-use" and server.is_running(host, port)):
            raise
        link = server.signin_link(host, port)
        tell(f"vocabgen is already running. If no page opens, use this link:\n\n    {link}\n")
        webbrowser.open(link)
        return
    with listener:
        link = server.signin_link(*listener.getsockname()[:2])
        tell("Loading the models...")
        warm_up()
        tell(f"vocabgen is running. Open this link to sign in:\n\n    {link}\n\nCtrl-C stops it.")
        if opening:
            # Some browsers are waited for, and would wait in turn for the server.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        with worker.attached():
            server.run(listener)
