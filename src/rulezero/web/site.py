"""What every page can reach: the open campaigns, the links, and the addresses that the server listens on."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import ifaddr

from rulezero.errors import InputError
from rulezero.web.keys import Keys
from rulezero.web.rooms import Hall

LOOPBACK = "127.0.0.1"


def local_addresses() -> list[str]:
    """This machine's addresses on private networks, those of a typical home router first."""
    found = [
        ip_address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)
    ]
    local = [str(each) for each in found if not (each.is_global or each.is_loopback or each.is_link_local)]
    return sorted(set(local), key=lambda each: (not each.startswith("192.168."), not each.startswith("10."), each))


class Site:
    """`seed` is for new campaigns. `protocol` makes the server's end of a connection, once the server runs."""

    def __init__(
        self, folder: Path, seed: int | None = None, addresses: Callable[[], list[str]] = local_addresses
    ) -> None:
        self.hall, self.keys = Hall(folder, seed), Keys(folder)
        self.port = 0
        self.shared: dict[str, asyncio.Server] = {}
        self.protocol: Callable[[], Any] = asyncio.Protocol
        self._addresses = addresses

    @property
    def hosts(self) -> set[str]:
        names = {LOOPBACK, "localhost", *self.shared}
        return {f"{name}:{self.port}" for name in names} | (names if self.port == 80 else set())

    @property
    def cookie(self) -> str:
        return f"rulezero-{self.port}"

    async def share(self) -> None:
        loop = asyncio.get_running_loop()
        for address in (each for each in self._addresses() if each not in self.shared):
            with suppress(OSError):
                self.shared[address] = await loop.create_server(
                    self.protocol, address, self.port, family=socket.AF_INET
                )
        if not self.shared:
            raise InputError("This computer is on no local network. Join a Wi-Fi or a phone's hotspot, and try again.")
        self.hall.wake()

    def unshare(self) -> None:
        while self.shared:
            self.shared.popitem()[1].close()
        self.hall.wake()
