"""Keep a statement within the number of parameters that a database takes."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
_SIZE = 500


def batches(values: Iterable[T]) -> Iterator[list[T]]:
    """The values in order, a few hundred at a time."""
    rest = iter(values)
    while batch := list(islice(rest, _SIZE)):
        yield batch
