// A hole with no spin, by Binet's equation. Twin of schwarzschild.py.
#include "spacetimes/spherical.glsl"

float acceleration(float unused, float u) { return u * (3.0 * u - 1.0); }

float turning(float unused, float u) { return 1.0; }

#define CONSTANTS float
#define PLACE float
#paste "spacetimes/nystrom.glsl"

// (u, du/dphi)
vec2 advance(vec2 ray, float h) {
  float unused = 0.0;
  nystrom6(0.0, ray.x, ray.y, unused, h);
  return ray;
}

// (sweep, azimuth)
vec2 first_crossing(RayPlane plane) {
  vec2 turn = vec2(plane.sideways.z, -plane.outward.z);
  if (turn.y < 0.0 || turn.y == 0.0 && turn.x > 0.0) turn = -turn;
  if (turn == vec2(0)) return vec2(1e9, 0);
  vec3 node = turn.x * plane.outward + turn.y * plane.sideways;
  return vec2(turn.y == 0.0 ? PI : arctan2(turn.y, turn.x), arctan2(node.y, node.x));
}

RayEnd trace_rays(float x, float y, Observer observer, float a, float u_horizon) {
  RayPlane plane = ray_plane(observer, x, y);
  RayEnd end = blank_end(observer.lapse, plane.momentum);
  if (scene_rays == RAYS_THIN || scene_rays == RAYS_SPLIT && x < 0.0) {
    float psi = observer.u > 0.0 ? arctan2(plane.side, plane.inward) : 0.0;
    float b = observer.u > 0.0 ? psi / observer.u : plane.side;
    record(end, plane, b * b < 27.0 ? FATE_CAPTURED : FATE_ESCAPED, PI - psi + 4.0 / max(b, 1.0));
    return end;
  }
  vec2 mark = first_crossing(plane);
  vec2 ray = vec2(observer.u, observer.inward_scale * plane.inward / (observer.up_scale * max(plane.side, 1e-7)));
  float phi = 0.0;
  int order = 0;
  for (int n = 0; n < MOST_STEPS; n++) {
    if (n >= scene_step_budget || end.fate != FATE_UNRESOLVED) break;
    float h = scene_step_size * inversesqrt(1.0 + 4.0 * ray.y * ray.y), last = -1.0;
    vec2 after;
    for (int landing = 0; landing < 4; landing++) {
      after = advance(ray, h);
      if (landing == 0) last = after.x <= 0.0 ? 0.0 : after.x >= 0.5 ? 0.5 : -1.0;
      if (last < 0.0 || landing == 3) break;
      h -= (after.x - last) / after.y;
    }
    if (order < IMAGE_ORDERS && mark.x <= phi + h) {
      record_crossing(end, order++, advance(ray, mark.x - phi).x, mark.y);
      mark += PI;
    }
    ray = after;
    phi += h;
    end.steps++;
    if (last >= 0.0) record(end, plane, last > 0.0 ? FATE_CAPTURED : FATE_ESCAPED, phi);
  }
  return end;
}
