"""Who may use the server: the names that it answers to, and its tokens."""

import hashlib
import hmac
import ipaddress
import re
import socket
from contextlib import suppress
from typing import NamedTuple

LOOPBACK = ("127.0.0.1", "localhost", "::1")
OWNER = ""
"""The name of the one player on loopback."""
_EVERY_ADDRESS = ("0.0.0.0", "::")
_FAR_AWAY = ("203.0.113.1", 9)
"""Reserved for documentation, so only the default route leads there."""


class Access(NamedTuple):
    host: str
    port: int
    token: str
    """That of the link, which is new at each start."""
    owner_key: str | None = None
    """On loopback, what a browser that opened the link keeps for later runs."""

    @property
    def is_classroom(self) -> bool:
        return self.host not in LOOPBACK

    @property
    def address(self) -> str:
        return next(iter(self._addresses()))

    @property
    def link(self) -> str:
        return next(iter(self.links))

    @property
    def links(self) -> dict[str, str]:
        """Each link that may work, the likeliest first, with its network adapter's name if any."""
        return {f"{each}?token={self.token}": name for each, name in self._addresses().items()}

    def _addresses(self) -> dict[str, str]:
        hosts = _network_addresses() if self.host in _EVERY_ADDRESS else {self.host: ""}
        return {
            f"http://{f'[{host}]' if ':' in host else host}:{self.port}/": name
            for host, name in hosts.items()
        }

    def answers_to(self, header: str) -> bool:
        """Is this Host header ours? Any other name may be one that a foreign site points here.

        The port is free, so that a forwarded one works.
        """
        parts = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?", header.lower())
        if parts is None:
            return False
        name = parts[1] or parts[2]
        if name in (self.host, *LOOPBACK):
            return True
        if self.host not in _EVERY_ADDRESS:
            return False
        own = socket.gethostname().lower()
        return _is_address(name) or name in (own, f"{own}.local")

    @property
    def challenge(self) -> str:
        """Anyone may know it, but nobody before this run."""
        return hashlib.sha256(self.token.encode()).hexdigest()

    def accepts(self, token: str) -> bool:
        return _is_same(token, self.token)

    def is_owner(self, token: str) -> bool:
        """Is this the link's token, or this run's challenge signed with the owner's key?"""
        if self.owner_key and _is_same(token, sign(self.owner_key, self.challenge)):
            return True
        return self.accepts(token)


def sign(key: str, text: str) -> str:
    return hmac.new(key.encode(), text.encode(), "sha256").hexdigest()


def _is_same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _network_addresses() -> dict[str, str]:
    """Where other computers may find this one, each with its adapter's name."""
    import psutil

    states = psutil.net_if_stats()
    found = {
        each.address: name
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in states and states[name].isup
        if not each.address.startswith(("127.", "169.254."))
    }
    usual = _address_of_default_route()
    # A network with no way out has no such route. Virtual adapters mostly take an address in .1.
    likeliest = sorted(found, key=lambda address: (address != usual, address.endswith(".1")))
    return {address: found[address] for address in likeliest} or {"localhost": ""}


def _address_of_default_route() -> str | None:
    """Connecting a UDP socket only looks up the route: nothing is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)
        return str(probe.getsockname()[0])
    return None
