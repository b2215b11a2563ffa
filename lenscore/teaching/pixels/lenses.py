"""A pixel of thin lenses, in words."""

import math

import numpy as np

from lenscore.lenses import bending
from lenscore.lenses.images import images_at
from lenscore.lenses.masses import FARTHEST_ARCSEC
from lenscore.measure import paths
from lenscore.render.gauge import gauge_of
from lenscore.scene.model import LensScene
from lenscore.teaching.pixels.reading import Reading
from lenscore.units import ARCSEC, ASTRONOMICAL_UNIT, PARSEC


def _angle(scene: LensScene, arcsec: float) -> str:
    gauge = gauge_of(scene)
    reading = float(f"{arcsec * gauge.height / scene.telescope.field_arcsec:.3g}")
    return gauge.text(reading).replace("-", "−")


def _misses(scene: LensScene, x: float, y: float) -> list[tuple[bending.Plane, float]]:
    """Return each mass in front of the source, nearest first, and by what angle it is missed."""
    planes = scene.lens.planes(scene.source_depth)
    places = paths.lens_path(planes, x, y, scene.source_depth)[:-1, 1:]
    misses = np.hypot(*((places if scene.optics.bending else (x, y)) - planes[:, 2:4]).T)
    return [(bending.Plane._make(row), miss) for row, miss in zip(planes, misses, strict=True)]


def _arrival(scene: LensScene, x: float, y: float, beta: tuple[float, float]) -> dict[str, str]:
    """Place the image at (x, y) among those of the point `beta` that no body hides."""
    if not scene.optics.bending or max(map(abs, beta)) > FARTHEST_ARCSEC:
        return {"Image order": "the only image"}
    seen = images_at(scene.lens, beta, scene.source_depth)
    if seen.ring_radius_arcsec:
        return {"Image order": "part of a ring"}
    shown = [
        (math.dist((x, y), at), magnification)
        for *at, magnification in zip(seen.x_arcsec, seen.y_arcsec, seen.magnification, strict=True)
        if all(miss >= mass.body for mass, miss in _misses(scene, *at))
    ]
    if not shown:
        return {}
    k = shown.index(min(shown))
    size = f"{abs(shown[k][1]):.3g}{', mirrored' * bool(shown[k][1] < 0)}"
    return {"Image order": f"{k + 1} of {len(shown)} to arrive", "Magnification": size}


def through_lenses(scene: LensScene, right: float, up: float, dark: bool) -> Reading:
    telescope, source, depth = scene.telescope, scene.look.source, scene.source_depth
    x = telescope.centre_x_arcsec + right * telescope.field_arcsec
    y = telescope.centre_y_arcsec + up * telescope.field_arcsec
    path = paths.lens_path(scene.lens.planes(depth if scene.optics.bending else 0), x, y, depth)
    misses, facts = _misses(scene, x, y), {}
    if placed := [each for each in misses if each[0].kind != bending.SHEAR_LENS]:
        nearest, miss = min(placed, key=lambda each: each[1])
        own = min(
            scene.lens.masses, key=lambda each: abs(scene.lens.depth_of(each) - nearest.depth)
        )
        parsecs = miss * ARCSEC * nearest.depth / (1 + (own.redshift or 0))
        au = parsecs * PARSEC / ASTRONOMICAL_UNIT
        length = f"{parsecs / 1e3:.3g} kpc" if own.redshift else f"{au:.3g} au"
        facts["Impact parameter"] = f"{_angle(scene, miss)}, or {length}, from the nearest mass"
    if hidden := [k for k, (mass, miss) in enumerate(misses) if miss < mass.body]:
        story = "This ray ends on a mass itself, or in its shadow. What is behind is hidden."
        return Reading("The lens's own body", story, facts, path[: hidden[0] + 1])

    rises = np.diff(np.vstack([[0, 0], path[:, :1] * path[:, 1:]]), axis=0)
    runs = np.diff(path[:, 0], prepend=0)
    bent = np.linalg.norm(np.diff(rises[runs > 0] / runs[runs > 0, None], axis=0), axis=1).sum()
    beta = float(path[-1, 1]), float(path[-1, 2])
    reach = source.source_size * telescope.sky_span_arcsec
    on_source = source.source != "none" and math.dist(beta, source.place) < reach and not dark
    caution = "" if scene.lens.exaggerate == 1 else ", exaggerated"
    facts["Turns"] = f"none; bent by {_angle(scene, bent)}{caution}"
    facts |= _arrival(scene, x, y, source.place if on_source else beta)
    far = (
        f"; the source's plane is at z = {source.source_redshift:g}"
        if source.source_redshift
        else ""
    )
    facts["Redshift"] = f"the lens adds none{far}"

    place = ", ".join(_angle(scene, part) for part in beta)
    story = f"This ray meets the source's plane at ({place})."
    if on_source:
        return Reading("The source", f"{story} That is on the source.", facts, path)
    if dark:
        return Reading("Empty sky", f"{story} Nothing along it shines brightly.", facts, path)
    galaxies = [(mass, miss) for mass, miss in misses if mass.kind == bending.ISOTHERMAL_LENS]
    if scene.look.marks.lens_light and any(miss < 0.7 * mass.strength for mass, miss in galaxies):
        return Reading("The lens's glow", f"{story} The lens's own stars shine here.", facts, path)
    story += " Its light is that of the background, or of whatever it meets on the way."
    return Reading("Sky", story, facts, path)
