"""Any thin lens: critical curves, caustics, magnification, light curves and arrival times."""

import dataclasses
import functools

import numpy as np
import plotly.graph_objects as go

from lenscore.checks.thin_lens import Setting
from lenscore.figures.figure import Column, Figure
from lenscore.figures.style import EXACT, FAINT, THIRD, TRACED, styled
from lenscore.lenses.distances import FlatLCDM
from lenscore.lenses.images import Images, images_at, travel_time
from lenscore.measure import lensing
from lenscore.measure.lensing import Window
from lenscore.spacetimes.raymap import Floats
from lenscore.units import DAY

MOST_MASSES_FOR_IMAGES = 8
"""With more, figures leave the images out, which take long to find and crowd the page."""


_SKY = Column("x", "″"), Column("y", "″")
_MAGNIFICATION = Column("Magnification")
_EMBERS = ["#05040c", "#3b1068", "#932667", "#dd513a", "#fba40a", "#fcffa4"]


@functools.lru_cache(maxsize=32)
def _images(setting: Setting) -> Images:
    return images_at(setting.lens, setting.source, setting.depth)


def _lens_window(setting: Setting) -> Window:
    return lensing.lens_window(setting.lens, setting.depth) or Window(*setting.source, 1)


def window_of(setting: Setting) -> Window:
    """Return a square that holds the critical curves, the source and the images that are drawn."""
    window, places = _lens_window(setting), [setting.source]
    if len(setting.lens.masses) <= MOST_MASSES_FOR_IMAGES:
        places += zip(_images(setting).x_arcsec, _images(setting).y_arcsec, strict=True)
    farthest = float(np.abs(np.subtract(places, window[:2])).max())
    # The margin is for an image's number.
    return window._replace(half=max(window.half, 1.15 * farthest))


def _square(figure: Figure, window: Window, height: int = 470) -> Figure:
    ranges = [[centre - window.half, centre + window.half] for centre in window[:2]]
    plain = {"constrain": "domain", "zeroline": False, "exponentformat": "none"}
    styled(figure, height).plot.update_layout(
        xaxis=plain | {"range": ranges[0]}, yaxis=plain | {"range": ranges[1], "scaleanchor": "x"}
    )
    return figure


def _add_source(figure: Figure, setting: Setting) -> None:
    marker = {"symbol": "star", "color": "white", "size": 10}
    figure.add("Source", setting.source[:1], setting.source[1:], mode="markers", marker=marker)


def _add_images(figure: Figure, setting: Setting) -> None:
    """Number the images in order of arrival. Open circles are mirrored."""
    images = _images(setting)
    mu = images.magnification
    order = np.arange(1, mu.size + 1)
    figure.add(
        "Images", images.x_arcsec, images.y_arcsec,
        also={Column("Order of arrival"): order, _MAGNIFICATION: mu},
        text=order.astype(str), customdata=mu,
        hovertemplate="Image %{text}: magnification %{customdata:.3g}<extra></extra>",
        mode="markers+text", textposition="top right",
        marker={"color": TRACED, "size": 10, "line_width": 2, "line_color": TRACED,
                "symbol": np.where(mu > 0, "circle", "circle-open").tolist()},
    )  # fmt: skip


def curves_figure(setting: Setting) -> Figure:
    window, figure = _lens_window(setting), Figure(_SKY)
    curves, caustics = lensing.critical_curves(setting.lens, setting.depth, window)
    figure.add("Critical curve", *curves, mode="lines", line={"color": EXACT, "dash": "dash"})
    figure.add("Caustic", *caustics, mode="lines", line_color=THIRD)
    _add_source(figure, setting)
    if len(setting.lens.masses) <= MOST_MASSES_FOR_IMAGES:
        _add_images(figure, setting)
    negative = any(getattr(mass, "mass_msun", 0) < 0 for mass in setting.lens.masses)
    half = max(window.half * (1.9 if negative else 1), window_of(setting).half)
    return _square(figure, window._replace(half=half))


def map_window(setting: Setting) -> Window:
    window = _lens_window(setting)
    negative = any(getattr(mass, "mass_msun", 0) < 0 for mass in setting.lens.masses)
    return window._replace(half=window.half * (2 if negative else 0.75))


def magnification_figure(setting: Setting) -> Figure:
    window = map_window(setting)
    counted = lensing.magnification_map(
        setting.lens, setting.depth, window, _lens_window(setting).half
    )
    x, y = window.axes(len(counted))
    ticks = [0.5, 1, 2, 5, 10, 20]
    bar = {
        "tickvals": np.log10(ticks),
        "ticktext": [f"×{tick:g}" for tick in ticks],
        "thickness": 12,
    }
    heights = np.log10(np.maximum(counted, 0.1)).astype(np.float32)
    shading = go.Heatmap(z=heights, zmin=-0.3, zmax=1.3, zsmooth="best")
    shading.update(colorscale=_EMBERS, colorbar=bar, hoverinfo="skip")
    figure = Figure(_SKY)
    figure.add_map("Counted rays", x, y, {_MAGNIFICATION: counted}, shading)
    figure.plot.add_hline(setting.source[1], line={"color": TRACED, "dash": "dot"})
    _add_source(figure, setting)
    return _square(figure, window, 440)


@functools.lru_cache(maxsize=32)
def _track(setting: Setting) -> tuple[Floats, Floats]:
    window = map_window(setting)
    if len(setting.lens.masses) <= 3:
        x = window.axes(240)[0]
        return x, lensing.light_curve(setting.lens, setting.depth, x, setting.source[1])
    level = window._replace(y=setting.source[1])
    counted = lensing.magnification_map(
        setting.lens, setting.depth, level, _lens_window(setting).half
    )
    return level.axes(len(counted))[0], counted[len(counted) // 2]


def track_figure(setting: Setting) -> Figure:
    """The light curve of a source that moves along the level line through its present place."""
    x, total = _track(setting)
    figure = Figure((Column("Source's x", "″", ", which stands for time"), _MAGNIFICATION))
    figure.add("Traced", x, total, mode="lines", line_color=TRACED)
    figure.plot.add_hline(1, line={"color": FAINT, "dash": "dot"})
    top = 1.1 * min(total.max(), 4 * np.percentile(total, 90))
    figure.plot.update_yaxes(range=[0, max(top, 1.5)])
    return styled(figure, 300)


def arrival_figure(setting: Setting) -> Figure:
    """The travel time of every path from the source. Light takes those where it is level."""
    window, planes = window_of(setting), setting.lens.planes(setting.depth)
    x, y = window.axes(70)
    days = (
        np.array([[travel_time(planes, a, b, setting.source, setting.depth) for a in x] for b in y])
        / DAY
    )
    days -= days.min()
    latest = _images(setting).delay_s.max(initial=0) / DAY
    top = max(2.5 * latest, np.percentile(days, 15))
    shading = go.Contour(
        z=days.astype(np.float32), zmin=0, zmax=top,
        ncontours=14, colorscale=["#141827", "#8b7fb0"], line_color="#0b0d13", hoverinfo="skip",
        colorbar={"title": "days", "thickness": 12},
    )  # fmt: skip
    figure = Figure(_SKY)
    figure.add_map("Paths", x, y, {Column("Extra travel time", "days"): days}, shading)
    _add_images(figure, setting)
    return _square(figure, window)


def hubble_figure(setting: Setting, space: FlatLCDM) -> Figure:
    """The last image's delay, for the same picture in universes that expand at other rates."""
    rates, delays = list(range(50, 101, 10)), []
    for rate in rates:
        lens = dataclasses.replace(setting.lens, cosmology=FlatLCDM(rate, space.omega_m))
        depth = lens.source_depth(setting.scene.look.source.source_redshift)
        delays.append(images_at(lens, setting.source, depth).delay_s[-1] / DAY)
    smooth = np.linspace(48, 102, 60)
    figure = Figure(
        (Column("Hubble constant, H₀", "km/s/Mpc"), Column("Last image's delay", "days"))
    )
    figure.add("Proportional to 1/H₀", smooth, delays[2] * rates[2] / smooth, line_color=EXACT)
    figure.add("Traced", rates, delays, mode="markers", marker={"color": TRACED, "size": 9})
    return styled(figure, 340)
