// Sizing a mass that is added, or changes its kind, to the scene that it is in. The defaults are a
// galaxy's, which among stars would black or white out the frame.
import { manifest } from "./assets.js";
import { comovingPc, distanceOf } from "./captions.js";
import { inRange, numbered, params, upTo } from "./keys.js";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Of the field: the Einstein radius of a mass that has no other to go by. */
const USUAL_SHARE = 0.1;

/**
 * The Einstein radius of one solar mass, and of a dispersion of 1 km/s, where mass `n` is.
 * @param {Values} values
 * @param {number} n
 */
function unitRadii(values, n) {
  const [depth, source] = [`m${n}`, "source"].map((what) => comovingPc(values, what));
  // A mass behind the source still bends the sky beyond it.
  const reach = depth < source ? 1 - depth / source : 1;
  const distance = distanceOf(values, n);
  const [{ point, isothermal }, times] = [manifest.strengths, Number(values.exaggerate)];
  return [times * Math.sqrt((point * reach) / distance), times * isothermal * reach];
}

/**
 * Zero for a shear.
 * @param {Values} values
 * @param {number} n
 */
function einsteinRadius(values, n) {
  const [ofSun, ofSpeed] = unitRadii(values, n);
  const [mass, sigma] = ["mass_msun", "sigma_km_s"].map((key) =>
    Number(values[`m${n}_${key}`] ?? 0),
  );
  return ofSun * Math.sqrt(Math.abs(mass)) + ofSpeed * sigma ** 2;
}

/**
 * The change that gives mass `n` this Einstein radius.
 * @param {Values} values
 * @param {number} n
 * @param {number} radius
 * @returns {Values}
 */
function sized(values, n, radius) {
  if (values[`m${n}_kind`] === "shear") return {};
  const [ofSun, ofSpeed] = unitRadii(values, n);
  const [key, size] =
    values[`m${n}_kind`] === "point"
      ? [`m${n}_mass_msun`, (radius / ofSun) ** 2]
      : [`m${n}_sigma_km_s`, Math.sqrt(radius / ofSpeed)];
  return { [key]: inRange(key, Number(size.toPrecision(3))) };
}

/**
 * Mass `n`, as deep as the chosen one and no stronger, in a free place on a spiral.
 * @param {Values} values
 * @param {number} n
 * @param {number} chosen
 */
function added(values, n, chosen) {
  const field = Number(values.field_arcsec);
  const [depth, source] =
    values.space === "galaxy"
      ? ["m#_distance_pc", values.source_distance_pc]
      : ["m#_redshift", values.source_redshift];
  const [away, angle] = [0.1 * field * (n - 1) ** 0.35, GOLDEN_ANGLE * n];
  /** @type {(axis: string, offset: number) => number} */
  const place = (axis, offset) => {
    const exact = Number(values[`centre_${axis}_arcsec`]) + offset;
    return inRange(`m${n}_${axis}_arcsec`, Number(exact.toPrecision(4)));
  };
  const model = values[`m${chosen}_kind`];
  const mass = {
    [`m${n}_kind`]: model && model !== "shear" ? model : params[`m${n}_kind`].default,
    [`m${n}_x_arcsec`]: place("x", away * Math.cos(angle)),
    [`m${n}_y_arcsec`]: place("y", away * Math.sin(angle)),
    [numbered(depth, n)]:
      values[numbered(depth, chosen)] ?? inRange(numbered(depth, n), Number(source) / 2),
  };
  const radius = Math.min((model && einsteinRadius(values, chosen)) || field, USUAL_SHARE * field);
  return { ...mass, ...sized({ ...values, ...mass }, n, radius) };
}

/**
 * `changes`, with sizes for any masses that they add or give another kind.
 * @param {Values} values
 * @param {Values} changes
 * @param {number} chosen The mass that the controls show.
 * @returns {Values}
 */
export function withSizes(values, changes, chosen) {
  const sizes = upTo(changes.masses)
    .slice(Number(values.masses))
    .map((n) => added(values, n, chosen));
  if (`m${chosen}_kind` in changes) {
    const radius = einsteinRadius(values, chosen) || USUAL_SHARE * Number(values.field_arcsec);
    sizes.push(sized({ ...values, ...changes }, chosen, radius));
  }
  return Object.assign({}, ...sizes, changes);
}
