"""Running a page again from its address when its connection comes back.

A locked phone, a restart or a failed replica ends the visitor's session. Streamlit reconnects
without running the page, so the new session would know no widgets, and lose the next click.
"""

import streamlit as st

# Streamlit answers popstate by running the page with the query that is in the address bar.
_RESUME = """
export default function () {
  const app = document.querySelector("[data-test-connection-state]");
  const watcher = new MutationObserver(() => {
    if (app.dataset.testConnectionState !== "CONNECTED") return;
    dispatchEvent(new PopStateEvent("popstate"));
  });
  watcher.observe(app, { attributeFilter: ["data-test-connection-state"] });
  return () => watcher.disconnect();
}
"""


def resume_after_outages() -> None:
    with st.container(key="hidden-reconnection"):
        st.components.v2.component("lenscore_reconnection", js=_RESUME)(key="reconnection")
