// What a viewer must hear of: input, its context, its pictures, its size and whether it is seen.
import { listenForGestures } from "./gestures.js";
import { pictureNews } from "./pictures.js";

const LOST = "The device took its graphics away from the live view. It will carry on when it can.";
const NO_PICTURE = "The sky's picture did not reach your device. Reload the page to get it.";

/** @param {import("./viewer.js").Viewer} viewer */
export function listen(viewer) {
  const { canvas, painter } = viewer;
  const { signal } = viewer.life;
  const options = { capture: true, passive: true, signal };
  listenForGestures(canvas, viewer, signal);
  for (const name of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(name, () => painter.drift.touched(performance.now()), options);
  }
  const pointerMoved = () => viewer.ambient || painter.drift.pointerMoved(performance.now());
  addEventListener("pointermove", pointerMoved, options);
  // Streamlit would take "r" and "c" as its own shortcuts.
  viewer.root.onkeydown = (event) => event.stopPropagation();

  const contextLost = (/** @type {Event} */ event) => {
    event.preventDefault(); // Asks for it back.
    viewer.fail(LOST);
  };
  canvas.addEventListener("webglcontextlost", contextLost, { signal });
  canvas.addEventListener("webglcontextrestored", () => viewer.start(), { signal });
  document.addEventListener("visibilitychange", () => painter.wake(), { signal });
  pictureNews.addEventListener("load", () => painter.redraw(), { signal });
  pictureNews.addEventListener("error", () => viewer.say([NO_PICTURE]), { signal });

  const watchers = [
    new ResizeObserver(() => viewer.show(viewer.values)),
    new IntersectionObserver((entries) => {
      painter.visible = entries[entries.length - 1].isIntersecting;
      painter.wake();
    }),
  ];
  for (const watcher of watchers) {
    watcher.observe(canvas);
    signal.addEventListener("abort", () => watcher.disconnect());
  }
}
