"""Any figure's points, as rows of a table."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import plotly.graph_objects as go


def _title(axis: Any, otherwise: str) -> str:
    return re.sub("<[^>]*>", " ", axis.title.text or otherwise)


def _columns(trace: Any) -> list[np.ndarray]:
    """Return x, y and perhaps z, with a grid laid out point by point."""
    x, y, z = trace.x, trace.y, getattr(trace, "z", None)
    if z is None:
        return [] if x is None or y is None else [np.asarray(x), np.asarray(y)]
    z = np.asarray(z)
    if z.ndim == 2 and np.ndim(x) < 2:
        rows, columns = z.shape
        x, y = np.meshgrid(
            range(columns) if x is None else x[:columns], range(rows) if y is None else y[:rows]
        )
    return [np.ravel(each) for each in (x, y, z)]


def points(figure: go.Figure, most: int) -> Iterator[tuple[str, dict[str, float | str]]]:
    """Yield a name and cells for up to `most` evenly chosen points of each trace."""
    headings = [_title(figure.layout.xaxis, "x"), _title(figure.layout.yaxis, "y")]
    found = [(trace.name, _columns(trace)) for trace in figure.data]
    if any(len(columns) == 3 for _, columns in found):
        headings.append("z" if figure.data[0].type in ("surface", "scatter3d") else "Value")
    for number, (name, columns) in enumerate(found, 1):
        count = len(columns[0]) if columns else 0
        for k in np.linspace(0, count - 1, min(count, most)).round().astype(int):
            cells = [each[k] for each in columns] + [np.nan]
            if cells[0] is not None and cells[0] == cells[0]:
                values = (
                    str(c) if isinstance(c, str) else float(np.nan if c is None else c)
                    for c in cells
                )
                yield name or f"Curve {number}", dict(zip(headings, values, strict=False))
