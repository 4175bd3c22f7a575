"""Give each target its item or items, under one profile, `all` or `each`."""

from collections import Counter
from collections.abc import Callable

from vocabgen.generation.quiz import Quiz
from vocabgen.generation.refusal import Refusal, nearest_miss
from vocabgen.items import Item, Profile, Skip

Maker = Callable[[Profile], Item]


class Dealer:
    """Keeps count of the profiles made, and of the reasons for what was not."""

    def __init__(self, quiz: Quiz) -> None:
        self.quiz = quiz
        self.skipped: list[Skip] = []
        self.targets = 0
        self._made: Counter[Profile] = Counter()
        self._passed: Counter[str] = Counter()

    def deal(self, word: str, make: Maker, at: int | None = None) -> None:
        """Make items for a target that the user named, and report each that cannot be made."""
        for profile, refusal in self._attempt(make, self._by_need()):
            self.skip(word, refusal, at, profile)

    def offer(self, word: str, make: Maker, *, evenly: bool) -> bool:
        """Try a target that was chosen by level. `evenly` keeps each profile to its share."""
        profiles = self._by_need()
        if evenly and self.quiz.request.profile == "all":
            fewest = self._made[profiles[0]]
            profiles = [profile for profile in profiles if self._made[profile] == fewest]
        before = self.targets
        refusals = self._attempt(make, profiles)
        if self.targets == before:
            self.pass_over(refusals[0][1])
            return False
        for profile, refusal in refusals:
            self.skip(word, refusal, None, profile)
        return True

    def pass_over(self, refusal: Refusal) -> None:
        """Count a chosen target that gave no item."""
        self._passed[refusal.code] += 1

    def skip(
        self, word: str, refusal: Refusal, at: int | None = None, profile: Profile | None = None
    ) -> None:
        """Report a target that got no item."""
        letters = str(profile) if profile else None
        skip = Skip(word=word, code=refusal.code, reason=refusal.reason, at=at, profile=letters)
        self.skipped.append(skip)

    @property
    def wanted(self) -> int:
        """How many more targets `count` asks for."""
        return (self.quiz.request.count or 10) - self.targets

    def explain_shortfall(self, where: str, advice: str) -> None:
        """Say why there are fewer targets than `count`, if there are."""
        if self.wanted <= 0:
            return
        lowest, highest = self.quiz.request.levels
        levels = f"level {lowest}" if lowest == highest else f"levels {lowest} to {highest}"
        passed = ", ".join(f"{count} {code}" for code, count in self._passed.most_common())
        reason = (
            f"Made items for {self.targets} of {self.targets + self.wanted} targets: {where} has "
            f"no more words at {levels} that make a sound item"
            f"{f' (passed over: {passed})' if passed else ''}. {advice}"
        )
        self.skipped.append(Skip(word="", code="shortfall", reason=reason))

    def _by_need(self) -> list[Profile]:
        profiles = list(self.quiz.request.profiles)
        if self.quiz.request.profile == "all":
            self.quiz.random("deal", self.targets).shuffle(profiles)
            profiles.sort(key=self._made.__getitem__)
        return profiles

    def _attempt(
        self, make: Maker, profiles: list[Profile]
    ) -> list[tuple[Profile | None, Refusal]]:
        """Make the first profile that can be made, or under `each` all of them."""
        each = self.quiz.request.profile == "each"
        refusals: dict[Profile, Refusal] = {}
        for profile in profiles:
            try:
                make(profile)
            except Refusal as refusal:
                refusals[profile] = refusal
                continue
            self._made[profile] += 1
            if not each:
                break
        if len(refusals) == len(profiles):
            return [(None, nearest_miss(refusals.values()))]
        self.targets += 1
        return list(refusals.items()) if each else []
