// One ray of a spacetime, from what spacetime.vert worked out.
#include "spacetimes/cameras.glsl"
#include "spacetimes/straight.glsl"
#include "TRACER"

flat in vec4 v_place, v_aim, v_clock, v_scale, v_roots, v_disk;

Observer camera() {
  return Observer(v_place.x, v_place.y, v_place.z, v_aim, v_clock.x, v_clock.y, v_scale.x, v_scale.y, v_scale.z);
}

RayEnd trace(vec2 screen) {
  if (!scene_bending) return trace_straight(screen.x, screen.y, camera(), v_place.w);
  return trace_rays(screen.x, screen.y, camera(), spin(), 1.0 / v_place.w);
}
