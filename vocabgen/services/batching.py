"""Plan a request's batches, and answer one."""

import secrets

from vocabgen.generation.batches import Batch, Plan, cut, is_large
from vocabgen.generation.dealing import Dealer
from vocabgen.generation.quiz import Quiz
from vocabgen.generation.targets import named_targets
from vocabgen.items import Origin, Reply, Request
from vocabgen.services import generating


def seeded(request: Request) -> Request:
    """The request, with a seed drawn if it has none."""
    if request.seed is not None:
        return request
    return request.model_copy(update={"seed": secrets.randbelow(10**9)})


def plan(request: Request) -> Plan:
    """The batches of a seeded request. A small one is a single batch."""
    if not is_large(request) or request.count:
        return Plan(batches=[Batch()], skipped=[])
    dealer = Dealer(Quiz(request, generating.levels_named(request.word_list), request.seed or 0))
    if request.at:
        batches = [Batch(number=n, at=at) for n, at in cut(request, sorted(set(request.at)))]
    else:
        entries = [entry for entry, _ in named_targets(dealer)]
        batches = [Batch(number=n, words=words) for n, words in cut(request, entries)]
    return Plan(batches=batches, skipped=dealer.skipped)


def answer(request: Request, origin: Origin, batch: Batch) -> Reply:
    """One batch's items. They depend on no other batch, so it can be made again."""
    return generating.generate(batch.of(request), origin)
