// The floor's picture from above: the square root of the light that it gives back from what glows,
// and the darkness of its shadows. Both fade to nothing at its edges.
#include "backdrop.glsl"
#include "filters.glsl"

uniform sampler2D u_soft, u_sharp, u_glow;
uniform vec4 u_sharp_share;
uniform vec2 u_fade;  // the shares of its width and length over which it fades
uniform float u_ambient_share, u_darkness, u_glow_gain;
in vec2 v_uv;
out vec4 result;

void main() {
    vec4 lost = softened(u_soft, v_uv, 0.5) + u_sharp_share * softened(u_sharp, v_uv, 0.5);
    // The view from behind misses the sides of things, which hide the sky too, and may overlap.
    lost.a = u_ambient_share * (1.0 - exp(-3.5 * lost.a / max(u_ambient_share, 1e-4)));
    float left = max(1.0 - u_darkness * dot(lost, vec4(1.0)), 0.0);
    result = vec4(0.0, 0.0, 0.0, 1.0 - pow(left + 1e-9, 1.0 / 2.2));
#ifdef GLOWS
    vec3 light = u_glow_gain * linear_glow(softened(u_glow, v_uv, 0.5).rgb);
    result.rgb = sqrt(light / (1.0 + max(light.r, max(light.g, light.b))));
#endif
    vec2 inside = smoothstep(0.0, 1.0, (0.495 - abs(v_uv - 0.5)) / u_fade);
    result = dithered(result * inside.x * inside.y);
}
