"""Three labs. Only their pictures, and whether an answer is right, ever leave the server."""

import html

import streamlit as st

from lenscore.params import InputError, read_number
from lenscore.render.gauge import gauge_of
from lenscore.teaching.labs import LABS, SIDE, STUDENT, Question, Task, lab_text, tasks_of
from lenscore.teaching.secret import instructor_secret
from lenscore.ui import frames
from lenscore.ui.layout import plain_title, side_by_side
from lenscore.ui.live import lay_marks
from lenscore.ui.notices import show_problems
from lenscore.ui.prose import Prose


def verdict(question: Question, typed: str) -> tuple[bool, str]:
    if question.choices:
        right = question.accepts(typed)
        return right, "✓ Right." if right else "✗ It is not that."
    try:
        number = read_number(typed, question.unit)
    except InputError as error:
        return False, html.escape(str(error))
    right, within = question.accepts(number), f"within {question.tolerance:.0%}"
    return right, f"✓ Right, {within}." if right else f"✗ Not {within}. Measure again."


def ask(task: Task, name: str) -> None:
    measured = True
    for number, question in enumerate(task.questions):
        label, key = f"{question.label} ({question.unit})".removesuffix(" ()"), f"{name}-{number}"
        if question.choices:
            typed = st.pills(label, question.choices, key=key, wrap=True, persist_state="session")
        else:
            typed = st.text_input(
                label, key=key, max_chars=40, autocomplete="off", persist_state="session"
            ).strip()
        right, words = verdict(question, typed or "")
        if question.choices and not measured:
            words = "The name is checked once both measurements are right."
        if typed:
            st.html(f'<p role="status">{words}</p>')
        measured &= right


asked = st.query_params.get("lab", "")
lab = st.session_state.get("lab") or (asked if asked in LABS else "rings")
if asked != lab and (asked or lab != "rings"):
    st.query_params["lab"] = lab
plain_title("Labs", "labs", {"lab": lab})
Prose("labs").show("about")
with st.container(horizontal=True, vertical_alignment="bottom"):
    typed = st.text_input(
        STUDENT.label,
        help=STUDENT.help,
        max_chars=20,
        width=160,
        autocomplete="off",
        key="student",
        persist_state="session",
    )
    st.pills(
        "Lab", list(LABS), default=lab, key="lab", required=True, wrap=True,
        format_func=lambda name: lab_text(name)[0],
    )  # fmt: skip
st.html(lab_text(lab)[1])

try:
    student = int(STUDENT.check(STUDENT.label, typed)) if typed.strip() else 0
except InputError as error:
    student = 0
    show_problems([str(error)])
if not student:
    st.info("Type your number and press Enter, to get your own objects.")

for index, task in enumerate(tasks_of(lab, student, instructor_secret()) if student else ()):
    name, gauge = f"{lab}-{student}-{index}", gauge_of(task.scene)
    picture, answers = side_by_side()
    with picture, st.container(key=f"frame-{index}"):
        jpeg = frames.jpeg(frames.Request(task.scene, (SIDE, SIDE)), task.sky)
        alt = f"{task.title}, in a frame {gauge.text(2 * gauge.reading(0.5))} high."
        st.image(jpeg, width="stretch", output_format="JPEG", alt=alt)
        lay_marks(f"ruler-{name}", gauge)
    with answers:
        st.header(task.title, anchor=False)
        st.write(task.given)
        ask(task, name)
