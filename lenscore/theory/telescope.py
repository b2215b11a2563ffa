"""Closed forms for a hole on the sky, and for a ring seen through a Gaussian beam."""

import math

from scipy.optimize import brentq
from scipy.special import i0e, i1e

from lenscore.theory import kerr_shadow
from lenscore.units import ARCSEC, GM_SUN, LIGHT_SPEED, PARSEC


def shadow_diameter_uas(
    mass_msun: float, distance_pc: float, spin: float = 0, inclination_deg: float = 0
) -> float:
    """Return the diameter of a circle with the shadow's area. With no spin it is 6√3 GM/c²D."""
    masses = 2 * math.sqrt(kerr_shadow.shadow(spin, inclination_deg).area / math.pi)
    return 1e6 * masses * GM_SUN * mass_msun / (LIGHT_SPEED**2 * distance_pc * PARSEC) / ARCSEC


def blurred_diameter(diameter: float, beam: float) -> float:
    """Return the crest's diameter for a thin ring, blurred by a beam this wide at half its height.

    The profile is exp(−(r² + R²)/2σ²) I₀(rR/σ²). From σ√2 = R its centre fills, and this is 0.
    """
    radius, variance = diameter / 2, beam**2 / (8 * math.log(2))
    if radius**2 <= 2 * variance * (1 + 1e-6):
        return 0.0

    def slope(r: float) -> float:
        return float(radius * i1e(r * radius / variance) / i0e(r * radius / variance) - r)

    return 2 * float(brentq(slope, 1e-6 * radius, radius))
