"""Who is fetching, from where, and within what limits."""

import socket
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version


def resolve(host: str) -> list[str]:
    """A host's addresses, in the order that the system would try them."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


@dataclass(frozen=True)
class Policy:
    """The operator's terms for fetching. The limits are for one URL with all its redirects."""

    contact: str | None = None
    allowed_hosts: tuple[str, ...] = ()
    max_bytes: int = 20_000_000
    max_seconds: float = 30
    max_redirects: int = 5
    resolve: Callable[[str], Sequence[str]] = resolve
    sleep: Callable[[float], None] = time.sleep

    @property
    def user_agent(self) -> str:
        """In Wikimedia's form. A project URL here would make all installations share one quota."""
        contact = f" ({self.contact})" if self.contact else ""
        return f"vocabgen/{version('vocabgen')}{contact} urllib3/{version('urllib3')}"
