"""This machine's addresses on local networks, and which of them a phone is likeliest to reach."""

import os
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path

import ifaddr

_TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|zt)|vpn|tunnel|tailscale|wireguard|zerotier", re.IGNORECASE)
_VIRTUAL = re.compile(r"^(br-|veth|virbr|lx[cd]|bridge)|docker|vbox|vmnet|virtual", re.IGNORECASE)


def local_addresses() -> dict[str, str]:
    """Each private IPv4 address with the name of its adapter, the likeliest first."""
    return ranked(ifaddr.get_adapters(), _default_gateways())


def ranked(adapters: Iterable[ifaddr.Adapter], gateways: Sequence[IPv4Address]) -> dict[str, str]:
    """The default route's address comes first, unless it is a VPN's. Those of virtual machines come late."""

    def rank(found: tuple[IPv4Interface, str]) -> tuple[object, ...]:
        own, name = found
        route = next((n for n, each in enumerate(gateways) if each in own.network), len(gateways))
        is_home = str(own).startswith("192.168.")
        return bool(_TUNNEL.search(name)), route, bool(_VIRTUAL.search(name)), not is_home, own

    found = [
        (IPv4Interface((each.ip, each.network_prefix)), adapter.nice_name)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    return {
        str(own.ip): name
        for own, name in sorted(found, key=rank)
        if not (own.ip.is_global or own.ip.is_loopback or own.ip.is_link_local)
    }


def _default_gateways() -> list[IPv4Address]:
    """From the system's table of routes. Nothing is sent to the network."""
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        if (table := Path("/proc/net/route")).exists():
            return linux_gateways(table.read_text("latin-1"))
        command = ["route", "print", "-4"] if os.name == "nt" else ["netstat", "-rn", "-f", "inet"]
        return printed_gateways(subprocess.check_output(command, encoding="latin-1", timeout=3))
    return []


def linux_gateways(table: str) -> list[IPv4Address]:
    """The kernel writes each address in hexadecimal, in the machine's own order of bytes."""
    found = re.findall(r"(?m)^\S+\s+0{8}\s+([0-9A-F]{8})\s", table)
    return [IPv4Address(int(each, 16).to_bytes(4, sys.byteorder)) for each in found]


def printed_gateways(table: str) -> list[IPv4Address]:
    """From the table as Windows or macOS prints it, in any language."""
    found = re.findall(r"(?m)^\s*(?:default|0\.0\.0\.0\s+0\.0\.0\.0)\s+([0-9]+(?:\.[0-9]+){3})\s", table)
    return list(map(IPv4Address, found))
