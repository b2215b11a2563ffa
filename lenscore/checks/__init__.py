"""Measured beside expected. One list feeds the tests, `lenscore check` and the pages' tables."""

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

_MODULES = thin_lens, schwarzschild, integrators, kerr, telescope, binary, wormhole, sky
GROUPS: dict[str, Callable[[], list[Check]]] = {each.GROUP: each.all_checks for each in _MODULES}
TITLES: dict[str, str] = {each.GROUP: each.TITLE for each in _MODULES}


def run_checks() -> list[Check]:
    return [check for group in GROUPS.values() for check in group()]
