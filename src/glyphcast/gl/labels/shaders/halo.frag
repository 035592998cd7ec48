// The halo round what glows. It is as opaque as its brightest channel.
#include "filters.glsl"

uniform sampler2D u_halo;
in vec2 v_uv;
out vec4 result;

void main() {
    vec3 light = textureLod(u_halo, v_uv, 0.0).rgb;
    result = dithered(vec4(light, max(light.r, max(light.g, light.b))));
}
