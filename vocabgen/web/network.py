"""Where students can reach this server, and how to tell the teacher."""

import ipaddress
import re
from typing import Protocol
from urllib.parse import urlsplit

from flask import current_app, request
from pydantic import Field

from vocabgen.errors import InputError
from vocabgen.items import Model
from vocabgen.services import links

# Containers, virtual machines and VPNs have addresses that no phone in the room can reach.
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|bridge|u?tun|tap|wg|.*(virtual|vpn)", re.I)


class Door(Protocol):
    """The listener that `vocabgen serve` can open for students, beside the teacher's."""

    @property
    def urls(self) -> list[str]:
        """Where the server listens for students: the door if it is open, or else the teacher's."""

    @property
    def is_open(self) -> bool: ...

    def open(self) -> None: ...

    def close(self) -> None: ...


class Reach(Model):
    """How students get to the server."""

    url: str = Field(description="What links begin with.")
    reachable: bool = Field(description="False if that address works only on this computer.")
    other_urls: list[str] = Field(description="This computer's addresses on other networks.")
    public_url: str | None
    network_open: bool | None = Field(description="Null unless under `vocabgen serve`.")


def reach() -> Reach:
    """How students get to the server that is answering this request."""
    door: Door | None = current_app.extensions.get("door")
    public, own = links.public_url(), request.host_url.rstrip("/")
    listening = door.urls if door else []
    if public:
        urls = [public]
    elif door and door.is_open:
        urls = listening
    else:
        urls = [own, *listening] if _is_remote(own) else [*filter(_is_remote, listening), own]
    first, *others = dict.fromkeys(urls)
    return Reach(
        url=first,
        reachable=_is_remote(first),
        other_urls=list(filter(_is_remote, others)),
        public_url=public,
        network_open=door.is_open if door else None,
    )


def set_open(wanted: bool) -> None:
    """Open the students' pages to the local network, or close them."""
    door: Door | None = current_app.extensions.get("door")
    if door is None:
        raise InputError(
            "no-listener", "Only `vocabgen serve` can do that. Set a public address instead."
        )
    (door.open if wanted else door.close)()


def urls_of(address: str, port: int) -> list[str]:
    """The addresses at which a listener answers, the likeliest for a classroom first."""
    hosts = [address]
    if ipaddress.ip_address(address).is_unspecified:
        hosts = (_own_addresses() or ["127.0.0.1"]) if address == "0.0.0.0" else ["::1"]
    return [f"http://{f'[{host}]' if ':' in host else host}:{port}" for host in hosts]


def _own_addresses() -> list[str]:
    import ifaddr

    found = [
        (bool(_VIRTUAL.match(adapter.nice_name)), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(found, key=lambda each: each[:2])]


def _is_remote(url: str) -> bool:
    host = urlsplit(url).hostname or "localhost"
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] != "localhost"
    return not (address.is_loopback or address.is_unspecified)
