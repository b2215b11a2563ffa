// Twin of cameras.py.
#include "vectors.glsl"
#include "spacetimes/observer.glsl"

// A scene's uniforms hold defaults for the keys that it lacks.
float spin() { return scene_model == MODEL_KERR ? scene_spin : 0.0; }

// 1 if the disk's gas moves towards +phi.
float sense() { return (spin() >= 0.0) == (scene_disk_rotation == DISK_ROTATION_CO) ? 1.0 : -1.0; }

bool is_near() { return scene_camera == CAMERA_NEAR || scene_model == MODEL_WORMHOLE; }

Observer aimed() {
  vec2 i = sin_cos(scene_inclination_deg / 360.0);
  vec4 aim = is_near() ? vec4(sin_cos(scene_yaw_deg / 360.0), sin_cos(scene_pitch_deg / 360.0)) : vec4(0, 1, 0, 1);
  return Observer(i.x, i.y, float(is_near()), aim, 1., 0., 1., 1., 1.);
}

// Length of the frame's shorter side, in screen coordinates.
float extent() {
  vec2 half_angle = sin_cos(scene_fov_deg / 720.0);
  return is_near() ? 2.0 * half_angle.x / half_angle.y : scene_span;
}
