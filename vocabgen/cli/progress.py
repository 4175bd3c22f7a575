"""A progress bar, for a person at a terminal who is kept waiting."""

import sys
from typing import NoReturn

from tqdm import tqdm


def progress(total: int | None, unit: str) -> "tqdm[NoReturn]":
    """It shows after a second, and leaves no trace. Pipes and logs get none."""
    return tqdm(total=total, unit=unit, delay=1, leave=False, disable=not sys.stderr.isatty())
