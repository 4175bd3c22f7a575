"""Whether blank cells are questions that were skipped, or ones that were never shown."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from vocabgen.analysis.responses import NOT_SHOWN, OMITTED, Choices, Mask
from vocabgen.errors import InputError
from vocabgen.wording import counted

Blank = Literal["wrong", "missing"]

# Stands for a blank among choices until it is settled.
BLANK = -3
# Past this share of the cells, gaps are more likely a design than hesitation.
_MANY_GAPS = 0.2
# Two items go together if this share of those who left either blank left both.
_TOGETHER = 0.7


def settle(choices: Choices, forms: Sequence[str | None], blank: Blank | None) -> list[str]:
    """Make each BLANK omitted or not shown, in place, and say so. Refuse if it is not clear."""
    blanks = choices == BLANK
    if not (count := int(blanks.sum())):
        return []
    if blank is None and (sign := _sign_of_forms(blanks, choices == NOT_SHOWN, forms)):
        raise InputError(
            "unclear-blanks",
            f"The blanks look like questions that were not shown: {sign}. Say whether a blank is "
            "a wrong answer or a question not shown (`--blank wrong` or `--blank missing`).",
        )
    choices[blanks] = NOT_SHOWN if blank == "missing" else OMITTED
    meaning = "not shown, and not scored" if blank == "missing" else "skipped, and scored as wrong"
    return [f"Blanks were taken as {meaning}: {counted(count, 'cell')}."]


def _sign_of_forms(blanks: Mask, unseen: Mask, forms: Sequence[str | None]) -> str | None:
    answered = ~blanks & ~unseen
    reached = answered.shape[1] - answered[:, ::-1].argmax(axis=1)
    gaps = blanks & (np.arange(blanks.shape[1]) < reached[:, None])
    if _follow_forms(blanks, answered, forms):
        return "some items are blank for every student who took one of the forms"
    if gaps.sum() >= max(6, _MANY_GAPS * (~unseen).sum()):
        return f"{blanks.sum() / (~unseen).sum():.0%} of the cells are blank"
    if _shared_block(gaps):
        return "a group of students all left the same items blank"
    # Those who run out of time stop in different places; a shorter form ends in one.
    short = (blanks & ~gaps).sum(axis=1) >= max(2, 0.1 * blanks.shape[1])
    together = np.bincount(reached[short], minlength=1).max()
    if together >= max(3, 0.1 * len(blanks), 0.6 * short.sum()):
        return f"{together:,} students stop at the very same item"
    return None


def _follow_forms(blanks: Mask, answered: Mask, forms: Sequence[str | None]) -> bool:
    form = np.unique([name or "" for name in forms], return_inverse=True)[1]
    sizes = np.bincount(form)
    if len(sizes) < 2:
        return False
    starts = np.cumsum(sizes) - sizes
    whole = np.logical_and.reduceat(blanks[np.argsort(form)], starts)[sizes > 1]
    return bool((whole & answered.any(axis=0)).any())


def _shared_block(gaps: Mask) -> bool:
    """Whether some items are skipped by the same students, who skip little else."""
    counts = gaps.sum(axis=0)
    skipped = gaps[gaps.sum(axis=1) > 1][:, counts > 1].astype(np.float32)
    counts = counts[counts > 1]
    both = skipped.T @ skipped
    together = both >= _TOGETHER * (counts[:, None] + counts - both)
    sizes = together.sum(axis=1)
    blocks = np.flatnonzero((sizes >= 3) | ((sizes == 2) & (counts >= 5)))
    own = skipped.sum(axis=1)
    return any(2 * sizes[item] >= np.median(own[skipped[:, item] > 0]) for item in blocks)
