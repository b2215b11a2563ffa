// A tapped pixel in words, where there is no server to ask: this device's GPU follows the ray.

import { inlined } from "./assets.js";
import { gaugeOf } from "./captions.js";
import { toQuery } from "./codec.js";
import { element } from "./dom.js";
import { probe } from "./probe.js";
import { withUnit } from "./units.js";

/** @typedef {import("./inputs.js").Inputs} Inputs */
/** @typedef {ReturnType<typeof probe>[number]} Ray */

const [CAPTURED, THROUGH, UNRESOLVED] = [1, 2, 3];
const FAINTEST_JET = 1e-3;
const ORDERS = ["direct", "second", "third"];

/** @param {number} number */
const short = (number) => String(Number(number.toPrecision(3))).replace("-", "−");

/**
 * @param {Values} values
 * @param {number} hole 1 or 2, or 0 if there is only one.
 */
function holeName({ mass_ratio }, hole) {
  const names = mass_ratio === 1 ? ["first", "second"] : ["heavier", "lighter"];
  return hole ? `the ${names[hole - 1]} hole` : "the horizon";
}

/**
 * @param {Values} values
 * @param {Ray} ray
 * @param {boolean} dark
 */
function origin(values, { fate, source, jet, hole, g }, dark) {
  const [order, radius] = source;
  if (order >= 0) {
    const story = `This is the ${ORDERS[order]} image of gas at r = ${short(radius)} M`;
    return `${dark ? "Dark disk" : "Disk"}. ${story}, with g = ${short(g)}.`;
  }
  if (!dark && jet > FAINTEST_JET) return "Jet. This ray gathers light in the artistic jet.";
  if (fate === CAPTURED)
    return `Shadow. Followed backwards, this ray ends on ${holeName(values, hole)}.`;
  if (fate === UNRESOLVED) return "Unresolved. This ray ran out of steps.";
  const [verdict, sky] =
    fate === THROUGH ? ["Far sky", "the side where ℓ < 0"] : ["Sky", "the sky"];
  const story = `This ray comes from ${sky}, with g = ${short(g)}.`;
  return dark ? `Empty sky. ${story} Nothing bright is there.` : `${verdict}. ${story}`;
}

/**
 * @param {Inputs} inputs
 * @param {Values} values
 * @param {[number, number]} place
 * @param {boolean} dark
 */
function inSpacetime(inputs, values, [right, up], dark) {
  const { height, pinhole } = gaugeOf(values);
  const extent = pinhole ? height : Number(values.span);
  const [ray] = probe(inputs, values, [[right * extent, up * extent]]);
  const unit = "throat" in values ? "throat radii" : "M";
  return `${origin(values, ray, dark)} Impact parameter ${ray.impact.toFixed(2)}\u00a0${unit}.`;
}

/**
 * @param {Inputs} inputs
 * @param {Values} values
 * @param {[number, number]} place
 * @param {boolean} dark
 */
function throughLenses(inputs, values, [right, up], dark) {
  const { height, unit } = gaugeOf(values);
  const [field, x, y] = ["field_arcsec", "centre_x_arcsec", "centre_y_arcsec"].map((key) =>
    Number(values[key]),
  );
  const [ray] = probe(inputs, values, [[x + right * field, y + up * field]]);
  if (ray.hole) return "The lens's own body. What is behind it is hidden.";
  const angle = (/** @type {number} */ share) => withUnit(short(share * height), unit);
  const story = `This ray meets the source's plane at (${ray.direction.slice(0, 2).map(angle).join(", ")}).`;
  const miss = ray.impact < 0 ? "" : ` It misses the nearest mass by ${angle(ray.impact)}.`;
  return `${dark ? "Empty sky. " : ""}${story}${miss}`;
}

/**
 * @param {import("./renderer.js").Renderer} renderer Holding the picture of `values`.
 * @param {Values} values
 * @param {[number, number]} place
 */
export function readout(renderer, values, place) {
  const read = "field_arcsec" in values ? throughLenses : inSpacetime;
  const words = read(renderer.inputs, values, place, renderer.isDark(values, place));
  if (inlined("viewer.css")) return [words];
  const href = `../sandbox?${toQuery(values)}&point=${place.map((part) => part.toFixed(4))}`;
  return [`${words} `, element("a", { href }, "See its path and turns")];
}
