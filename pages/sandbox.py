"""Any model with all its controls, and scene files to save and open."""

import streamlit as st

from lenscore.live.models import LIVE_MODELS
from lenscore.params import InputError
from lenscore.scene import codec, files
from lenscore.ui.controls import controls, preset_bar
from lenscore.ui.layout import stage
from lenscore.ui.masses import mass_editor
from lenscore.ui.picture import show_view
from lenscore.ui.prose import Prose
from lenscore.ui.state import AnyPage, page_scene
from lenscore.ui.uploads import sky_choice

state: AnyPage = page_scene("sandbox", "hot-disk")


def open_file() -> None:
    if upload := st.session_state["scene-file"]:
        try:
            state.show(files.from_bytes(upload.getvalue()))
        except InputError as error:
            state.show(codec.Outcome(state.scene, [str(error)]))


view, panel = stage("Sandbox", state)
with panel:
    controls(state, "model")
    groups = LIVE_MODELS[str(state.values["model"])].panel
    for tab, keys in zip(st.tabs(list(groups)), groups.values(), strict=True):
        with tab:
            if "masses" in keys:
                mass_editor(state)
                continue
            if "sky" in keys:
                sky_choice(state)
            controls(state, *(key for key in keys if key != "sky"))
with view:
    picture = show_view(state)
    preset_bar(state, *files.presets())
picture.finish()

st.divider()
words, buttons = st.columns(2, gap="large")
with words:
    Prose("sandbox").show("about")
with buttons:
    st.download_button(
        "Save this scene", files.to_json(state.scene), "scene.json", "application/json",
        on_click="ignore", icon=":material/download:",
    )  # fmt: skip
    st.file_uploader(
        "Open a scene file, or a PNG saved here", key="scene-file", on_change=open_file
    )
