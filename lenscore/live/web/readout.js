// A tapped pixel in words, where there is no server to ask: this device's GPU follows the ray.

import { inlined } from "./assets.js";
import { gaugeOf } from "./captions.js";
import { toQuery } from "./codec.js";
import { element } from "./dom.js";
import { probe } from "./probe.js";

const FATES = [
  "Sky. This ray comes from the sky, whether or not anything shines there.",
  "Shadow. Followed backwards, this ray ends on a horizon.",
  "Far sky. This ray comes from the side where ℓ is negative.",
  "Unresolved. This ray ran out of steps.",
];
const ORDERS = ["direct", "second", "third"];

/** @param {number} number */
const short = (number) => String(Number(number.toPrecision(3))).replace("-", "−");

/**
 * @param {import("./inputs.js").Inputs} inputs
 * @param {Values} values
 * @param {[number, number]} place
 */
function sentence(inputs, values, [right, up]) {
  const { height, unit, pinhole } = gaugeOf(values);
  if ("field_arcsec" in values) {
    const [field, x, y] = ["field_arcsec", "centre_x_arcsec", "centre_y_arcsec"].map((key) =>
      Number(values[key]),
    );
    const [{ direction }] = probe(inputs, values, [[x + right * field, y + up * field]]);
    const [across, high] = direction.map((share) => short(share * height));
    return `On the source's plane, this ray is at (${across}, ${high}) ${unit}.`;
  }
  const extent = pinhole ? height : Number(values.span);
  const [{ fate, source }] = probe(inputs, values, [[right * extent, up * extent]]);
  const [order, radius, g] = source;
  if (order < 0) return FATES[fate];
  return `Disk, ${ORDERS[order]} image. This light left r = ${short(radius)} M, and has g = ${short(g)}.`;
}

/**
 * @param {import("./inputs.js").Inputs} inputs
 * @param {Values} values
 * @param {[number, number]} place
 */
export function readout(inputs, values, place) {
  const words = sentence(inputs, values, place);
  if (inlined("viewer.css")) return [words];
  const href = `../sandbox?${toQuery(values)}&point=${place.map((part) => part.toFixed(4))}`;
  return [`${words} `, element("a", { href }, "See its path and numbers")];
}
