// The disk's light at one crossing. Twin of disk.py; the settings come from the scene's uniforms.
#include "spacetimes/cameras.glsl"
#include "light/blackbody.glsl"
#include "light/page_thorne.glsl"
#include "light/palettes.glsl"
#include "light/streaks.glsl"

struct Crossing { int order; float u, phi, blur_u, blur_phi, per_pixel, energy, momentum; };

float tent_area(float t) { return t - 0.5 * t * abs(t); }

// (colour, cover)
vec4 disk_light(FluxProfile profile, Crossing hit) {
  float inner = max(scene_disk_inner, profile.x_isco * profile.x_isco), outer = scene_disk_outer;
  float blur = clamp(hit.blur_u / hit.per_pixel, 1e-7, 1.0 / outer);
  // Relative to the crossing, so that single precision can hold the narrowest blur.
  float low = max(-blur, 1.0 / outer - hit.u), high = min(blur, 1.0 / inner - hit.u);
  if (high <= low) return vec4(0);
  float cover = clamp(tent_area(high / blur) - tent_area(low / blur), 0.0, 1.0);
  float u = hit.u + 0.5 * (low + high), a = profile.a, s = sqrt(u);

  float g = chosen_redshift(
    a, u, hit.energy, sense() * hit.momentum, scene_gravitational_redshift, scene_doppler_shift);
  if (scene_view == VIEW_ORDER) {
    return vec4(order_colour(hit.order, 1.0 / u, hit.blur_u / (u * u)), cover);
  }
  if (scene_view == VIEW_REDSHIFT) return vec4(redshift_colour(g), cover);

  float warmth = g, grain = scene_texture, gain = exp2(scene_exposure_ev);
  if (scene_disk_profile != DISK_PROFILE_UNIFORM) warmth *= sqrt(sqrt(flux(profile, 1.0 / s)));
  if (grain > 0.0) {
    float noise = streaks(a, s, sense() * hit.phi, scene_time, 0.5 * hit.blur_u / s, hit.blur_phi);
    warmth *= 1.0 + TEXTURE_WARMTH * grain * noise;
    float depth = (outer - 1.0 / u) / (outer - inner) / (FRAYED_SHARE * grain);
    float solid = smoothstep(0.0, 1.0, depth * (1.0 + 0.6 * noise));
    cover *= solid;
    warmth *= 1.0 - 0.3 * grain * (1.0 - solid);
  }
  float unit = scene_disk_profile == DISK_PROFILE_UNIFORM ? 1.0 : HEADROOM * profile.seen_peak;
  float share = warmth / unit, kelvin = scene_temperature_k;
  if (scene_view == VIEW_POWER) return vec4(vec3(gain * share * share * share * share), cover);
  return vec4(gain * glow(warmth * kelvin, log_luminance(unit * kelvin)), cover);
}
