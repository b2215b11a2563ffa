"""Measured beside exact. One list feeds the tests, `lenscore check` and the pages' tables."""

from collections.abc import Callable

from lenscore.checks import (
    binary,
    integrators,
    kerr,
    schwarzschild,
    sky,
    telescope,
    thin_lens,
    wormhole,
)
from lenscore.checks.check import Check

GROUPS: dict[str, Callable[[], list[Check]]] = {
    module.GROUP: module.all_checks
    for module in (thin_lens, schwarzschild, integrators, kerr, telescope, binary, wormhole, sky)
}


def run_checks() -> list[Check]:
    return [check for group in GROUPS.values() for check in group()]
