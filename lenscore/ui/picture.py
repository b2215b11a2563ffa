"""A page's picture: the numba frame with its key, or the live view."""

import dataclasses
import functools
import math
import threading

import cachetools
import numpy as np
import streamlit as st

from lenscore.lenses.bending import Plane
from lenscore.light.backdrop import Backdrop
from lenscore.light.palettes import UNRESOLVED_COLOUR
from lenscore.measure.rim import Outline, pixel_outline
from lenscore.render.frame import as_jpeg, draw
from lenscore.render.legend import SHADOW_WARNING, VISIBLE_SHADOW, Entry, legend, shown
from lenscore.render.tiles import frame_fates, pixel_size
from lenscore.scene import codec
from lenscore.scene.conditions import holds
from lenscore.scene.model import Geometry, LensScene, RayScene, Scene
from lenscore.spacetimes.binary import TwoHoles
from lenscore.spacetimes.cameras import DistantCamera
from lenscore.spacetimes.raymap import Fate
from lenscore.spacetimes.wormhole import Ellis
from lenscore.ui.live import is_live, show_live
from lenscore.ui.state import AnyPage
from lenscore.ui.tables import power_text
from lenscore.ui.uploads import own_picture

WIDTH, HEIGHT = 960, 540


def _give_way(_: float) -> None:
    """Touching the session's state is where Streamlit stops a run that a newer one replaces."""
    st.session_state.get("any key")


def frame_size(geometry: Geometry | None) -> tuple[int, int]:
    """The methods on trial take many times longer a ray, so their frames have fewer."""
    on_trial = geometry and getattr(geometry.model, "method", "mino") != "mino"
    return (640, 360) if on_trial else (WIDTH, HEIGHT)


def _encoded(scene: Scene, own: Backdrop | None = None) -> bytes:
    size = frame_size(scene.geometry if isinstance(scene, RayScene) else None)
    return as_jpeg(draw(scene, *size, own, _give_way))


# A frame with a visitor's own picture in it never enters this cache, which all visitors share.
_shared_jpeg = cachetools.cached(
    cachetools.LRUCache(48 * 2**20, getsizeof=len), lock=threading.Lock()
)(_encoded)


@functools.lru_cache(maxsize=64)
def _small_jpeg(scene: Scene) -> bytes:
    return as_jpeg(draw(scene, 360, 360, None, _give_way))


@functools.lru_cache(maxsize=256)
def frame_reading(geometry: Geometry) -> tuple[Outline, int]:
    """Return the shadow's outline in the frame's pixels, and how many of them are unresolved."""
    fate = frame_fates(geometry, *frame_size(geometry))
    unresolved = int(np.count_nonzero(fate == Fate.UNRESOLVED.value))
    return pixel_outline(fate, pixel_size(geometry, *frame_size(geometry))), unresolved


def describe(scene: Scene) -> str:
    if isinstance(scene, LensScene):
        count, field = len(scene.lens.masses), power_text(scene.telescope.field_arcsec)
        return f"A patch of sky {field} arcseconds high. Masses that bend its light: {count}."
    geometry = scene.geometry
    if isinstance(geometry.model, Ellis):
        return "A wormhole, with another sky showing through it."
    disk = "with a glowing disk" if scene.look.disk.disk else "with no disk"
    if isinstance(geometry.model, TwoHoles):
        return f"Two black holes {disk}."
    return (
        f"A black hole of spin {geometry.model.spin:g} {disk}, "
        f"seen {geometry.camera.inclination_deg:g} degrees from its axis."
    )


def _swatch(entry: Entry) -> str:
    mark = f'<i style="{entry.style}"></i>' if entry.style else ""
    return f"<span>{entry.before}{mark}{entry.after}</span>"


def _scale(scene: Scene) -> Entry:
    if isinstance(scene, LensScene):
        field = scene.telescope.field_arcsec
        decade = 10 ** math.floor(math.log10(field / 4))
        angle = decade * next((digit for digit in (5, 2) if digit * decade <= field / 4), 1)
        # The key is as wide as the picture, and cqw is a hundredth of that.
        bar = f"height:3px;background:white;width:{100 * angle / field * HEIGHT / WIDTH:.3f}cqw"
        return Entry({}, bar, f"{1000 * angle:g} mas" if angle < 0.1 else f"{angle:g}″")
    camera = scene.geometry.camera
    if isinstance(camera, DistantCamera):
        return Entry({}, "", f"Frame height {camera.span:g} M")
    place = "ℓ = {:g}" if isinstance(scene.geometry.model, Ellis) else "{:g} M"
    where = place.format(camera.distance).replace("-", "−")
    return Entry({}, "", f"From {where}; frame height {camera.fov_deg:g}°")


def _key(scene: Scene) -> str:
    values = codec.to_values(scene)
    entries = [_scale(scene), *(entry for entry in legend() if holds(entry.when, values))]
    if isinstance(scene, RayScene) and (unresolved := frame_reading(scene.geometry)[1]):
        style = f"background:{shown(UNRESOLVED_COLOUR)}"
        entries.append(Entry({}, style, f"{unresolved:,} pixels unresolved"))
    return f'<div class="lc-key">{"".join(map(_swatch, entries))}</div>'


def _warn_of_shadows(scene: LensScene) -> None:
    """Say so if a black hole's shadow is wide enough to see."""
    holes = [mass for mass in scene.lens.masses if not getattr(mass, "radius_km", 1)]
    planes = map(Plane._make, dataclasses.replace(scene.lens, masses=tuple(holes)).planes())
    if any(2 * plane.body > VISIBLE_SHADOW * scene.telescope.field_arcsec for plane in planes):
        st.warning(f"{SHADOW_WARNING} *Exact rays* shows by how much.")


def show_small(scene: Scene, caption: str) -> None:
    """Show a second picture, as evidence. It never holds a visitor's own photo."""
    st.image(_small_jpeg(scene), caption, width="stretch", output_format="JPEG", alt=caption)


def show_view(state: AnyPage) -> bool:
    """Show the scene as this visitor has chosen. Return whether that was as a still picture."""
    scene = state.scene
    upload = own_picture() if scene.look.sky.sky == "picture" else None
    with st.container(key="picture", gap="xsmall"):
        still = not (is_live() and show_live(state, upload.address if upload else ""))
        if still:
            jpeg = _encoded(scene, upload.backdrop) if upload else _shared_jpeg(scene)
            st.image(jpeg, width="stretch", output_format="JPEG", alt=describe(scene))
            st.html(_key(scene))
        if scene.look.sky.sky == "picture" and not upload:
            st.caption("Links hold no pictures. Until you choose one, the test card stands in.")
        if isinstance(scene, LensScene):
            _warn_of_shadows(scene)
    return still
