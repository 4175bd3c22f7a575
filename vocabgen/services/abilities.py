"""What an adaptive test found of a student, in logits and in a teacher's terms."""

from collections.abc import Sequence

from pydantic import Field

from vocabgen.items import MAX_LEVEL, Model
from vocabgen.pilots import adaptive
from vocabgen.pilots.plans import Plan
from vocabgen.services.difficulty import cefr_band
from vocabgen.store.attempts import Step

_Z95 = 1.96


class Ability(Model):
    """An ability. The word level rests on predicted difficulties, and is only a rough guide."""

    logits: float = Field(description="At 0, half of the typical level 4 items are got right.")
    error: float = Field(description="The standard error, in logits.")
    level: int = Field(description="The word level at which about half are got right.")
    lowest_level: int = Field(description="With `highest_level`, the ability's 95% interval.")
    highest_level: int
    cefr: str = Field(description="The level's rough CEFR band.")

    @property
    def figure(self) -> str:
        """The ability with its error."""
        return f"{self.logits:+.2f} ± {self.error:.2f}"

    @property
    def in_words(self) -> str:
        """The level, and how rough it is."""
        low, high = self.lowest_level, self.highest_level
        return f"about level {self.level} ({self.cefr})" + f", likely {low} to {high}" * (
            low < high
        )


def ability_of(plan: Plan, steps: Sequence[Step]) -> Ability | None:
    """None unless the sitting is adaptive and the student has answered something."""
    if not plan.adaptive or all(step.score is None for step in steps):
        return None
    settings, pool = plan.adaptive
    logits, error = adaptive.estimate(settings, pool, steps)
    lowest, level, highest = (
        min(max(round(settings.word_level(logits + z * error)), 1), MAX_LEVEL)
        for z in (-_Z95, 0, _Z95)
    )
    return Ability(
        logits=round(logits, 2) + 0.0,
        error=round(error, 2),
        level=level,
        lowest_level=lowest,
        highest_level=highest,
        cefr=cefr_band(level),
    )
