"""One or two point masses: images, light curves, and what depth does."""

import numpy as np

from lenscore.checks.thin_lens import Setting, distances
from lenscore.figures.figure import Column, Figure
from lenscore.figures.style import EXACT, FAINT, THIRD, TRACED, styled
from lenscore.lenses.distances import FlatLCDM
from lenscore.lenses.images import images_at
from lenscore.lenses.lens import ThinLens
from lenscore.lenses.masses import PointMass
from lenscore.light.volume import PARSECS_PER_DEPTH, SHELL_DEPTHS
from lenscore.measure import lensing
from lenscore.render.lensing import shell_depths
from lenscore.theory import thin_lens as theory


def images_figure(setting: Setting, mass: PointMass) -> Figure:
    radius = setting.einstein_radius(mass)
    figure = Figure((Column("Source, β", "Einstein radii"), Column("Images, θ", "Einstein radii")))
    beta, dots = np.linspace(0, 4, 80), np.arange(0.25, 4.1, 0.25)
    figure.add("No lens", [0, 4], [0, 4], mode="lines", line={"color": FAINT, "dash": "dot"})
    for image, theta in zip(("outer", "inner"), theory.image_positions(beta), strict=True):
        figure.add(
            f"Closed form, {image} image", beta, theta, legend="Closed form", line_color=EXACT
        )
    sources = ((mass.x_arcsec + radius * each, mass.y_arcsec) for each in dots)
    found = [
        (images_at(setting.lens, each, setting.depth).x_arcsec - mass.x_arcsec) / radius
        for each in sources
    ]
    x = np.repeat(dots, [each.size for each in found])
    figure.add("Traced", x, np.concatenate(found), mode="markers", marker_color=TRACED)
    figure.plot.add_vline(min(setting.offset(mass) / radius, 4), line={"color": FAINT, "width": 1})
    return styled(figure)


def microlensing_figure(setting: Setting, mass: PointMass) -> Figure:
    """The source passes with its present offset as its closest approach."""
    radius = setting.einstein_radius(mass)
    figure = Figure((Column("Time", "to cross one Einstein radius"), Column("Magnification")))
    closest = max(setting.offset(mass) / radius, 0.01)
    time = np.sinh(np.linspace(-1, 1, 201) * np.arcsinh(2.5 / closest)) * closest
    figure.add("Paczyński", time, theory.paczynski(np.hypot(time, closest)), line_color=EXACT)
    track = mass.x_arcsec + radius * time[::5], mass.y_arcsec + radius * closest
    traced = lensing.light_curve(setting.lens, setting.depth, *track)
    figure.add("Traced", time[::5], traced, mode="markers", marker_color=TRACED)
    figure.plot.update_yaxes(rangemode="tozero")
    return styled(figure)


def depth_figure(setting: Setting, mass: PointMass) -> Figure:
    """The ring that each shell of the sky would make."""
    lens = setting.lens
    cosmic = isinstance(lens.space, FlatLCDM)
    depth = Column("Source redshift") if cosmic else Column("Source distance", "pc")
    figure = Figure((depth, Column("Einstein radius", "″")))
    unit, own = (1, mass.redshift) if cosmic else (PARSECS_PER_DEPTH, mass.distance_pc)
    far = np.union1d(np.geomspace(SHELL_DEPTHS[0], SHELL_DEPTHS[-1], 300) * unit, [own or 0])
    exact = [
        theory.einstein_radius_arcsec(mass.mass_msun, distances(lens, mass, d, d)) for d in far
    ]
    figure.add("Closed form", far, exact, line_color=EXACT)
    traced = np.array([lensing.ring_radius(lens, depth) for depth in shell_depths(setting.scene)])
    for name, chosen, marker in (
        ("Shells behind the lens", traced > 0, {"color": TRACED, "size": 8}),
        ("Shells in front", traced == 0, {"color": THIRD, "symbol": "x", "size": 8}),
    ):
        figure.add(name, unit * SHELL_DEPTHS[chosen], traced[chosen], mode="markers", marker=marker)
    ticks = unit * np.array([0.04, 0.1, 0.2, 0.4, 1, 2, 4, 8])
    figure.plot.update_xaxes(type="log", tickvals=ticks)
    return styled(figure)


def two_plane_figure(setting: Setting) -> Figure:
    """The images of a round source, by the true walk and by the naive sum of the two bends."""
    lens, depth = setting.lens, setting.depth
    window = lensing.lens_window(lens, depth) or lensing.Window(0, 0, 1)
    x, y = np.meshgrid(*window.axes(360))
    alone = [np.array(ThinLens((mass,), lens.cosmology).shoot(x, y, depth)) for mass in lens.masses]
    maps = {
        "Each bends the ray as it arrives": lens.shoot(x, y, depth),
        "The naive sum (wrong)": sum(alone) - np.array([x, y]),
    }
    sky = Column("x", "″"), Column("y", "″")
    figure = Figure(sky, sky, cols=2, shared_yaxes=True, horizontal_spacing=0.03)
    for panel, (name, beta), colour in zip((0, 1), maps.items(), (TRACED, THIRD), strict=True):
        miss = np.hypot(beta[0] - setting.source[0], beta[1] - setting.source[1])
        lines = lensing.contour_lines(window, miss, window.half / 14)
        figure.add(name, *lines, panel=panel, mode="lines", line_color=colour)
        figure.add(
            "Masses", [mass.x_arcsec for mass in lens.masses],
            [mass.y_arcsec for mass in lens.masses],
            mode="markers", marker={"symbol": "cross-thin-open", "color": EXACT, "size": 10},
            showlegend=False, panel=panel,
        )  # fmt: skip
    figure.plot.update_xaxes(
        range=[window.x - window.half, window.x + window.half], constrain="domain"
    )
    figure.plot.update_yaxes(
        range=[window.y - window.half, window.y + window.half], constrain="domain"
    )
    figure.plot.update_layout(yaxis_scaleanchor="x", yaxis2_title="")
    return styled(figure, 380)
