"""The row of tools under every picture."""

import streamlit as st

from lenscore.live.models import LIVE_MODELS
from lenscore.scene import links
from lenscore.ui.own_pictures import OwnPicture
from lenscore.ui.saving import save_button
from lenscore.ui.share import share_button
from lenscore.ui.state import AnyPage, is_presenting

_PHOTO = "A link cannot hold your photo. Whoever opens it sees the test card in its place."


def _held_still(state: AnyPage) -> dict[str, str]:
    """Switch off any flight or merger, which on a classmate's phone would leave this picture."""
    values = state.values
    motions = LIVE_MODELS[str(values["model"])].motions
    return {each.switch: "false" for each in motions if values.get(each.switch)}


def show_tools(state: AnyPage, own: OwnPicture | None) -> None:
    # Buttons, since a switch would forget its value on a page that lacks it.
    typing, presenting = bool(st.session_state.get("typing")), is_presenting()
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="tools"):
        held = _held_still(state)
        share_button(
            state.page,
            state.link | held,
            live_query=links.to_query(state.scene) | held,
            caveat=_PHOTO if own else "",
        )
        save_button(state, own)
        st.button(
            "Use sliders" if typing else "Type values",
            key="switch-typing",
            icon=":material/keyboard:",
            type="tertiary",
            on_click=lambda: st.session_state.update(typing=not typing),
        )
        st.button(
            "Stop presenting" if presenting else "Present",
            key="switch-presenting",
            icon=":material/co_present:",
            type="tertiary",
            on_click=lambda: state.present(not presenting),
        )
