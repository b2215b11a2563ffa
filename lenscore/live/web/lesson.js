// The live view as a Streamlit component. The page owns the scene; gestures are sent back to it.
import { apply } from "./codec.js";
import { Viewer } from "./viewer.js";

/** @typedef {{values: Values, received: number, picked: [number, number] | null}} Data */

class Lesson {
  /** @param {Mount<Data>} mount */
  constructor(mount) {
    this.mount = mount;
    /** Changes that the page has yet to acknowledge. @type {Values} */
    this.sent = {};
    this.serial = 0;
    this.viewer = new Viewer(mount.parentElement, mount.data.values, {
      onCommit: (changes) => {
        // Streamlit merges reruns that come quickly, so each message repeats what may be unread.
        const all = Object.entries({ ...this.sent, ...changes });
        this.sent = Object.fromEntries(all.filter(([key]) => key in this.viewer.values));
        this.serial = Date.now();
        this.mount.setStateValue("gesture", { serial: this.serial, changes: this.sent });
      },
      onPick: (place, pose) => {
        const moved = Object.entries(pose).filter(
          ([key, value]) => value !== this.viewer.values[key],
        );
        const pick = { place, pose: Object.fromEntries(moved), serial: Date.now() };
        this.mount.setStateValue("pick", pick);
      },
      onFailure: (failed) => this.mount.setStateValue("failed", failed),
    });
    this.viewer.marks.picked = mount.data.picked;
  }

  /** @param {Mount<Data>} mount */
  update(mount) {
    this.mount = mount;
    if (mount.data.received === this.serial) this.sent = {};
    this.viewer.marks.picked = mount.data.picked;
    this.viewer.show(apply(mount.data.values, this.sent).values);
  }

  destroy() {
    this.viewer.destroy();
  }
}

/** @param {Mount<Data>} mount */
export default (mount) => new Lesson(mount);
