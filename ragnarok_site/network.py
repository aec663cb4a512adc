"""This machine's place on the local network. Nothing here sends a packet or looks up a name."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

# How the names of adapters begin that lead to containers, virtual machines and VPNs.
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "lxc", "lxd"),
    *("hyper-v", "virtualbox", "vmware", "tun", "utun", "tap", "wg", "wireguard", "tailscale"),
)


def own_addresses() -> list[str]:
    adapters = ifaddr.get_adapters()
    return likeliest_first(
        (adapter.nice_name, each.ip)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str)
    )


def likeliest_first(found: Iterable[tuple[str, str]]) -> list[str]:
    """From (adapter, IPv4 address) pairs, the addresses by which a phone may reach us."""
    ranked = [
        (adapter.lower().startswith(_VIRTUAL), ip.is_link_local, not ip.is_private, text)
        for adapter, text in found
        if not (ip := IPv4Address(text)).is_loopback
    ]
    return [text for *_, text in sorted(ranked, key=lambda rank: rank[:-1])]


def machine_name() -> str:
    return socket.gethostname().lower().partition(".")[0]


def open_to_lan(url: str) -> None:
    settings.LAN_URL = url
    # Django cannot list a range of addresses, so `middleware.gate` asks `is_lan_host` instead.
    settings.ALLOWED_HOSTS = ["*"]


def is_lan_host(host: str) -> bool:
    """Any private address will do, since a laptop's changes. Other names may be a stranger's."""
    name = machine_name()
    own = {"localhost", socket.gethostname().lower(), name, f"{name}.local"}
    if host in own | {urlsplit(url).hostname for url in (settings.LAN_URL, settings.PUBLIC_URL)}:
        return True
    return is_private(host.strip("[]"))


def is_private(address: str) -> bool:
    try:
        return not ip_address(address).is_global
    except ValueError:
        return False


def is_open() -> bool:
    """Whether other machines can reach the site."""
    return bool(settings.LAN_URL or settings.PUBLIC_URL)
