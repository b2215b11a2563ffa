"""The one pool of threads that every drawing shares, and the order in which it serves them.

Drafts go first. Pictures are then served in order of arrival, until one has had its share of time:
it then waits with the exports, and those get one turn in eight however busy the pool is.
"""

import enum
import itertools
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

_Job = TypeVar("_Job")

Checkpoint = Callable[[float], None]
"""Told the share of the work that is done. By raising, it abandons the rest."""

THREADS = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
SHARE_S = {0: 0.5, 1: 3.0}
"""The thread-seconds after which a draft counts as a picture, and a picture as an export."""
_PATIENCE_S = 0.1
_EXPORTS_TURN = 8


class Urgency(enum.IntEnum):
    DRAFT = 0
    PICTURE = 1
    EXPORT = 2


class _AbandonedError(Exception):
    """Unwinds a job that nobody waits for."""


@dataclass(eq=False)
class _Batch:
    work: Callable[[Any], None]
    waiting: deque[Any]
    urgency: Urgency
    unfinished: int
    served_s: float = 0.0
    error: BaseException | None = None
    over: threading.Event = field(default_factory=threading.Event)

    @property
    def rank(self) -> int:
        return max(
            [self.urgency, *(r + 1 for r, share in SHARE_S.items() if self.served_s > share)]
        )


class _Running(threading.local):
    batch: _Batch | None = None
    since = 0.0


_batches: list[_Batch] = []
_changed = threading.Condition()
_turns = itertools.count()
_running = _Running()
_workers: list[threading.Thread] = []


def _take(before: int) -> tuple[_Batch, Any] | None:
    """Take the next job that ranks before `before`. The caller holds the lock."""
    ready = [batch for batch in _batches if batch.waiting and batch.rank < before]
    if not ready:
        return None
    batch = min(ready, key=lambda each: each.rank)
    if batch.rank and next(_turns) % _EXPORTS_TURN == 0:
        slow = [each for each in ready if each.rank == Urgency.EXPORT]
        batch = min(slow, key=lambda each: each.served_s, default=batch)
    return batch, batch.waiting.popleft()


def _switch_to(batch: _Batch | None) -> None:
    now = time.thread_time()
    if _running.batch:
        _running.batch.served_s += now - _running.since
    _running.batch, _running.since = batch, now


def _do(batch: _Batch, job: Any) -> None:
    outer = _running.batch
    _switch_to(batch)
    try:
        batch.work(job)
    except Exception as error:
        batch.error = batch.error or error
    _switch_to(outer)
    with _changed:
        batch.unfinished -= 1
        if batch.error or not batch.unfinished:
            batch.over.set()


def _serve() -> None:
    while True:
        with _changed:
            while not (taken := _take(len(Urgency))):
                _changed.wait()
        _do(*taken)
        del taken  # An idle thread must not keep the last frame in memory.


def give_way() -> None:
    """Called inside a long job: end it if it was abandoned, and first do what is more urgent."""
    if not (batch := _running.batch):
        return
    _switch_to(batch)
    for passed in itertools.count(1):
        if batch.over.is_set():
            raise _AbandonedError
        with _changed:
            # Once its own turn is due, it waits for drafts alone.
            taken = _take(
                batch.rank if passed < _EXPORTS_TURN else min(batch.rank, Urgency.PICTURE)
            )
        if not taken:
            return
        _do(*taken)


def queued(urgency: Urgency) -> int:
    """Count the unfinished drawings that are at least this urgent."""
    return sum(batch.rank <= urgency for batch in list(_batches))


def run_all(
    work: Callable[[_Job], None],
    jobs: Iterable[_Job],
    checkpoint: Checkpoint | None = None,
    urgency: Urgency = Urgency.PICTURE,
) -> None:
    """Do every job and wait. The rest are dropped if one fails or the caller gives up."""
    waiting = deque(jobs)
    if not (count := len(waiting)):
        return
    batch = _Batch(work, waiting, urgency, count)
    with _changed:
        while len(_workers) < THREADS:
            _workers.append(threading.Thread(target=_serve, name="lenscore-tile", daemon=True))
            _workers[-1].start()
        _batches.append(batch)
        _changed.notify_all()
    try:
        while not batch.over.wait(_PATIENCE_S):
            if checkpoint:
                checkpoint(1 - batch.unfinished / count)
    finally:
        with _changed:
            _batches.remove(batch)
        batch.over.set()
    if batch.error:
        raise batch.error
