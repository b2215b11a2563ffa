"""The disk's shifts: round one orbit, and summed into a spectral line."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np

from lenscore.checks.kerr import RingComparison
from lenscore.figures.figure import Column, Figure
from lenscore.figures.style import EXACT, FAINT, THIRD, TRACED, styled
from lenscore.measure.disk import LINE_BINS, line_profile
from lenscore.scene.model import RayScene
from lenscore.spacetimes.kerr import Kerr

_SHIFT = Column("g = received / emitted frequency")


def redshift_figure(rings: Sequence[RingComparison]) -> Figure:
    figure = Figure((Column("Place in the picture", "°", unit_on_ticks=True), _SHIFT))
    looks = zip(rings, (TRACED, THIRD, "#b6f09c"), ("circle", "diamond", "square"), strict=False)
    for ring, colour, symbol in looks:
        degrees, line = np.degrees(ring.traced.angle), {"color": EXACT, "width": 1.5}
        orbit = f"r = {ring.radius:g} M"
        figure.add(f"Closed form, {orbit}", degrees, ring.exact_g, legend="Closed form", line=line)
        figure.add(
            f"Traced, {orbit}", degrees[::5], ring.traced.g[::5],
            mode="markers", marker={"color": colour, "symbol": symbol, "size": 7},
        )  # fmt: skip
    figure.plot.add_hline(1, line={"color": FAINT, "dash": "dot", "width": 1})
    figure.plot.update_xaxes(
        range=[0, 360], tickvals=[0, 90, 180, 270, 360],
        ticktext=["right", "top", "left", "bottom", "right"],
    )  # fmt: skip
    return styled(figure, 420)


def line_figure(model: Kerr, scene: RayScene) -> Figure:
    geometry, figure = scene.geometry, Figure((_SHIFT, Column("Power, over its peak")))
    g = (LINE_BINS[1:] + LINE_BINS[:-1]) / 2

    def add(name: str, *, gravity: bool, doppler: bool, **style: Any) -> None:
        disk = dataclasses.replace(
            scene.look.disk, gravitational_redshift=gravity, doppler_shift=doppler
        )
        inclination, bending = geometry.camera.inclination_deg, geometry.optics.bending
        power = line_profile(model, inclination, disk, bending=bending)
        if power.any():
            first, last = np.flatnonzero(power > 1e-3 * power.max())[[0, -1]]
            lit = slice(max(first - 2, 0), last + 3)
            figure.add(name, g[lit], power[lit] / power.max(), mode="lines", **style)

    add("Gravity alone", gravity=True, doppler=False, line={"color": THIRD, "dash": "dot"})
    add("Doppler alone", gravity=False, doppler=True, line={"color": EXACT, "dash": "dash"})
    add("Both", gravity=True, doppler=True, line={"color": TRACED, "width": 3}, fill="tozeroy",
        fillcolor="rgba(92,200,255,0.15)")  # fmt: skip
    if not figure.series:
        message = "Straight rays cannot see a flat disk edge-on."
        figure.plot.add_annotation(text=message, x=1, y=0.5, showarrow=False)
    figure.plot.add_vline(1, line={"color": FAINT, "dash": "dot", "width": 1})
    figure.plot.update_yaxes(range=[0, 1.05])
    return styled(figure, 420)
