"""A blurred ring's profile, and how a beam changes a ring's size."""

import functools

import numpy as np
import plotly.graph_objects as go

from lenscore.checks.telescope import HOOP_UAS, hoop_check
from lenscore.figures.style import EXACT, THIRD, TRACED, styled
from lenscore.measure.telescope import Ring
from lenscore.theory.telescope import blurred_diameter


def profile_figure(seen: Ring, sharp: Ring, shadow_uas: float) -> go.Figure:
    figure = go.Figure()
    for name, ring, line in (
        ("In this beam", seen, {"color": TRACED, "width": 3}),
        ("In a 1 µas beam", sharp, {"color": THIRD, "dash": "dot"}),
    ):
        figure.add_scatter(x=ring.radius, y=ring.brightness, name=name, mode="lines", line=line)
    edge = {"color": EXACT, "dash": "dash"}
    figure.add_scatter(
        x=[shadow_uas / 2] * 2, y=[0, 1], name="Shadow's rim", mode="lines", line=edge
    )
    figure.update_layout(
        xaxis_title="Angle from the ring's centre (µas)", yaxis_title="Brightness, over its peak"
    )
    return styled(figure, 340)


@functools.cache
def shrinking_figure() -> go.Figure:
    figure, beams, tried = go.Figure(), np.linspace(1, 36, 141), (5, 12, 20, 25, 28, 31)
    exact = [blurred_diameter(HOOP_UAS, beam) for beam in beams]
    figure.add_scatter(x=beams, y=exact, name="Closed form", mode="lines", line={"color": EXACT})
    measured = [hoop_check(beam).measured for beam in tried]
    dots = {"color": TRACED, "size": 8}
    figure.add_scatter(x=tried, y=measured, name="From the picture", mode="markers", marker=dots)
    figure.update_layout(
        xaxis_title="Beam (µas)", yaxis_title=f"A {HOOP_UAS:g} µas hoop's diameter (µas)"
    )
    return styled(figure, 340)
