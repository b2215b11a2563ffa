// What is the same for every pixel of a spacetime is worked out here, three times in all.
#include "live/programs/corners.glsl"
#include "spacetimes/cameras.glsl"
#include "spacetimes/kerr/model.glsl"
#include "light/disk.glsl"

flat out vec4 v_place, v_aim, v_clock, v_scale, v_roots, v_disk;

void main() {
  gl_Position = corner();
  float r_horizon = horizon(spin());
  Observer o = observer(spin(), r_horizon, scene_distance);
  FluxProfile profile = flux_profile(sense() * spin());
  v_place = vec4(o.sin_i, o.cos_i, o.u, r_horizon);
  v_aim = o.aim;
  v_clock = vec4(o.lapse, o.omega, 0, 0);
  v_scale = vec4(o.right_scale, o.up_scale, o.inward_scale, extent());
  v_roots = vec4(profile.roots, profile.seen_peak);
  v_disk = vec4(sin_cos(scene_longitude_deg / 360.0), profile.a, profile.x_isco);
}
