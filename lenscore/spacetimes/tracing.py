"""`trace`: follow any list of rays from a camera into the past."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from lenscore.lanes import WIDTH
from lenscore.params import InputError
from lenscore.spacetimes.binary import Binary, ChargedPair, TwoHoles
from lenscore.spacetimes.cameras import AnyCamera
from lenscore.spacetimes.kerr import Kerr
from lenscore.spacetimes.quality import QUALITIES, QUALITY_NAME, Quality
from lenscore.spacetimes.raymap import RayEnds, RayMap
from lenscore.spacetimes.schwarzschild import Schwarzschild
from lenscore.spacetimes.straight import trace_straight
from lenscore.spacetimes.wormhole import Ellis

Spacetime: TypeAlias = Kerr | Schwarzschild | Ellis | TwoHoles
"""Those that a scene can hold."""
_Pair: TypeAlias = Binary | ChargedPair | TwoHoles

# Beyond this, the square of a screen coordinate nears the limit of single precision.
_FARTHEST = 1e12

# With the camera's clock slower than this, it is so near the horizon that single precision
# cannot hold the gap between them.
_SLOWEST_SINGLE_LAPSE = 0.05


def trace(
    model: Spacetime | _Pair,
    camera: AnyCamera,
    x: ArrayLike,
    y: ArrayLike,
    quality: str | Quality = "frame",
    *,
    bending: bool = True,
) -> RayMap:
    """Trace the rays through the screen points (x, y), two 1-D arrays of one length."""
    if not isinstance(quality, Quality):
        quality = QUALITIES[str(QUALITY_NAME.check("quality", quality))]
    x, y = np.atleast_1d(x, y)
    if x.ndim != 1 or x.shape != y.shape:
        raise InputError(f"x and y must be 1-D and of one length, not {x.shape} and {y.shape}.")
    if not (np.abs(x).max(initial=0) <= _FARTHEST and np.abs(y).max(initial=0) <= _FARTHEST):
        raise InputError(f"x and y must be numbers from {-_FARTHEST:g} to {_FARTHEST:g}.")

    observer = model.observer(camera)
    single = quality.precision == "single" and observer.lapse > _SLOWEST_SINGLE_LAPSE
    dtype = np.float32 if single and not getattr(model, "needs_double", False) else np.float64
    # Kernels take whole packs of rays; the last one is filled up with central rays.
    screen = np.zeros((2, -(-x.size // WIDTH) * WIDTH), dtype)
    screen[0, : x.size], screen[1, : x.size] = x, y
    jet = bending and getattr(model, "jet", False)
    ends = RayEnds.blank(screen.shape[1], dtype, jet=jet, pair=isinstance(model, _Pair))

    if bending or isinstance(model, Ellis):
        model.follow(screen[0], screen[1], observer, quality, ends)
    elif isinstance(model, _Pair):
        raise InputError("bending=False needs one hole, not two.")
    else:
        trace_straight(screen[0], screen[1], observer, model.horizon, ends)
    trimmed = RayEnds._make(np.ascontiguousarray(array[..., : x.size]) for array in ends)
    return RayMap(trimmed, model.orbit_redshift)
