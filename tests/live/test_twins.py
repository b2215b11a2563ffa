"""Each model's shaders against its kernels. Any listed model with a preset is here."""

import dataclasses
import functools
import itertools

import numpy as np
import pytest

import lenscore as lc
from lenscore.light.tone import DECODED
from lenscore.live.models import LIVE_MASSES, LIVE_MODELS, SERVER_ONLY
from lenscore.scene import codec, keys
from lenscore.scene.files import presets

from gpu import HIDE_EXTENSIONS, Gpu, unlikeness

WIDTH, HEIGHT = 192, 108
PRESETS = {name: preset.scene for name, preset in presets().items()}
# No preset has these cameras.
UNLISTED = [
    codec.apply(PRESETS[name], changes).or_raise()
    for name, changes in [
        ("schwarzschild", {"camera": "distant"}),
        ("schwarzschild", {"distance": 4, "yaw_deg": 60, "fov_deg": 90, "sky": "stars"}),
        ("schwarzschild", {"camera": "distant", "radio": True, "sky": "none"}),
        ("eyebrows", {"camera": "distant"}),
        ("wormhole", {"position": -2, "yaw_deg": 150}),
    ]
]


def presets_of(model):
    scenes = (*PRESETS.values(), *UNLISTED)
    return [scene for scene in scenes if codec.to_values(scene)["model"] == model]


def variations(model):
    """The model's presets, and random scenes that reach the ends of the sliders."""
    random = np.random.default_rng(7)
    yield from presets_of(model)
    for scene in presets_of(model):
        values = codec.to_values(scene)
        # The other methods are inexact by design, and have tests of their own.
        fixed = ("model", "masses", "method", "shortcut", *lc.Quality.params())
        free = [key for key in values if key not in fixed]
        changes = {str(key): random_value(key, values, random) for key in random.choice(free, 8)}
        yield codec.apply(scene, changes).scene


def random_value(key, values, random):
    declared = keys.PARAMS[key]
    if declared.choices or isinstance(declared.default, bool):
        return random.choice(list(declared.choices or (True, False))).item()
    low, high, step = declared.slider_stops(values)
    share = np.clip(random.uniform(-0.1, 1.1), 0, 1)
    return type(declared.default)(
        low + share * (high - low) if step else low * (high / low) ** share
    )


def exact_rays(scene):
    """Return the frame's height, and a function from screen points to (fate, end, crossings)."""
    if isinstance(scene, lc.RayScene):
        geometry = lc.changed(scene, quality="reference").geometry

        def trace(x, y):
            rays = geometry.trace(x, y)
            return rays.fate, rays.direction, rays.ends.crossing_u.T

        return geometry.camera.extent, trace

    def shoot(x, y):
        lens = scene.lens if scene.optics.bending else lc.ThinLens()
        end = (
            np.column_stack([*lens.shoot(x, y, scene.source_depth), 0 * x])
            / scene.telescope.field_arcsec
        )
        # A ray that a mass flings far outside the frame is judged by its fate alone.
        return np.zeros(x.size), np.where(np.abs(end) < 20, end, np.nan), np.zeros((x.size, 3))

    return scene.telescope.field_arcsec, shoot


def test_every_model_is_live_and_has_all_its_controls():
    assert list(LIVE_MODELS) == list(keys.MODEL.choices)
    for name, model in LIVE_MODELS.items():
        every = keys.PLAIN_KEYS | keys.MASS_KEYS
        own = {key for key, each in every.items() if name in each.needs.get("model", [name])}
        assert {key for group in model.panel.values() for key in group} == own - {"model"}


@pytest.mark.parametrize("model", LIVE_MODELS)
def test_rays_have_the_same_fates_and_directions(gpu, model):
    """Fates agree from 1e-4 of the frame's height off the rim; directions from a fiftieth of it."""
    compared = 0
    for scene in variations(model):
        height, trace = exact_rays(scene)
        x, y = np.random.default_rng(3).uniform(-0.6, 0.6, (2, 1024)) * height
        (fate, end, crossings), ours = trace(x, y), gpu.rays(scene, x, y)
        around = height * np.outer([1e-4, 0.02], np.exp(2j * np.pi * np.arange(8) / 8))
        sure, clear = np.all(
            [[trace(x + z.real, y + z.imag)[0] == fate for z in ring] for ring in around], axis=1
        )

        assert sure.mean() > 0.99
        assert (ours["fate"] == fate)[sure].all(), scene
        clear &= np.isfinite(end).all(axis=1)
        if model == "binary":
            # Light that swings round both holes is as touchy as at a rim, with no shadow near it.
            nudged = [trace(x + z.real, y + z.imag)[1] - end for z in around[0, :3:2]]
            clear &= np.linalg.norm(nudged, axis=(0, 2)) < 0.01
        assert np.linalg.norm(ours["direction"] - end, axis=1)[clear].max(initial=0) < 1e-3, scene
        np.testing.assert_allclose(ours["crossings"][clear], crossings[clear], atol=1e-3)
        compared += clear.sum()
    assert compared > 5000


@pytest.mark.parametrize("model", LIVE_MODELS)
def test_pictures_are_alike(gpu, model):
    for scene in variations(model):
        # Averaging blurs a photo's grain once more than the server does, which overexposure shows.
        grainy = scene.look.sky.sky == "hubble" and scene.look.display.exposure_ev > 4
        ours = gpu.picture(scene, WIDTH, HEIGHT, samples=1 if grainy else 8)
        assert unlikeness(ours, lc.render(scene, WIDTH, HEIGHT)) < 1.5, scene


def test_a_picture_of_odd_size_is_halved_as_on_the_server(gpu):
    scene = lc.changed(PRESETS["lensed-hubble"], sky_span_arcsec=32, exposure_ev=3)
    assert unlikeness(gpu.picture(scene, WIDTH, HEIGHT), lc.render(scene, WIDTH, HEIGHT)) < 1.5


def test_an_unlensed_picture_is_filtered_as_on_the_server(gpu):
    scene = lc.changed(PRESETS["lensed-hubble"], sky_span_arcsec=32, exposure_ev=3, bending=False)
    assert unlikeness(gpu.picture(scene, WIDTH, HEIGHT), lc.render(scene, WIDTH, HEIGHT)) < 1.5


def other_values(key, values):
    declared = keys.PARAMS[key]
    if declared.choices or isinstance(declared.default, bool):
        return [each for each in declared.choices or (True, False) if each != values[key]]
    return [each for each in declared.slider_stops(values)[:2] if each != values[key]]


@pytest.mark.parametrize("model", LIVE_MODELS)
def test_each_parameter_changes_both(gpu, model):
    @functools.cache
    def on_server(scene):
        return lc.render(scene, 96, 54).tobytes()

    @functools.cache
    def live(scene):
        return gpu.picture(scene, 96, 54, 1).tobytes()

    def effects(name):
        for scene, number in itertools.product(presets_of(model), "15"):
            values, key = codec.to_values(scene), name.replace("#", number)
            for value in other_values(key, values) if key in values else ():
                other = codec.apply(scene, {key: value}).scene
                if on_server(scene) != on_server(other):
                    yield live(scene) != live(other)

    names = [key for group in LIVE_MODELS[model].panel.values() for key in group]
    # Twinkling, flying and playback are the live view's alone, and have tests of their own.
    assert {name for name in names if not any(effects(name))} == {
        "twinkle",
        "flying",
        "playback",
        *SERVER_ONLY,
    } & {*names}


def test_only_points_twinkle_and_by_six_percent(gpu):
    def changes(scene):
        steady = DECODED[gpu.picture(scene, 480, 270, 1)]
        later = DECODED[gpu.picture(scene, 480, 270, 1, clock_twinkle=7.3)]
        plain = (steady > 0.08) & (
            steady < 0.35
        )  # Clear of the dither, and of the tone's shoulder.
        return np.abs(later[plain] / steady[plain] - 1)

    stars = lc.changed(PRESETS["empty-field"], sky="stars")
    assert 0.05 < changes(stars).max() < 0.085
    assert changes(lc.changed(stars, twinkle=False)).max() == 0
    assert changes(lc.changed(stars, sky="catalogue", star_density=0)).max() == 0


def test_beyond_its_cap_the_live_view_keeps_the_masses_that_bend_most(gpu):
    random = np.random.default_rng(5)
    heavy = random.permutation(40) < LIVE_MASSES
    masses = [
        lc.PointMass(mass_msun=2e12 if is_heavy else 1e11, redshift=random.uniform(0.3, 0.9),
                     x_arcsec=random.uniform(-20, 20), y_arcsec=random.uniform(-20, 20))
        for is_heavy in heavy
    ]  # fmt: skip
    scene = dataclasses.replace(PRESETS["deep-field"], lens=lc.ThinLens(masses))
    x, y = random.uniform(-30, 30, (2, 256))
    kept = lc.ThinLens([*itertools.compress(masses, heavy)]).source_position(x, y, 2)
    miss = 60 * gpu.rays(scene, x, y)["direction"][:, :2] - np.transpose(kept)
    assert np.percentile(np.abs(miss), 95) < 1e-3


@pytest.mark.parametrize(
    ("name", "changes", "limit"),
    [
        ("kerr-shadow", {"show_rim": False, "show_circle": False}, 0.03),
        ("luminet", {}, 0.03),
        ("hot-disk", {"texture": 0}, 0.03),
        ("lensed-card", {}, 0.03),
        ("horseshoe", {"sky": "none"}, 0.03),
        # A coarse picture leaves out fine streaks, and draws the faintest objects as their mean.
        ("gargantua", {}, 0.1),
        ("milky-way", {}, 0.1),
        ("empty-field", {}, 0.1),
    ],
)
def test_the_resolution_does_not_change_the_brightness(gpu, name, changes, limit):
    # Dimmed below the tone curve's shoulder, which would hide the light of a sharper star.
    scene = lc.changed(
        PRESETS[name], exposure_ev=PRESETS[name].look.display.exposure_ev - 2, **changes
    )
    coarse, fine = (DECODED[gpu.picture(scene, 16 * k, 9 * k, 1)].mean() for k in (14, 42))
    assert coarse == pytest.approx(fine, rel=limit)


def test_pictures_are_right_with_every_extension_hidden(page, site):
    page.add_init_script(HIDE_EXTENSIONS)
    bare = Gpu(page, site)
    assert page.evaluate("renderer.squeezed")
    for scene in map(PRESETS.get, ("gargantua", "kerr-shadow", "cluster", "lensed-hubble")):
        assert unlikeness(bare.picture(scene, WIDTH, HEIGHT), lc.render(scene, WIDTH, HEIGHT)) < 1.5
    assert bare.rim(PRESETS["still-shadow"])["right"] == pytest.approx(27**0.5, rel=1e-4)
