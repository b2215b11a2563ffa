// Reading rays back as numbers. Integer targets need no extension, so floats travel as their bits.
#include "spacetimes/raymap.glsl"

uniform sampler2D points;
layout(location = 0) out uvec4 where_to;
layout(location = 1) out uvec4 on_the_way;
layout(location = 2) out uvec4 on_the_disk;

vec2 probe_point() { return texelFetch(points, ivec2(gl_FragCoord.xy), 0).xy; }

// `source` is the image order, radius and g of the gas that the ray meets, or -1.
void report(RayEnd end, vec3 source) {
  on_the_disk = floatBitsToUint(vec4(source, 0));
  where_to = floatBitsToUint(vec4(end.direction, end.fate));
  on_the_way = floatBitsToUint(vec4(end.crossing_u, end.steps));
}
