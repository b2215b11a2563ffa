"""A page's scene: kept for the visitor between pages, and mirrored in the address bar."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast
from urllib.parse import urlencode

import streamlit as st

from lenscore.params import InputError, Value, read_number
from lenscore.scene import codec, links
from lenscore.scene.files import preset_scene
from lenscore.scene.model import Scene

_Scene = TypeVar("_Scene", bound=Scene)

# On arrival, st.query_params would add to the history before the path has changed, and Back would
# then open the last page with this one's scene.
_CORRECT_ADDRESS = """
export default function ({ data }) {
  history.replaceState(history.state, "", location.pathname + (data ? `?${data}` : ""));
}
"""


class Pick(NamedTuple):
    """A tapped pixel, from the frame's centre and in its shorter sides."""

    right: float
    up: float
    scene: Scene
    pose: Mapping[str, object]
    """How a live picture differed from `scene` just then."""


@dataclass
class PageScene(Generic[_Scene]):
    """The one copy that widgets and the address are both set from."""

    page: str
    family: type[_Scene] | None
    """None if the page shows any model. Otherwise it shows only the model that it starts with."""
    start: _Scene
    scene: _Scene
    problems: list[str] = field(default_factory=list)
    query: dict[str, str] = field(default_factory=dict)
    """What was last written to the address."""
    last_asked: dict[str, str] = field(default_factory=dict)
    remembered: dict[str, Value] = field(default_factory=dict)
    touched: bool = False
    """Whether a control was used in this run. The address then still shows the scene before."""
    pick: Pick | None = None
    guess: str = ""
    step: int = 0
    """Of the lesson's guide."""

    @property
    def values(self) -> dict[str, Value]:
        return codec.to_values(self.scene)

    def show(self, outcome: codec.Outcome) -> None:
        self.accept(outcome)
        self.touched = True

    def accept(self, outcome: codec.Outcome) -> None:
        model = codec.to_values(outcome.scene)["model"]
        if self.family is None or model == self.values["model"]:
            self.scene, self.problems = cast(_Scene, outcome.scene), outcome.problems
        else:
            self.problems = [f"This page cannot show model={model}; the sandbox can."]

    def change(self, **changes: object) -> None:
        """Make `changes`. A camera that is chosen again is as it was left."""
        self.remembered |= self.values
        scene, problems = codec.apply(self.scene, changes)
        returning = codec.to_values(scene).keys() - self.values.keys() - changes.keys()
        restored = {key: self.remembered[key] for key in returning & self.remembered.keys()}
        self.show(codec.Outcome(codec.apply(scene, restored).scene, problems))

    def replace(self, scene: Scene) -> None:
        self.show(codec.Outcome(scene, []))

    def point(self, place: object, pose: object = None) -> None:
        """Note a tap, as a browser reports it. Anything but two small numbers clears it."""
        match place:
            case [int() | float() as right, int() | float() as up] if abs(right) < 8 > abs(up):
                self.pick = Pick(right, up, self.scene, pose if isinstance(pose, dict) else {})
            case _:
                self.pick = None


AnyPage: TypeAlias = PageScene[Any]


def page_scene(page: str, preset: str, family: type[_Scene] | None = None) -> PageScene[_Scene]:
    """Return this visitor's scene for `page`, which starts as `preset`."""
    start = cast(_Scene, preset_scene(preset))
    state: PageScene[_Scene] = st.session_state.setdefault(
        f"scene/{page}", PageScene(page, family, start, start)
    )
    asked = st.query_params.to_dict()
    # The browser goes on sending the query that it arrived with, until a control is used.
    if asked and asked not in (state.query, state.last_asked) and not state.touched:
        link = {key: text for key, text in asked.items() if key != "point"}
        state.accept(links.from_query(link, start))
        with contextlib.suppress(InputError):
            state.point([*map(read_number, asked.get("point", "").split(","))])
    state.last_asked = {} if state.touched else asked
    # The front page keeps its short address until there is something to restore.
    plain = page == "home" and state.scene == start
    state.query = {} if plain else links.to_query(state.scene)
    if state.touched and asked != state.query:
        st.query_params.from_dict(state.query)
    with st.container(key="hidden-address"):
        correct = st.components.v2.component("lenscore_address", js=_CORRECT_ADDRESS)
        correct(key=f"address-{page}", data=urlencode(state.query))
    state.touched = False
    return state
