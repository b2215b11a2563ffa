// Rays with bending switched off. Twin of straight.py.
#include "spacetimes/observer.glsl"
#include "spacetimes/raymap.glsl"

RayEnd trace_straight(float x, float y, Observer observer, float ball) {
  const float NEVER = 1e18;
  vec3 outward = vec3(observer.sin_i, 0, observer.cos_i), up = vec3(-outward.z, 0, outward.x);
  vec3 sight = line_of_sight(observer, x, y), sideways = sight.x * vec3(0, 1, 0) + sight.y * up;
  bool near = observer.u > 0.0;
  vec3 start = near ? outward / observer.u : sideways;
  vec3 heading = near ? sideways - sight.z * outward : -outward;
  float earliest = near ? 0.0 : -NEVER;

  float closest = -dot(start, heading);
  vec3 miss = start + closest * heading;
  float half_chord_squared = ball * ball - dot(miss, miss);
  bool captured = half_chord_squared > 0.0 && closest > earliest;
  float latest = captured ? closest - sqrt(half_chord_squared) : NEVER;

  RayEnd end = blank_end(observer.lapse, observer.lapse * cross(heading, start).z);
  end.fate = captured ? FATE_CAPTURED : FATE_ESCAPED;
  end.direction = captured ? vec3(0) : heading;
  float to_plane = heading.z == 0.0 ? NEVER : -start.z / heading.z;
  if (earliest < to_plane && to_plane < latest) {
    vec3 hit = start + to_plane * heading;
    end.crossing_u.x = 1.0 / length(hit);
    end.crossing_phi.x = arctan2(hit.y, hit.x);
  }
  return end;
}
