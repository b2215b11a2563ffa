"""Many visitors at once: who is served first, what is shared, and what is dropped."""

import dataclasses
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import lenscore as lc
from lenscore.render import pool
from lenscore.render.pool import Urgency
from lenscore.ui import frames

PATIENCE_S = 30


class MovedOnError(Exception):
    pass


def until(condition):
    for _ in range(100 * PATIENCE_S):
        if condition():
            return
        threading.Event().wait(0.01)
    raise TimeoutError


def test_a_draft_goes_before_a_picture_and_that_before_an_export(monkeypatch):
    monkeypatch.setattr(pool, "_EXPORTS_TURN", 10**9)
    pool.run_all(print, [""])
    gates, begun, order = [threading.Event() for _ in range(pool.THREADS)], [], []

    def block(gate):
        begun.append(gate)
        gate.wait(PATIENCE_S)

    with ThreadPoolExecutor(4) as visitors:
        visitors.submit(pool.run_all, block, gates)
        until(lambda: len(begun) == len(gates))
        for urgency in reversed(Urgency):
            visitors.submit(pool.run_all, order.append, [urgency] * 2, None, urgency)
        until(lambda: pool.queued(Urgency.EXPORT) == 4)
        gates[0].set()
        until(lambda: len(order) == 6)
        for gate in gates:
            gate.set()
    assert order == sorted(order)


def test_endless_work_lets_others_past_and_stops_when_its_visitor_leaves(monkeypatch):
    monkeypatch.setattr(pool, "SHARE_S", {0: 0.01, 1: 0.02})
    running, served, left = set(), [], threading.Event()

    def endless(job):
        running.add(job)
        try:
            while True:
                sum(range(10_000))
                pool.give_way()
        finally:
            running.remove(job)

    def checkpoint(_):
        if left.is_set():
            raise MovedOnError

    with ThreadPoolExecutor(2) as visitors:
        glutton = visitors.submit(pool.run_all, endless, range(pool.THREADS), checkpoint)
        try:
            until(lambda: len(running) == pool.THREADS)
            visitors.submit(pool.run_all, served.append, range(5)).result(PATIENCE_S)
        finally:
            left.set()
        with pytest.raises(MovedOnError):
            glutton.result(PATIENCE_S)
    assert sorted(served) == [0, 1, 2, 3, 4]
    until(lambda: not running)


def test_an_export_gets_on_while_pictures_keep_arriving():
    exported = threading.Event()

    def pictures():
        while not exported.is_set():
            pool.run_all(lambda _: sum(range(3000)), range(200))

    with ThreadPoolExecutor(5) as visitors:
        try:
            for _ in range(4):
                visitors.submit(pictures)
            until(lambda: pool.queued(Urgency.PICTURE) == 4)
            export = pool.run_all, lambda _: pool.give_way(), range(50), None, Urgency.EXPORT
            visitors.submit(*export).result(PATIENCE_S)
        finally:
            exported.set()


def test_an_error_in_a_job_reaches_its_caller_and_spares_the_pool():
    with pytest.raises(ZeroDivisionError):
        pool.run_all(lambda job: 1 / job, [1, 0, 2])
    done = []
    pool.run_all(done.append, [1])
    assert done == [1]


@pytest.mark.parametrize("first_leaves", [False, True])
def test_visitors_who_want_one_frame_share_one_drawing(monkeypatch, first_leaves):
    request = frames.Request(lc.changed(lc.RayScene(), seed=70 + first_leaves), (16, 9))
    drawings, waiting, real = [], set(), frames.draw

    def slowly(*arguments):
        drawings.append(arguments)
        until(lambda: len(waiting) >= 7)
        if first_leaves and len(drawings) == 1:
            raise MovedOnError
        return real(*arguments)

    monkeypatch.setattr(frames, "draw", slowly)
    with ThreadPoolExecutor(8) as visitors:
        asked = [
            visitors.submit(
                frames.jpeg, request, None, lambda _: waiting.add(threading.get_ident())
            )
            for _ in range(8)
        ]
    got = [each.result() for each in asked if not each.exception()]
    assert (len(drawings), len(got), len(set(got))) == (1 + first_leaves, 8 - first_leaves, 1)


def test_the_draft_of_the_dearest_scene_is_cheap_and_that_of_a_usual_one_is_true():
    usual = lc.load_scene("gargantua")
    assert frames.draft(usual).scene == usual
    dear = lc.changed(usual, method="ks-yoshida", step_size=0.005, step_budget=10_000)
    rough = frames.draft(dear).scene
    assert rough.geometry.steps_a_ray < dear.geometry.steps_a_ray / 30
    assert dataclasses.replace(rough.geometry, quality=dear.geometry.quality) == dear.geometry
