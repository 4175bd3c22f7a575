"""Make items: the one function behind Python, the command line, HTTP and the form."""

import secrets
from collections.abc import Callable

from vocabgen.errors import InputError
from vocabgen.generation.candidates import compile_tables
from vocabgen.generation.dealing import Dealer
from vocabgen.generation.from_text import TextItems
from vocabgen.generation.quiz import Quiz
from vocabgen.items import Item, Origin, Reply, Request
from vocabgen.lexicon.levels import Levels, default_levels, graded_levels
from vocabgen.passages.document import Document
from vocabgen.passages.language import require_english

NO_GRADE = "The text has no sentence end, so its readability was not measured."
_UNKNOWN = Origin()


def generate(
    request: Request, origin: Origin = _UNKNOWN, on_item: Callable[[Item], object] | None = None
) -> Reply:
    """Answer a request. `origin` says where its text, if it has one, comes from.

    `on_item` gets each item as it is made, and may raise to stop the work. The reply has the same
    items, but those drawn from the library by level are then sorted, surest first.
    """
    seed = secrets.randbelow(10**9) if request.seed is None else request.seed
    quiz = Quiz(request, levels_named(request.word_list), seed, on_item)
    if request.text is None:
        dealer, warnings = _from_library(quiz)
    else:
        document = document_of(request.text, origin)
        dealer = TextItems(document, quiz).run()
        warnings = [] if any(sentence.ended for sentence in document.sentences) else [NO_GRADE]
    return Reply(items=quiz.items, skipped=dealer.skipped, seed=seed, warnings=warnings)


def document_of(text: str, origin: Origin = _UNKNOWN) -> Document:
    """A user's text, cleaned, or an InputError if it is not English."""
    document = Document.from_text(text, origin)
    require_english(document.text)
    return document


def levels_named(word_list: str | None) -> Levels:
    """The levels of a stored graded list, or the default ones."""
    if word_list is None:
        return default_levels()
    # The database is slow to import, and a request with its own text seldom needs it.
    from vocabgen.services import graded_lists

    return graded_levels(graded_lists.load(word_list))


def _from_library(quiz: Quiz) -> tuple[Dealer, list[str]]:
    from vocabgen.generation.from_library import LibraryItems
    from vocabgen.generation.retrieval import Retrieval, Shelves
    from vocabgen.passages import online, starter
    from vocabgen.passages.library import Library
    from vocabgen.services import settings

    request, library, chosen = quiz.request, Library(), settings.load()
    if request.source:
        online.check(request.source)
    if request.collections is not None:
        known = sorted({starter.COLLECTION, *library.collections()})
        if not request.collections or (unknown := set(request.collections) - set(known)):
            fault = (
                f"There is no collection `{min(unknown)}`"
                if request.collections
                else "`collections` is empty"
            )
            raise InputError("not-found", f"{fault}. The collections are {', '.join(known)}.")
    retrieval = Retrieval(Shelves(library, chosen.open_only, chosen.screen, chosen.policy), quiz)
    return LibraryItems(retrieval).run(), retrieval.warnings


def warm_up() -> None:
    """Load the models, so that a server's first request is as quick as its later ones."""
    generate(Request(text="Clean water is scarce in the harsh desert.", words=["harsh"], seed=0))
    generate(Request(words=["scarce"], seed=0))
    compile_tables()
