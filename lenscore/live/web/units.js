// Writing a number with its unit. It needs no manifest, so a still picture's ruler can use it too.

/**
 * @param {number | string} number
 * @param {string} unit
 */
export function withUnit(number, unit) {
  return /^[°″×]?$/.test(unit) ? `${number}${unit}` : `${number} ${unit}`;
}
