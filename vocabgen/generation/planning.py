"""Cut a large request into batches."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from vocabgen.generation.batches import Batch, Plan
from vocabgen.generation.dealing import Dealer
from vocabgen.generation.from_text import TextItems
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.targets import named_targets
from vocabgen.lexicon import thesaurus
from vocabgen.passages.document import Document

# Multiples of eight, so that `all` can deal each batch evenly.
_TARGETS, _TARGETS_UNDER_EACH = 128, 32

Entry = TypeVar("Entry")


def plan(quiz: Quiz, document: Document | None) -> Plan:
    """Batches that share no target. For a `count` they hold every candidate, likeliest first."""
    request, dealer = quiz.request, Dealer(quiz)
    size = _TARGETS_UNDER_EACH if request.profile == "each" else _TARGETS
    if request.at:
        batches = [Batch(number=n, at=at) for n, at in _cut([*dict.fromkeys(request.at)], size)]
    elif request.words:
        entries = [entry for entry, _ in named_targets(dealer)]
        batches = [Batch(number=n, words=words) for n, words in _cut(entries, size)]
    else:
        batches = [Batch(number=n, among=some) for n, some in _cut(_lemmas(quiz, document), size)]
    return Plan(batches=batches, skipped=dealer.skipped)


def _lemmas(quiz: Quiz, document: Document | None) -> list[str]:
    if document is None:
        promises = {word: 1.0 for word in thesaurus.keyed() if quiz.may_choose(*word)}
    else:
        promises = TextItems(document, quiz).promises()
    words = sorted(promises)
    quiz.random("batches").shuffle(words)
    words.sort(key=lambda word: -promises[word])
    return [*dict.fromkeys(lemma for lemma, _ in words)]


def _cut(entries: Sequence[Entry], size: int) -> Iterator[tuple[int, list[Entry]]]:
    return enumerate(list(entries[n : n + size]) for n in range(0, len(entries), size))
