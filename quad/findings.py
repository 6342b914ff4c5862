"""What a check found, as `quad doctor` and `quad source check` print it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from loaders import tls
from quad.display import plain_text


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "note"
    FAILED = "FAILED"


@dataclass(frozen=True)
class Finding:
    name: str
    verdict: Verdict
    # For anything but OK, it ends with the remedy.
    detail: str


def judged(
    name: str, holds: object, detail: str, otherwise: str, verdict: Verdict = Verdict.FAILED
) -> Finding:
    return Finding(name, Verdict.OK, detail) if holds else Finding(name, verdict, otherwise)


def of_tls(name: str, host: str, sslmode: str, settings: str) -> Finding:
    """For a connection that was made."""
    if sslmode != tls.VERIFIED and tls.is_this_machine(host):
        return Finding(name, Verdict.OK, "not needed on this machine")
    unverified = (
        f"with sslmode {sslmode}, another machine could pass for {host}. "
        f"Set sslmode to {tls.VERIFIED} in {settings}."
    )
    is_verified = sslmode == tls.VERIFIED
    return judged(name, is_verified, "certificate and name verified", unverified, Verdict.WARNING)


def show(findings: Iterable[Finding]) -> int:
    """Prints each as it comes, and returns how many failed."""
    failed = 0
    for finding in findings:
        print(plain_text(f"{finding.verdict:7}{finding.name}: {finding.detail}"), flush=True)
        failed += finding.verdict == Verdict.FAILED
    return failed
