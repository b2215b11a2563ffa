"""How lengths on a picture turn into the scene's own units."""

import math
from typing import NamedTuple

from lenscore.scene.model import LensScene, Scene
from lenscore.spacetimes.cameras import Camera


class Gauge(NamedTuple):
    """Places are counted from the frame's centre, in lengths of its shorter side."""

    height: float
    unit: str
    pinhole: bool = False
    """Whether `height` is a difference of tangents, which makes the scale uneven."""

    def place(self, reading: float) -> float:
        """Return how far from the centre a `reading` lies."""
        return (math.tan(math.radians(reading)) if self.pinhole else reading) / self.height

    def reading(self, place: float) -> float:
        return math.degrees(math.atan(place * self.height)) if self.pinhole else place * self.height

    @property
    def bar(self) -> float:
        """A round reading that takes up to a quarter of the shorter side."""
        most = self.reading(0.25)
        decade = 10.0 ** math.floor(math.log10(most))
        return decade * next((digit for digit in (5, 2) if digit * decade <= most), 1)

    def text(self, reading: float) -> str:
        return f"{reading:.4g}{'' if self.unit in '″°' else ' '}{self.unit}"


def gauge_of(scene: Scene) -> Gauge:
    if isinstance(scene, LensScene):
        field = scene.telescope.field_arcsec
        return Gauge(1000 * field, "mas") if field < 0.4 else Gauge(field, "″")
    camera, dish = scene.geometry.camera, scene.look.dish
    if isinstance(camera, Camera):
        return Gauge(camera.extent, "°", pinhole=True)
    return Gauge(camera.span * dish.uas_per_mass, "µas") if dish.radio else Gauge(camera.span, "M")
