"""What the items of one request share: its settings, and the words and passages used so far."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from random import Random

from vocabgen.items import Item, Pos, Profile, Request
from vocabgen.lexicon.levels import Levels


@dataclass
class Quiz:
    """One request's progress."""

    request: Request
    levels: Levels
    seed: int
    on_item: Callable[[Item], object] | None = None
    # In a batch of a large request, the only lemmas that may be chosen.
    among: Container[str] | None = None
    items: list[Item] = field(default_factory=list)
    # The lemmas of targets that are known in advance, which no option should give away.
    targets: set[str] = field(default_factory=set)
    _uses: Counter[str] = field(default_factory=Counter)
    _own: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    _key_places: defaultdict[Profile, list[int]] = field(
        default_factory=lambda: defaultdict(lambda: [0] * 4)
    )
    _passages: dict[tuple[str, int], str] = field(default_factory=dict)

    def random(self, *purpose: object) -> Random:
        """A generator that depends on the seed and its purpose, and on nothing drawn before."""
        return Random(repr((self.seed, *purpose)))

    def may_choose(self, lemma: str, pos: Pos) -> bool:
        """Whether a word is at the request's levels, and falls to this batch."""
        lowest, highest = self.request.levels
        ours = self.among is None or lemma in self.among
        return ours and lowest <= self.levels.level(lemma, pos) <= highest

    def record(self, item: Item, options: list[str], passage: tuple[str, int]) -> None:
        """Add an item, given its options' lemmas and its passage's text and chunk."""
        self.items.append(item)
        self.targets.add(item.lemma)
        self._uses.update(options)
        self._own[item.lemma].update(options)
        self._passages.setdefault(passage, item.lemma)
        if self.on_item:
            self.on_item(item)

    def key_place(self, profile: Profile, rng: Random) -> int:
        """Where the next key goes. A place that has had fewer keys is likelier, but never sure."""
        counts = self._key_places[profile]
        place = rng.choices(range(4), [3.0 ** (min(counts) - count) for count in counts])[0]
        counts[place] += 1
        return place

    def uses(self, word: str, target: str) -> int:
        """How often other items show a word. One target's items are for different forms."""
        shown = self._uses[word]
        if self.request.profile == "each":
            shown -= self._own[target][word]
        return shown + (word in self.targets and word != target)

    def passage_free(self, passage: tuple[str, int], lemmas: set[str]) -> bool:
        """Whether a library passage may serve a target. Under `each`, its items share one."""
        user = self._passages.get(passage)
        own = user in lemmas and self.request.profile == "each"
        return user is None or own or self.request.reuse_passages
