"""Rays with known answers, which a device must trace rightly before its live picture is shown.

The answers are closed forms, so /live/ and the exported file need no kernel to be compiled.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from lenscore.scene import codec
from lenscore.spacetimes.raymap import Fate
from lenscore.theory import kerr_crossing, kerr_shadow, schwarzschild, thin_lens, wormhole

TOLERANCE = 2e-3
"""The rays are chosen to magnify errors, so that numbers of 16 bits miss by far more."""
_OFF_THE_RIM = 2e-4
"""Twice the error that the live view allows itself in a rim."""


class KnownRay(NamedTuple):
    """A point of the screen, and as much of what the probe should report as is known."""

    point: tuple[float, float]
    fate: Fate
    direction: tuple[float, ...] = ()
    crossings: tuple[float, ...] = ()


def _in_the_equator(x: float, swept: float) -> KnownRay:
    """A ray that escapes once it has gone round by the angle `swept`."""
    return KnownRay((x, 0), Fate.ESCAPED, (math.cos(swept), math.sin(swept), 0))


def _kerr(spin: float, inclination_deg: float) -> Iterator[KnownRay]:
    for angle in (0.1 + math.tau * n / 12 for n in range(12)):
        rim = float(kerr_shadow.rim_radius(spin, inclination_deg, angle))
        for scale, fate in ((1 - _OFF_THE_RIM, Fate.CAPTURED), (1 + _OFF_THE_RIM, Fate.ESCAPED)):
            yield KnownRay((scale * rim * math.cos(angle), scale * rim * math.sin(angle)), fate)
    for point in ((7, 3), (-5, -6)):
        radius = float(kerr_crossing.first_crossing_radius(spin, inclination_deg, *point))
        yield KnownRay(point, Fate.ESCAPED, crossings=(1 / radius,))


def _schwarzschild() -> Iterator[KnownRay]:
    yield KnownRay((5.19, 0), Fate.CAPTURED)
    for b in (5.23, 5.3, 7, 20):
        yield _in_the_equator(b, math.pi + float(schwarzschild.deflection(b)))


def _wormhole(throat: float, position: float) -> Iterator[KnownRay]:
    radius = math.hypot(throat, position)
    yield KnownRay((math.tan(math.asin(0.999 * throat / radius)), 0), Fate.THROUGH)
    for b in (1.005 * throat, 1.02 * throat, 2 * throat):
        # Coming from infinity, light would be straight as far as so distant a camera.
        aim = math.asin(b / radius)
        yield _in_the_equator(math.tan(aim), math.pi + float(wormhole.deflection(b, throat)) - aim)


def _point_lens(field_arcsec: float) -> Iterator[KnownRay]:
    einstein = thin_lens.einstein_radius_arcsec(1, thin_lens.Distances.nearby(3000, 8000))
    for theta in (0.99 * einstein, 1.02 * einstein):
        beta = (theta - einstein**2 / theta) / field_arcsec
        yield KnownRay((0.6 * theta, 0.8 * theta), Fate.ESCAPED, (0.6 * beta, 0.8 * beta))


def self_test() -> dict[str, Any]:
    """Return a scene and its known rays for each model."""
    # Short steps leave only the device's own rounding.
    fine = {"step_size": 0.25}
    edge_on = fine | {"inclination_deg": 90}
    star = {
        "space": "galaxy",
        "m1_mass_msun": 1,
        "m1_distance_pc": 3000,
        "source_distance_pc": 8000,
    }
    trials: dict[str, tuple[dict[str, Any], Iterator[KnownRay]]] = {
        "kerr": (fine | {"spin": 0.9, "inclination_deg": 60}, _kerr(0.9, 60)),
        "thin-lens": (star | {"field_arcsec": 1e-4}, _point_lens(1e-4)),
        "schwarzschild": (edge_on, _schwarzschild()),
        "wormhole": (edge_on | {"throat": 0.2, "position": 14}, _wormhole(0.2, 14)),
        # Two holes at one place are Schwarzschild's.
        "binary": (
            edge_on | {"pairing": "held", "mass_ratio": 2, "separation": 0},
            _schwarzschild(),
        ),
    }
    models = {
        model: {
            "values": codec.to_values(codec.from_values({"model": model} | keys)),
            "rays": [ray._asdict() for ray in rays],
        }
        for model, (keys, rays) in trials.items()
    }
    return {"tolerance": TOLERANCE, "models": models}
