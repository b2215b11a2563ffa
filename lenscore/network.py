"""This machine's addresses, read from its own interfaces. Nothing is sent to find them."""

import ipaddress
import re

import ifaddr

# Containers, virtual machines and tunnels: a phone in the room can seldom reach these.
_VIRTUAL = re.compile(
    r"docker|veth|br-|virbr|vmnet|vbox|virtual|vmware|hyper-v|tun|tap|wg|tailscale|vpn",
    re.IGNORECASE,
)


def _is_idle(address: str) -> bool:
    """An adapter with no network gives itself a 169.254 address, and on Windows keeps it."""
    return ipaddress.ip_address(address).is_link_local


def room_addresses() -> list[str]:
    """Return the IPv4 addresses that others might reach, the likeliest first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if each.is_IPv4 and not is_loopback(address := str(each.ip)) and not _is_idle(address):
                ranked.append((bool(_VIRTUAL.search(adapter.nice_name)), address))
    return [address for _, address in sorted(ranked, key=lambda each: each[0])]


def is_loopback(host: str) -> bool:
    """Whether `host` means "this computer" to whichever computer reads it."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
