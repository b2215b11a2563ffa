"""Taking turns, so that one visitor's tables and figures never hold up another's picture.

Figures are built in Python, which runs on one core at a time. So pages do that one after another,
and pause while any draft is being drawn.
"""

import threading
import time
from collections import deque

import streamlit as st

from lenscore.render import pool

_LEASE_S = 1.0
"""A page that has not reported for this long is in some long sum, and the next may go ahead."""
_POLL_S = 0.25
_LONGEST_PAUSE_S = 0.5

_lock = threading.Lock()
_line: deque[threading.Event] = deque()
_holders: dict[int, float] = {}
"""When each thread that has a turn last reported."""


def stop_if_replaced(_: float = 0) -> None:
    """Touching the session's state is where Streamlit stops a run that a newer one replaces."""
    st.session_state.get("any key")


def _is_free() -> bool:
    return all(time.monotonic() - seen > _LEASE_S for seen in _holders.values())


def wait_for_turn() -> None:
    if threading.get_ident() in _holders:
        return
    called = threading.Event()
    with _lock:
        _line.append(called)
    try:
        while True:
            with _lock:
                if _line[0] is called and _is_free():
                    _holders[threading.get_ident()] = time.monotonic()
                    return
                called.clear()
            called.wait(_POLL_S)
            stop_if_replaced()
    finally:
        with _lock:
            _line.remove(called)


def let_drafts_pass() -> None:
    """Pause between two parts of a page, and show that it is still making progress."""
    began = time.monotonic()
    while pool.queued(pool.Urgency.DRAFT) and time.monotonic() - began < _LONGEST_PAUSE_S:
        time.sleep(0.01)
    with _lock:
        if threading.get_ident() in _holders:
            _holders[threading.get_ident()] = time.monotonic()


def end_turn() -> None:
    with _lock:
        _holders.pop(threading.get_ident(), None)
        if _line:
            _line[0].set()
