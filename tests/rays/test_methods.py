"""The methods on trial, and the playground's launches."""

import numpy as np
import pytest

import lenscore as lc
from lenscore.measure import bodies, integrators

X, Y = np.random.default_rng(2).uniform(-1, 1, (2, 48))


@pytest.mark.parametrize("method", ["bl-rk4", "ks-rk4", "ks-yoshida"])
@pytest.mark.parametrize(
    ("spin", "camera", "reach"),
    [
        (0.9, lc.DistantCamera(inclination_deg=60), 11),
        (-0.7, lc.Camera(distance=12, inclination_deg=115, yaw_deg=9), 0.9),
    ],
)
def test_at_fine_steps_each_method_agrees_with_the_main_tracer(method, spin, camera, reach):
    fine = lc.Quality(0.01, 10_000, "double")
    ours, main = (
        lc.trace(lc.Kerr(spin, each), camera, reach * X, reach * Y, fine)
        for each in (method, "mino")
    )
    assert np.array_equal(ours.fate, main.fate)
    # Boyer–Lindquist steps go astray near the pole, which only rays with little L can reach.
    sound = np.abs(main.angular_momentum) > (1.5 if method == "bl-rk4" else 0)
    np.testing.assert_allclose(ours.direction[sound], main.direction[sound], atol=1e-5)
    on_disk = sound[:, None] & (main.crossing_radius > 9) & (main.crossing_radius < 50)
    assert on_disk.sum() > 5
    for name in ("crossing_radius", "crossing_azimuth", "crossing_redshift"):
        np.testing.assert_allclose(
            getattr(ours, name)[on_disk], getattr(main, name)[on_disk], atol=1e-4
        )


@pytest.mark.parametrize("method", ["bl-rk4", "ks-euler", "ks-rk4", "ks-yoshida"])
def test_smaller_steps_drift_less(method):
    coarse, fine = (integrators.drift(method, step) for step in (0.04, 0.01))
    for name in ("hamiltonian", "carter"):
        assert np.abs(getattr(fine, name)).max() < np.abs(getattr(coarse, name)).max() / 2


@pytest.mark.parametrize("method", ["bl-rk4", "ks-euler", "ks-rk4", "ks-yoshida"])
@pytest.mark.parametrize("step", [0.6, 2])
def test_a_ray_that_blows_up_is_never_given_a_sky(method, step):
    x, y = np.random.default_rng(3).uniform(-8, 8, (2, 8000))
    rays = lc.trace(lc.Kerr(0.5, method), lc.DistantCamera(), x, y, lc.Quality(step, 200))
    lengths = np.linalg.norm(rays.direction[rays.fate == lc.Fate.ESCAPED], axis=1)
    assert lengths.size > 10
    np.testing.assert_allclose(lengths, 1, atol=1e-3)


@pytest.mark.parametrize("spin", [-0.998, 0, 0.9, 0.998])
def test_each_example_launch_does_what_its_name_says(spin):
    hole = lc.Kerr(spin)
    paths = {name: bodies.path(hole, launch) for name, launch in bodies.examples(hole).items()}
    fates = {name: bodies.fate(hole, path) for name, path in paths.items()}
    assert fates.pop("Plunge") is bodies.Ending.FALLS
    assert fates.pop("Looping photon") is bodies.Ending.LEAVES
    assert set(fates.values()) == {bodies.Ending.ORBITS}
    assert paths["Innermost stable orbit"][:, 0] == pytest.approx(hole.isco(), rel=1e-6)
    whirl = paths["Zoom-whirl"]
    assert whirl[np.argmax(whirl[:, 1] > 0), 3] > 2 * np.pi


@pytest.mark.parametrize(("spin", "radius"), [(0, 1.1), (0, 2), (0.9, 1.4)])
def test_nothing_is_launched_from_inside_the_horizon(spin, radius):
    with pytest.raises(lc.InputError, match="not even light"):
        bodies.path(lc.Kerr(spin), bodies.Launch(radius, speed=1, dive_deg=-90))


@pytest.mark.parametrize(("dive_deg", "ending"), [(-90, "LEAVES"), (-45, "FALLS"), (0, "FALLS")])
def test_just_above_the_horizon_only_light_sent_nearly_straight_up_escapes(dive_deg, ending):
    """At 2.004 M the escape cone's half-angle is asin(√27 √(1 − 2/r) / r), which is 6.7°."""
    path = bodies.path(lc.Kerr(0), bodies.Launch(2.004, speed=1, dive_deg=dive_deg))
    assert (path[0, 0], bodies.fate(lc.Kerr(0), path).name) == (2.004, ending)
