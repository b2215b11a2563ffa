"""A black hole as a radio telescope sees it."""

import math

import streamlit as st

from lenscore.checks import telescope as checks
from lenscore.figures.telescope import profile_figure, shrinking_figure
from lenscore.measure.telescope import ring
from lenscore.scene.codec import changed
from lenscore.scene.files import presets, ray_preset
from lenscore.scene.model import RayScene
from lenscore.ui.controls import controls, preset_bar
from lenscore.ui.figures import show_figure
from lenscore.ui.layout import side_by_side, stage
from lenscore.ui.picture import show_view
from lenscore.ui.prose import Prose, published
from lenscore.ui.state import page_scene
from lenscore.ui.tables import Row, check_rows, comparison, show_table

state = page_scene("telescope", "m87", RayScene)

view, panel = stage("What a telescope sees", state)
with panel:
    dish, hole = st.tabs(["The telescope", "The hole"])
    with dish:
        controls(state, "beam_uas", "hole_msun", "hole_distance_pc", "radio", "camera")
    with hole:
        controls(state, "spin", "inclination_deg", "disk_inner", "span", "show_rim")
with view:
    picture = show_view(state)
    preset_bar(state, "m87", "sgr-a")
picture.finish()

real = {name: ray_preset(name) for name in ("m87", "sgr-a")}
shadows = {name: checks.shadow_check(each.look.dish, 0, 90) for name, each in real.items()}
prose = Prose(
    "telescope",
    m87_shadow=f"{shadows['m87'].exact:.0f}",
    sgr_shadow=f"{shadows['sgr-a'].exact:.0f}",
    beam=f"{math.degrees(1.3e-3 / 1.1e7) * 3.6e9:.0f}",
    moon_cm=f"{100 * 3.84e8 * math.radians(shadows['m87'].exact / 3.6e9):.0f}",
)

words, evidence = side_by_side()
with words:
    prose.show("beam")
    prose.show("ring")
with evidence:
    if not (scene := state.scene).look.dish.radio:
        st.info(f"The radio telescope is off, so this is for *{presets()['m87'].title}*.")
        scene = real["m87"]
    seen, inclination = ring(scene), scene.geometry.camera.inclination_deg
    shadow = checks.shadow_check(scene.look.dish, scene.disk_hole.spin, inclination)
    figure = profile_figure(seen, ring(changed(scene, beam_uas=1)), shadow.exact)
    show_figure(figure, "profile", "The ring's brightness against the angle from its centre.")
    unknown = {"Closed form": math.nan, "Difference": math.nan}
    rows = [
        Row("Ring's diameter, from the picture", "µas", {"Traced": seen.diameter} | unknown),
        Row("Shadow's mean diameter", "µas", comparison(shadow)),
    ]
    show_table("ring", "This scene", rows, digits=".5g")
    if math.isnan(seen.diameter):
        st.caption(
            "This picture has no crest all round a dark centre, so it has no ring to measure."
        )

words, evidence = side_by_side()
with words:
    prose.show("shrinking")
with evidence:
    show_figure(shrinking_figure(), "shrinking", "A wider beam makes a ring look smaller.")
    rows = check_rows(map(checks.hoop_check, (5, 20, 28)), "Measured")
    show_table("hoops", "Testing the measurement on a known hoop", rows, digits=".2f")

words, evidence = side_by_side()
with words:
    prose.show("real")
with evidence:
    rows = []
    for (name, each), title in zip(real.items(), ("M87*", "Sgr A*"), strict=True):
        sizes = {"Traced": shadows[name].measured, "Closed form": shadows[name].exact}
        rows.append(Row(f"{title}: shadow, with no spin", "µas", sizes | {"Published": math.nan}))
        sizes = {"Traced": ring(each).diameter, "Closed form": math.nan}
        rows.append(
            Row(f"{title}: ring", "µas", sizes | {"Published": published()[f"{name}-ring"]})
        )
    show_table("real", "Diameters of the two real holes", rows, digits=".1f")
    prose.show("real-note")

st.divider()
prose.show("remember")
