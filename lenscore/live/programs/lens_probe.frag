// Where chosen rays of a thin-lens scene meet the source's plane, as a share of the field.
#include "live/programs/planes.glsl"
#include "live/programs/probe.glsl"

void main() {
  Walk walk = set_out(probe_point());
  for (int index = 0; index < LIVE_MASSES; index++) {
    Plane plane = plane_at(index);
    if (plane.depth >= depth_of(SOURCE_SLOT) || !scene_bending) break;
    walk = through(walk, plane);
  }
  RayEnd end = blank_end(1.0, 0.0);
  end.fate = FATE_ESCAPED;
  end.direction.xy = place_at(walk, depth_of(SOURCE_SLOT)).at / scene_field_arcsec;
  report(end, vec3(-1));
}
