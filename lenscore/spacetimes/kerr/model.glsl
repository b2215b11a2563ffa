// Placing the scene's camera. Twin of Kerr.observer in model.py.
#include "spacetimes/cameras.glsl"

Observer observer(float a, float r_horizon, float radius) {
  Observer o = aimed();
  if (scene_camera == CAMERA_DISTANT || scene_model == MODEL_WORMHOLE) return o;
  vec2 i = vec2(o.sin_i, o.cos_i);
  // Single precision cannot hold a smaller gap above the horizon.
  float r = max(radius, 1.0005 * r_horizon), u = 1.0 / r, aauu = a * a * u * u;
  // Delta and Sigma over r^2, and A over r^4, which would overflow for a far camera.
  float delta = (1.0 - u) * (1.0 - u) - (1.0 - a) * (1.0 + a) * u * u;
  float sigma = 1.0 + aauu * i.y * i.y;
  float big_a = (1.0 + aauu) * (1.0 + aauu) - delta * aauu * i.x * i.x;
  return Observer(
    i.x, i.y, u, o.aim, sqrt(sigma * delta / big_a), 2.0 * a * u * u * u / big_a,
    r * sqrt(big_a / sigma), r * sqrt(sigma), sqrt(sigma * delta));
}
