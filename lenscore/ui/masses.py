"""Adding, removing and editing a thin-lens scene's masses."""

import cmath
import dataclasses

import streamlit as st

from lenscore.lenses.lens import MOST_MASSES
from lenscore.scene.conditions import numbered
from lenscore.scene.keys import MASS_KEYS
from lenscore.scene.model import LensScene
from lenscore.ui.controls import controls
from lenscore.ui.state import PageScene

_GOLDEN_ANGLE = 2.399963


def mass_editor(state: PageScene[LensScene]) -> None:
    masses, which = state.scene.lens.masses, f"{state.page}/which-mass"
    chosen = st.session_state[which] = max(min(st.session_state.get(which) or 1, len(masses)), 1)

    def add() -> None:
        """Copy the chosen mass, to a free place on a spiral about the frame's centre."""
        values, new = state.values, len(masses) + 1
        copied = {
            numbered(key, new): values[numbered(key, chosen)]
            for key in MASS_KEYS
            if numbered(key, chosen) in values
        }
        telescope = state.scene.telescope
        place = cmath.rect(0.1 * telescope.field_arcsec * (new - 1) ** 0.35, _GOLDEN_ANGLE * new)
        copied[f"m{new}_x_arcsec"] = float(f"{telescope.centre_x_arcsec + place.real:.4g}")
        copied[f"m{new}_y_arcsec"] = float(f"{telescope.centre_y_arcsec + place.imag:.4g}")
        state.change(masses=new, **copied)
        st.session_state[which] = new

    def remove() -> None:
        lens = dataclasses.replace(state.scene.lens, masses=masses[: chosen - 1] + masses[chosen:])
        state.replace(dataclasses.replace(state.scene, lens=lens))

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        numbers = range(1, max(len(masses), 1) + 1)
        st.selectbox(
            "Which mass",
            numbers,
            index=chosen - 1,
            key=which,
            disabled=not masses,
            label_visibility="collapsed",
            format_func="Mass {}".format,
        )
        st.button("Add", on_click=add, disabled=len(masses) == MOST_MASSES)
        st.button("Remove", on_click=remove, disabled=not masses)
    controls(state, *(numbered(key, chosen) for key in MASS_KEYS))
