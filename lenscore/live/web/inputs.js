// What a model's programs read besides the fixed tables: uniforms, a picture, and its masses.
import { manifest } from "./assets.js";
import { asNumber, sceneUniforms } from "./gpu.js";
import { modelOf, numbered, params, upTo } from "./keys.js";
import { pictureOf } from "./pictures.js";

const FIELDS = Object.keys(manifest.massParams);
const TEXELS = Math.ceil(FIELDS.length / 4);

export class Inputs {
  /** @param {import("./gpu.js").Gpu} gpu */
  constructor(gpu) {
    this.gpu = gpu;
    /** @type {HTMLImageElement | null} */
    this.image = null;
    this.picture = gpu.picture(new ImageData(1, 1));
    /** @type {import("./gpu.js").Target[]} */
    this.tables = [];
  }

  /**
   * Run the model's preparing passes over a table of the masses' values.
   * @param {Values} values
   * @param {Record<string, import("./gpu.js").Uniform>} uniforms
   */
  prepare(values, uniforms) {
    const { gpu } = this;
    const { prepare } = modelOf(values);
    if (!prepare.length) return uniforms;
    const numbers = new Float32Array(4 * TEXELS * params.masses.high);
    for (const mass of upTo(values.masses)) {
      const row = FIELDS.map((key) => asNumber(numbered(key, mass), values));
      numbers.set(row, 4 * TEXELS * (mass - 1));
    }
    const table = gpu.table(numbers, TEXELS);
    for (const [index, program] of prepare.entries()) {
      this.tables[index] ??= gpu.target(gpu.gl.RGBA32UI, params.masses.high, 4);
      gpu.run(program, this.tables[index], { ...uniforms, mass_values: table });
      uniforms.prepared = this.tables[index].texture;
    }
    gpu.gl.deleteTexture(table);
    return uniforms;
  }

  /** @param {Values} values */
  of(values) {
    const image = pictureOf(String(values.sky));
    if (image !== this.image) {
      this.gpu.gl.deleteTexture(this.picture);
      [this.image, this.picture] = [image, this.gpu.picture(image ?? new ImageData(1, 1))];
    }
    return this.prepare(values, { ...sceneUniforms(values), picture: this.picture });
  }
}
