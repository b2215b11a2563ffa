"""One point mass: two images, a ring, and microlensing."""

import dataclasses

import streamlit as st

from lenscore.checks import thin_lens as checks
from lenscore.checks.thin_lens import Setting
from lenscore.figures.point_lens import images_figure, microlensing_figure
from lenscore.scene.files import lens_preset
from lenscore.scene.model import LensScene
from lenscore.theory import thin_lens as theory
from lenscore.ui.controls import controls, preset_bar
from lenscore.ui.figures import show_figure
from lenscore.ui.layout import side_by_side, stage
from lenscore.ui.lens_parts import lens_row, note_exaggeration, show_lens_table, suitable
from lenscore.ui.picture import show_view
from lenscore.ui.prose import Prose, published
from lenscore.ui.state import page_scene
from lenscore.ui.uploads import sky_choice

state = page_scene("rings", "einstein-ring", LensScene)

view, panel = stage("Two images, or a ring", state)
with panel:
    lens, source, behind = st.tabs(["Lens", "Source", "Background"])
    with lens:
        controls(state, "bending", "source_x_arcsec", "source_y_arcsec", "m1_mass_msun")
    with source:
        controls(
            state, "source", "source_size", "source_redshift", "source_distance_pc", "show_ghost"
        )
    with behind:
        sky_choice(state)
        controls(state, "field_arcsec", "m1_x_arcsec", "m1_y_arcsec")
with view:
    picture = show_view(state)
    preset_bar(state, "einstein-ring", "lensed-card", "ogle-2011-blg-0462")
    note_exaggeration(state.scene)
picture.finish()

ogle = Setting.of(lens_preset("ogle-2011-blg-0462"))
ogle_ring = checks.ring_checks(ogle)[0]
prose = Prose(
    "rings",
    at_one=f"{float(theory.paczynski(1)):.2f}",
    at_tenth=f"{float(theory.paczynski(0.1)):.1f}",
    ogle_mas=f"{1000 * ogle_ring.exact:.1f}",
)

words, evidence = side_by_side()
with words:
    prose.show("equation")
with evidence:
    setting = suitable(
        state.scene, lambda each: each.star, "one positive point mass", "einstein-ring"
    )
    mass = setting.points[0]
    show_figure(images_figure(setting, mass), "images", "Both images' places against the source's.")

words, evidence = side_by_side()
with words:
    prose.show("brightness")
with evidence:
    rows = [lens_row(each) for each in checks.ring_checks(setting) + checks.flux_checks(setting)]
    radii = ogle_ring.measured, ogle_ring.exact
    # The mass whose ring would have the published radius.
    seen = float(published()["ogle-radius"].split()[0]) / 1000
    weighed = [ogle.points[0].mass_msun * (seen / each) ** 2 for each in radii]
    for name, (traced, exact), unit, observed in (
        ("OGLE's ring", [1000 * each for each in radii], "mas", "ogle-radius"),
        ("OGLE's mass, from the published ring", weighed, "M☉", "ogle-mass"),
    ):
        check = dataclasses.replace(ogle_ring, name=name, measured=traced, exact=exact, unit=unit)
        rows.append(lens_row(check, observed))
    show_lens_table("rings", "This scene's lens, and a real one", rows)

words, evidence = side_by_side()
with words:
    prose.show("microlensing")
with evidence:
    figure = microlensing_figure(setting, mass)
    show_figure(figure, "light-curve", "A star brightens and fades as a mass passes in front.")

st.divider()
prose.show("remember")
