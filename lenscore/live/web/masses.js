// Sizing a mass that is added, or changes its kind, to the scene that it is in. It is the twin of
// scene/new_masses.py.
import { manifest } from "./assets.js";
import { comovingPc, distanceOf } from "./captions.js";
import { inRange, numbered, upTo } from "./keys.js";

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Of the field: the Einstein radius of a mass that has no other to go by. */
const USUAL_RING = 0.1;
/** @param {number} ring */
const isInView = (ring) => 0.002 <= ring && ring <= 0.5;

/**
 * As shares of the field, the Einstein radii of one solar mass and of 1 km/s where mass `n` is.
 * @param {Values} values
 * @param {number} n
 */
function unitRadii(values, n) {
  const [depth, source] = [`m${n}`, "source"].map((what) => comovingPc(values, what));
  // A mass close to the source, or beyond it, still bends the deep sky behind.
  const reach = Math.max(1 - depth / source, 0.25);
  const distance = distanceOf(values, n);
  const { point, isothermal } = manifest.strengths;
  const times = Number(values.exaggerate) / Number(values.field_arcsec);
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
  const [key, size, digits] =
    values[`m${n}_kind`] === "point"
      ? [`m${n}_mass_msun`, (radius / ofSun) ** 2, 2]
      : [`m${n}_sigma_km_s`, Math.sqrt(radius / ofSpeed), 4];
  return { [key]: inRange(key, Number(size.toPrecision(digits))) };
}

/**
 * Mass `n` as a copy of the chosen one, or else as a point half-way to the source.
 * @param {Values} values
 * @param {number} n
 * @param {number} chosen
 * @returns {Values}
 */
function likeChosen(values, n, chosen) {
  if ((values[`m${chosen}_kind`] ?? "shear") !== "shear") {
    const keys = Object.keys(manifest.massParams).filter((key) => numbered(key, chosen) in values);
    return Object.fromEntries(keys.map((key) => [numbered(key, n), values[numbered(key, chosen)]]));
  }
  const [key, depth] =
    values.space === "galaxy"
      ? [`m${n}_distance_pc`, Number(values.source_distance_pc) / 2]
      : [`m${n}_redshift`, Math.min(Number(values.source_redshift) / 2, 0.5)];
  return { [`m${n}_kind`]: "point", [key]: inRange(key, depth) };
}

/**
 * Mass `n`, switched on and large enough to show, in the next place on a spiral.
 * @param {Values} values
 * @param {number} n
 * @param {number} chosen
 */
function added(values, n, chosen) {
  const field = Number(values.field_arcsec);
  const [away, angle] = [0.1 * field * (n - 1) ** 0.35, GOLDEN_ANGLE * n];
  const scale = 10 ** (4 - Math.round(Math.log10(field)));
  /** @type {(axis: string, offset: number) => number} */
  const place = (axis, offset) => {
    const exact = Number(values[`centre_${axis}_arcsec`]) + offset;
    return inRange(`m${n}_${axis}_arcsec`, Math.round(exact * scale) / scale);
  };
  const mass = {
    ...likeChosen(values, n, chosen),
    [`m${n}_on`]: true,
    [`m${n}_x_arcsec`]: place("x", away * Math.cos(angle)),
    [`m${n}_y_arcsec`]: place("y", away * Math.sin(angle)),
  };
  const all = { ...values, ...mass };
  return isInView(einsteinRadius(all, n)) ? mass : { ...mass, ...sized(all, n, USUAL_RING) };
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
  const kind = changes[`m${chosen}_kind`];
  // A sphere and an ellipsoid share their speed.
  if (kind && (kind === "point" || !(`m${chosen}_sigma_km_s` in values))) {
    const ring = einsteinRadius(values, chosen);
    sizes.push(sized({ ...values, ...changes }, chosen, isInView(ring) ? ring : USUAL_RING));
  }
  return Object.assign({}, ...sizes, changes);
}
