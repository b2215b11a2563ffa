"""Where one pixel's light came from, in words.

A pixel's place is counted from the frame's centre, rightwards and upwards, in its shorter sides.
"""

import math
from typing import NamedTuple

import numpy as np

from lenscore.lenses import bending
from lenscore.lenses.images import images_at
from lenscore.light.backdrop import Backdrop
from lenscore.light.disk import FRAYED_SHARE
from lenscore.measure import paths, spherical
from lenscore.render.gauge import gauge_of
from lenscore.render.painters import painter, scenery_for
from lenscore.render.tiles import Tile
from lenscore.scene.model import LensScene, RayScene, Scene
from lenscore.spacetimes.binary import TwoHoles
from lenscore.spacetimes.kerr import Kerr
from lenscore.spacetimes.observer import line_of_sight
from lenscore.spacetimes.raymap import Fate, Floats, RayMap
from lenscore.spacetimes.wormhole import Ellis
from lenscore.units import ARCSEC, ASTRONOMICAL_UNIT, PARSEC

_SIDE = 540
_DARK = 0.02
"""Linear light below this looks black on most screens."""
_ORDERS = ("direct", "second", "third")


class Reading(NamedTuple):
    """A verdict of a few words, its explanation, and the ray's numbers."""

    verdict: str
    story: str
    facts: dict[str, str]
    path: Floats
    """As `measure.paths` gives it; for a wormhole, the ray's angle from the throat."""


def read_pixel(scene: Scene, right: float, up: float, own: Backdrop | None = None) -> Reading:
    column, row = round(_SIDE * (0.5 + right) - 0.5), round(_SIDE * (0.5 - up) - 0.5)
    light = painter(scene, _SIDE, scenery_for(scene, own))(Tile(_SIDE, _SIDE, column, row, 1, 1))
    dark = bool(light.max() < _DARK)
    if isinstance(scene, LensScene):
        return _through_lenses(scene, right, up, dark)
    x, y = right * scene.geometry.camera.extent, up * scene.geometry.camera.extent
    read = _by_wormhole if isinstance(scene.geometry.model, Ellis) else _by_hole
    return read(scene, x, y, dark)


def _off_centre(scene: RayScene, x: float, y: float) -> tuple[float, float]:
    """Return the ray's angle from the centre, and how far a straight line would miss that."""
    observer = scene.geometry.model.observer(scene.geometry.camera)
    sight = line_of_sight.py_func(observer, x, y)  # type: ignore[attr-defined]
    side = math.hypot(sight.x, sight.y)
    radius = getattr(scene.geometry.camera, "distance", 1.0)
    radius = observer.right_scale if isinstance(scene.geometry.model, Ellis) else radius
    return math.atan2(side, sight.z), radius * side


def _end_of(ray: RayMap, dark: bool, hole: str = "the horizon") -> tuple[str, str]:
    """Describe a ray that meets no disk."""
    fate = ray.fate[0]
    if fate == Fate.CAPTURED:
        return (
            "Shadow",
            f"Followed backwards, this ray ends on {hole}. No light ever comes this way.",
        )
    if fate == Fate.UNRESOLVED:
        return "Unresolved", "This ray ran out of steps, so we do not know where it came from."
    story = f"This ray comes from the sky{' beyond the throat' if fate == Fate.THROUGH else ''}."
    if dark:
        return (
            "Empty sky",
            f"{story} It is dark only because nothing there shines: it is no shadow.",
        )
    return "Sky beyond" if fate == Fate.THROUGH else "Sky", story


def _by_wormhole(scene: RayScene, x: float, y: float, dark: bool) -> Reading:
    model, (psi, miss) = scene.geometry.model, _off_centre(scene, x, y)
    assert isinstance(model, Ellis)
    _, sweep = spherical.wormhole_path(model, model.observer(scene.geometry.camera).position, psi)
    facts = {
        "Impact parameter": f"{miss / model.throat:.3f} throat radii",
        "Turns": f"{sweep[-1] / math.tau:.2f} round the throat",
        "Image order": f"{int(sweep[-1] // math.pi) + 1} (one more for each half turn)",
        "Redshift": "none: g = 1",
    }
    return Reading(*_end_of(scene.geometry.trace(x, y), dark), facts, np.array([psi]))


def _by_hole(scene: RayScene, x: float, y: float, dark: bool) -> Reading:
    geometry, disk, model = scene.geometry, scene.look.disk, scene.geometry.model
    ray, path, hole = geometry.trace(x, y), paths.hole_path(geometry, x, y), scene.disk_hole
    radii, inner, energy = ray.crossing_radius[0], disk.inner_edge(hole), float(ray.energy[0])
    hits = np.flatnonzero((radii >= inner) & (radii <= disk.disk_outer) & disk.disk)
    if hits.size:
        order, sense = int(hits[0]), disk.sense(hole)
        path, radius = paths.up_to_crossing(path, order), radii[order : order + 1]
        momentum = (
            ray.ends.crossing_momentum[order] if isinstance(model, TwoHoles) else ray.ends.momentum
        )
        switches = {"gravity": disk.gravitational_redshift, "doppler": disk.doppler_shift}
        g = Kerr(sense * hole.spin).orbit_redshift(
            radius, ray.energy, sense * momentum, **switches
        )[0]
        side = "far" if abs(ray.crossing_azimuth[0, order]) > math.pi / 2 else "near"
        verdict, story = (
            "Disk",
            f"This light left the disk's {side} side, at r = {radius[0]:.2f} M.",
        )
        if dark:
            verdict = "Dark disk"
            story += " It is no shadow: the gas is too cool, thin or redshifted to show."
        fray = FRAYED_SHARE * disk.texture * (disk.disk_outer - inner)
        if disk.disk_outer - radius[0] < fray / 2 and disk.view in ("colour", "power"):
            story += " The drawn texture frays it here, so what is behind shows through."
        image = f"{order + 1}, the {_ORDERS[order]} image"
        shift = f"g = {g:.3f}, " + (
            "no shift" if abs(g - 1) < 5e-4 else "bluer" if g > 1 else "redder"
        )
    else:
        two = isinstance(model, TwoHoles) and not model.merged
        name = (
            ("the heavier hole", "the lighter hole")[int(ray.hole[0]) - 1] if two else "the horizon"
        )
        verdict, story = _end_of(ray, dark, name)
        if disk.disk and (radii < inner).any():
            story += " On the way it crosses the gap inside the disk's inner edge."
        image = shift = "none: no light"
        if ray.fate[0] == Fate.ESCAPED:
            image = f"{int(paths.turning_deg(path) // 180) + 1} (one more for each half turn)"
            shift = f"g = {1 / energy if disk.gravitational_redshift else 1:.3f}"
    if scene.look.dish.radio:
        story += " The beam then mixes in the light of the pixels all round."
    if getattr(model, "method", "mino") != "mino":
        story += " That is what the method on trial found; the path is the accurate one."
    turning = paths.turning_deg(path)
    exact_rays = geometry.optics.bending and not paths.is_thin(geometry, x)
    miss = _off_centre(scene, x, y)[1] / (abs(energy) if exact_rays else 1)
    facts = {
        "Impact parameter": f"{miss:.2f} M",
        "Turns": f"{turning / 360:.2f}: it is bent through {turning:.0f}°",
        "Image order": image,
        "Redshift": shift,
    }
    return Reading(verdict, story, facts, path)


def _through_lenses(scene: LensScene, right: float, up: float, dark: bool) -> Reading:
    telescope, source, depth, gauge = (
        scene.telescope,
        scene.look.source,
        scene.source_depth,
        gauge_of(scene),
    )
    x = telescope.centre_x_arcsec + right * telescope.field_arcsec
    y = telescope.centre_y_arcsec + up * telescope.field_arcsec
    planes = scene.lens.planes(depth)
    bends = planes if scene.optics.bending else planes[:0]
    path = paths.lens_path(bends, x, y, depth)

    def angle(arcsec: float) -> str:
        return gauge.text(float(f"{arcsec * gauge.height / telescope.field_arcsec:.3g}")).replace(
            "-", "−"
        )

    masses = [bending.Plane._make(row) for row in planes]
    places = path[:-1, 1:] if len(bends) else np.tile([x, y], (len(planes), 1))
    misses = np.hypot(*(places - planes[:, 2:4]).T)
    facts = {"Impact parameter": "none: no mass is in front of the source"}
    if placed := [k for k, mass in enumerate(masses) if mass.kind != bending.SHEAR_LENS]:
        nearest = min(placed, key=lambda k: misses[k])
        own = min(
            scene.lens.masses, key=lambda m: abs(scene.lens.depth_of(m) - masses[nearest].depth)
        )
        parsecs = misses[nearest] * ARCSEC * masses[nearest].depth / (1 + (own.redshift or 0))
        length = (
            f"{parsecs / 1e3:.3g} kpc"
            if own.redshift
            else f"{parsecs * PARSEC / ASTRONOMICAL_UNIT:.3g} au"
        )
        facts["Impact parameter"] = f"{angle(misses[nearest])}, or {length}, from the nearest mass"
    if hidden := [k for k, mass in enumerate(masses) if misses[k] < mass.body]:
        story = "This ray ends on a mass itself, or in its shadow. What is behind is hidden."
        return Reading("The lens's own body", story, facts, path[: hidden[0] + 1])

    slopes = np.diff(np.vstack([[0, 0], path[:, :1] * path[:, 1:]]), axis=0)
    runs = np.diff(path[:, 0], prepend=0)
    bent = np.linalg.norm(np.diff(slopes[runs > 0] / runs[runs > 0, None], axis=0), axis=1).sum()
    beta = float(path[-1, 1]), float(path[-1, 2])
    facts["Turns"] = f"none: it is bent by only {angle(bent)}"
    facts["Image order"] = "the only image"
    if (
        len(bends)
        and max(map(abs, beta)) < 1e6
        and (seen := images_at(scene.lens, beta, depth)).x_arcsec.size
    ):
        k = int(np.hypot(seen.x_arcsec - x, seen.y_arcsec - y).argmin())
        mirrored = ", mirrored" if seen.magnification[k] < 0 else ""
        facts["Image order"] = f"{k + 1} of {seen.x_arcsec.size} to arrive"
        facts["Magnification"] = f"{abs(seen.magnification[k]):.3g}{mirrored}"
    far = (
        f"; the source's plane is at z = {source.source_redshift:g}"
        if source.source_redshift
        else ""
    )
    facts["Redshift"] = f"the lens adds none{far}"

    story = f"On the source's plane this ray is at ({angle(beta[0])}, {angle(beta[1])})."
    reach = source.source_size * telescope.sky_span_arcsec
    if source.source != "none" and math.dist(beta, source.place) < reach and not dark:
        return Reading("The source", f"{story} That is on the source.", facts, path)
    if dark:
        return Reading("Empty sky", f"{story} Nothing along it shines brightly.", facts, path)
    story += " Its light is that of the background, or of whatever it meets on the way."
    return Reading("Sky", story, facts, path)
