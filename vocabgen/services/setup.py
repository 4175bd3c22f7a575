"""Get everything ready ahead of the first request."""

from vocabgen import assets
from vocabgen.passages import builtin
from vocabgen.services.generating import warm_up


def setup() -> None:
    """Download and compile the models, then make an item, which compiles what is derived."""
    assets.setup()
    # A library that is already filled would not ask for the index that a copied cache needs.
    builtin.prepare()
    warm_up()
