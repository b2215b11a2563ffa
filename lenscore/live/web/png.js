// Putting a scene inside a PNG, as the server does.

import { manifest } from "./assets.js";

/** The signature and the header chunk, which must come first. */
const HEADER_BYTES = 33;

/** @param {Uint8Array} bytes */
function checksum(bytes) {
  let sum = -1;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum;
}

/**
 * @param {Blob} png
 * @param {Values} values
 */
export function withScene(png, values) {
  const scene = JSON.stringify({ format: manifest.format, ...values });
  const chunk = new TextEncoder().encode(`0000tEXt${manifest.pngKeyword}\0${scene}0000`);
  const numbers = new DataView(chunk.buffer);
  numbers.setUint32(0, chunk.length - 12);
  numbers.setInt32(chunk.length - 4, checksum(chunk.subarray(4, -4)));
  return new Blob([png.slice(0, HEADER_BYTES), chunk, png.slice(HEADER_BYTES)], { type: png.type });
}
