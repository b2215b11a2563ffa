"""CSV as spreadsheets want it."""

import csv
import io
from collections.abc import Iterable


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    # Without the byte-order mark, Excel garbles ° and ².
    return text.getvalue().encode("utf-8-sig")
