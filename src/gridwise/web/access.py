"""Who may use the server: the names that it answers to, and its tokens."""

import hashlib
import hmac
import ipaddress
import re
import socket
from typing import NamedTuple

LOOPBACK = ("127.0.0.1", "localhost", "::1")
OWNER = ""
"""The name of the one player on loopback."""
_EVERY_ADDRESS = ("0.0.0.0", "::")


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
        host = _network_address() if self.host in _EVERY_ADDRESS else self.host
        host = f"[{host}]" if ":" in host else host
        return f"http://{host}:{self.port}/"

    @property
    def link(self) -> str:
        return f"{self.address}?token={self.token}"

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


def _network_address() -> str:
    """The address at which other computers are likeliest to find this one."""
    import psutil

    states = psutil.net_if_stats()
    found = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in states and states[name].isup
        if not each.address.startswith(("127.", "169.254."))
    ]
    # Containers and virtual machines mostly take addresses in 172.16.0.0/12.
    return min(found, key=lambda address: address.startswith("172."), default="localhost")
