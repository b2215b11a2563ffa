"""What the five lessons on thin lenses share."""

import math
from collections.abc import Callable, Sequence

import streamlit as st

from lenscore.checks.check import Check
from lenscore.checks.thin_lens import Setting
from lenscore.scene.files import lens_preset, presets
from lenscore.scene.model import LensScene
from lenscore.ui.prose import published
from lenscore.ui.tables import Row, comparison, show_table


def suitable(
    scene: LensScene, fits: Callable[[Setting], object], needs: str, preset: str
) -> Setting:
    """Return the scene's masses if a section's closed forms cover them, or else a preset's."""
    if fits(setting := Setting.of(scene)):
        return setting
    st.info(f"This needs {needs} in front of the source, so it shows *{presets()[preset].title}*.")
    return Setting.of(lens_preset(preset))


def note_exaggeration(scene: LensScene) -> None:
    """Say so if the picture's lens is not the true one, which a `Setting` holds."""
    if (factor := scene.lens.exaggerate) != 1:
        st.info(
            f"*Exaggerate* multiplies the picture's Einstein angles by {factor:g}. "
            "The figures and tables below show the true lens."
        )


def lens_row(check: Check, observed: str = "") -> Row:
    """`observed` is the name of a published value."""
    cells = comparison(check) | {"Published": published()[observed] if observed else math.nan}
    return Row(check.name, check.unit, cells)


def show_lens_table(name: str, caption: str, rows: Sequence[Row]) -> None:
    if not any(isinstance(row.cells["Published"], str) for row in rows):
        rows = [row._replace(cells=dict(list(row.cells.items())[:-1])) for row in rows]
    show_table(name, caption, rows, digits=".7g")
