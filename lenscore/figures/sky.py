"""The sky's statistics: how often each kind is drawn, and its stars' colours."""

import numpy as np

from lenscore.checks.sky import visible_stars
from lenscore.figures.figure import Column, Figure
from lenscore.figures.style import EXACT, TRACED, styled
from lenscore.light.catalogue import CATEGORIES, catalogue, weights
from lenscore.measure.sky import drawn_shares, drawn_uv
from lenscore.theory.planck_locus import HOTTEST_K, locus_uv

_KIND = Column("Kind")


def frequency_figure(seed: int) -> Figure:
    figure = Figure((Column("Expected share of its category"), Column("Drawn share")))
    figure.add("Equal", [1e-4, 0.4], [1e-4, 0.4], mode="lines", line_color=EXACT)
    looks = zip(
        CATEGORIES,
        (TRACED, "#ff8fa3", "#b6f09c", "white"),
        ("circle", "diamond", "square", "x"),
        strict=True,
    )
    for category, colour, symbol in looks:
        kinds = catalogue()[category]
        names = [kind.name for kind in kinds]
        figure.add(
            category.title(), weights(kinds), drawn_shares(category, seed), also={_KIND: names},
            text=names, mode="markers", marker={"color": colour, "symbol": symbol},
        )  # fmt: skip
    figure.plot.update_xaxes(type="log", dtick=1).update_yaxes(type="log", dtick=1)
    return styled(figure)


def colour_figure() -> Figure:
    stars, figure = visible_stars(), Figure((Column("u", hint=" (blue to red)"), Column("v")))
    u, v = locus_uv(np.geomspace(1900, HOTTEST_K, 80))
    figure.add("Planck locus", u, v, mode="lines", line_color=EXACT)
    u, v = np.transpose([drawn_uv(kind) for kind in stars])
    names = [f"{kind.name}, {kind.kelvin:g} K" for kind in stars]
    figure.add(
        "Drawn stars", u, v, also={_KIND: names}, text=names, mode="markers", marker_color=TRACED
    )
    return styled(figure)
