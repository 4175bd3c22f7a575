"""Which URLs and network addresses may be fetched."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url

from vocabgen.errors import InputError

_PORTS = {"http": 80, "https": 443}
_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Older releases of Python count these as global.
_NOT_GLOBAL = [ip_network(net) for net in ("192.0.0.0/24", "2002::/16", "3fff::/20")]


class Target(NamedTuple):
    """A URL in the parts that a connection needs."""

    url: str
    secure: bool
    host: str
    port: int
    authority: str
    path: str

    def is_listed(self, allowed_hosts: Iterable[str]) -> bool:
        """Whether the operator allows it, as `host` or as `host:port`."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return not {self.host, host, f"{host}:{self.port}"}.isdisjoint(allowed_hosts)


def parse(url: str) -> Target:
    """Take an http or https URL apart, or raise an InputError."""
    try:
        parts = parse_url(url.strip())
    except LocationParseError:
        raise InputError("bad-url", f"{url} is not a valid URL.") from None
    if parts.scheme not in _PORTS or not parts.host or not parts.netloc:
        raise InputError("bad-url", f"{url} is not an http or https URL.")
    if parts.auth:
        # The URL is printed on items as their source.
        raise InputError("bad-url", f"Give the URL on {parts.host} without a name or password.")
    return Target(
        url=parts._replace(fragment=None).url,
        secure=parts.scheme == "https",
        host=parts.host.strip("[]"),
        port=parts.port or _PORTS[parts.scheme],
        authority=parts.netloc,
        path=parts.request_uri,
    )


def is_public(address: str) -> bool:
    """Whether an IP address is one host on the open internet."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip.ipv4_mapped or ip in _NAT64:
            ip = IPv4Address(ip.packed[-4:])
        elif ip not in _GLOBAL_UNICAST:
            return False
    return ip.is_global and not ip.is_multicast and not any(ip in net for net in _NOT_GLOBAL)
