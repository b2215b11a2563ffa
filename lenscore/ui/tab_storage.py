"""Widgets whose values are kept in the browser's tab, so that they outlast a reload or a session.

The address would do that too, but people pass addresses on.
"""

import itertools
import secrets
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

_LONGEST, _MOST = 40, 2000
"""Characters in a value, and values taken from a browser."""

# Each new session sends its own `asking`, so that a reply to an earlier one is not taken for new.
_SCRIPT = r"""
const PREFIX = "lenscore/";

export default function ({ data, parentElement: host, setStateValue }) {
  function keep(name, value) {
    try {
      sessionStorage.setItem(PREFIX + name, value);
    } catch {
      setStateValue("refused", true);
    }
  }
  function kept() {
    const ours = Object.entries(sessionStorage).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(ours.map(([key, value]) => [key.slice(PREFIX.length), value]));
  }

  host.known ??= {};
  for (const [name, value] of Object.entries(data.values)) {
    if (host.known[name] !== value) keep(name, value);
    host.known[name] = value;
  }
  // The server hears of a text only on Enter, or when its box is left.
  host.keepTyping ??= ({ target }) => {
    const box = target.closest("[class*=st-key-kept-]:has(input[type=text])");
    if (box) keep(box.className.match(/st-key-kept-(\S+)/)[1], target.value);
  };
  document.addEventListener("input", host.keepTyping);
  if (data.asking && data.asking !== host.answered) {
    host.answered = data.asking;
    try {
      host.known = kept();
      setStateValue("reply", { asking: data.asking, values: host.known });
    } catch {
      setStateValue("refused", true);
    }
  }
  return () => document.removeEventListener("input", host.keepTyping);
}
"""


class TabStorage:
    """Short texts, under names of letters, digits and hyphens. Make one in each run of a page.

    A new session starts with none, and is run again when the browser has sent them.
    """

    def __init__(self) -> None:
        state = st.session_state
        self.values: dict[str, str] = state.setdefault("tab/values", {})
        asking = state.setdefault("tab/asking", secrets.token_hex(8))
        with st.container(key="hidden-tab-storage"):
            heard = st.components.v2.component("lenscore_tab_storage", js=_SCRIPT)(
                key="tab-storage",
                data={"asking": asking, "values": self.values},
                on_reply_change=lambda: None,
                on_refused_change=lambda: None,
            )
        self.refused = bool(heard.refused)
        """Whether the browser is set to store nothing."""
        match heard.reply:
            case {"asking": answered, "values": dict() as kept} if asking and answered == asking:
                state["tab/asking"] = ""
                for name, value in itertools.islice(kept.items(), _MOST):
                    self.values.setdefault(name, str(value)[:_LONGEST])

    def _bound(self, name: str, kept: str | None, then: Callable[[], object]) -> dict[str, Any]:
        """Give a widget its `kept` value, and return the arguments that keep its changes."""
        key = f"kept-{name}"
        if kept is not None and st.session_state.get(key) != kept:
            st.session_state[key] = kept

        def changed() -> None:
            self.values[name] = st.session_state[key] or ""
            then()

        return {"key": key, "on_change": changed}

    def text_input(
        self, label: str, name: str, then: Callable[[], object] = lambda: None, **options: Any
    ) -> str:
        kept = self.values.get(name)
        options |= self._bound(name, kept, then) | {"max_chars": _LONGEST, "autocomplete": "off"}
        typed: str = st.text_input(label, kept or "", **options)
        return typed.strip()

    def pills(self, label: str, name: str, choices: Mapping[str, str], default: str = "") -> str:
        """`choices` maps each value to its label. With a `default`, one is always chosen."""
        kept = self.values[name] if self.values.get(name) in choices else None
        chosen = st.pills(
            label,
            list(choices),
            default=kept or default or None,
            required=bool(default),
            format_func=choices.__getitem__,
            wrap=True,
            **self._bound(name, kept, lambda: None),
        )
        return str(chosen or "")
