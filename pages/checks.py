"""Every check, as `lenscore check` prints it."""

import streamlit as st

from lenscore.checks import run_checks
from lenscore.figures.checks import margin_figure
from lenscore.figures.shadow import step_size_figure
from lenscore.ui.figures import show_figure
from lenscore.ui.layout import plain_title, side_by_side
from lenscore.ui.prose import Prose
from lenscore.ui.tables import Row, comparison, show_table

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
rows = []
for check in checks:
    verdict = {"Tolerance": check.tolerance, "Result": "✓ ok" if check.ok else "✗ miss"}
    cells = {"Group": check.group} | comparison(check, "Measured") | verdict
    rows.append(Row(check.name, check.unit, cells))
show_table("checks", "Every check", rows, {"Measured": ".10f", "Closed form": ".10f"})
