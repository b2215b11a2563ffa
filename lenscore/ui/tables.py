"""Tables that fold into cards on a phone, and download as CSV at full precision."""

import functools
import html
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import streamlit as st

from lenscore.checks.check import Check
from lenscore.spreadsheets import csv_bytes


class Row(NamedTuple):
    """`cells` maps a column's heading to a number or a word."""

    name: str
    unit: str
    cells: Mapping[str, float | str]


_FORMATS = {"Difference": ".1e", "Tolerance": ".0e"}


def comparison(check: Check, measured: str = "Traced") -> dict[str, float | str]:
    return {measured: check.measured, "Closed form": check.exact, "Difference": check.difference}


def check_rows(checks: Iterable[Check], measured: str = "Traced") -> list[Row]:
    return [Row(check.name, check.unit, comparison(check, measured)) for check in checks]


def as_csv(rows: Sequence[Row]) -> bytes:
    def line(row: Row) -> list[object]:
        cells = ("" if isinstance(c, float) and math.isnan(c) else c for c in row.cells.values())
        return [row.name, row.unit or "1", *cells]

    return csv_bytes([["Quantity", "Unit", *rows[0].cells], *map(line, rows)])


def as_html(value: float | str, spec: str) -> str:
    """Typeset a cell, with a true minus sign and powers of ten."""
    if isinstance(value, str):
        return html.escape(value)
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "∞"
    digits, _, power = (format(value, spec) if value else "0").partition("e")
    return (f"{digits}×10<sup>{int(power)}</sup>" if power else digits).replace("-", "−")


@functools.lru_cache(maxsize=4096)
def power_text(number: float, digits: int = 4) -> str:
    """Write a number as plain text, with a power of ten where it is very large or small."""
    front, _, power = f"{number:.{digits}g}".partition("e")
    raised = str(int(power or 0)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return (f"{front}×10{raised}" if power else front).replace("-", "−")


def _cell(heading: str, value: float | str, spec: str) -> str:
    return f'<td data-heading="{html.escape(heading)}">{as_html(value, spec)}</td>'


def show_table(
    name: str,
    caption: str,
    rows: Sequence[Row],
    formats: Mapping[str, str] | None = None,
    digits: str = ".7f",
    whole: Sequence[Row] = (),
) -> None:
    """Show `rows`. `name` names the CSV file; `formats` gives some columns their own `digits`.

    Where `rows` are only a sample, the file has the `whole`.
    """
    specs = _FORMATS | dict(formats or {})
    head = "".join(f'<th scope="col">{html.escape(h)}</th>' for h in ("Quantity", *rows[0].cells))
    body = ""
    for row in rows:
        unit = f" <small>({html.escape(row.unit)})</small>" if row.unit else ""
        cells = "".join(_cell(h, value, specs.get(h, digits)) for h, value in row.cells.items())
        body += f'<tr><th scope="row">{html.escape(row.name)}{unit}</th>{cells}</tr>'
    with st.container(key=f"table-{name}", gap="xsmall"):
        st.html(
            f'<div class="lc-table"><table><caption>{html.escape(caption)}</caption>'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        )
        st.download_button(
            "Download as CSV", as_csv(whole or rows), f"{name}.csv", "text/csv", key=f"csv-{name}",
            on_click="ignore", type="tertiary", icon=":material/download:",
        )  # fmt: skip
