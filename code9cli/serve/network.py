"""The listening socket, and the links that lead to it."""

import errno
import re
import socket
from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8909
# Containers, virtual machines and VPNs have interfaces too, which a phone can't reach.
# Windows gives each a description, and other systems a short name.
_VIRTUAL_INTERFACE = re.compile(
    r"^(docker|br-|bridge|virbr|veth|vmnet|vbox|u?tun|wg)|virtual|vmware|hyper-v|vpn|tap-|tunnel|tailscale|zerotier",
    re.IGNORECASE,
)


def listen(port: int | None, *, lan: bool) -> socket.socket:
    """With no port, takes the usual one if it is free, so that open tabs find it again. Raises OSError."""
    address, wanted = "0.0.0.0" if lan else LOOPBACK, _USUAL_PORT if port is None else port
    try:
        # macOS and Windows let one server bind a port on every address, and another on the loopback address.
        if wanted and _is_answered(wanted):
            raise OSError(errno.EADDRINUSE, "")
        return socket.create_server((address, wanted))
    except OSError:
        if port is not None:
            raise
        return socket.create_server((address, 0))


def _is_answered(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(0.2)
        return probe.connect_ex((LOOPBACK, port)) == 0


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, with the likeliest for a phone first."""
    found = [
        (
            bool(_VIRTUAL_INTERFACE.search(adapter.nice_name)),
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
