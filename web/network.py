"""This machine's own addresses, read from its interfaces: nothing is sent anywhere."""

import shutil
import socket
import subprocess
from functools import cache
from ipaddress import ip_address

EVERY_INTERFACE = ("0.0.0.0", "::")
# Containers, virtual machines and tunnels, which a phone on the Wi-Fi cannot reach.
VIRTUAL = (
    *("docker", "br-", "veth", "podman", "cni", "lxcbr", "lxdbr", "incusbr"),
    *("virbr", "vmnet", "vbox", "vnic", "bridge1"),
    *("tun", "tap", "utun", "wg", "tailscale", "zt", "feth", "ppp", "ipsec"),
)


def is_local_only(host: str) -> bool:
    """Whether this name or address, typed on another device, would not lead here."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def address_for_phones(listening_on: str) -> str | None:
    if listening_on not in EVERY_INTERFACE:
        return None if is_local_only(listening_on) else listening_on
    if is_hidden_by_wsl():
        return None
    # Imported here, since a worker seldom needs it.
    import psutil

    # WSL keeps an ordinary-looking address on the loopback interface.
    states = psutil.net_if_stats().items()
    up = {name for name, state in states if state.isup and "loopback" not in state.flags}
    candidates = [
        (name.startswith(VIRTUAL), not each.address.startswith("192.168."), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
        if not (is_local_only(each.address) or ip_address(each.address).is_link_local)
    ]
    return min(candidates)[-1] if candidates else None


@cache
def is_hidden_by_wsl() -> bool:
    """By default WSL 2 has a network of its own, which only its Windows host can reach."""
    program = shutil.which("wslinfo")
    said = program and subprocess.run([program, "--networking-mode"], capture_output=True).stdout
    return bool(said and said.strip() == b"nat")


def origin(scheme: str, host: str, port: int | None) -> str:
    bracketed = f"[{host}]" if ":" in host else host
    return f"{scheme}://{bracketed}:{port}" if port else f"{scheme}://{bracketed}"
