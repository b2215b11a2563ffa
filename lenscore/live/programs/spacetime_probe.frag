// The ends of chosen rays of a spacetime.
#include "live/programs/spacetime_ray.glsl"
#include "live/programs/probe.glsl"

#include "spacetimes/kerr/orbits.glsl"

#ifndef CAMERA_RADIUS
#define CAMERA_RADIUS (is_near() ? scene_distance : 1.0)
#endif

void main() {
  vec2 point = probe_point();
  RayEnd end = trace(point);
  vec3 source = vec3(-1, -1, scene_gravitational_redshift ? 1.0 / end.energy : 1.0);
  float inner = max(scene_disk_inner, v_disk.w * v_disk.w);
  for (int order = IMAGE_ORDERS - 1; order >= 0; order--) {
    float u = end.crossing_u[order], momentum = sense() * end.momentum[order];
    if (!scene_disk || u * scene_disk_outer < 1.0 || u * inner > 1.0) continue;
    float g = chosen_redshift(v_disk.z, u, end.energy, momentum, scene_gravitational_redshift, scene_doppler_shift);
    source = vec3(order, 1.0 / u, g);
  }
  bool exact = scene_bending && scene_rays != RAYS_THIN && !(scene_rays == RAYS_SPLIT && point.x < 0.0);
  float miss = CAMERA_RADIUS * length(line_of_sight(camera(), point.x, point.y).xy);
  report(end, source, exact ? miss / abs(end.energy) : miss);
}
