// The subject's reflection in the floor. rendering/mirror.py explains the steps.
#include "filters.glsl"

in vec2 v_uv;
out vec4 result;

#ifdef HEIGHTS
uniform sampler2D u_depths;
uniform mat4 u_matrix;
uniform float u_tallest;

// The height of the nearest thing that is mirrored, as a share of the tallest, and 1 if none is.
void main() {
    mat4 from_clip = inverse(u_matrix);
    vec2 pixel = vec2(dFdx(v_uv.x), dFdy(v_uv.y));
    vec2 sum = vec2(1e-4);
    for (int nth = 0; nth < 9; nth++) {
        vec2 at = v_uv + pixel * (vec2(nth % 3, nth / 3) - 1.0) / 3.0;
        float depth = textureLod(u_depths, at, 0.0).r;
        vec4 place = from_clip * vec4(2.0 * vec3(at, depth) - 1.0, 1.0);
        if (depth < 1.0) sum += vec2(-place.y / place.w / u_tallest, 1.0);
    }
    result = vec4(sum / 9.0, 0.0, 0.0);
}

#else
uniform sampler2D u_soft, u_sharp, u_heights;
uniform float u_level;       // the blur of u_sharp, as a share of what the tallest thing gets
uniform float u_reflectance;

void main() {
    vec2 sum = textureLod(u_heights, v_uv, 0.0).xy;
    float height = sum.x / max(sum.y, 1e-6);
    float softer = clamp(height / u_level - 1.0, 0.0, 1.0);
#ifdef BOXED
    result = mix(softened(u_sharp, v_uv, 0.5), textureLod(u_soft, v_uv, 0.0), softer);
    float nearness = 1.0 - min(height, 1.0);
    result = dithered(result * u_reflectance * (0.04 + 0.96 * nearness * nearness));
#else
    result = mix(textureLod(u_sharp, v_uv, 0.0), softened(u_soft, v_uv, 0.5), softer);
#endif
}
#endif
