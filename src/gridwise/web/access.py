"""Who may use the server: the names that it answers to, and its token."""

import ipaddress
import re
import secrets
import socket
from typing import NamedTuple, Self

LOOPBACK = ("127.0.0.1", "localhost", "::1")
_EVERY_ADDRESS = ("0.0.0.0", "::")


class Access(NamedTuple):
    host: str
    port: int
    token: str | None
    """None on loopback, where there is one user."""

    @classmethod
    def on(cls, host: str, port: int) -> Self:
        host = host.lower()
        return cls(host, port, None if host in LOOPBACK else secrets.token_urlsafe(12))

    @property
    def link(self) -> str:
        host = _network_address() if self.host in _EVERY_ADDRESS else self.host
        host = f"[{host}]" if ":" in host else host
        return f"http://{host}:{self.port}/" + (f"?token={self.token}" if self.token else "")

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

    def accepts(self, token: str) -> bool:
        return self.token is None or secrets.compare_digest(
            token.encode(errors="replace"), self.token.encode()
        )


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
