"""Make items: the one function behind Python, the command line, HTTP and the form."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from vocabgen.errors import InputError
from vocabgen.generation import planning
from vocabgen.generation.batches import Batch, Plan, is_large, joined, trimmed
from vocabgen.generation.candidates import compile_tables
from vocabgen.generation.dealing import Dealer
from vocabgen.generation.from_text import TextItems
from vocabgen.generation.quiz import Quiz
from vocabgen.items import Origin, Reply, Request
from vocabgen.lexicon.levels import Levels, default_levels, graded_levels
from vocabgen.passages.document import Document
from vocabgen.passages.language import require_english
from vocabgen.seeds import seed_or_drawn
from vocabgen.services import predicting
from vocabgen.services.corrections import Corrections, OnItem

NO_GRADE = "The text has no sentence end, so its readability was not measured."
_UNKNOWN = Origin()

Spread = Callable[[Callable[[Batch], Reply], Sequence[Batch]], Iterable[Reply]]


def generate(request: Request, origin: Origin = _UNKNOWN, on_item: OnItem = None) -> Reply:
    """Answer a request. `origin` says where its text, if it has one, comes from.

    `on_item` gets each item as it is made, and may raise to stop the work.
    """
    return joined(parts(request, origin, on_item))


def parts(
    request: Request, origin: Origin = _UNKNOWN, on_item: OnItem = None, spread: Spread = map
) -> Iterator[Reply]:
    """A reply in order, as it comes. `spread` may answer a large request's batches side by side."""
    request = seeded(request)
    if not is_large(request):
        yield answer(request, origin, Batch(), on_item)
        return
    planned = plan(request)
    replies = spread(partial(answer, request, origin), planned.batches)
    for part in trimmed(request, planned, replies):
        for item in part.items:
            if on_item:
                on_item(item)
        yield part


def seeded(request: Request) -> Request:
    """The request, with a seed drawn if it has none."""
    return request.model_copy(update={"seed": seed_or_drawn(request.seed)})


def plan(request: Request) -> Plan:
    """The batches of a seeded request."""
    if not is_large(request):
        return Plan(batches=[Batch()], skipped=[])
    quiz = Quiz(request, levels_named(request.word_list), request.seed or 0)
    return planning.plan(quiz, None if request.text is None else document_of(request.text))


def answer(request: Request, origin: Origin, batch: Batch, on_item: OnItem = None) -> Reply:
    """One batch of a seeded request. It depends on no other batch, so it can be made again."""
    request, levels = batch.of(request), levels_named(request.word_list)
    predicted = partial(predicting.predicted, levels=levels, predictor=predicting.current())
    corrections = Corrections(
        request, origin, levels, on_item and (lambda i: on_item(predicted(i)))
    )
    among = set(batch.among) if batch.among else None
    quiz = Quiz(request, levels, request.seed or 0, corrections.on_item, among)
    if request.text is None:
        dealer, warnings = _from_library(quiz)
    else:
        document = document_of(request.text, origin)
        dealer = TextItems(document, quiz).run()
        warnings = [] if any(sentence.ended for sentence in document.sentences) else [NO_GRADE]
    made = Reply(items=quiz.items, skipped=dealer.skipped, seed=quiz.seed, warnings=warnings)
    reply = corrections.apply(made)
    return reply.model_copy(update={"items": list(map(predicted, reply.items))})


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
