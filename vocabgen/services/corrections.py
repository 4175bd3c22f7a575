"""The hook by which a request uses the teacher's corrections. With none, it loads nothing."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from vocabgen import folders
from vocabgen.items import Item, Origin, Reply, Request
from vocabgen.lexicon.levels import Levels

if TYPE_CHECKING:
    from vocabgen.services.correcting import Corrector

OnItem = Callable[[Item], object] | None


class Corrections:
    """One request's view of the corrections. The paper's method takes none."""

    def __init__(self, request: Request, origin: Origin, levels: Levels, on_item: OnItem) -> None:
        self._on_item = on_item
        self._corrector: Corrector | None = None
        if request.method != "paper" and (lemmas := _corrected_lemmas()):
            from vocabgen.services import correcting

            self._corrector = correcting.Corrector(request, origin, levels, lemmas)

    def on_item(self, item: Item) -> None:
        """Hand over an item as it is made, in the form that the reply will have."""
        if self._on_item:
            self._on_item(self._corrector.adjust(item) if self._corrector else item)

    def apply(self, reply: Reply) -> Reply:
        """The reply with its items adjusted, and with items for skipped words that have some."""
        return self._corrector.apply(reply, self._on_item) if self._corrector else reply


def _corrected_lemmas() -> set[str]:
    if not folders.has_database():
        return set()
    from vocabgen.store import corrections
    from vocabgen.store.database import reading

    with reading() as connection:
        return corrections.lemmas(connection)
