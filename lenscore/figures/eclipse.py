"""Starlight passing the Sun: from the side, and against the 1919 measurements."""

import numpy as np

from lenscore.checks.thin_lens import Setting
from lenscore.figures.figure import Column, Figure
from lenscore.figures.style import EXACT, FAINT, THIRD, TRACED, styled
from lenscore.spacetimes.raymap import Floats
from lenscore.theory.thin_lens import bend_arcsec
from lenscore.units import ARCSEC, SUN_RADIUS

_DRAWN_SLOPE = 0.13
"""Radians on the page for one arcsecond of real bend."""


def traced_bend(setting: Setting, solar_radii: Floats) -> Floats:
    """Return the bend, in arcseconds, of rays that miss the first mass by so many solar radii."""
    mass = setting.lens.masses[0]
    d = setting.distances(mass)
    theta = solar_radii * SUN_RADIUS / d.lens / ARCSEC
    beta, _ = setting.lens.shoot(mass.x_arcsec + theta, mass.y_arcsec, setting.depth)
    return np.asarray((mass.x_arcsec + theta - beta) * d.source / d.between)


def side_figure(setting: Setting, solar_radii: float) -> Figure:
    """Draw the ray that reaches us from a star seen that far from the Sun's centre."""
    slope = min(_DRAWN_SLOPE * float(traced_bend(setting, np.array(solar_radii))), 0.7)
    x, figure = (
        np.linspace(-9, 9, 120),
        Figure(
            (
                Column("Along the light", "solar radii"),
                Column("Across it, exaggerated", "solar radii"),
            )
        ),
    )
    sight = solar_radii * (x + 9) / 9
    # A straight ray past a mass gathers its bend mostly within its own miss distance.
    gathered = (x + np.hypot(x, solar_radii)) / 2
    gathered -= gathered[0]
    figure.plot.add_shape(
        type="circle", x0=-1, x1=1, y0=-1, y1=1, fillcolor="#f0a43c", line_width=0
    )
    for name, share, line in (
        ("Line of sight", 0, {"color": FAINT, "dash": "dash"}),
        ("Newton's ray", 0.5, {"color": THIRD, "dash": "dot"}),
        ("Traced ray", 1, {"color": TRACED, "width": 3}),
    ):
        figure.add(name, x, sight - share * slope * gathered, line=line)
    figure.add(
        "Earth and star", [-9, 9, 9], [0, sight[-1], sight[-1] - slope * gathered[-1]],
        showlegend=False,
        text=["Earth", "Seen here", "Really here"], mode="markers+text",
        textposition=["top right", "top left", "bottom left"],
        marker={"symbol": ["circle", "star-open", "star"], "size": 14, "color": "white"},
    )  # fmt: skip
    figure.plot.update_xaxes(visible=False, range=[-9.6, 9.6])
    figure.plot.update_yaxes(visible=False, scaleanchor="x")
    return styled(figure, 330)


def shift_figure(setting: Setting, mass_msun: float, observed: dict[str, str]) -> Figure:
    """`observed` holds the 1919 results as published: "value ± error (place)"."""
    radii, dots = np.linspace(1, 8, 100), np.arange(1, 8.1, 0.5)
    figure = Figure((Column("Distance from the Sun's centre", "solar radii"), Column("Bend", "″")))
    einstein = bend_arcsec(mass_msun, radii * SUN_RADIUS)
    figure.add("Einstein", radii, einstein, line_color=EXACT)
    figure.add("Newton", radii, einstein / 2, line={"color": THIRD, "dash": "dot"})
    figure.add("Traced", dots, traced_bend(setting, dots), mode="markers", marker_color=TRACED)
    for place, symbol, at in (("sobral", "square", 0.85), ("principe", "diamond", 0.7)):
        value, _, error, name = observed[place].split()
        figure.add(
            name.strip("()"), [at], [float(value)], error_y={"array": [float(error)]},
            mode="markers", marker={"color": "white", "symbol": symbol, "size": 8},
        )  # fmt: skip
    figure.plot.update_layout(xaxis_dtick=1, yaxis_rangemode="tozero")
    return styled(figure, 400)
