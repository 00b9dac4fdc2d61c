"""This machine's addresses on its local networks. Nothing is sent to find them."""

import re
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path

import ifaddr

_TUNNELS = re.compile(r"u?tun|tap|wg|ppp|tailscale|wireguard|zerotier|.*vpn", re.IGNORECASE)
_VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|hyper-v|.*virtual", re.IGNORECASE)
_SHARED_CONNECTION = IPv4Address("192.168.137.1")  # Windows' own hotspot
_LINUX_DEFAULT = re.compile(r"^\S+\s+0{8}\s+([0-9A-F]{8})\s+\w+\s+\d+\s+\d+\s+(\d+)\s+0{8}", re.MULTILINE)
_NETSTAT_DEFAULT = re.compile(
    r"^\s*(?:default|0\.0\.0\.0\s+0\.0\.0\.0)\s+(\d+\.\d+\.\d+\.\d+)\s", re.MULTILINE
)


def lan_addresses() -> list[str]:
    """The likeliest for a home network first: that of the default route, unless it leads into a tunnel."""
    gateways = gateways_in(_routing_table())
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_tunnel = bool(_TUNNELS.match(adapter.nice_name))
        for ip in (ip for ip in adapter.ips if isinstance(ip.ip, str)):
            own = IPv4Interface((ip.ip, ip.network_prefix))
            if own.is_loopback or own.is_link_local:
                continue
            route = next((n for n, gateway in enumerate(gateways) if gateway in own.network), len(gateways))
            is_virtual = bool(_VIRTUAL.match(adapter.nice_name)) or own.ip == _SHARED_CONNECTION
            text = str(own.ip)
            ranked.append(
                (is_tunnel, route, is_virtual, not text.startswith("192.168."), not own.is_private, text)
            )
    return [entry[-1] for entry in sorted(ranked)]


def gateways_in(table: str) -> list[IPv4Address]:
    """The default routes' gateways, best first, from Linux's routing table or from `netstat -rn`."""
    by_metric = sorted(_LINUX_DEFAULT.findall(table), key=lambda route: int(route[1]))
    linux = [IPv4Address(int(gateway, 16).to_bytes(4, sys.byteorder)) for gateway, _ in by_metric]
    return linux + [IPv4Address(gateway) for gateway in _NETSTAT_DEFAULT.findall(table)]


def _routing_table() -> str:
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text("latin-1")
        return subprocess.check_output(["netstat", "-rn"], encoding="latin-1", timeout=5)
    return ""
