"""A lesson's text, from content/lessons/<name>.md.

`<!-- part: NAME -->` starts a part that the page places. `{{NAME}}` is a number that it fills in.
"""

import functools
import json
import re

import streamlit as st

from lenscore.folders import CONTENT
from lenscore.params import InputError

_PART = re.compile(r"^<!--\s*part:\s*([\w-]+)\s*-->\s*$", re.MULTILINE)
_BLANK = re.compile(r"\{\{\s*(\w+)\s*\}\}")


class Prose:
    """The parts of one lesson."""

    def __init__(self, name: str, **numbers: str) -> None:
        self._file, self._numbers = f"{name}.md", numbers
        st.session_state[f"numbers/{name}"] = numbers
        try:
            text = (CONTENT / "lessons" / self._file).read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise InputError(f"The lesson {self._file} must be saved as UTF-8.") from None
        pieces = _PART.split(text)
        self._parts = dict(zip(pieces[1::2], pieces[2::2], strict=True))

    @classmethod
    def as_last_shown(cls, name: str) -> "Prose":
        """For a part that is shown before the page has worked out its numbers again."""
        return cls(name, **st.session_state.get(f"numbers/{name}", {}))

    def _number(self, blank: re.Match[str]) -> str:
        if blank[1] not in self._numbers:
            known = ", ".join(self._numbers) or "none"
            raise InputError(f"The lesson {self._file} asks for {blank[0]}; its page has: {known}.")
        return self._numbers[blank[1]]

    def show(self, part: str, key: str = "") -> None:
        if part not in self._parts:
            raise InputError(f"The lesson {self._file} lacks the line <!-- part: {part} -->.")
        with st.container(key=f"prose-{key or part}"):
            st.markdown(_BLANK.sub(self._number, self._parts[part]))


@functools.cache
def published() -> dict[str, str]:
    """Return what observers found, as they gave it."""
    found: dict[str, str] = json.loads((CONTENT / "published.json").read_bytes())
    return found
