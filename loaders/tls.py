"""When a connection must verify TLS, and by which certificates."""

import os
import ssl
from collections.abc import Mapping
from pathlib import Path

VERIFIED = "verify-full"


def is_this_machine(hosts: str) -> bool:
    """Whether each host is a socket's folder, or loopback by one of its usual names."""
    return all(
        host in ("", "localhost", "127.0.0.1", "::1") or host.startswith(("/", "@"))
        for host in hosts.split(",")
    )


def libpq_defaults(settings: Mapping[str, str]) -> dict[str, str]:
    """What to add to a connection's settings. libpq's own default verifies nothing."""

    def given(name: str) -> str:
        return settings.get(name) or os.environ.get(f"PG{name.upper()}", "")

    # A service file may name any host.
    is_here = is_this_machine(f"{given('host')},{given('hostaddr')}") and not given("service")
    defaults = {}
    if not given("sslmode") and (settings.get("sslrootcert") or not is_here):
        defaults["sslmode"] = VERIFIED
    is_verified = (given("sslmode") or defaults.get("sslmode")) == VERIFIED
    has_roots = given("sslrootcert") or Path("~/.postgresql/root.crt").expanduser().exists()
    if is_verified and not has_roots and (system_roots := ssl.get_default_verify_paths().cafile):
        defaults["sslrootcert"] = system_roots
    return defaults
