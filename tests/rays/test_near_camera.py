"""Near cameras against Hamilton's equations in Kerr–Schild coordinates."""

import mpmath
import numpy as np
import pytest

import lenscore as lc

from hamiltonian import trace_near

CAMERAS = {
    "film": (0.6, 74.1, 86.56),
    "edge-on": (0.9, 10, 90),
    "pole": (0.998, 4, 0),
    "south-pole": (-0.9, 3, 180),
    "below": (-0.5, 6, 135),
    "inside-photon-sphere": (0, 2.4, 60),
    "ergosphere": (0.998, 1.3, 88),
    "ergosphere-tilted": (-0.9, 1.6, 65),
    "near-the-horizon": (0.9, 1.44, 70),
}


def compare(spin, distance, inclination, quality, limit):
    x, y = np.random.default_rng(1).standard_cauchy((2, 12)) * min(1, 8 / distance)
    # Near the horizon, the sky shrinks to a spot overhead.
    x, y = np.append(x, [0, 0.004, 0]), np.append(y, [0.003, 0, 0.4])
    fates, energies = set(), []
    for away in (False, True):
        camera = lc.Camera(distance=distance, inclination_deg=inclination, yaw_deg=180 * away)
        ours = lc.trace(lc.Kerr(spin), camera, x, y, quality)
        for k in range(x.size):
            exact = trace_near(spin, distance, inclination, x[k], y[k], facing_away=away)
            assert ours.fate[k] == (lc.Fate.CAPTURED if exact.captured else lc.Fate.ESCAPED)
            if not exact.captured:
                assert np.linalg.norm(ours.direction[k] - exact.direction) < limit
            np.testing.assert_allclose(ours.crossing_radius[k], exact.radii, rtol=limit)
            stable = exact.radii > lc.Kerr(spin).isco()
            g = np.where(stable, exact.redshifts, np.nan)
            np.testing.assert_allclose(ours.crossing_redshift[k], g, rtol=limit)
            turn = np.exp(1j * ours.crossing_azimuth[k][stable]) - np.exp(
                1j * exact.azimuths[stable]
            )
            assert (np.abs(turn) < limit).all()
            fates.add(exact.captured)
            energies.append(exact.energy)
    assert fates == {True, False}
    return min(energies)


@pytest.mark.parametrize("name", CAMERAS)
@pytest.mark.parametrize(("quality", "limit"), [("reference", 1e-7), ("frame", 1e-3)])
def test_near_rays_obey_hamiltons_equations(name, quality, limit):
    # The oracle is good to 1e-8. Random rays come as close to the rim as they like, so frame
    # quality gets five times its limit for rays clear of the rim.
    least_energy = compare(*CAMERAS[name], quality, limit)
    if name.startswith("ergosphere"):
        assert least_energy < 0


@pytest.mark.parametrize("gap", [1e-3, 1e-6])
@pytest.mark.parametrize(("quality", "limit"), [("reference", 1e-7), ("frame", 2e-4)])
def test_light_falling_straight_in_is_dragged_round_as_it_nears_the_horizon(gap, quality, limit):
    """The Kerr–Schild oracle loses digits this close in, so quadrature judges a ray of L = 0."""
    a, model = 0.9, lc.Kerr(0.9)
    start = model.horizon + gap

    def winding(r):
        return 2 * a * r / (r * r - 2 * r + a * a) / mpmath.sqrt(r**4 + a * a * r * (r + 2))

    with mpmath.workdps(30):
        phi = -float(
            mpmath.quad(winding, [*(start + gap * (4**k - 1) for k in range(14)), mpmath.inf])
        )
    camera = lc.Camera(distance=start, inclination_deg=90, yaw_deg=180)
    direction = lc.trace(model, camera, [0], [0], quality).direction[0]
    assert np.linalg.norm(direction - [np.cos(phi), np.sin(phi), 0]) < limit


def test_a_ray_of_exactly_zero_energy_is_captured():
    model, camera = lc.Kerr(0.998), lc.Camera(distance=1.3, inclination_deg=90)
    x = np.linspace(0, 3, 3001)
    rays = lc.trace(model, camera, x, 0.2 + 0 * x, "reference")
    assert np.abs(rays.energy).min() < 1e-3
    assert (rays.fate[rays.energy < 1e-3] == lc.Fate.CAPTURED).all()


def test_a_camera_inside_the_horizon_is_refused():
    with pytest.raises(lc.InputError, match=r"distance must be above 1\.866"):
        lc.trace(lc.Kerr(0.5), lc.Camera(distance=1.8, inclination_deg=60), [0], [0])


@pytest.mark.parametrize(("quality", "limit"), [("frame", 0.02), ("reference", 1e-7)])
@pytest.mark.parametrize("spin", [0.9, -0.5, 0.998])
def test_a_falling_ray_has_the_right_azimuth_just_above_the_horizon(spin, quality, limit):
    """There φ winds as the logarithm of the height, which a long step would stride over.

    That costs 0.3 rad or more. A frame's ordinary steps leave 0.01, of several whole turns.
    """
    hole, camera = lc.Kerr(spin), lc.Camera(distance=20, inclination_deg=60)
    x, y = np.random.default_rng(4).uniform(-0.35, 0.35, (2, 20_000))
    ours = lc.trace(hole, camera, x, y, quality)
    height = ours.crossing_radius - hole.horizon
    low = np.argwhere((height > 0.003) & (height < 0.1))
    assert len(low) >= 8
    for k, order in low[:8]:
        exact = trace_near(spin, 20, 60, x[k], y[k]).azimuths[order]
        assert abs(np.exp(1j * ours.crossing_azimuth[k, order]) - np.exp(1j * exact)) < limit
