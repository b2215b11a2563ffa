// Writing a number with its unit. It needs no manifest, so a still picture's ruler can use it too.

/**
 * @param {number | string} number
 * @param {string} unit
 */
export function withUnit(number, unit) {
  return /^[°″×]?$/.test(unit) ? `${number}${unit}` : `${number} ${unit}`;
}

/**
 * Four digits, with a true minus sign, and a power of ten only where it saves zeros.
 * @param {number} number
 * @param {string} unit
 */
export function reading(number, unit) {
  const [front, power] = number.toExponential(3).split("e").map(Number);
  const raised = String(power).replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻");
  const text =
    power >= -4 && power < 6 ? `${Number(number.toPrecision(4))}` : `${front}×10${raised}`;
  return withUnit(text.replace("-", "−"), unit);
}
