"""Starlight passing the Sun."""

import dataclasses
import math

import streamlit as st

from lenscore.checks import thin_lens as checks
from lenscore.figures.eclipse import shift_figure, side_figure
from lenscore.scene.model import LensScene
from lenscore.ui.controls import controls, preset_bar
from lenscore.ui.figures import show_figure
from lenscore.ui.layout import side_by_side, stage
from lenscore.ui.lens_parts import lens_row, show_lens_table, suitable
from lenscore.ui.picture import show_view
from lenscore.ui.prose import Prose, published
from lenscore.ui.state import page_scene
from lenscore.ui.tables import Row
from lenscore.units import ARCSEC, GM_SUN, LIGHT_SPEED, SUN_RADIUS

state = page_scene("light-bends", "eclipse", LensScene)

view, panel = stage("Light bends", state)
with panel:
    controls(state, "bending", "source_x_arcsec", "exaggerate", "m1_mass_msun", "show_ghost")
    preset_bar(state, "eclipse")
with view:
    picture = show_view(state)
picture.finish()

limb = checks.limb_check()
prose = Prose(
    "light-bends",
    einstein=f"{limb.exact:.2f}",
    newton=f"{limb.exact / 2:.2f}",
    coin_km=f"{0.024 / (limb.exact * ARCSEC) / 1000:.0f}",
    gravitational_km=f"{GM_SUN / LIGHT_SPEED**2 / 1000:.1f}",
)

words, evidence = side_by_side()
with words:
    prose.show("falling")
with evidence:
    setting = suitable(state.scene, lambda each: each.star, "one positive point mass", "eclipse")
    sun = setting.points[0]
    solar_radius = SUN_RADIUS / setting.distances(sun).lens / ARCSEC
    miss = min(max(setting.offset(sun) / solar_radius, 1.2), 4)
    show_figure(
        side_figure(setting, miss), "side", "A ray bends round the Sun on its way to Earth."
    )
    prose.show("side-note")

words, evidence = side_by_side()
with words:
    prose.show("how-much")
    prose.show("eclipse")
with evidence:
    figure = shift_figure(setting, sun.mass_msun, published())
    show_figure(figure, "shift", "The bend against distance from the Sun, with the 1919 results.")
    rows = [lens_row(limb, "sobral"), lens_row(limb, "principe")]
    newton = {"Traced": math.nan, "Closed form": limb.exact / 2, "Difference": math.nan}
    rows.append(Row("The same, by Newton", "″", newton | {"Published": math.nan}))
    for image in checks.ring_checks(setting)[1:2]:
        true = setting.offset(sun)
        shift = dataclasses.replace(image, measured=image.measured - true, exact=image.exact - true)
        rows.append(lens_row(dataclasses.replace(shift, name="Shift of this scene's star")))
    show_lens_table("bend", "True bends, with no exaggeration", rows)

st.divider()
prose.show("remember")
