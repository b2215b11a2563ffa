"""A disc's light, summed over pixels, against the integral of Paczyński's formula."""

import math

import pytest

import lenscore as lc
from lenscore.measure import lensing
from lenscore.theory import thin_lens as theory


def summed_and_exact(size, offset, mass=1e12, span=10.0):
    """`offset` is in radii of the source."""
    ring = theory.einstein_radius_arcsec(mass, theory.Distances.cosmic(0.5, 2, 70, 0.3))
    radius = size * span
    scene = lc.changed(
        lc.load_scene("einstein-ring"), m1_mass_msun=mass, sky_span_arcsec=span, source_size=size,
        source_x_arcsec=0.8 * offset * radius, source_y_arcsec=-0.6 * offset * radius,
    )  # fmt: skip
    half = 1.05 * ring * float(theory.image_positions((offset + 1) * radius / ring)[0])
    u = offset * radius / ring
    exact = theory.paczynski(u) if offset > 1e4 else theory.disc_magnification(u, radius / ring)
    return lensing.flux_ratio(scene, lensing.Window(0, 0, half)), exact


@pytest.mark.parametrize("offset", [0, 1, 1.5, 15, 400])
@pytest.mark.parametrize("size", [0.002, 0.03, 0.5])
def test_a_disc_of_any_size_is_resolved(size, offset):
    summed, exact = summed_and_exact(size, offset)
    assert summed == pytest.approx(exact, rel=1e-3)


@pytest.mark.parametrize(
    ("offset", "mass", "span"),
    [(1, 1e14, 10), (0, 1e9, 10), (3e4, 1e16, 10), (1e8, 1e12, 1e-5), (900, 1e12, 1e5)],
    ids=["thin ring", "light lens", "wide shadow", "tiny sky", "wider than any field"],
)
def test_the_smallest_disc_at_the_ends_of_the_other_ranges(offset, mass, span):
    summed, exact = summed_and_exact(0.002, offset, mass, span)
    assert summed == pytest.approx(exact, rel=2e-3)


def test_a_ring_too_thin_to_resolve_has_no_sum():
    assert math.isnan(summed_and_exact(0.002, 0, span=1e-4)[0])
