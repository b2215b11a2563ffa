"""Galaxies as lenses: four images, their delays, and weighing."""

import streamlit as st

from lenscore.checks import thin_lens as checks
from lenscore.checks.check import named
from lenscore.checks.thin_lens import Setting
from lenscore.figures.caustics import arrival_figure, curves_figure, hubble_figure
from lenscore.lenses.distances import FlatLCDM
from lenscore.scene.files import lens_preset
from lenscore.scene.model import LensScene
from lenscore.ui.controls import controls, preset_bar
from lenscore.ui.figures import show_figure
from lenscore.ui.layout import side_by_side, stage
from lenscore.ui.lens_parts import lens_row, note_exaggeration, show_lens_table, suitable
from lenscore.ui.picture import show_view
from lenscore.ui.prose import Prose, published
from lenscore.ui.state import page_scene

state = page_scene("galaxies", "einstein-cross", LensScene)

view, panel = stage("Galaxies as lenses", state)
with panel:
    source, galaxy, cosmos = st.tabs(["Source", "Galaxy", "Universe"])
    with source:
        controls(state, "bending", "source_x_arcsec", "source_y_arcsec", "source", "source_size")
    with galaxy:
        controls(state, "m1_sigma_km_s", "m1_axis_ratio", "m1_angle_deg", "lens_light")
    with cosmos:
        controls(state, "h0", "m1_redshift", "source_redshift")
with view:
    picture = show_view(state)
    preset_bar(state, "einstein-cross", "horseshoe")
    note_exaggeration(state.scene)
picture.finish()

prose = Prose(
    "galaxies", refsdal_delay=published()["refsdal-delay"], refsdal_h0=published()["refsdal-h0"]
)

words, evidence = side_by_side()
with words:
    prose.show("four")
with evidence:
    setting = suitable(
        state.scene, lambda each: each.galaxy and isinstance(each.lens.space, FlatLCDM),
        "one isothermal galaxy, at a redshift,", "einstein-cross",
    )  # fmt: skip
    show_figure(
        curves_figure(setting), "curves", "The galaxy's critical curve, caustic and images."
    )

words, evidence = side_by_side()
with words:
    prose.show("arrival")
with evidence:
    show_figure(
        arrival_figure(setting), "arrival", "Travel time over the sky, with the images on it."
    )
    if delays := checks.delay_checks(setting):
        show_lens_table("delays", "After the first image", [*map(lens_row, delays)])

words, evidence = side_by_side()
with words:
    prose.show("hubble")
with evidence:
    space = setting.lens.space
    figure = hubble_figure(setting, space if isinstance(space, FlatLCDM) else FlatLCDM())
    show_figure(figure, "hubble", "The delay falls in proportion as the Hubble constant grows.")

words, evidence = side_by_side()
with words:
    prose.show("weighing")
with evidence:
    rows = [*map(lens_row, named(checks.weighing_checks(setting), "this scene"))]
    for preset, name in (("einstein-cross", "Cross"), ("horseshoe", "Horseshoe")):
        radius, mass = named(checks.weighing_checks(Setting.of(lens_preset(preset))), name)
        rows += [lens_row(radius, f"{name.lower()}-radius"), lens_row(mass, f"{name.lower()}-mass")]
    show_lens_table("weighing", "Weighing by the ring", rows)
    prose.show("weighing-note")

st.divider()
prose.show("remember")
