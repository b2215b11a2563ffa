// The blurred light to the screen, as a share of its brightest part.
#include "live/programs/frame.glsl"
#include "render/beam.glsl"

uniform sampler2D source, peak;
out vec4 colour;

void main() {
  float here = brightness(textureLod(source, gl_FragCoord.xy / frame_pixels, 0.0));
  colour = vec4(false_colour(here / max(brightness(texelFetch(peak, ivec2(0), 0)), 1e-12)), 1);
}
