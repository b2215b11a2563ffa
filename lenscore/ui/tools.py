"""The row of tools under every picture."""

import threading

import streamlit as st
from PIL import Image

from lenscore.light.backdrop import Backdrop
from lenscore.render.frame import draw
from lenscore.render.keepsake import add_scale, as_png
from lenscore.render.pool import Urgency
from lenscore.scene import files, links
from lenscore.scene.model import Scene
from lenscore.ui.share import share_button
from lenscore.ui.state import AnyPage
from lenscore.ui.turns import stop_if_replaced

SIZES = {"960 × 540": (960, 540), "1920 × 1080": (1920, 1080), "4K": (3840, 2160)}
_exporting = threading.Semaphore(2)
"""A 4K frame needs 150 MB while it is drawn."""


def _png(scene: Scene, size: tuple[int, int], own: Backdrop | None) -> bytes:
    bar = st.progress(0.0, "Waiting for others' pictures…")
    while not _exporting.acquire(timeout=0.25):
        stop_if_replaced()

    def report(done: float) -> None:
        bar.progress(done, "Drawing…")

    try:
        picture = Image.fromarray(draw(scene, *size, own, report, Urgency.EXPORT))
        add_scale(picture, scene)
        return as_png(picture, scene)
    finally:
        _exporting.release()
        bar.empty()


def _save_button(state: AnyPage, own: Backdrop | None) -> None:
    box = st.popover(
        "Save", icon=":material/download:", type="tertiary", key="save", on_change="rerun"
    )
    if not box.open:
        return
    with box:
        size = st.segmented_control("Size", list(SIZES), default="1920 × 1080", required=True)
        if st.button("Draw a PNG"):
            png = _png(state.scene, SIZES[size], own)
            st.download_button(
                "Download the PNG",
                png,
                f"{state.page}.png",
                "image/png",
                on_click="ignore",
                type="primary",
            )
        st.caption("It has a scale bar, and holds its scene: the sandbox can open it again.")
        st.download_button(
            "Download the scene file", files.to_json(state.scene), f"{state.page}.json",
            "application/json", on_click="ignore",
        )  # fmt: skip


def _switch(name: str, label: str, undo: str, icon: str) -> None:
    """A button, since a switch would forget its value on a page that lacks it."""
    on = bool(st.session_state.get(name))
    st.button(
        undo if on else label, key=f"switch-{name}", icon=f":material/{icon}:", type="tertiary",
        on_click=lambda: st.session_state.update({name: not on}),
    )  # fmt: skip


def show_tools(state: AnyPage, own: Backdrop | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="tools"):
        share_button(state.page, links.to_query(state.scene), live=True)
        _save_button(state, own)
        _switch("typing", "Type values", "Use sliders", "keyboard")
        _switch("presenting", "Present", "Stop presenting", "co_present")
