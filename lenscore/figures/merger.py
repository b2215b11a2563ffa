"""A merger's wave and orbit against time, and the pattern in which it radiates."""

import numpy as np
import plotly.graph_objects as go

from lenscore.figures.style import EXACT, FAINT, THIRD, TRACED, styled
from lenscore.measure.chirp import chirp, distance_mpc
from lenscore.measure.inspiral import Orbit, decay
from lenscore.spacetimes.binary import TwoHoles, merger
from lenscore.spacetimes.binary.staging import FIRST_MOMENT, LAST_MOMENT
from lenscore.theory.inspiral import Inspiral, polarised

_TIME = "Time on our clocks (s)"


def as_inspiral(holes: TwoHoles) -> Inspiral:
    """Return Peters' inspiral of the redshifted masses, from well before the last stable orbit."""
    heavy = holes.total_msun * (1 + holes.pair_redshift)
    lighter = heavy / (1 + holes.mass_ratio)
    start = min(FIRST_MOMENT, 2 * _last_orbit_s(holes))
    frequency = float(chirp(holes, start).f_gw_hz)
    return Inspiral(heavy - lighter, lighter, frequency, distance_mpc(holes))


def _last_orbit_s(holes: TwoHoles) -> float:
    return -holes.story.plunge * holes.seconds_per_mass


def _against_time(figure: go.Figure, holes: TwoHoles, height: int) -> go.Figure:
    """Shade the time in which Peters' formulas fail, and put a cursor at the scene's moment."""
    start = max(_last_orbit_s(holes), FIRST_MOMENT)
    upright = {"y0": 0, "y1": 1, "yref": "paper"}
    shade = {"x0": start, "x1": LAST_MOMENT, "fillcolor": THIRD, "opacity": 0.13, "line_width": 0}
    cursor = {"type": "line", "x0": holes.moment_s, "x1": holes.moment_s, "line_color": "white"}
    note = {"x": LAST_MOMENT, "y": 1, "yref": "paper", "xanchor": "right", "yanchor": "top"}
    figure.update_layout(
        shapes=[shade | upright, cursor | upright],
        annotations=[note | {"text": "Peters invalid", "showarrow": False, "font_color": THIRD}],
        xaxis={"title": _TIME, "range": [FIRST_MOMENT, LAST_MOMENT]},
    )
    return styled(figure, height)


def strain_figure(holes: TwoHoles, inclination_deg: float) -> go.Figure:
    cycles = float(np.ptp(chirp(holes, [FIRST_MOMENT, LAST_MOMENT]).phase)) / np.pi
    moment = np.linspace(FIRST_MOMENT, LAST_MOMENT, int(max(1500, 40 * cycles)), dtype=np.float32)
    wave, figure = chirp(holes, moment), go.Figure()
    plus, cross = np.array(polarised(1e21 * wave.strain, wave.phase, inclination_deg), np.float32)
    figure.add_scatter(x=moment, y=plus, name="h₊", line={"color": TRACED})
    figure.add_scatter(
        x=moment, y=cross, name="h×", line={"color": EXACT, "dash": "dot", "width": 1.5}
    )
    figure.update_layout(yaxis_title="Strain (10⁻²¹)")
    return _against_time(figure, holes, 330)


def decay_figures(holes: TwoHoles) -> tuple[go.Figure, go.Figure]:
    """Return separation and frequency: Peters' closed form, the stepped orbit, and the ending."""
    exact = as_inspiral(holes)
    stepped = decay(Orbit.of(exact.m1_msun, exact.m2_msun), exact.f_gw0_hz)
    merge, to_km = exact.t_merge_s, 1e-3 / (1 + holes.pair_redshift)
    valid, formal = np.linspace(0, exact.t_isco_s, 80), np.linspace(exact.t_isco_s, merge, 200)[:-1]
    ending = np.linspace(_last_orbit_s(holes), LAST_MOMENT, 160)
    joined, figures = chirp(holes, ending), []
    for title, closed, factor, found, drawn in (
        ("Separation (km)", exact.separation_m, to_km, stepped.separation_m, joined.separation_km),
        ("Wave's frequency (Hz)", exact.f_gw_hz, 1, stepped.f_gw_hz, joined.f_gw_hz),
    ):
        figure = go.Figure(layout={"yaxis": {"title": title, "rangemode": "tozero"}})
        for name, x, y, line in (
            ("Peters", valid - merge, factor * closed(valid), {"color": EXACT}),
            (
                "Peters, invalid",
                formal - merge,
                factor * closed(formal),
                {"color": FAINT, "dash": "dot"},
            ),
            ("Plunge, ringdown (approximate)", ending, drawn, {"color": THIRD, "dash": "dash"}),
        ):
            figure.add_scatter(x=x, y=y, name=name, mode="lines", line=line)
        dots = {"mode": "markers", "marker": {"color": TRACED, "size": 7}}
        figure.add_scatter(x=stepped.time_s - merge, y=factor * found, name="Stepped", **dots)
        figures.append(_against_time(figure, holes, 320))
    return figures[0], figures[1]


def pattern_figure(holes: TwoHoles) -> go.Figure:
    """Draw the wave in the orbit's plane, as it has spread by the scene's moment."""
    now = holes.moment_s / holes.seconds_per_mass
    reach = 1.6 * np.pi / float(merger.stage_at(holes.story, min(now, -40)).angular_speed)
    axis = np.linspace(-reach, reach, 121)
    place = axis + 1j * axis[:, None]
    sent = merger.stage_at(holes.story, now - np.abs(place))
    phase = sent.phase + np.radians(holes.phase_deg) - np.angle(place)
    wave = polarised(sent.amplitude, phase, 90)[0]
    # Within a fraction of a wavelength there is only the holes' own field.
    wave *= np.clip(np.abs(place) / (0.15 * reach), 0, 1) ** 2
    scale = [[0, TRACED], [0.5, "#0b0d13"], [1, EXACT]]
    bar = {"title": "r h₊", "thickness": 12}
    figure = go.Figure()
    figure.add_heatmap(
        x=axis, y=axis, z=np.float32(wave / np.abs(wave).max()), zmid=0, colorscale=scale,
        colorbar=bar, zsmooth="best", name="Wave",
    )  # fmt: skip
    x, y, _ = np.transpose(holes.pair.places)
    figure.add_scatter(
        x=x, y=y, name="Holes", mode="markers", marker_color="white", showlegend=False
    )
    figure.update_layout(
        xaxis={"title": "x (M)", "constrain": "domain", "range": [-reach, reach]},
        yaxis={
            "title": "y (M)",
            "scaleanchor": "x",
            "constrain": "domain",
            "range": [-reach, reach],
        },
    )
    return styled(figure, 400)


def tilt_figure(inclination_deg: float) -> go.Figure:
    tilt, figure = np.linspace(0, 180, 61), go.Figure()
    plus, cross = np.abs(polarised(1, 0, tilt)[0]), np.abs(polarised(1, np.pi / 4, tilt)[1])
    figure.add_scatter(x=tilt, y=plus, name="h₊", line={"color": TRACED})
    figure.add_scatter(x=tilt, y=cross, name="h×", line={"color": EXACT, "dash": "dot"})
    figure.add_scatter(
        x=tilt, y=(plus**2 + cross**2) / 2, name="Power", line={"color": THIRD, "dash": "dash"}
    )
    figure.add_vline(inclination_deg, line={"color": "white", "width": 1})
    figure.update_layout(
        xaxis={"title": "Inclination (°)", "dtick": 45}, yaxis_title="Share of face-on"
    )
    return styled(figure, 280)
