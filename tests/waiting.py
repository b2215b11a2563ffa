"""Waiting for other threads."""

import threading

PATIENCE_S = 30


class MovedOnError(Exception):
    pass


def until(condition):
    for _ in range(100 * PATIENCE_S):
        if condition():
            return
        threading.Event().wait(0.01)
    raise TimeoutError
