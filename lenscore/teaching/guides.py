"""A lesson's opening question and its steps, from content/guides/<name>.toml."""

import functools
from dataclasses import dataclass
from typing import Any

from lenscore.folders import CONTENT
from lenscore.params import InputError, quoted
from lenscore.scene import codec
from lenscore.scene.files import preset_scene
from lenscore.scene.model import Scene
from lenscore.teaching.toml_files import entry, only, parse

GUIDES = CONTENT / "guides"


@dataclass(frozen=True)
class Step:
    """A scene, and what to look for in it."""

    title: str
    text: str
    scene: Scene


@dataclass(frozen=True)
class Guide:
    """A prediction to make, why the right one is right, and things to try."""

    question: str
    choices: tuple[str, ...]
    answer: str
    reveal: str
    steps: tuple[Step, ...]

    def scenes(self, start: Scene) -> list[Scene]:
        """Return the scene of the question, of each step, and of the summary."""
        return [start, *(step.scene for step in self.steps), start]


def _step(table: Any, start: Scene) -> Step:
    if not isinstance(table, dict):
        raise InputError("each step must begin with the line [[steps]].")
    only(table, "title", "text", "preset", "set")
    base = preset_scene(entry(table, "preset", str)) if "preset" in table else start
    scene = codec.apply(base, entry({"set": {}} | table, "set", dict)).or_raise()
    if (model := codec.to_values(scene)["model"]) != codec.to_values(start)["model"]:
        raise InputError(f"this lesson cannot show model={model}.")
    return Step(entry(table, "title", str), entry(table, "text", str), scene)


@functools.lru_cache(maxsize=32)
def _parse(data: bytes, start: Scene) -> Guide:
    table = parse(data)
    only(table, "question", "choices", "answer", "reveal", "steps")
    choices, answer = tuple(map(str, entry(table, "choices", list))), entry(table, "answer", str)
    if len(set(choices)) < max(len(choices), 2):
        raise InputError("choices must be two or more, all different.")
    if answer not in choices:
        raise InputError(f"the answer {quoted(answer)} is not one of the choices.")
    steps = []
    for number, each in enumerate(entry(table, "steps", list), 1):
        try:
            steps.append(_step(each, start))
        except InputError as error:
            raise InputError(f"step {number}: {error}") from None
    question, reveal = entry(table, "question", str), entry(table, "reveal", str)
    return Guide(question, choices, answer, reveal, tuple(steps))


def guide_of(page: str, start: Scene) -> Guide | None:
    """Return the guide of a page that begins at `start`, if it has one. Edits show at once."""
    path = GUIDES / f"{page}.toml"
    try:
        return _parse(path.read_bytes(), start) if path.exists() else None
    except InputError as error:
        raise InputError(f"In guides/{path.name}, {error}") from None
