"""Each lab can be done: its picture, measured by the printed method, gives the key's answer."""

import math
import re
import stat
import sys

import numpy as np
import pytest

import lenscore as lc
from lenscore.render.frame import draw
from lenscore.render.gauge import gauge_of
from lenscore.teaching import labs, secret

SIDE = 360


def picture(task):
    return draw(task.scene, SIDE, SIDE, task.sky).astype(float)


def span(task, first, last):
    gauge = gauge_of(task.scene)
    return gauge.reading((last + 0.5) / SIDE - 0.5) - gauge.reading((first + 0.5) / SIDE - 0.5)


def crests(line):
    """The middles of the brightest band in each half of a line of pixels."""
    halves = np.split(line, 2)
    return [
        k * SIDE / 2 + np.flatnonzero(half > 0.9 * half.max()).mean()
        for k, half in enumerate(halves)
    ]


def given(task, pattern):
    return [float(each) for each in re.findall(pattern, task.given)]


@pytest.mark.parametrize("student", range(1, 7))
def test_rings_weigh_a_galaxy_and_a_star(student):
    galaxy, star = labs.tasks_of("rings", student, "a secret")
    lens, source, between = given(galaxy, r"(\d+) Mpc")
    near, far = (each / 1000 for each in given(star, r"(\d+) pc"))
    for task, per_angle in (
        (galaxy, 1.228e8 * lens * source / between),
        (star, 0.1228 * near * far / (far - near)),
    ):
        pixels = picture(task)[SIDE // 2]
        diameter = span(task, *crests(pixels[:, 2] - pixels[:, 0]))
        assert task.questions[0].accepts(diameter)
        assert task.questions[1].accepts(per_angle * (diameter / 2) ** 2)
        assert not task.questions[1].accepts(per_angle * diameter**2)


@pytest.mark.parametrize("student", range(1, 7))
def test_a_blurred_ring_weighs_a_hole(student):
    (task,) = labs.tasks_of("shadow", student, "a secret")
    diameter = span(task, *crests(picture(task)[:, SIDE // 2].sum(axis=1)))
    (distance,), (across,), (angle,) = (
        given(task, each)
        for each in (r"([\d.]+) Mpc away", r"([\d.]+) GM/c² across", r"of ([\d.]+) µas")
    )
    assert task.questions[0].accepts(diameter)
    assert task.questions[1].accepts(1e9 * diameter / across * distance / angle)


def test_the_printed_rules_name_every_mystery():
    names = set()
    for student in range(1, 25):
        (task,) = labs.tasks_of("mystery", student, "a secret")
        pixels = picture(task)
        rows, columns = (np.flatnonzero((pixels.max(axis=2) < 25).any(axis=k)) for k in (1, 0))
        dark = span(task, rows[0] - 0.5, rows[-1] + 0.5)
        lamp = pixels[SIDE // 2, :, 0].copy()
        lamp[columns[0] - 6 : columns[-1] + 7] = 0
        ring = span(task, *crests(lamp))
        off_centre = abs(columns.mean() - (SIDE - 1) / 2) > 3
        hole = "Spinning hole" if off_centre else "Still hole"
        name = hole if ring**2 / dark > 100 else "Wormhole" if ring**2 / dark < 75 else "Point lens"
        answers = zip(task.questions, (dark, ring, name), strict=True)
        assert all(question.accepts(answer) for question, answer in answers), student
        if name == "Point lens":
            assert ring**2 / dark == pytest.approx(math.degrees(8 / 27**0.5), rel=0.04)
        names.add(name)
    assert names == set(labs.MYSTERIES)


@pytest.mark.parametrize("lab", labs.LABS)
def test_objects_follow_the_number_and_the_secret_but_the_frame_does_not(lab):
    tasks = [labs.tasks_of(lab, *who)[0] for who in ((1, "a"), (2, "a"), (1, "b"))]
    assert len({task.questions[0].answer for task in tasks}) == 3
    assert len({f"{gauge_of(task.scene).height:.6g}" for task in tasks}) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="It moves the folder by XDG_CONFIG_HOME.")
def test_the_secret_is_made_once_and_kept_private(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("LENSCORE_SECRET", "given")
    assert (secret.instructor_secret(), list(tmp_path.iterdir())) == ("given", [])
    monkeypatch.delenv("LENSCORE_SECRET")
    made, path = secret.instructor_secret(), tmp_path / "lenscore" / "secret"
    assert (len(made), stat.S_IMODE(path.stat().st_mode)) == (32, 0o600)
    path.write_text(f"{made}\r\n", encoding="utf-8-sig")
    assert secret.instructor_secret() == made
    path.write_text("")
    with pytest.raises(lc.InputError, match="is empty"):
        secret.instructor_secret()
