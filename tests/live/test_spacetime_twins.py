"""What no preset reaches: each spacetime's other branches, and Kerr's other methods and its jet."""

import numpy as np
import pytest

import lenscore as lc
from lenscore.scene import codec
from lenscore.spacetimes.kerr.integrators import KERNELS
from lenscore.spacetimes.raymap import Fate

from gpu import Gpu, unlikeness

WIDTH, HEIGHT = 192, 108
JAMES = {"shape": "james", "half_length": 1, "lensing_width": 0.4}


def scene_of(preset, **changes):
    scene, problems = codec.apply(lc.load_scene(preset), changes)
    assert not problems
    return scene


def both(gpu, scene):
    return gpu.picture(scene, WIDTH, HEIGHT), lc.render(scene, WIDTH, HEIGHT)


def assert_same_addition(gpu, scene, key):
    """A thin line or a faint glow could be missing from a picture that is alike on the whole."""
    ours, theirs = np.subtract(
        both(gpu, lc.changed(scene, **{key: True})),
        both(gpu, lc.changed(scene, **{key: False})),
        dtype=float,
    )
    assert unlikeness(ours, theirs) < 0.2 * unlikeness(0, theirs)


def assert_same_rays(gpu, scene, *, off_axis=0):
    geometry = scene.geometry
    x, y = np.random.default_rng(3).uniform(-0.6, 0.6, (2, 1024)) * geometry.camera.extent
    ours, theirs = gpu.rays(scene, x, y), geometry.trace(x, y)
    around = 0.02 * geometry.camera.extent * np.exp(2j * np.pi * np.arange(8) / 8)
    clear = np.all([geometry.trace(x + z.real, y + z.imag).fate == theirs.fate for z in around], 0)
    clear &= np.abs(x) >= off_axis * geometry.camera.extent

    assert clear.mean() > 0.75
    assert (ours["fate"] == theirs.fate)[clear].all()
    free = clear & np.isin(theirs.fate, [Fate.ESCAPED, Fate.THROUGH])
    assert np.linalg.norm(ours["direction"] - theirs.direction, axis=1)[free].max() < 1e-3
    np.testing.assert_allclose(ours["crossings"][clear], theirs.ends.crossing_u.T[clear], atol=1e-3)
    return set(ours["fate"])


@pytest.mark.parametrize("camera", ["near", "distant"])
@pytest.mark.parametrize("rays", ["exact", "thin", "split"])
def test_a_still_hole_with_its_disk_and_overlays(gpu, rays, camera):
    scene = scene_of(
        "schwarzschild", rays=rays, camera=camera, sky="grid", show_rim=True, show_circle=True
    )
    assert assert_same_rays(gpu, scene) == {Fate.ESCAPED, Fate.CAPTURED}
    assert unlikeness(*both(gpu, scene)) < 1.5


@pytest.mark.parametrize("shape", [{}, JAMES], ids=["ellis", "james"])
@pytest.mark.parametrize(
    ("position", "yaw_deg", "pitch_deg"), [(4, 10, -15), (0, 80, 0), (0.5, -100, 40), (-4, 170, 10)]
)
def test_a_wormhole_from_both_sides_and_within(gpu, shape, position, yaw_deg, pitch_deg):
    scene = scene_of(
        "wormhole", **shape, position=position, yaw_deg=yaw_deg, pitch_deg=pitch_deg,
        inclination_deg=65, longitude_deg=30, show_rim=True,
    )  # fmt: skip
    assert assert_same_rays(gpu, scene) == {Fate.ESCAPED, Fate.THROUGH}
    assert unlikeness(*both(gpu, scene)) < 1.5


@pytest.mark.parametrize(
    ("preset", "changes", "key"),
    [
        ("schwarzschild", {"yaw_deg": 10}, "show_rim"),
        ("schwarzschild", {"camera": "distant"}, "show_rim"),
        ("schwarzschild", {"camera": "distant"}, "show_circle"),
        ("wormhole", {"pitch_deg": 12}, "show_rim"),
        ("wormhole", {"position": -2, "yaw_deg": 160}, "show_rim"),
        ("wormhole", {**JAMES, "throat": 0.7}, "show_rim"),
        ("film-wormhole", {"position": -3, "yaw_deg": 180}, "show_rim"),
        ("jet", {}, "jet"),
        ("jet", {"camera": "near", "inclination_deg": 140, "spin": -0.5}, "jet"),
    ],
)
def test_overlays_and_the_jet_add_the_same_light(gpu, preset, changes, key):
    assert_same_addition(gpu, scene_of(preset, sky="stars", star_density=0, **changes), key)


@pytest.mark.parametrize("camera", ["near", "distant"])
@pytest.mark.parametrize("moment_s", [-0.02, -0.002, 0.003, 0.03])
def test_a_merger_is_alike_through_the_plunge_and_after(gpu, moment_s, camera):
    scene = scene_of("gw150914", moment_s=moment_s, camera=camera, disk=True, sky="grid")
    assert unlikeness(*both(gpu, scene)) < 1.5
    assert_same_addition(gpu, scene, "show_strain")


@pytest.mark.parametrize("shortcut", ["steps", "plane", "both"])
def test_each_shortcut_spoils_the_shadows_as_its_kernel_does(gpu, shortcut):
    scene = scene_of("binary-disk", fov_deg=15)
    x, y = np.random.default_rng(3).uniform(-0.12, 0.12, (2, 4096))
    hasty = lc.changed(scene, shortcut=shortcut)
    fate = gpu.rays(hasty, x, y)["fate"]
    assert np.mean(fate != hasty.geometry.trace(x, y).fate) < 0.003
    assert np.mean(fate != scene.geometry.trace(x, y).fate) > 0.01


def test_the_rim_leaves_no_stray_pixel_at_the_centre(gpu):
    scene = scene_of("schwarzschild", disk=False, show_rim=True)
    assert gpu.picture(scene, 66, 66, 1)[31:35, 31:35].max() == 0


def test_the_jet_is_alike(gpu):
    assert unlikeness(*both(gpu, scene_of("jet", inclination_deg=20))) < 1.5


@pytest.mark.parametrize("camera", ["near", "distant"])
@pytest.mark.parametrize("method", KERNELS)
def test_each_method_makes_the_same_mistakes_as_its_kernel(gpu, method, camera):
    scene = scene_of("integrators", method=method, camera=camera, step_size=0.1, step_budget=600)
    # Boyer–Lindquist steps blow up beside the poles, and rounding alone then decides the heading.
    assert_same_rays(gpu, scene, off_axis=0.05 if method == "bl-rk4" else 0)
    assert unlikeness(gpu.picture(scene, 96, 54), lc.render(scene, 96, 54)) < 1.5


def test_a_method_is_compiled_only_when_chosen(page, site):
    fresh = Gpu(page, site)

    def tracers_after(method):
        fresh.picture(scene_of("integrators", method=method), 16, 9, 1)
        names = page.evaluate("[...renderer.gpu.programs.keys()]")
        return [name.rpartition("/")[2] for name in names if " " in name]

    assert tracers_after("mino") == ["tracer.glsl"]
    assert tracers_after("ks-rk4") == ["tracer.glsl", "ks-rk4.glsl"]
