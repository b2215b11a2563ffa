"""A wormhole: a lens with no mass."""

import math
from dataclasses import dataclass
from typing import cast

import streamlit as st

from lenscore.checks import wormhole as checks
from lenscore.figures.wormhole import bend_figure, embedding_figure
from lenscore.measure.spherical import rim_angle
from lenscore.params import Settings, param
from lenscore.scene.model import RayScene
from lenscore.spacetimes.wormhole import Ellis
from lenscore.ui.controls import controls, preset_bar, side_controls
from lenscore.ui.figures import show_figure
from lenscore.ui.layout import side_by_side, stage
from lenscore.ui.live import is_live
from lenscore.ui.picture import show_view
from lenscore.ui.prose import Prose
from lenscore.ui.state import page_scene
from lenscore.ui.tables import check_rows, power_text, show_table
from lenscore.ui.uploads import sky_choice


@dataclass(frozen=True)
class Aim(Settings):
    """The ray that is drawn on the diagram."""

    share: float = param(
        0.97, "Aim of the ray", unit="× the rim's angle", low=0, high=2, step=0.01,
        help="Below 1 the ray ends in the far sky; above 1, in ours.",
    )  # fmt: skip


state = page_scene("wormhole", "wormhole", RayScene, [Aim])
model = cast(Ellis, state.scene.geometry.model)
position, fov = float(state.values["position"]), float(state.values["fov_deg"])

view, panel = stage("Through a wormhole", state)
with panel:
    tunnel, camera, skies = st.tabs(["Wormhole", "Camera", "Skies"])
    with tunnel:
        controls(state, "position", "throat", "shape", "half_length", "lensing_width", "show_rim")
        if is_live():
            controls(state, "flying")
    with camera:
        controls(state, "fov_deg", "yaw_deg", "pitch_deg", "longitude_deg", "exposure_ev")
    with skies:
        sky_choice(state)
        controls(state, "far_sky", "far_seed", "far_sky_ev")
with view:
    picture = show_view(state)
    preset_bar(state, "wormhole", "film-wormhole")
picture.finish()

prose = Prose("wormhole")

words, evidence = side_by_side()
with words:
    prose.show("shape")
with evidence:
    share, rim = side_controls(state, Aim).share, rim_angle(model, position)
    if share * rim > math.pi:
        st.info(
            f"From here the rim is at {math.degrees(rim):.0f}°. No ray is aimed at more than 180°, "
            f"so bring the aim down to {math.floor(100 * math.pi / rim) / 100:g} or less."
        )
    else:
        figure = embedding_figure(model, position, share * rim)
        show_figure(figure, "embedding", "Two sheets joined by a throat, with one ray on them.")

words, evidence = side_by_side()
with words:
    prose.show("rim")
with evidence:
    rows = check_rows(checks.view_checks(model, position, fov))
    caption = f"From ℓ = {power_text(position)} km, before the camera is turned"
    show_table("view", caption, rows, digits=".5f")
    prose.show("share")

words, evidence = side_by_side()
with words:
    prose.show("bend")
with evidence:
    show_figure(bend_figure(), "bend", "A wormhole's bend falls faster than a mass's.")
    rows = check_rows(checks.bend_checks(model.throat))
    show_table("bend", "Rays that stay on our side", rows)

left, right = side_by_side()
with left:
    prose.show("film")
with right:
    prose.show("remember")
