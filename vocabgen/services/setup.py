"""Get everything ready ahead of the first request."""

from vocabgen import assets
from vocabgen.services.generating import warm_up


def setup() -> None:
    """Download and compile the models, then make an item, which compiles what is derived."""
    assets.setup()
    warm_up()
