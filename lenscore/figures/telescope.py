"""A blurred ring's profile, and how a beam changes a ring's size."""

import functools

import numpy as np

from lenscore.checks.telescope import HOOP_UAS, hoop_check
from lenscore.figures.figure import Column, Figure
from lenscore.figures.style import EXACT, THIRD, TRACED, styled
from lenscore.measure.telescope import Ring
from lenscore.theory.telescope import blurred_diameter


def profile_figure(seen: Ring, sharp: Ring, rim_uas: float, rim_name: str) -> Figure:
    figure = Figure(
        (Column("Angle from the ring's centre", "µas"), Column("Brightness, over its peak"))
    )
    for name, ring, line in (
        ("In this beam", seen, {"color": TRACED, "width": 3}),
        ("In a 1 µas beam", sharp, {"color": THIRD, "dash": "dot"}),
    ):
        figure.add(name, ring.radius, ring.brightness, mode="lines", line=line)
    edge = {"color": EXACT, "dash": "dash"}
    figure.add(rim_name, [rim_uas / 2] * 2, [0, 1], mode="lines", line=edge)
    return styled(figure, 340)


@functools.cache
def shrinking_figure() -> Figure:
    figure = Figure((Column("Beam", "µas"), Column(f"A {HOOP_UAS:g} µas hoop's diameter", "µas")))
    beams, tried = np.linspace(1, 36, 141), (5, 12, 20, 25, 28, 31)
    exact = [blurred_diameter(HOOP_UAS, beam) for beam in beams]
    figure.add("Closed form", beams, exact, mode="lines", line={"color": EXACT})
    measured = [hoop_check(beam).measured for beam in tried]
    dots = {"color": TRACED, "size": 8}
    figure.add("From the picture", tried, measured, mode="markers", marker=dots)
    return styled(figure, 340)
