// What the subject sees of the set round it: the background, the floor or wall, and what glows.
#include "backdrop.glsl"

uniform mat4 u_matrix;
uniform float u_opacity;  // of the background

#ifdef FLOOR
uniform sampler2D u_shade;
uniform mat4 u_to_floor;

// The floor's shade where a ray meets it, and the distance to there, which is great for a miss.
vec4 shade_along(vec3 at, vec3 way, out float far) {
    vec3 from = (u_to_floor * vec4(at, 1.0)).xyz, toward = mat3(u_to_floor) * way;
    far = toward.z < -1e-3 ? max(from.z, 0.0) / -toward.z : 1e4;
    return textureLod(u_shade, from.xy + far * toward.xy, 0.0);  // It is blank at its edges.
}
#endif

vec2 on_screen(vec3 at) {
    vec4 clip = u_matrix * vec4(at, 1.0);
    return clamp(0.5 + 0.5 * clip.xy / max(clip.w, 1e-3), 0.0, 1.0);
}

// This is within 1% of sRGB's curve, and much cheaper in software.
vec3 roughly_linear(vec3 c) {
    return c * (c * (c * 0.3053 + 0.6822) + 0.0125);
}

// The linear colour of the set along a ray, and the distance to the floor.
vec3 set_along(vec3 at, vec3 way, out float far) {
    far = 1e4;
#ifdef FLOOR
    vec4 shade = shade_along(at, way, far);
#endif
    // The background has no place of its own. It is taken to hang a little behind the subject.
    vec3 color = backdrop(on_screen(at + way * min(far, 0.8))).rgb;
#ifdef FLOOR
    vec4 layer = floor_layer(shade, color);
    color = layer.rgb + color * (1.0 - layer.a);
#endif
    return roughly_linear(color);
}

float set_opacity() {
    return u_opacity;
}

// The background and the floor along a refracted ray.
vec3 set_behind(vec3 at, vec3 way) {
    float far;
    return set_along(at, way, far);
}

// What a reflected ray sees. The floor or wall shows nearby, and gives way to the sky farther off.
vec3 set_mirrored(vec3 at, vec3 way, vec3 sky) {
#if defined(FLOOR) && (defined(HAS_METAL) || defined(HAS_GLASS) || defined(HAS_COAT))
    float far;
    vec3 color = set_along(at, way, far);
    return mix(sky, color, u_opacity * 0.85 / (1.0 + 2.0 * far * far));
#else
    return sky;  // Plain plastic reflects too little for the floor to show in it.
#endif
}

#ifdef GLOWS
uniform sampler2D u_halo;
uniform float u_emission;  // of the brightest material
#endif

// The light that glowing neighbours throw on a point. The halo says how much glows near a place, and
// it is read a little way off, on the side that the point faces.
vec3 set_glow(vec3 at, vec3 normal) {
#ifdef GLOWS
    vec3 near = linear_glow(textureLod(u_halo, on_screen(at + 0.14 * normal), 0.0).rgb);
    // Neighbours stand side by side, so little of their light reaches what faces the camera.
    float facing = dot(normal, normalize(vec3(u_matrix[0].z, u_matrix[1].z, u_matrix[2].z)));
    return u_emission * (1.0 - 0.85 * facing * facing) * near;
#else
    return vec3(0.0);
#endif
}
