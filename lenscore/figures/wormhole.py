"""A wormhole's shape, and how its bending differs from a mass's."""

import functools
import math

import numpy as np
import plotly.graph_objects as go
from scipy.integrate import cumulative_trapezoid

from lenscore.figures.style import EXACT, THIRD, TRACED, in_space, styled
from lenscore.measure import spherical
from lenscore.render.overlays import shape_of
from lenscore.spacetimes.raymap import Floats
from lenscore.spacetimes.wormhole import Ellis
from lenscore.theory import wormhole


def embedding_figure(model: Ellis, position: float, psi: float) -> go.Figure:
    """Draw the plane that a ray keeps to, bent in space so that lengths along it are true."""
    throat, half_length, _ = shape = shape_of(model)
    reach = max(1.25 * abs(position), throat * (half_length + 3))
    ell = reach * np.sinh(np.linspace(-4, 4, 801)) / math.sinh(4)
    r = wormhole.areal_radius(ell, *shape)
    z = cumulative_trapezoid(np.sqrt(np.maximum(1 - np.gradient(r, ell) ** 2, 0)), ell, initial=0)

    def on_surface(along: Floats, phi: Floats) -> dict[str, Floats]:
        radius, height = np.interp(along, ell, r), np.interp(along, ell, z)
        return {"x": radius * np.cos(phi), "y": radius * np.sin(phi), "z": height}

    figure, grid = go.Figure(), np.meshgrid(ell[::16], np.linspace(0, math.tau, 49))
    figure.add_surface(
        **on_surface(*grid), colorscale=[[0, "#e08a4a"], [0.5, "#8b93a7"], [1, "#4a7fe0"]],
        opacity=0.45, showscale=False,
    )  # fmt: skip
    along, phi = spherical.wormhole_path(model, position, psi)
    # A stride along a cylinder is one step, and must be drawn as a helix.
    work = np.arange(along.size) + 20 * phi
    steps = np.interp(np.linspace(0, work[-1], 2500), work, np.arange(along.size))
    along, phi = (np.interp(steps, np.arange(each.size), each) for each in (along, phi))
    shown = np.abs(along) <= reach
    ray = on_surface(along[shown], phi[shown])
    figure.add_scatter3d(**ray, name="Ray", mode="lines", line={"color": EXACT, "width": 6})
    camera = on_surface(np.array([position]), np.zeros(1))
    figure.add_scatter3d(**camera, name="Camera", mode="markers", marker_color="white")
    figure.update_scenes(aspectmode="data", camera_eye={"x": 0.9, "y": -1.5, "z": 0.7})
    return in_space(figure.update_traces(hoverinfo="skip"))


@functools.cache
def bend_figure() -> go.Figure:
    figure, b = go.Figure(), 1 + np.geomspace(0.01, 99, 121)
    for name, bend, line in (
        ("Ellis, closed form", wormhole.deflection(b, 1), {"color": EXACT}),
        ("πb₀²/4b²", math.pi / 4 / b**2, {"color": "white", "dash": "dot"}),
        ("A mass, 4M/b with 2M = b₀", 2 / b, {"color": THIRD, "dash": "dash"}),
    ):
        figure.add_scatter(x=b, y=bend, name=name, mode="lines", line=line)
    traced, marker = spherical.deflection(Ellis(1), b[::6]), {"color": TRACED, "size": 7}
    figure.add_scatter(x=b[::6], y=traced, name="Traced", mode="markers", marker=marker)
    figure.update_xaxes(title="b, in throat radii", type="log", tickvals=[1, 3, 10, 30, 100])
    figure.update_yaxes(title="Bend (rad)", type="log", dtick=1)
    return styled(figure)
