// A merger's wave, to be blended over the finished picture.
#include "live/programs/frame.glsl"
#include "render/strain.glsl"

out vec4 colour;

void main() { colour = draw_strain(gl_FragCoord.xy, frame_pixels); }
