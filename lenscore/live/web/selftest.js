// Before a model is first drawn, this device traces a few rays whose answers are known.
import { manifest } from "./assets.js";
import { modelOf } from "./keys.js";
import { probe } from "./probe.js";

const WRONG = "This device got some test rays wrong, so its live picture cannot be trusted.";

/**
 * How far this device's rays are from their answers. A wrong fate counts as 1 or more.
 * @param {import("./inputs.js").Inputs} inputs
 * @param {KnownRays} known
 */
export function worstError(inputs, { values, rays }) {
  const points = rays.map(({ point }) => point);
  const errors = probe(inputs, values, points).flatMap((traced, index) => {
    const { fate, direction, crossings } = rays[index];
    return [
      traced.fate - fate,
      ...direction.map((part, axis) => traced.direction[axis] - part),
      ...crossings.map((u, order) => traced.crossings[order] / u - 1),
    ];
  });
  return Math.max(...errors.map(Math.abs));
}

export class SelfTest {
  /** @param {import("./inputs.js").Inputs} inputs */
  constructor(inputs) {
    this.inputs = inputs;
    /** @type {Set<KnownRays>} */
    this.done = new Set();
  }

  /**
   * False while the test's programs link. It throws if the device fails.
   * @param {Values} values A scene, whose model is the one tested.
   */
  passed(values) {
    const { tolerance, models } = manifest.selfTest;
    const known = models[String(values.model)];
    if (this.done.has(known)) return true;
    const model = modelOf(known.values);
    if (!this.inputs.gpu.ready([...model.prepare, model.probe])) return false;
    // Written so that a NaN fails.
    if (!(worstError(this.inputs, known) <= tolerance)) throw new Error(WRONG);
    this.done.add(known);
    return true;
  }
}
