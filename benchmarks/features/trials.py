"""What is timed: a feature, at three sizes, as the same call through each way in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Literal, NamedTuple

import requests

Way = Literal["python", "cli", "http"]
_numbers = count()


class Failed(Exception):
    """A call did not do its job, so its time means nothing."""


def require(held: object, otherwise: str) -> None:
    if not held:
        raise Failed(otherwise)


def fresh() -> int:
    """A number for making an input that no earlier trial has had."""
    return next(_numbers)


@dataclass
class Scene:
    """Where an area's trials run: a home of their own, and over HTTP its server."""

    data: Path
    folder: Path
    address: str = ""
    server_pid: int = 0
    token: str = ""

    def write(self, name: str, content: bytes) -> Path:
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def api(self, method: str, path: str, **sent: Any) -> bytes:
        headers = {"Authorization": f"Bearer {self.token}"}
        reply = requests.request(method, f"{self.address}/api/v1{path}", headers=headers, **sent)
        if not reply.ok:
            raise Failed(f"{method} {path}: {reply.status_code} {reply.text[:300]}")
        return reply.content


class Trial(NamedTuple):
    """One input, ready to be timed. `check` gets what came back, and raises if it falls short."""

    check: Callable[[bytes], None]
    python: Callable[[], object]
    cli: Sequence[object] = ()
    http: Callable[[], bytes] | None = None
    # Reads a command's result, if that is not what it prints.
    written: Callable[[], bytes] | None = None


class Feature(NamedTuple):
    """`prepare` is called, untimed, before every timed call."""

    name: str
    prepare: Callable[[Scene, int], Trial]
    sizes: tuple[int, int]
    unit: str
    ways: tuple[Way, ...] = ("python", "cli", "http")
    # How many times the work is multiplied when the input is multiplied by ten.
    needs: int = 10
    # The most seconds that the large input may take.
    target: float | None = None

    @property
    def three_sizes(self) -> tuple[int, int, int]:
        """Small, usual and large."""
        return *self.sizes, 10 * self.sizes[1]
