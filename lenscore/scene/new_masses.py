"""Masses sized to suit a scene. The keys' own defaults suit only a galaxy a few arcseconds wide."""

import cmath
import dataclasses
import math
from typing import Any

from lenscore.lenses.bending import Plane
from lenscore.lenses.masses import FARTHEST_ARCSEC, IsothermalSphere, Mass, PointMass, Shear
from lenscore.scene.model import LensScene

_GOLDEN_ANGLE = 2.399963
_USUAL_RING, _RINGS_IN_VIEW = 0.1, (0.002, 0.5)
"""Einstein radii, as shares of the field."""


def _ring(scene: LensScene, mass: Mass) -> float:
    """Return about the Einstein radius that a mass would have alone, as a share of the field."""
    if isinstance(mass, Shear):
        return 0.0
    alone = dataclasses.replace(scene.lens, masses=(dataclasses.replace(mass, on=True),))
    plane = Plane._make(alone.planes()[0])
    # A mass close to the source, or beyond it, still bends the deep sky behind.
    bend = abs(plane.strength) * max(1 - plane.depth / scene.source_depth, 0.25)
    return (math.sqrt(bend) if isinstance(mass, PointMass) else bend) / scene.telescope.field_arcsec


def _size_for(scene: LensScene, ring: float, kind: type[Mass], place: Mass) -> dict[str, Any]:
    """Return the key that gives this ring to a mass of `kind`, at the distance of `place`."""
    key, power, digits = ("mass_msun", 2.0, 2) if kind is PointMass else ("sigma_km_s", 0.5, 4)
    declared = kind.params()[key]
    usual = kind(redshift=place.redshift, distance_pc=place.distance_pc)
    size = float(declared.default) * (ring / _ring(scene, usual)) ** power
    return {key: min(float(f"{size:.{digits}g}"), declared.high)}


def size_as(scene: LensScene, mass: Mass, kind: type[Mass]) -> dict[str, Any]:
    """Return the keys to set when `mass` becomes another kind, so that it keeps its ring."""
    if kind is Shear or (issubclass(kind, IsothermalSphere) and isinstance(mass, IsothermalSphere)):
        return {}
    ring = _ring(scene, mass)
    return _size_for(scene, ring if _is_in_view(ring) else _USUAL_RING, kind, mass)


def _is_in_view(ring: float) -> bool:
    return _RINGS_IN_VIEW[0] <= ring <= _RINGS_IN_VIEW[1]


def _point_before_source(scene: LensScene) -> PointMass:
    source, declared = scene.look.source, PointMass.params()
    if source.source_redshift:
        return PointMass(
            redshift=min(max(source.source_redshift / 2, declared["redshift"].low), 0.5)
        )
    return PointMass(distance_pc=max(scene.source_depth / 2, declared["distance_pc"].low))


def new_mass(scene: LensScene, like: Mass | None) -> Mass:
    """Return a mass that is switched on and shows in the picture: a copy of `like`, if that does.

    It goes to the next place on a spiral about the frame's centre.
    """
    mass = _point_before_source(scene) if like is None or isinstance(like, Shear) else like
    if mass is not like or not _is_in_view(_ring(scene, mass)):
        mass = dataclasses.replace(mass, **_size_for(scene, _USUAL_RING, type(mass), mass))
    telescope, count = scene.telescope, len(scene.lens.masses)
    step = cmath.rect(0.1 * telescope.field_arcsec * count**0.35, _GOLDEN_ANGLE * (count + 1))
    # Round to about a ten-thousandth of the field, however far from the origin that is.
    decimals = 4 - round(math.log10(telescope.field_arcsec))
    x, y = (
        max(min(round(centre + along, decimals), FARTHEST_ARCSEC), -FARTHEST_ARCSEC)
        for centre, along in (
            (telescope.centre_x_arcsec, step.real),
            (telescope.centre_y_arcsec, step.imag),
        )
    )
    return dataclasses.replace(mass, on=True, x_arcsec=x, y_arcsec=y)
