"""The shadow of a spinning black hole."""

from dataclasses import astuple

import streamlit as st

from lenscore.checks.kerr import CLASSIC_SPINS, radius_checks, rim_checks
from lenscore.figures.shadow import budget_figure, rim_figure, step_size_figure
from lenscore.measure.rim import traced_rim
from lenscore.scene.model import RayScene
from lenscore.spacetimes.cameras import DistantCamera
from lenscore.spacetimes.kerr import Kerr
from lenscore.spacetimes.quality import QUALITIES
from lenscore.theory import kerr_orbits, kerr_shadow
from lenscore.ui.controls import controls, preset_bar, shortcuts
from lenscore.ui.figures import show_figure
from lenscore.ui.frames import frame_size
from lenscore.ui.key import frame_reading
from lenscore.ui.layout import side_by_side, stage
from lenscore.ui.live import device_rim
from lenscore.ui.picture import show_view
from lenscore.ui.prose import Prose
from lenscore.ui.state import page_scene
from lenscore.ui.tables import Row, as_html, check_rows, comparison, show_table
from lenscore.ui.uploads import sky_choice

state = page_scene("kerr", "kerr-shadow", RayScene)
geometry = state.scene.geometry
spin = float(state.values["spin"])
inclination, quality = geometry.camera.inclination_deg, geometry.quality

view, panel = stage("The shadow of a spinning black hole", state)
with panel:
    hole, rays, look = st.tabs(["The hole", "The rays", "The view"])
    with hole:
        controls(state, "spin", "inclination_deg", "show_rim", "show_circle")
    with rays:
        shortcuts(state, "Quality", {name.title(): q.values() for name, q in QUALITIES.items()})
        controls(state, "step_size", "step_budget", "precision")
    with look:
        controls(state, "span", "distance", "fov_deg", "longitude_deg", "disk")
        sky_choice(state)
    preset_bar(state, "still-shadow", "kerr-shadow", "fastest-shadow")
with view:
    picture = show_view(state)
picture.finish()

rim = rim_checks(spin, inclination, quality)
error = max(abs(check.difference / check.exact) for check in rim[:3])
panel.html(
    f'<p class="lc-readout">Left edge, traced <b>{as_html(rim[0].measured, ".7f")} M</b></p>'
    f'<p class="lc-readout">Left edge, closed form <b>{as_html(rim[0].exact, ".7f")} M</b></p>'
    f'<p class="lc-readout">Worst edge’s relative error <b>{as_html(error, ".1e")}</b></p>'
)

fastest, still = kerr_shadow.shadow(CLASSIC_SPINS[-1], 90), kerr_shadow.shadow(0, 90)
prose = Prose(
    "kerr",
    still_radius=f"{still.right:.3f}",
    still_over_horizon=f"{still.right / kerr_orbits.horizon(0):.1f}",
    fastest_spin=f"{CLASSIC_SPINS[-1]:g}",
    fastest_with=f"{kerr_orbits.photon_orbit(CLASSIC_SPINS[-1], prograde=True):.2f}",
    fastest_against=f"{kerr_orbits.photon_orbit(CLASSIC_SPINS[-1], prograde=False):.2f}",
    fastest_left=f"{fastest.left:.2f}",
    fastest_right=f"{fastest.right:.2f}",
    area_lost=f"{100 * (1 - fastest.area / still.area):.0f}",
)

words, evidence = side_by_side()
with words:
    prose.show("shadow")
    prose.show("measuring")
with evidence:
    table, meter, notes, readings = st.container(), st.container(), st.container(), {}
    distant = isinstance(geometry.camera, DistantCamera) and geometry.optics.bending
    if picture.still and distant and not frame_reading(geometry)[1]:
        readings["From pixels"] = astuple(frame_reading(geometry)[0])
        half = geometry.camera.extent / frame_size(geometry)[1] / 2
        notes.caption(f"Edges read from the pixels are good to half a pixel: ±{half:.2g} M.")
    if doubt := traced_rim(Kerr(spin), inclination, quality).doubt.max():
        notes.caption(
            f"Rays ran out of steps, so the bisected rim is known only to ±{doubt:.2g} M."
        )
    with meter:
        if on_device := device_rim(state):
            readings["This device"] = astuple(on_device)
    rows = [
        Row(
            c.name,
            c.unit,
            {name: each[k] for name, each in readings.items()} | comparison(c, "Bisected"),
        )
        for k, c in enumerate(rim)
    ]
    with table:
        caption = f"The rim at spin {spin:g} and {inclination:g}°, seen from far away"
        show_table("rim", caption, rows, {"From pixels": ".3f", "This device": ".6f"})
    show_figure(
        rim_figure(spin, inclination, quality), "rim", "The traced rim over Bardeen's curve."
    )

words, evidence = side_by_side()
with words:
    prose.show("spin")
with evidence:
    rows = check_rows(radius_checks(spin), "Found")
    show_table("radii", f"Radii in the equatorial plane at spin {spin:g}", rows)
    prose.show("radii-note")

words, evidence = side_by_side()
with words:
    prose.show("bardeen")
with evidence:
    rows = [
        Row(f"{check.name}, a = {a:g}", check.unit, comparison(check, "Bisected"))
        for a in CLASSIC_SPINS
        for check in rim_checks(a, 90, quality)[:2]
    ]
    show_table("edge-on", "The classic table: four spins, edge-on", rows)

words, evidence = side_by_side()
with words:
    prose.show("step-size")
with evidence:
    figure = step_size_figure(spin, inclination, quality.step_size)
    show_figure(figure, "step-size", "The rim's error falls as the sixth power of the step size.")

words, evidence = side_by_side()
with words:
    prose.show("step-budget")
with evidence:
    figure = budget_figure(spin, inclination, quality)
    show_figure(figure, "step-budget", "The share of unresolved rays falls as the budget grows.")

st.divider()
prose.show("remember")
