"""A radio telescope's picture: the light blurred by a Gaussian beam, in false colour."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import gaussian_filter

from lenscore.render.painters import painter, scenery_for
from lenscore.render.pool import Checkpoint, Urgency, run_all
from lenscore.render.tiles import Tile, split
from lenscore.scene.model import RayScene
from lenscore.spacetimes.raymap import Floats

BEAM_SIDE = 200
"""A beam leaves no fine detail, so the light is found with this many pixels on a short side."""
SIGMAS_PER_WIDTH = math.sqrt(8 * math.log(2))
WIDEST_SIGMA = 0.4
"""As a share of the short side. A wider beam shows the same shapeless spot."""


def blurred(
    scene: RayScene, width: int = BEAM_SIDE, height: int = BEAM_SIDE,
    checkpoint: Checkpoint | None = None, urgency: Urgency = Urgency.PICTURE,
) -> Floats:  # fmt: skip
    """Return each pixel's brightness, for a frame of this shape. Light outside it is left out."""
    dish, scale = scene.look.dish, BEAM_SIDE / min(width, height)
    size = [min(round(side * scale), 4 * BEAM_SIDE) for side in (width, height)]
    share = dish.beam_uas / SIGMAS_PER_WIDTH / (dish.uas_per_mass * scene.geometry.camera.extent)
    paint, light = painter(scene, BEAM_SIDE, scenery_for(scene)), np.empty(size[::-1], np.float32)

    def gather(tile: Tile) -> None:
        light[tile.window] = paint(tile).mean(axis=2)

    run_all(gather, split(*size, smooth=urgency != Urgency.DRAFT), checkpoint, urgency)
    return np.asarray(gaussian_filter(light, BEAM_SIDE * min(share, WIDEST_SIGMA), mode="constant"))


def false_colour(share: Floats) -> NDArray[np.uint8]:
    """Run from black through orange to white. The lightness rises all the way."""
    return np.asarray(255 * np.clip(2 * share[..., None] - [0, 0.5, 1], 0, 1) + 0.5, np.uint8)


_RAMP = false_colour(np.linspace(0, 1, 1021))


def radio_pixels(
    scene: RayScene, width: int, height: int, checkpoint: Checkpoint | None, urgency: Urgency
) -> NDArray[np.uint8]:
    light = blurred(scene, width, height, checkpoint, urgency)
    share = Image.fromarray(light / max(light.max(), 1e-12))
    # Of a very long frame, only the middle was worked out.
    covered = min(width, 4 * height), min(height, 4 * width)
    whole = Image.new("F", (width, height))
    corner = (width - covered[0]) // 2, (height - covered[1]) // 2
    whole.paste(share.resize(covered, Image.Resampling.BILINEAR), corner)
    levels = np.asarray(whole)
    return np.asarray(_RAMP[(levels * (len(_RAMP) - 1) + 0.5).astype(np.uint16)])
