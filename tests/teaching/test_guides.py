"""The lessons' questions and steps, and what a teacher is told about a slip in one."""

import re

import pytest

import lenscore as lc
from lenscore.teaching import guides
from lenscore.ui import course

GOOD = """question = "Which way, θ?"
choices = ["In", "Out"]
answer = "Out"
reveal = "Out it goes."

[[steps]]
title = "Fast"
text = "Look."
set = { spin = 0.99 }
"""
START = lc.load_scene("kerr-shadow")


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.setattr(guides, "GUIDES", tmp_path)

    def read(text, encoding="utf-8"):
        (tmp_path / "kerr.toml").write_bytes(text.encode(encoding))
        return guides.guide_of("kerr", START)

    return read


@pytest.mark.parametrize("lesson", course.LESSONS, ids=lambda entry: entry.path)
def test_every_lesson_has_a_question_and_three_to_five_different_steps(lesson):
    preset = re.search(r'page_scene\(".+?", "(.+?)"', course.script(lesson).read_text("utf-8"))[1]
    steps = guides.guide_of(lesson.path, lc.load_scene(preset)).steps
    assert 3 <= len({step.scene for step in steps}) == len(steps) <= 5


def test_a_file_from_notepad_reads_like_a_clean_one(read):
    clean = read(GOOD)
    assert clean.steps[0].scene == lc.changed(START, spin=0.99)
    assert read(GOOD.replace("\n", "\r\n"), "utf-8-sig") == clean


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Look."', "Look.", "it is not TOML: Invalid value (at line 8"),
        ('answer = "Out"', 'answer = "out"', "the answer 'out' is not one of the choices"),
        ("reveal", "revael", "the nearest name is reveal"),
        ('["In", "Out"]', '"In, Out"', "choices must be a list"),
        ('"In",', '"Out",', "all different"),
        ('text = "Look."', "", "step 1: text is missing"),
        ("0.99", "9", "step 1: spin must be a number from -0.998 to 0.998"),
        ("set = { spin = 0.99 }", 'preset = "wormhole"', "cannot show model=wormhole"),
        ("Out it goes.", r"$\theta$", "reveal has a backslash"),
        ("[[steps]]", "[steps]", "steps must be a list"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(read, old, new, cause):
    with pytest.raises(lc.InputError, match=rf"^In guides/kerr\.toml, .*{re.escape(cause)}"):
        read(GOOD.replace(old, new))


def test_another_encoding_is_named(read):
    with pytest.raises(lc.InputError, match="saved as UTF-8"):
        read(GOOD, "utf-16")
