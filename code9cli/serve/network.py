"""The listening socket, and the links that lead to it."""

import socket
from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8909
# Containers, virtual machines and VPNs have interfaces too, which a phone can't reach.
_VIRTUAL_INTERFACES = (
    "docker",
    "br-",
    "bridge",
    "virbr",
    "veth",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "wg",
    "tailscale",
)


def listen(port: int | None, *, lan: bool) -> socket.socket:
    """With no port, takes the usual one if it is free, so that open tabs find it again. Raises OSError."""
    address = "0.0.0.0" if lan else LOOPBACK
    try:
        return socket.create_server((address, _USUAL_PORT if port is None else port))
    except OSError:
        if port is not None:
            raise
        return socket.create_server((address, 0))


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, with the likeliest for a phone first."""
    found = [
        (
            adapter.nice_name.lower().startswith(_VIRTUAL_INTERFACES),
            not each.ip.startswith("192.168."),
            each.ip,
        )
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (ip_address(each.ip).is_loopback or ip_address(each.ip).is_link_local)
    ]
    return [address for *_rank, address in sorted(found)]


def link(address: str, port: int, token: str) -> str:
    return f"http://{address}:{port}/?token={token}"


def guest_links(port: int, token: str) -> list[str]:
    """One for each network. With no network, the link works only on this machine."""
    return [link(address, port, token) for address in lan_addresses() or [LOOPBACK]]
