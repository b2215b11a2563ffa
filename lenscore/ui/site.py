"""The list of pages, and what every page has."""

from pathlib import Path
from typing import NamedTuple

import streamlit as st

from lenscore.folders import APP, CONTENT
from lenscore.params import InputError
from lenscore.ui import warmup
from lenscore.ui.notices import show_problems


class Entry(NamedTuple):
    """A page: `pages/<path>.py`, served at /<path>."""

    path: str
    title: str
    summary: str


HOME = Entry("home", "Start", "")
THIN_LENSES = (
    Entry("light-bends", "Light bends", "Starlight passing the Sun: Newton, Einstein and 1919."),
    Entry("rings", "Rings", "One mass makes two images, or a ring, and weighs itself."),
    Entry("depth", "Depth", "Every distance has its own ring, and lenses stack."),
    Entry("many-masses", "Many masses", "Caustics, planets, and a mass that pushes."),
    Entry(
        "galaxies", "Galaxies", "Why four images, which comes first, and the size of the universe."
    ),
)
BLACK_HOLES = (
    Entry("schwarzschild", "Exact rays", "Where the thin lens fails, and light goes in circles."),
    Entry("kerr", "The shadow", "Why a black hole looks larger than it is, and what spin does."),
    Entry("disk", "The disk", "Bending, redshift and Doppler shift, switched on one at a time."),
    Entry("orbits", "Orbits", "How a computer follows light, and how it goes wrong."),
    Entry("binary", "Two holes", "An inspiral that you can hear, and shadows with eyebrows."),
    Entry("wormhole", "Wormhole", "A lens with no mass, and another sky inside its rim."),
)
LESSONS = THIN_LENSES + BLACK_HOLES
TOOLS = (
    Entry("sky", "The sky", "The stars, galaxies and nebulae behind every lens."),
    Entry("sandbox", "Sandbox", "Every control at once, and scene files to save and open."),
)
APPENDICES = (
    Entry("checks", "Checks", "What the rays measured, beside every closed form."),
    Entry("model", "Model", "The equations, the sources and each approximation."),
)

_STYLE = Path(__file__).with_name("style.css")


def script(entry: Entry) -> Path:
    return APP / "pages" / f"{entry.path.replace('-', '_')}.py"


def show_page() -> None:
    sections = {
        "": (HOME,),
        "Thin lenses": THIN_LENSES,
        "Black holes": BLACK_HOLES,
        "More": TOOLS + APPENDICES,
    }
    pages = {
        heading: [
            st.Page(script(e), title=e.title, url_path=e.path, default=e is HOME) for e in entries
        ]
        for heading, entries in sections.items()
    }
    page = st.navigation(pages, position="top")
    icon = str(CONTENT / "icon.svg")
    st.set_page_config(f"{page.title} · Lenscore", icon, layout="wide")
    st.logo(icon, size="large")
    st.html(_STYLE)
    warmup.wait_with_progress()
    try:
        page.run()
    except InputError as error:  # A lesson or preset that a teacher has edited.
        show_problems([str(error)])


def show_links(entries: tuple[Entry, ...]) -> None:
    with st.container(horizontal=True, key=f"cards-{entries[0].path}"):
        for entry in entries:
            with st.container(border=True, width=235, height="stretch", gap="xxsmall"):
                st.page_link(script(entry), label=f"**{entry.title}** →")
                st.write(entry.summary)
