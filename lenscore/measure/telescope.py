"""The ring in a blurred picture, measured as observers measure it."""

import functools
import math
from typing import NamedTuple

import numpy as np
from scipy.ndimage import map_coordinates

from lenscore.render.beam import BEAM_SIDE, blurred
from lenscore.scene.model import RayScene
from lenscore.spacetimes.raymap import Floats

_AROUND = np.exp(1j * np.arange(48) * math.tau / 48)
_RADII = np.arange(0, BEAM_SIDE / 2, 0.125)


class Ring(NamedTuple):
    """Lengths are in microarcseconds."""

    diameter: float
    """Twice the mean radius of the crest. NaN if the picture has no crest all round."""
    radius: Floats
    brightness: Floats
    """At each radius, averaged round the ring's centre, over the greatest such average."""


@functools.lru_cache(maxsize=64)
def ring(scene: RayScene) -> Ring:
    """Find the brightest point along each spoke, and move the centre until it is their middle."""
    light, centre = blurred(scene).astype(float), (BEAM_SIDE - 1) / 2 * (1 + 1j)
    for _ in range(4):
        places = centre + _AROUND[:, None] * _RADII
        spokes = map_coordinates(light, [places.imag, places.real], order=2)
        crest = _RADII[spokes.argmax(axis=1)]
        centre += 2 * np.mean(crest * _AROUND)
    pixel = scene.look.dish.uas_per_mass * scene.geometry.camera.extent / BEAM_SIDE
    closed = crest.min() > 0.4 * crest.mean() > 0
    profile = spokes.mean(axis=0)[::8]
    return Ring(
        2 * pixel * float(crest.mean()) if closed else math.nan,
        pixel * _RADII[::8],
        profile / max(profile.max(), 1e-12),
    )
