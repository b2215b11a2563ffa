"""What each way of stepping costs, and what it fails to keep."""

import functools

import numpy as np

from lenscore.checks.integrators import BINET_STEP, METHODS, binet_drifts
from lenscore.figures.figure import Column, Figure
from lenscore.figures.style import EXACT, THIRD, TRACED, styled
from lenscore.measure import integrators

_LINES = {
    "mino": {"color": TRACED},
    "bl-rk4": {"color": "white", "dash": "dot"},
    "ks-euler": {"color": THIRD, "dash": "dash"},
    "ks-rk4": {"color": EXACT},
    "ks-yoshida": {"color": "#b6f09c", "dash": "dashdot"},
}
DRIFT_STEP = 0.05


@functools.cache
def cost_figure() -> Figure:
    figure = Figure(
        (Column("Evaluations of the equations, a ray"), Column("Worst error of direction", "rad"))
    )
    for method, line in _LINES.items():
        # The main tracer's own finest steps are the standard, so it is not compared near them.
        steps = [float(h) for h in integrators.STEP_SIZES if method != "mino" or h > 0.05]
        costs = [integrators.cost(method, h) for h in steps]
        errors = [integrators.direction_error(method, h) for h in steps]
        also = {Column("Step size"): steps}
        figure.add(METHODS[method], costs, errors, also=also, mode="lines+markers", line=line)
    figure.plot.update_xaxes(type="log", dtick=1)
    figure.plot.update_yaxes(type="log", dtick=2)
    return styled(figure, 440)


@functools.cache
def drift_figure() -> Figure:
    steps = Column("Steps along the ray")
    panels = (steps, Column("Worst |H| so far")), (steps, Column("Carter's, relative"))
    figure = Figure(*panels, rows=2, shared_xaxes=True, vertical_spacing=0.05)
    for method in [name for name in _LINES if name != "mino"]:
        drift = integrators.drift(method, DRIFT_STEP)
        for panel, change in enumerate((drift.hamiltonian, drift.carter)):
            worst, name = np.maximum.accumulate(np.abs(change))[1:], METHODS[method]
            figure.add(
                name,
                np.arange(1, change.size),
                worst,
                panel=panel,
                legend=name,
                mode="lines",
                line=_LINES[method],
            )
    figure.plot.update_yaxes(type="log", dtick=3).update_xaxes(title="", row=1)
    return styled(figure, 480)


@functools.cache
def binet_figure() -> Figure:
    figure = Figure((Column("Turns round the hole"), Column("Worst relative error of energy")))
    drifts = binet_drifts()
    steps = np.unique(np.geomspace(60, drifts.shape[1] - 1, 150).astype(int))
    methods = {"Euler": "ks-euler", "RK4": "ks-rk4", "Yoshida": "ks-yoshida"}
    for (name, method), drift in zip(methods.items(), drifts, strict=True):
        turns, worst = steps * BINET_STEP / (2 * np.pi), np.maximum.accumulate(drift)[steps]
        figure.add(name, turns, worst, mode="lines", line=_LINES[method])
    figure.plot.update_xaxes(type="log", dtick=1)
    figure.plot.update_yaxes(type="log", dtick=3)
    return styled(figure)
