"""Every check, as `lenscore check` prints it."""

import streamlit as st

from lenscore.checks import TITLES, run_checks
from lenscore.checks.check import Check, Kind
from lenscore.figures.checks import margin_figure
from lenscore.figures.shadow import step_size_figure
from lenscore.ui.figures import show_figure
from lenscore.ui.layout import plain_title, side_by_side
from lenscore.ui.prose import Prose
from lenscore.ui.tables import Row, comparison, csv_rows, offer_csv, table_html

CAPTIONS = {
    Kind.CLOSED_FORM: "Against a closed form",
    Kind.SECOND_METHOD: "Against a second method",
    Kind.CONVERGENCE: "Convergence",
    Kind.PUBLISHED: "Against published values",
}


def row_of(check: Check, **labels: str) -> Row:
    verdict = {"Tolerance": check.tolerance, "Result": "✓ ok" if check.ok else "✗ miss"}
    return Row(check.name, check.unit, {**labels, **comparison(check, "Measured"), **verdict})


prose = Prose("checks")
plain_title("Checks", "checks")
prose.show("about")

with st.spinner("Tracing rays…"):
    checks = run_checks()
passed = sum(check.ok for check in checks)
(st.success if passed == len(checks) else st.error)(f"{passed} of {len(checks)} within tolerance.")

left, right = side_by_side()
with left:
    prose.show("margins")
    show_figure(margin_figure(checks), "margins", "Each check's difference over its tolerance.")
with right:
    prose.show("convergence")
    figure = step_size_figure(0.998, 90)
    show_figure(figure, "convergence", "The rim's error against the step size.")

st.divider()
with st.container(key="table-checks"):
    labelled = [row_of(each, Topic=TITLES[each.group], Kind=each.kind) for each in checks]
    offer_csv("checks", csv_rows(labelled))
    for group, title in TITLES.items():
        st.header(title)
        for kind, caption in CAPTIONS.items():
            if rows := [
                row_of(each) for each in checks if (each.group, each.kind) == (group, kind)
            ]:
                st.html(table_html(caption, rows, digits=".10g"))
