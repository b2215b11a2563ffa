// Reading rays back as numbers. Integer targets need no extension, so floats travel as their bits.
#include "spacetimes/raymap.glsl"

uniform sampler2D points;
layout(location = 0) out uvec4 where_to;
layout(location = 1) out uvec4 on_the_way;
layout(location = 2) out uvec4 of_the_light;
layout(location = 3) out uvec4 of_the_path;

vec2 probe_point() { return texelFetch(points, ivec2(gl_FragCoord.xy), 0).xy; }

// `source` is the image order and radius of the gas that the ray meets, or -1; and the light's g.
void report(RayEnd end, vec3 source, float impact) {
  of_the_light = floatBitsToUint(vec4(source, end.jet.x + end.jet.y));
  of_the_path = floatBitsToUint(vec4(impact, end.hole, 0, 0));
  where_to = floatBitsToUint(vec4(end.direction, end.fate));
  on_the_way = floatBitsToUint(vec4(end.crossing_u, end.steps));
}
