"""A large request's batches, which can be answered in any order, and how their replies join."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from vocabgen.items import Item, Model, Reply, Request, Skip

# No test is this long, so a request above it need not keep all its passages and options apart.
MOST_UNSPLIT = 256


class Batch(Model):
    """A request's share of targets: some of those named, or lemmas to choose among."""

    number: int = 0
    words: list[str] | None = None
    at: list[int] | None = None
    among: list[str] | None = None

    def of(self, request: Request) -> Request:
        """The request that this batch makes. The whole one must have its seed."""
        if not (self.words or self.at or self.among):
            return request
        count = len(self.among) if self.among else None
        seed = ((request.seed or 0) + self.number) % 2**63
        fields = {"words": self.words, "at": self.at, "count": count, "seed": seed}
        return request.model_copy(update=fields)


class Plan(Model):
    """A request's batches, and the words that were turned away before any work."""

    batches: list[Batch]
    skipped: list[Skip]


def is_large(request: Request) -> bool:
    """Whether a request is answered in batches."""
    # A word named beside its offset qualifies it, so the two lists stay together.
    if request.words and request.at:
        return False
    return (request.count or len(request.words or request.at or ())) > MOST_UNSPLIT


def by_target(request: Request, items: Sequence[Item]) -> list[list[Item]]:
    """Items in the groups that count as one target."""
    if request.profile != "each":
        return [[item] for item in items]
    groups: dict[tuple[str, str], list[Item]] = {}
    for item in items:
        groups.setdefault((item.lemma, item.pos), []).append(item)
    return list(groups.values())


class Quota:
    """Admits targets until `count` is met; under `all`, each profile only to its share."""

    def __init__(self, request: Request) -> None:
        self.count = request.count if is_large(request) else None
        self._even = request.profile == "all"
        self._admitted: Counter[str] = Counter()

    @property
    def admitted(self) -> int:
        return self._admitted.total()

    @property
    def full(self) -> bool:
        return self.admitted == self.count

    def admit(self, profile: str) -> bool:
        """Take a target of this profile, if there is room."""
        if self.full:
            return False
        if self.count and self._even:
            share, extras = divmod(self.count, 8)
            extras -= sum(made > share for made in self._admitted.values())
            if self._admitted[profile] >= share + (extras > 0):
                return False
        self._admitted[profile] += 1
        return True


def trimmed(request: Request, plan: Plan, replies: Iterable[Reply]) -> Iterator[Reply]:
    """The batches' replies, in order, cut down to what was asked for. It reads no more."""
    quota, seed, read = Quota(request), request.seed or 0, 0
    yield Reply(items=[], skipped=plan.skipped, seed=seed)
    for reply in replies:
        read += 1
        if quota.count:
            groups = (g for g in by_target(request, reply.items) if quota.admit(g[0].profile))
            items = [item for group in groups for item in group]
            kept = {item.lemma for item in items}
            skipped = [skip for skip in reply.skipped if skip.word in kept]
            reply = reply.model_copy(update={"items": items, "skipped": skipped})
        yield reply.model_copy(update={"seed": seed})
        if quota.full:
            return
    if quota.count and read == len(plan.batches):
        lowest, highest = request.levels
        reason = (
            f"Made items for {quota.admitted} of {quota.count} targets: no more words at levels "
            f"{lowest} to {highest} make a sound item. A wider `level` or more text may give more."
        )
        yield Reply(items=[], skipped=[Skip(word="", code="shortfall", reason=reason)], seed=seed)


def joined(parts: Iterable[Reply]) -> Reply:
    """One reply from its parts."""
    replies = list(parts)
    return Reply(
        items=[item for reply in replies for item in reply.items],
        skipped=[skip for reply in replies for skip in reply.skipped],
        seed=replies[0].seed,
        warnings=list(dict.fromkeys(text for reply in replies for text in reply.warnings)),
    )
