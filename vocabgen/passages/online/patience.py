"""Keep to a site's rate limit, and wait when it asks."""

import logging
import math
import time
from collections.abc import Callable
from typing import TypeVar

from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from vocabgen.errors import SourceError
from vocabgen.passages.online.policy import Policy
from vocabgen.store import settings
from vocabgen.store.database import writing

ATTEMPTS = 3
USUAL_WAIT = 5.0
LONGEST_WAIT = 60.0
_LONGEST_HOLD = 3600.0

Result = TypeVar("Result")
log = logging.getLogger(__name__)


class Busy(SourceError):
    """A refusal that may pass after `wait` seconds."""

    def __init__(self, code: str, message: str, wait: float | None) -> None:
        super().__init__(code, message)
        self.wait = USUAL_WAIT if wait is None else wait


def retry_after(header: str | None) -> float | None:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    try:
        return Retry().parse_retry_after(header) if header else None
    except (InvalidHeader, ValueError, OverflowError):
        return None


def patiently(site: str, attempt: Callable[[], Result], policy: Policy) -> Result:
    """Try again while a site is busy. After giving up, leave it alone for as long as it asked."""
    if (hold := settings.get(f"hold:{site}")) and hold["until"] > time.time():
        raise _given_up(hold["code"], hold["message"], hold["until"] - time.time())
    attempts = 0
    while True:
        try:
            return attempt()
        except Busy as busy:
            attempts += 1
            if attempts == ATTEMPTS or busy.wait > LONGEST_WAIT:
                until = time.time() + min(busy.wait, _LONGEST_HOLD)
                message = f"{site} has asked for a pause in requests."
                settings.put(
                    f"hold:{site}", {"until": until, "code": busy.code, "message": message}
                )
                raise _given_up(busy.code, busy.message, busy.wait) from None
            log.warning("%s Waiting %d s.", busy.message, math.ceil(busy.wait))
            policy.sleep(busy.wait)


def _given_up(code: str, message: str, wait: float) -> SourceError:
    return SourceError(code, f"{message} Try again in {max(1, math.ceil(wait))} s.")


def take_turn(site: str, per_minute: int) -> float:
    """Book a request, and say how many seconds away it is. All processes share the quota."""
    with writing() as connection:
        now = time.time()
        turns: list[float] = settings.read(connection, f"turns:{site}", [])
        turns = [turn for turn in turns if turn > now - 60]
        turn = turns[-per_minute] + 60 if len(turns) >= per_minute else now
        settings.write(connection, f"turns:{site}", sorted([*turns, turn]))
    return turn - now
