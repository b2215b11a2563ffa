"""The shipped shaders and ES modules, called from tests."""

import base64
import json

import numpy as np
from scipy.ndimage import gaussian_filter

from lenscore.scene import codec

HIDE_EXTENSIONS = """
const ask = WebGL2RenderingContext.prototype.getExtension;
WebGL2RenderingContext.prototype.getExtension = function (name) {
  return name === "WEBGL_lose_context" ? ask.call(this, name) : null;
};
"""

_SET_UP = """async () => {
  for (const name of ["renderer", "probe", "codec", "pacing", "drift", "pictures", "readout"]) {
    Object.assign(window, await import(`./${name}.js`));
  }
  window.renderer = new Renderer(document.createElement("canvas"));
}"""

_PICTURE = """async ([values, width, height, samples]) => {
  while (["hubble", "card", "picture"].includes(values.sky) && !pictureOf(values.sky)) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const side = Math.min(width, height), { gl } = renderer.gpu;
  renderer.shape = [width / side, height / side];
  for (let sample = 0; sample < samples; sample++) renderer.gather(values, side, { sample });
  renderer.present(values);
  const bytes = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  if (gl.getError()) throw new Error("WebGL reported an error.");
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}"""


def unlikeness(a, b):
    """The mean difference in 8-bit codes, once both are blurred by one pixel."""
    return np.abs(gaussian_filter(np.subtract(a, b, dtype=float), 1, axes=(0, 1))).mean()


class Gpu:
    def __init__(self, page, site):
        self.page = page
        page.goto(f"{site}/live/viewer.css")  # Any document there that starts no viewer.
        page.evaluate(_SET_UP)

    def picture(self, scene, width, height, samples=8, **clocks):
        packed = self.page.evaluate(
            _PICTURE, [codec.to_values(scene) | clocks, width, height, samples]
        )
        return np.frombuffer(base64.b64decode(packed), np.uint8).reshape(height, width, 4)[
            ::-1, :, :3
        ]

    def rays(self, scene, x, y):
        script = """([values, points]) => {
          const rays = probe(renderer.inputs, values, points);
          const keys = Object.keys(rays[0]);
          return JSON.stringify(keys.map((key) => [key, rays.map((ray) => ray[key])]));
        }"""
        found = self.page.evaluate(
            script, [codec.to_values(scene), np.column_stack([x, y]).tolist()]
        )
        return {key: np.array(column) for key, column in json.loads(found)}

    def readouts(self, scene, places):
        """The words for taps on a square picture."""
        self.picture(scene, 180, 180, samples=1)
        script = "([values, places]) => places.map((at) => readout(renderer, values, at)[0])"
        return self.page.evaluate(script, [codec.to_values(scene), places])

    def rim(self, scene):
        return self.page.evaluate(
            "values => measureRim(renderer.inputs, values)", codec.to_values(scene)
        )
