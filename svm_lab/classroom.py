"""The address at which a class reaches this machine."""

import os
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr

VARIABLE = "SVM_LAB_CLASS_HOST"  # set by `svm-lab --classroom`, for the pages to read
LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "bridge")


def local_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest first. Nothing is sent to find them."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda entry: entry[0])
    return [
        str(address) for _, address in found if not (address.is_loopback or address.is_link_local)
    ]


def for_others(url: str) -> str:
    """The URL with a loopback host replaced by the class's, if there is one."""
    parts, host = urlsplit(url), os.environ.get(VARIABLE)
    if not host or not is_private_to_this_machine(url):
        return url
    return parts._replace(netloc=f"{host}:{parts.port or 80}").geturl()


def is_private_to_this_machine(url: str) -> bool:
    return urlsplit(url).hostname in LOOPBACK_NAMES
