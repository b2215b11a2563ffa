"""A lesson's question, its steps, and the clicker that goes through them."""

import streamlit as st

from lenscore.params import InputError
from lenscore.teaching.guides import Guide, guide_of
from lenscore.ui.controls import bound
from lenscore.ui.notices import show_problems
from lenscore.ui.prose import Prose
from lenscore.ui.state import AnyPage

TELL_ME = "Just tell me"


def is_presenting() -> bool:
    return bool(st.session_state.get("presenting"))


def _guide(state: AnyPage) -> Guide | None:
    """`show_question` reports a mistake in the file, and the lesson goes on without a guide."""
    try:
        return guide_of(state.page, state.start)
    except InputError:
        return None


def _take_step(state: AnyPage, guide: Guide, number: int) -> None:
    """Steps count from 1. Before them is the question, and after them what to remember."""
    state.step = number
    if 1 <= number <= len(guide.steps):
        state.replace(guide.steps[number - 1].scene)


def click(state: AnyPage, forwards: bool) -> bool:
    """Go on or back by one: question, answer, each step, what to remember. False at either end."""
    if not (guide := _guide(state)):
        return False
    if state.step == 0 and forwards != bool(state.guess):
        state.guess = TELL_ME if forwards else ""
        return True
    number = state.step + (1 if forwards else -1)
    if not 0 <= number <= len(guide.steps) + 1:
        return False
    _take_step(state, guide, number)
    if number == 0:
        state.guess = state.guess or TELL_ME
        state.replace(state.start)
    return True


def _ask(state: AnyPage, guide: Guide) -> None:
    options = (*guide.choices, TELL_ME)

    def guessed(guess: str | None) -> None:
        state.guess = guess or ""

    tie = bound(
        f"guess-{state.page}", state.guess if state.guess in options else None, guessed, "default"
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(f"**Predict.** {guide.question}", width="content")
        st.pills("Your prediction", options, label_visibility="collapsed", wrap=True, **tie)
    if state.guess:
        verdict = {guide.answer: "✓ Yes.", TELL_ME: f"{guide.answer}."}
        opening = verdict.get(state.guess, f"✗ Many think so, but the answer is: {guide.answer}.")
        st.container(key="reveal").markdown(f"**{opening}** {guide.reveal}")


def _step_text(guide: Guide, number: int) -> str:
    step = guide.steps[number - 1]
    return f"**{number}. {step.title}.** {step.text}"


def show_question(state: AnyPage) -> None:
    """Open the lesson. On a projector, each step and the summary take the question's place."""
    try:
        guide = guide_of(state.page, state.start)
    except InputError as error:
        show_problems([str(error)])
        return
    if not guide:
        return
    with st.container(key="question", gap="xsmall"):
        if not (is_presenting() and state.step):
            _ask(state, guide)
        elif state.step <= len(guide.steps):
            st.markdown(_step_text(guide, state.step))
        else:
            Prose.as_last_shown(state.page).show("remember", key="summary")


def show_steps(state: AnyPage) -> None:
    if not (guide := _guide(state)) or not guide.steps:
        return
    with st.container(key="steps", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.markdown("**Try this**", width="content")
            for number, step in enumerate(guide.steps, 1):
                st.button(
                    f"{number} · {step.title}", key=f"step-{number}", on_click=_take_step,
                    args=(state, guide, number),
                    type="primary" if number == state.step else "secondary",
                )  # fmt: skip
        if 1 <= state.step <= len(guide.steps) and not is_presenting():
            st.markdown(_step_text(guide, state.step))
