// What moves by itself, and stopping it. Whatever stops is written into the scene, so that the
// picture, the sliders and the link agree again.
import { element, iconButton } from "./dom.js";
import { asScene, holds, modelOf, params, tidy } from "./keys.js";
import { reading } from "./units.js";

/** @param {Motion} motion */
const isJourney = (motion) => Boolean(motion.switch);

/**
 * @param {string} key
 * @param {Values} values
 */
function staleNote(key, values) {
  const { label, unit } = params[key];
  const moment = `${label.toLowerCase()} ${reading(Number(values[key]), unit)}`;
  return `Playing. Until you pause, this page's sliders, tables and link stay at ${moment}.`;
}

export class Player {
  /**
   * @param {import("./viewer.js").Viewer} viewer
   * @param {AbortSignal} signal
   */
  constructor(viewer, signal) {
    this.viewer = viewer;
    this.stillness = matchMedia("(prefers-reduced-motion: reduce)");
    this.paused = this.stillness.matches;
    this.button = iconButton("Pause", "", () => (this.moving ? this.pause() : this.play()));
    /** Says which moment a page shows while the picture has gone on from it. */
    this.note = element("p", { class: "note", role: "status" });
    const wishChanged = () => {
      if (this.stillness.matches) this.pause();
      this.paused = this.stillness.matches;
      this.refresh();
    };
    this.stillness.addEventListener("change", wishChanged, { signal });
  }

  /** The scene's flight or merger, if it has one, whether or not that is switched on. */
  get journey() {
    const { values } = this.viewer;
    return modelOf(values).motions.find((motion) => motion.switch in values);
  }

  get travelling() {
    return this.viewer.painter.running.some(isJourney);
  }

  get moving() {
    const { painter } = this.viewer;
    return painter.allowed.wander || painter.running.length > 0;
  }

  /** Decide again what may move. A mark or a ruler holds the picture under it still. */
  refresh() {
    const { painter, marks, ambient, home, values } = this.viewer;
    const lively = !this.stillness.matches && (ambient || Boolean(home.wanders));
    const turn = !this.paused || (ambient && lively);
    const travel = turn && (ambient || !marks.busy);
    painter.allowed = { turn, travel, wander: travel && lively };
    painter.wake();

    const turns = modelOf(values).motions.some((each) => !each.wanders && holds(each.when, values));
    this.button.hidden = !(lively || turns || this.journey);
    const label = this.moving ? "Pause" : "Play";
    Object.assign(this.button, { title: label, ariaLabel: label });
    const outline = this.moving ? "M9 5v14M15 5v14" : "M8 5v14l11-7z";
    this.button.querySelector("path")?.setAttribute("d", outline);
    const note = this.journey && this.travelling ? staleNote(this.journey.key, values) : "";
    if (this.note.textContent !== note) this.note.textContent = note;
  }

  /** Whatever is marked or measured must be the scene that the page has. */
  marksChanged() {
    if (this.viewer.marks.busy) {
      this.keep({ ...this.drifted(), ...this.reached(isJourney) });
      this.viewer.commit();
    }
    this.refresh();
  }

  /** Lift whatever would keep a journey from running. */
  release() {
    this.paused = false;
    this.viewer.marks.clear();
    this.refresh();
  }

  play() {
    const { journey, viewer } = this;
    this.release();
    if (journey) viewer.write({ [journey.switch]: true });
    viewer.commit();
  }

  pause() {
    const changes = { ...this.drifted(), ...this.reached(() => true) };
    this.paused = true;
    this.keep(changes);
    this.refresh();
    this.viewer.commit();
  }

  /** End a flight or a merger where it has got to. */
  stopJourney() {
    this.keep(this.reached(isJourney));
  }

  /** Make the place that the view has wandered to the scene's own. */
  keepDrift() {
    this.keep(this.drifted());
  }

  /** @param {Values} changes */
  keep(changes) {
    if (Object.keys(changes).length) this.viewer.write(changes);
  }

  /**
   * Rewind some of the running motions, and return the changes that hold them where they were.
   * @param {(motion: Motion) => boolean} chosen
   */
  reached(chosen) {
    const { painter, values, pose } = this.viewer;
    /** @type {Values} */
    const changes = {};
    for (const { key, switch: switchKey } of painter.running.filter(chosen)) {
      if (key in values && painter.clocks[key]) changes[key] = tidy(key, Number(pose[key]), values);
      if (switchKey) changes[switchKey] = false;
      painter.clocks[key] = 0;
    }
    return changes;
  }

  /**
   * Likewise for the drift.
   * @returns {Values}
   */
  drifted() {
    const { painter, values } = this.viewer;
    const moved = Object.entries(asScene(painter.drift.moved(values), values))
      .filter(([key, value]) => value !== values[key])
      .map(([key, value]) => [key, Number(Number(value).toPrecision(4))]);
    painter.drift.strength = 0;
    return Object.fromEntries(moved);
  }
}
