"""What each profile's items are like, to show that nothing else differs with the factors."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from vocabgen.analysis.anova import PROFILES
from vocabgen.items import Item
from vocabgen.records import Model


class Makeup(Model):
    """What a profile's items are like, as means. Only the last three are meant to differ."""

    items: int
    refusals: int | None
    passages_model_written: int
    target_level: float | None
    key_level: float | None
    passage_words: float | None
    fk_grade: float | None
    similarity: float | None
    distractor_level: float | None


def makeup(
    items: Sequence[Item], key_levels: Sequence[float], refusals: Mapping[str, int] | None
) -> dict[str, Makeup]:
    """A row for each of the eight profiles."""
    rows = {}
    for profile in PROFILES:
        places = [place for place, item in enumerate(items) if item.profile == profile]
        own = [items[place] for place in places]
        rows[profile] = Makeup(
            items=len(own),
            refusals=None if refusals is None else refusals.get(profile, 0),
            passages_model_written=sum(item.passage.model_written for item in own),
            target_level=_mean([item.level for item in own]),
            key_level=_mean([key_levels[place] for place in places]),
            passage_words=_mean([len(item.passage.text.split()) for item in own]),
            fk_grade=_mean([item.measures.fk_grade for item in own]),
            similarity=_mean([item.measures.similarity for item in own]),
            distractor_level=_mean([item.measures.distractor_level for item in own]),
        )
    return rows


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
