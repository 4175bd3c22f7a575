"""Limits on what a stranger can repeat. With Redis, all processes count together."""

import ipaddress
import math
import time
from contextlib import suppress
from typing import NamedTuple

from flask import Blueprint, Response, current_app, request
from limits import RateLimitItemPerMinute
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from vocabgen.services.jobs.queue import redis_url

blueprint = Blueprint("throttle", __name__)

# Only these tell a real link from a guess. Answers are never held up.
_REVEAL_LINKS = frozenset({"students.page", "students.join", "students.consent"})


class Allowance(NamedTuple):
    """How often one address may do something in a minute. While Redis is down, none is counted."""

    what: str
    per_minute: int

    def require(self) -> None:
        """Refuse the request if its address has used the allowance up."""
        with suppress(StorageError):
            ends, left = _limiter().get_window_stats(self._rate, self.what, _caller())
            if left <= 0:
                seconds = max(1, math.ceil(ends - time.time()))
                message = f"Too many {self.what} from this address. Wait {seconds} seconds."
                raise TooManyRequests(message, retry_after=seconds)

    def spend(self) -> None:
        """Count this request against its address."""
        with suppress(StorageError):
            _limiter().hit(self._rate, self.what, _caller())

    @property
    def _rate(self) -> RateLimitItemPerMinute:
        return RateLimitItemPerMinute(self.per_minute, namespace="vocabgen")


WRONG_TOKENS = Allowance("wrong tokens", 30)
# A whole school can share one address, and mistype a link from the board.
WRONG_LINKS = Allowance("wrong links", 1000)
HEALTH_CHECKS = Allowance("health checks", 300)


@blueprint.before_app_request
def _refuse_link_guessers() -> None:
    if request.endpoint in _REVEAL_LINKS:
        WRONG_LINKS.require()


@blueprint.after_app_request
def _count_wrong_links(response: Response) -> Response:
    if request.endpoint in _REVEAL_LINKS and response.status_code == 404:
        WRONG_LINKS.spend()
    return response


@blueprint.after_app_request
def _say_when_to_return(response: Response) -> Response:
    # The students' pages word their own refusals, and a minute ends any allowance's wait.
    if response.status_code == 429:
        response.headers.setdefault("Retry-After", "60")
    return response


def _caller() -> str:
    try:
        address = ipaddress.IPv6Address(request.remote_addr)
    except ValueError:
        return request.remote_addr or ""
    # One IPv6 subscriber has a whole /64 to choose from.
    return str(address.ipv4_mapped or int(address) >> 64)


def _limiter() -> FixedWindowRateLimiter:
    if "limiter" not in current_app.extensions:
        url = redis_url()
        patience = {"socket_timeout": 1, "socket_connect_timeout": 1}
        storage = RedisStorage(url, wrap_exceptions=True, **patience) if url else MemoryStorage()  # type: ignore[arg-type]
        current_app.extensions["limiter"] = FixedWindowRateLimiter(storage)
    limiter: FixedWindowRateLimiter = current_app.extensions["limiter"]
    return limiter
