"""Keep what is worked out about an object on that object, so that both go together."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple


class Remembers(Protocol):
    """An object with room for results."""

    @property
    def memo(self) -> dict[object, Any]: ...


Owner = TypeVar("Owner", bound=Remembers)
Keys = TypeVarTuple("Keys")
Result = TypeVar("Result")


def memoised(function: Callable[[Owner, *Keys], Result]) -> Callable[[Owner, *Keys], Result]:
    """Keep a function's results on its first argument. Two threads may both compute one.

    Python 3.11's `cached_property` would make every thread wait for the one that is computing.
    """

    @wraps(function)
    def remembered(owner: Owner, *keys: *Keys) -> Result:
        memo, key = owner.memo, (function, keys)
        if key not in memo:
            memo[key] = function(owner, *keys)
        result: Result = memo[key]
        return result

    return remembered
