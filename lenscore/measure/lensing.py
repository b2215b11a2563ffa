"""Rings, curves, maps and light curves of thin lenses, from their rays."""

import functools
import math
from typing import NamedTuple

import contourpy
import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter

from lenscore.lenses.bending import SHEAR_LENS, reach_sources
from lenscore.lenses.images import einstein_scale, images_at
from lenscore.lenses.lens import ThinLens
from lenscore.render.painters import linear_light
from lenscore.scene.codec import changed
from lenscore.scene.model import LensScene
from lenscore.spacetimes.raymap import Floats


class Window(NamedTuple):
    """A square of sky, in arcseconds."""

    x: float
    y: float
    half: float

    def axes(self, count: int) -> tuple[Floats, Floats]:
        """Return the centres of `count` columns, and of as many rows."""
        steps = self.half * ((2 * np.arange(count) + 1) / count - 1)
        return self.x + steps, self.y + steps


def lens_window(lens: ThinLens, depth: float) -> Window | None:
    """Return a square that holds the critical curves; None if nothing bends light to `depth`."""
    planes = lens.planes(depth)
    planes = planes[(planes[:, 0] != SHEAR_LENS) & (planes[:, 4] != 0)]
    if not len(planes):
        return None
    planes[:, 4] *= 1 - planes[:, 1] / depth
    low, high = planes[:, 2:4].min(axis=0), planes[:, 2:4].max(axis=0)
    x, y = (low + high) / 2
    return Window(float(x), float(y), float((high - low).max() / 2 + 1.35 * einstein_scale(planes)))


def ring_radius(lens: ThinLens, depth: float) -> float:
    """Return the radius of the ring that a source right behind the first mass makes, or 0."""
    centre = lens.masses[0].x_arcsec, lens.masses[0].y_arcsec
    return images_at(lens, centre, depth).ring_radius_arcsec or 0.0


def contour_lines(window: Window, heights: Floats, level: float) -> Floats:
    """Return the (x, y) of lines where `heights` passes `level`, with NaN between lines."""
    tracer = contourpy.contour_generator(
        *window.axes(len(heights)), heights, line_type="ChunkCombinedNan"
    )
    (points,) = tracer.lines(level)[0]
    return np.empty((2, 0)) if points is None else np.asarray(points).T


@functools.lru_cache(maxsize=32)
def critical_curves(lens: ThinLens, depth: float, window: Window) -> tuple[Floats, Floats]:
    """Return the curves of infinite magnification, and the caustics that they map to."""
    x, y = np.meshgrid(*window.axes(420))
    inverse = reach_sources(lens.planes(depth, 1e-6), x.ravel(), y.ravel(), depth)[2]
    # The arctangent keeps the steep values near a mass from dragging the line.
    curves = contour_lines(window, np.arctan(inverse).reshape(x.shape), 0)
    return curves, np.array(lens.shoot(curves[0], curves[1], depth))


@functools.lru_cache(maxsize=8)
def magnification_map(lens: ThinLens, depth: float, window: Window, reach: float) -> Floats:
    """Count the rays of an even rain that land in each pixel of `window`, on the source's plane.

    The rain falls `reach` beyond the window, since the lens draws light in from there.
    """
    pixels, rays = 150, 1500
    sky = window._replace(half=window.half + reach)
    columns, rows = sky.axes(rays)
    # Staggered rows keep the lattice of rays from beating against that of the pixels.
    stagger = (columns[1] - columns[0]) * (0.618034 * np.arange(rays) % 1 - 0.5)
    x, y = lens.shoot(columns + stagger[:, None], rows[:, None] + stagger, depth, "frame")
    scale = pixels / (2 * window.half)
    i, j = (x - window.x) * scale + pixels / 2, (y - window.y) * scale + pixels / 2
    lands = (i >= 0) & (i < pixels) & (j >= 0) & (j < pixels)
    counts = np.bincount(j[lands].astype(int) * pixels + i[lands].astype(int), minlength=pixels**2)
    unlensed = (rays / pixels * window.half / sky.half) ** 2
    return np.asarray(gaussian_filter(counts.reshape(pixels, pixels) / unlensed, 0.6))


def light_curve(lens: ThinLens, depth: float, x: ArrayLike, y: float) -> Floats:
    """Return a point source's total magnification at each place along a level track."""
    places = np.asarray(x, float)
    return np.array(
        [np.abs(images_at(lens, (each, y), depth).magnification).sum() for each in places]
    )


@functools.lru_cache(maxsize=32)
def flux_ratio(scene: LensScene, window: Window) -> float:
    """Add up the source's light, as a disc, over a frame's pixels: lens on over lens off."""
    plain = changed(
        scene, source="disc", sky="none", show_ghost=False, show_masses=False, halo=0, lens_light=0,
        centre_x_arcsec=window.x, centre_y_arcsec=window.y, field_arcsec=min(2 * window.half, 1e5),
    )  # fmt: skip
    on, off = (
        linear_light(changed(plain, bending=b), 600, 600).sum(dtype=float) for b in (True, False)
    )
    return float(on / off) if off else math.nan
