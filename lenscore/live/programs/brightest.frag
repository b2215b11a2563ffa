// The brightest texel of each row, or of the one column.
#include "render/beam.glsl"

uniform sampler2D source;
uniform bool downwards;
out vec4 colour;

void main() {
  ivec2 size = textureSize(source, 0);
  colour = vec4(0);
  for (int n = 0; n < 4 * BEAM_SIDE; n++) {
    if (n >= (downwards ? size.y : size.x)) break;
    vec4 texel = texelFetch(source, downwards ? ivec2(0, n) : ivec2(n, gl_FragCoord.y), 0);
    if (brightness(texel) > brightness(colour)) colour = texel;
  }
}
