// The ends of chosen rays of a spacetime.
#include "live/programs/spacetime_ray.glsl"
#include "live/programs/probe.glsl"

#include "spacetimes/kerr/orbits.glsl"

void main() {
  RayEnd end = trace(probe_point());
  vec3 source = vec3(-1);
  float inner = max(scene_disk_inner, v_disk.w * v_disk.w);
  for (int order = IMAGE_ORDERS - 1; order >= 0; order--) {
    float u = end.crossing_u[order], momentum = sense() * end.momentum[order];
    if (!scene_disk || u * scene_disk_outer < 1.0 || u * inner > 1.0) continue;
    float g = chosen_redshift(v_disk.z, u, end.energy, momentum, scene_gravitational_redshift, scene_doppler_shift);
    source = vec3(order, 1.0 / u, g);
  }
  report(end, source);
}
