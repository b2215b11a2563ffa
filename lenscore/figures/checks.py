"""How much of its tolerance each check uses."""

from collections.abc import Sequence

from lenscore.checks.check import Check
from lenscore.figures.figure import Column, Figure
from lenscore.figures.style import EXACT, THIRD, TRACED, styled

_FLOOR = 1e-8


def margin_figure(checks: Sequence[Check]) -> Figure:
    figure = Figure((Column("Row of the table"), Column("Difference over tolerance")))
    names = [check.name for check in checks]
    figure.add(
        "Checks",
        range(1, len(checks) + 1),
        [max(abs(check.difference) / check.tolerance, _FLOOR) for check in checks],
        also={Column("Check"): names},
        text=names,
        hovertemplate="%{text}<br>%{y:.1e}<extra></extra>",
        mode="markers",
        marker={"color": [TRACED if check.ok else THIRD for check in checks], "size": 7},
    )
    figure.plot.add_hline(1, line={"color": EXACT, "dash": "dash"})
    figure.plot.add_annotation(
        x=0, xref="paper", y=0.4, text="A miss lies above this line", showarrow=False
    )
    figure.plot.update_yaxes(type="log", range=[-8.4, 1], dtick=2)
    return styled(figure)
