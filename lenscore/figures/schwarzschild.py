"""Rays round a hole with no spin, beside the thin lens and the closed forms."""

import functools
import math
from typing import Any

import numpy as np

from lenscore.figures.figure import Column, Figure
from lenscore.figures.style import EXACT, THIRD, TRACED, add_note, mark_on_log_axis, styled
from lenscore.measure import spherical
from lenscore.spacetimes.schwarzschild import Schwarzschild
from lenscore.theory import kerr_shadow, schwarzschild
from lenscore.theory.schwarzschild import CRITICAL

_DOTS: dict[str, Any] = {"mode": "markers", "marker": {"color": TRACED, "size": 7}}


def _mark_camera(figure: Figure, distance: float, nearest: float, farthest: float) -> None:
    if nearest <= distance <= farthest:
        mark_on_log_axis(figure, distance, " your camera", "left")
    elif distance < math.inf:
        add_note(figure, f"Your camera, at {distance:g} M,<br>is off this graph")


def thin_error(distance: float) -> float:
    """Return the per cent by which the thin lens's Einstein ring is smaller than the true one."""
    thin, exact = (spherical.einstein_angle(rays, distance) for rays in ("thin", "exact"))
    return 100 * (1 - thin / exact)


def difference_figure(distance: float) -> Figure:
    error = Column("Thin lens's ring is too small by", "%", unit_on_ticks=True)
    distances, figure = np.geomspace(10, 1e5, 13), Figure((Column("Camera's distance", "M"), error))
    errors = [thin_error(float(each)) for each in distances]
    figure.add("Both rings traced", distances, errors, **_DOTS)
    # The bend's next term, 15πM²/4b², widens the ring by this share.
    line = {"color": EXACT, "dash": "dash"}
    leading = 100 * 15 * math.pi / 64 / np.sqrt(distances)
    figure.add("Next term alone", distances, leading, mode="lines", line=line)
    _mark_camera(figure, distance, 10, 1e5)
    figure.plot.update_xaxes(type="log", dtick=1)
    figure.plot.update_yaxes(type="log", tickvals=[0.3, 1, 3, 10, 30])
    return styled(figure, 330)


@functools.cache
def fan_figure() -> Figure:
    figure = Figure((Column("x", "M"), Column("y", "M")))
    around = np.exp(1j * np.linspace(0, math.tau, 100))
    for name, misses, colour in (
        ("Falls in", [1, 2, 3, 4, 4.8, 5.15], THIRD),
        ("Escapes", [5.2, 5.36, 5.7, 6.3, 7, 8, 9], TRACED),
    ):
        for b, x, y in zip(misses, *spherical.fan(np.array(misses), 400), strict=True):
            line = {"color": colour, "width": 1.3}
            figure.add(f"{name}, b = {b:g} M", x, y, legend=name, line=line)
    x, y = around.real, around.imag
    figure.add("Horizon, 2 M", 2 * x, 2 * y, fill="toself", fillcolor="black", line_color="white")
    figure.add("Photon sphere, 3 M", 3 * x, 3 * y, line={"color": "white", "dash": "dot"})
    figure.add(
        "Shadow's radius, 3√3 M", [13, 13], [0, CRITICAL], mode="lines",
        line={"color": EXACT, "width": 5},
    )  # fmt: skip
    figure.plot.update_xaxes(range=[-11, 14], constrain="domain")
    figure.plot.update_yaxes(range=[-8, 10], scaleanchor="x", constrain="domain")
    return styled(figure, 480)


@functools.cache
def deflection_figure() -> Figure:
    figure = Figure((Column("b − 3√3 M", "M"), Column("Bend", "°", unit_on_ticks=True)))
    gap = np.geomspace(1e-4, 300, 157)
    b, near = CRITICAL + gap, gap < 2.6
    for name, x, bend, line in (
        ("Darwin", gap, schwarzschild.deflection(b), {"color": EXACT}),
        ("4M/b", gap, 4 / b, {"color": THIRD, "dash": "dash"}),
        ("Logarithm", gap[near], schwarzschild.strong_deflection(b[near]),
         {"color": "white", "dash": "dot"}),
    ):  # fmt: skip
        figure.add(name, x, np.degrees(bend), mode="lines", line=line)
    traced = np.degrees(spherical.deflection(Schwarzschild(), b[::6]))
    figure.add("Traced", gap[::6], traced, **_DOTS)
    figure.plot.update_xaxes(type="log", dtick=1)
    figure.plot.update_yaxes(type="log", tickvals=[1, 3, 10, 30, 90, 180, 360, 720])
    return styled(figure)


def synge_figure(distance: float) -> Figure:
    shadow = Column("Shadow's radius", "°", unit_on_ticks=True)
    figure = Figure((Column("Camera's radius", "M"), shadow))
    radii = 2 + np.geomspace(0.005, 298, 121)
    exact = [math.degrees(kerr_shadow.static_shadow_angle(r)) for r in radii]
    traced = [math.degrees(spherical.rim_angle(Schwarzschild(), float(r))) for r in radii[::6]]
    figure.add("Synge", radii, exact, mode="lines", line_color=EXACT)
    figure.add("Traced", radii[::6], traced, **_DOTS)
    _mark_camera(figure, distance, 2, 300)
    figure.plot.update_xaxes(type="log", tickvals=[2, 3, 6, 10, 30, 100])
    figure.plot.update_yaxes(range=[0, 182], dtick=45)
    return styled(figure, 330)
