"""Lenses and sources at every distance."""

import dataclasses
import math

import numpy as np
import streamlit as st

from lenscore.checks import thin_lens as checks
from lenscore.checks.check import named
from lenscore.checks.thin_lens import Setting
from lenscore.figures.point_lens import depth_figure, two_plane_figure
from lenscore.light.volume import SHELL_COUNT
from lenscore.render.lensing import shell_depths
from lenscore.scene.codec import changed, to_values
from lenscore.scene.model import LensScene
from lenscore.theory import thin_lens as theory
from lenscore.ui.controls import controls, preset_bar
from lenscore.ui.figures import show_figure
from lenscore.ui.layout import side_by_side, stage
from lenscore.ui.lens_parts import lens_row, note_exaggeration, show_lens_table, suitable
from lenscore.ui.picture import show_view
from lenscore.ui.prose import Prose
from lenscore.ui.state import page_scene
from lenscore.ui.tables import Row
from lenscore.ui.uploads import sky_choice

state = page_scene("depth", "deep-field", LensScene)
scene = state.scene

view, panel = stage("Every depth has its own ring", state)
with panel:
    first, second, behind = st.tabs(["Lens", "Second lens", "Background"])
    for tab, number in ((first, 1), (second, 2)):
        with tab:
            keys = ("redshift", "distance_pc", "x_arcsec", "y_arcsec", "mass_msun", "on")
            controls(state, *(f"m{number}_{key}" for key in keys))
    if len(scene.lens.masses) < 2:
        second.write("Choose *Two planes*, under the picture, to add one.")
    with behind:
        controls(state, "bending", "source_redshift", "source_distance_pc")
        sky_choice(state)
with view:
    picture = show_view(state)
    preset_bar(state, "deep-field", "two-planes", "lensed-hubble")
    note_exaggeration(state.scene)
picture.finish()

nearest = min(
    (scene.lens.depth_of(mass) for mass in scene.lens.masses if mass.on), default=math.inf
)
example = theory.Distances.cosmic(0.5, 2, 70, 0.3)
prose = Prose(
    "depth",
    shells=f"{SHELL_COUNT}",
    in_front=f"{np.count_nonzero(shell_depths(scene) <= nearest)}",
    too_small=f"{example.between / (example.source - example.lens):.1f}",
)

words, evidence = side_by_side()
with words:
    prose.show("shells")
    prose.show("distances")
with evidence:
    first_alone = dataclasses.replace(scene.lens, masses=scene.lens.masses[:1])
    # However far the lens is moved, the figure has a source behind it.
    source = (
        {"source_redshift": 1100}
        if "source_redshift" in state.values
        else {"source_distance_pc": 1e7}
    )
    lone = changed(dataclasses.replace(scene, lens=first_alone), **source)
    setting = suitable(lone, lambda each: each.star, "a positive point mass", "deep-field")
    figure = depth_figure(setting, setting.points[0])
    show_figure(
        figure, "depth", "The Einstein radius grows with the source's distance, and levels off."
    )
    cosmic = "h0" in to_values(setting.scene)
    rows: list[Row] = []
    key = "source_redshift" if cosmic else "source_distance_pc"
    for depth in (0.7, 1, 2, 6) if cosmic else (5000, 8000, 20_000):
        ring = checks.ring_checks(Setting.of(changed(setting.scene, **{key: depth})))[:1]
        rows += map(lens_row, named(ring, f"z = {depth}" if cosmic else f"{depth} pc"))
    if rows:
        show_lens_table("depth", "The first lens's ring, for sources behind it", rows)

words, evidence = side_by_side()
with words:
    prose.show("planes")
with evidence:
    pair = suitable(scene, checks.two_plane_checks, "two point masses", "two-planes")
    show_figure(
        two_plane_figure(pair), "planes", "A round source's images, done right and done naively."
    )
    show_lens_table(
        "planes", "One ray through both planes", [*map(lens_row, checks.two_plane_checks(pair))]
    )

st.divider()
prose.show("remember")
