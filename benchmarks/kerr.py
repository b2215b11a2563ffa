"""The Kerr tracer and its frames, beside aart."""

from collections.abc import Iterator

import numpy as np

import lenscore as lc
from benchmarks import timing
from benchmarks.timing import HEIGHT, WIDTH, Result, fastest, in_frame_units
from lenscore.render import tiles
from lenscore.spacetimes.raymap import Floats


def draw_afresh(scene: lc.Scene, width: int = WIDTH, height: int = HEIGHT) -> None:
    tiles.CACHE.clear()
    lc.render(scene, width, height)


def _share_within_a_quarter_pixel(
    model: lc.Kerr, camera: lc.DistantCamera, x: Floats, y: Floats
) -> float:
    """Count the pixels whose fate and numbers all lie among those of reference rays that near."""

    def numbers(rays: lc.RayMap) -> Floats:
        ends = rays.ends
        turn = np.exp(1j * ends.crossing_phi)
        return np.vstack([ends.fate, ends.direction, ends.crossing_u, turn.real, turn.imag])

    ours, low, high = numbers(lc.trace(model, camera, x, y)), np.array(np.inf), np.array(-np.inf)
    for shift in (x[1] - x[0]) / 4 * np.array([0, 1, -1, 1j, -1j]):
        near = numbers(lc.trace(model, camera, x + shift.real, y + shift.imag, "reference"))
        low, high = np.minimum(low, near), np.maximum(high, near)
    # A number at its own peak has no range, so it is allowed the rounding of single precision.
    return float(np.mean(((ours >= low - 1e-6) & (ours <= high + 1e-6)).all(axis=0)))


def run() -> Iterator[Result]:
    x, y = timing.screen_grid()
    model, camera = lc.Kerr(timing.SPIN), lc.DistantCamera(inclination_deg=timing.INCLINATION_DEG)
    peer, ours = timing.peer_seconds(), fastest(lambda: lc.trace(model, camera, x, y))
    yield Result("aart, first crossing", f"{1e6 * peer / x.size:.2f} µs a ray")
    figure = f"{peer / ours:.1f} × aart ({1e6 * ours / x.size:.3f} µs a ray)"
    yield Result("Trace, one thread", figure, "≥ 30", peer / ours >= 30)
    share = _share_within_a_quarter_pixel(model, camera, x, y)
    yield Result("Its pixels within a quarter pixel", f"{share:.3%}", "≥ 99.9%", share >= 0.999)
    yield Result("Steps a ray", f"{lc.trace(model, camera, x, y).steps.mean():.1f}")

    scene = lc.load_scene("gargantua")
    yield in_frame_units("gargantua, finished", fastest(lambda: draw_afresh(scene)), 0.5)
    brighter = lc.changed(scene, exposure_ev=1, doppler_shift=True)
    yield in_frame_units("gargantua, new look", fastest(lambda: lc.render(brighter, WIDTH, HEIGHT)))
