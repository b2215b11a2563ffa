// The live view: a canvas, its controls, and the scene that they share.
import { manifest, styles } from "./assets.js";
import { badges, description, gaugeOf, legend, scaleBar, shadowWarning } from "./captions.js";
import { apply } from "./codec.js";
import { allControls, mainControl } from "./controls.js";
import { element, iconButton } from "./dom.js";
import { Filling } from "./filling.js";
import { listenForGestures } from "./gestures.js";
import { asScene, handlingOf, modelOf, tidy } from "./keys.js";
import { Marks } from "./marks.js";
import { Painter } from "./painter.js";
import { pictureNews } from "./pictures.js";
import { save } from "./png.js";
import { readout } from "./readout.js";

const LOST = "The device took its graphics away from the live view. It will carry on when it can.";
const NO_PICTURE = "The sky's picture did not reach your device. Reload the page to get it.";

/**
 * @typedef {object} Home What the viewer's surroundings want to know.
 * @property {(changes: Values) => void} onCommit A gesture has ended.
 * @property {(failed: boolean) => void} [onFailure] Drawing has become impossible, or possible again.
 * @property {(place: [number, number] | null, pose: Values) => void} [onPick] A pixel was tapped.
 * @property {HTMLElement} [picker] Shown first in the bar, when the viewer is a page of its own.
 */

export class Viewer {
  /**
   * @param {HTMLElement | ShadowRoot} parent
   * @param {Values} values
   * @param {Home} home
   */
  constructor(parent, values, home) {
    this.values = values;
    this.home = home;
    /** What the present gesture has changed. @type {Values} */
    this.uncommitted = {};
    /** @type {import("./controls.js").Control | undefined} */
    this.controls = undefined;
    this.mass = 1;
    this.modelName = "";
    this.life = new AbortController();

    this.canvas = element("canvas", { tabindex: "0", role: "img" });
    this.painter = new Painter(this.canvas, values, (error) => this.fail(error.message));
    this.notice = element("div", { class: "notice", role: "alert" });
    this.panel = element("div", { class: "panel", hidden: "" });
    this.mainControl = mainControl(this);
    this.scale = element("div", { class: "scale" });
    this.caption = element("div", { class: "caption" });
    this.root = element("div", { class: home.picker ? "viewer alone" : "viewer" });
    this.filling = new Filling(this.root, () => this.refreshMotion(), this.life.signal);
    /** The picture as it was when last pressed, before any drift eased away. */
    this.pressedPose = values;
    this.readout = element("p", { class: "readout", role: "status" });
    this.marks = new Marks(this.canvas, (place) => this.picked(place), this.life.signal);
    this.painter.onTick = (wandering) => {
      this.painter.drift.pinned = this.marks.busy;
      this.root.dataset.moving = String(wandering);
    };

    this.stillness = matchMedia("(prefers-reduced-motion: reduce)");
    this.paused = this.stillness.matches;

    this.pauseButton = iconButton("Pause", "M9 5v14M15 5v14", () => {
      this.paused = !this.paused;
      if (this.paused) this.keepMoment();
      this.refreshMotion();
    });
    const bar = element(
      "div",
      { class: "bar" },
      home.picker ?? "",
      this.mainControl.node,
      this.buttons(),
    );
    const screen = element("div", { class: "screen" }, this.canvas, this.marks.node);
    const view = element("div", { class: "view" }, screen, this.scale, this.panel);
    this.root.append(
      element("style", {}, styles),
      this.notice,
      view,
      this.readout,
      bar,
      this.caption,
    );
    parent.append(this.root);

    this.listen();
    this.show(values);
    this.refreshMotion();
    this.start();
  }

  buttons() {
    const more = iconButton("All controls", "M4 7h16M4 17h16M9 4v6M15 14v6", () => {
      this.panel.hidden = !this.panel.hidden;
      more.setAttribute("aria-expanded", String(!this.panel.hidden));
    });
    more.setAttribute("aria-expanded", "false");
    const moon = "M19 14.5A8 8 0 0 1 9.5 5a7.5 7.5 0 1 0 9.5 9.5z";
    const corners = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";
    return element(
      "div",
      { class: "buttons" },
      more,
      this.pauseButton,
      iconButton("Ambient mode", moon, () => this.filling.enterAmbient()),
      iconButton("Full screen", corners, () => this.filling.toggleFull()),
      iconButton("Save a PNG", "M12 4v11M7 10l5 5 5-5M5 20h14", () => this.save()),
    );
  }

  listen() {
    const { canvas, painter } = this;
    const { signal } = this.life;
    const options = { capture: true, passive: true, signal };
    listenForGestures(canvas, this, signal);
    for (const name of ["pointerdown", "keydown", "wheel"]) {
      addEventListener(name, () => painter.drift.touched(performance.now()), options);
    }
    const pointerMoved = () =>
      this.filling.ambient || painter.drift.pointerMoved(performance.now());
    addEventListener("pointermove", pointerMoved, options);
    // Streamlit would take "r" and "c" as its own shortcuts.
    this.root.onkeydown = (event) => event.stopPropagation();

    const contextLost = (/** @type {Event} */ event) => {
      event.preventDefault(); // Asks for it back.
      this.fail(LOST);
    };
    canvas.addEventListener("webglcontextlost", contextLost, { signal });
    canvas.addEventListener("webglcontextrestored", () => this.start(), { signal });
    document.addEventListener("visibilitychange", () => painter.wake(), { signal });
    pictureNews.addEventListener("load", () => painter.redraw(), { signal });
    pictureNews.addEventListener("error", () => this.say([NO_PICTURE]), { signal });
    const wishChanged = () => {
      this.paused = this.stillness.matches;
      this.refreshMotion();
    };
    this.stillness.addEventListener("change", wishChanged, { signal });

    const watchers = [
      new ResizeObserver(() => this.show(this.values)),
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

  start() {
    try {
      this.painter.start();
    } catch (error) {
      this.fail(/** @type {Error} */ (error).message);
      return;
    }
    if (!this.root.classList.contains("failed")) return;
    this.root.classList.remove("failed");
    this.say([]);
    this.home.onFailure?.(false);
  }

  /** @param {string} message */
  fail(message) {
    this.painter.stop();
    this.filling.set(false, false);
    this.root.classList.add("failed");
    this.say([message]);
    this.home.onFailure?.(true);
  }

  /** @param {string[]} sentences */
  say(sentences) {
    this.notice.replaceChildren(...sentences.slice(0, 5).map((each) => element("p", {}, each)));
  }

  /** Write a paused playback's time into the scene, so that sliders and plots show that moment. */
  keepMoment() {
    const { pose, values } = this;
    for (const { key, between, bounces } of modelOf(values).motions) {
      if (!between || bounces || pose[key] === values[key]) continue;
      this.change({ [key]: tidy(key, Number(pose[key]), values) });
    }
    this.commit();
  }

  refreshMotion() {
    const { painter, paused } = this;
    painter.mayWander = !this.stillness.matches;
    painter.playing = !paused || (this.filling.ambient && painter.mayWander);
    const label = paused ? "Play" : "Pause";
    Object.assign(this.pauseButton, { title: label, ariaLabel: label });
    const outline = paused ? "M8 5v14l11-7z" : "M9 5v14M15 5v14";
    this.pauseButton.querySelector("path")?.setAttribute("d", outline);
    painter.wake();
  }

  /**
   * Show a scene. Whatever is under the finger keeps its value.
   * @param {Values} values
   */
  show(values) {
    this.values = apply(values, this.uncommitted).values;
    this.painter.show(this.values);
    if (this.modelName !== values.model) {
      this.modelName = String(values.model);
      this.controls = allControls(manifest.models[this.modelName], this);
      this.panel.replaceChildren(this.controls.node);
    }
    this.mass = Math.max(Math.min(this.mass, Number(this.values.masses ?? 1)), 1);
    this.mainControl.show(this.values);
    this.controls?.show(this.values);
    const side = Math.min(this.canvas.clientWidth, this.canvas.clientHeight);
    this.marks.gauge = gaugeOf(this.values);
    this.marks.draw();
    this.scale.replaceChildren(...scaleBar(this.values, side));
    const standing = this.home.picker
      ? [...badges(this.values), ...shadowWarning(this.values)]
      : [];
    const hint = element("span", { class: "hint" }, handlingOf(this.values).hint);
    this.caption.replaceChildren(...legend(this.values), ...standing, hint);
    this.canvas.ariaLabel = description(this.values, this.mass);
    this.painter.wake();
  }

  get pose() {
    return this.painter.pose;
  }

  get ambient() {
    return this.filling.ambient;
  }

  /** @param {number} mass */
  select(mass) {
    this.mass = mass;
    this.show(this.values);
  }

  /** @param {Values} changes */
  change(changes) {
    const { values, problems } = apply(this.values, changes);
    this.say(problems);
    if (!this.home.onPick) this.marks.pick(null);
    for (const key of Object.keys(changes)) {
      if (values[key] !== this.values[key]) this.uncommitted[key] = values[key];
    }
    this.show(values);
  }

  commit() {
    const changes = this.uncommitted;
    this.uncommitted = {};
    if (Object.keys(changes).length) this.home.onCommit(changes);
  }

  /** @param {boolean} held */
  press(held) {
    if (this.filling.ambient) {
      this.filling.leaveAmbient();
      return false;
    }
    if (held) this.pressedPose = this.pose;
    this.painter.drift.stop(performance.now());
    this.painter.drift.held = held;
    return true;
  }

  /** @param {[number, number] | null} place */
  picked(place) {
    const pose = asScene(this.marks.cross ? this.pose : this.pressedPose, this.values);
    const { renderer } = this.painter;
    if (this.home.onPick) this.home.onPick(place, pose);
    else this.readout.replaceChildren(...(place && renderer ? readout(renderer, pose, place) : []));
  }

  save() {
    const values = asScene(this.pose, this.values);
    const picture = this.painter.snapshot();
    if (picture) save(picture, values);
  }

  destroy() {
    this.life.abort();
    this.painter.renderer?.gpu.release();
    this.painter.stop();
    this.root.remove();
  }
}
