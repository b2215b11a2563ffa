"""Showing a figure, with its numbers one click away."""

import plotly.graph_objects as go
import streamlit as st

from lenscore.figures.as_table import points
from lenscore.ui.tables import Row, show_table
from lenscore.ui.turns import let_drafts_pass

_SHOWN_POINTS, _SAVED_POINTS = 12, 20_000


def show_figure(figure: go.Figure, name: str, alt: str) -> None:
    let_drafts_pass()
    st.plotly_chart(figure, theme=None, config={"displayModeBar": False}, key=name, alt=alt)
    numbers = st.expander("As a table", key=f"numbers-{name}", type="compact", on_change="rerun")
    if numbers.open:
        shown, saved = (
            [Row(label, "", cells) for label, cells in points(figure, most)]
            for most in (_SHOWN_POINTS, _SAVED_POINTS)
        )
        with numbers:
            if shown:
                show_table(f"{name}-points", alt, shown, digits=".5g", whole=saved)
            else:
                st.write("This figure has no points just now.")
