// The share of its light that each point of the floor loses, before any blur. Red, green and blue
// are the lamps' shadows, sorted by how soft they are to be. Alpha is the light from all round.
#include "lamps.glsl"

uniform sampler2D u_heights;  // depths, from behind the floor
uniform float u_depth;        // the height that a depth of 1 stands for; the floor is at one half
uniform mat4 u_from_floor;
uniform vec3 u_penumbras;  // the blurs that red, green and blue will get, in ems
uniform float u_contact;   // the height at which a thing takes half as much of the light from all round
uniform float u_floor_ambient;
in vec2 v_uv;
out vec4 result;

// The share of this pixel that a lamp cannot see, and the distance to what is in the way.
vec2 blocker(int lamp, vec3 at) {
    vec2 here = in_map(lamp, at).xy, across = dFdx(here), upward = dFdy(here);
    float count = 0.0, total = 0.0;
    // What is partly clear blocks a scatter of the map's texels, which takes more rounds to average.
    for (int nth = 0; nth < ROUNDS; nth++) {
        vec2 by = ROUNDS == 1 ? vec2(0.375, 0.125) : 0.8 * spiral(float(nth) + 0.5, float(ROUNDS));
        vec2 one = by.x * across + by.y * upward, other = by.x * upward - by.y * across;
        vec4 depths = vec4(
            nearest(lamp, here + one), nearest(lamp, here - one),
            nearest(lamp, here + other), nearest(lamp, here - other));
        vec4 blocked = 1.0 - step(1.0, depths);
        count += dot(blocked, vec4(1.0));
        total += dot(blocked, depths);
    }
    return vec2(count / float(4 * ROUNDS), distance(from_map(lamp, vec3(here, total / max(count, 1.0))), at));
}

// The share of the light from all round that is lost here. What is low takes the most.
float crowded() {
    ivec2 at = 2 * ivec2(gl_FragCoord.xy), by = ivec2(1, 0);
    vec4 depths = vec4(
        texelFetch(u_heights, at, 0).r, texelFetch(u_heights, at + by, 0).r,
        texelFetch(u_heights, at + by.yx, 0).r, texelFetch(u_heights, at + 1, 0).r);
    vec4 heights = max(2.0 * depths - 1.0, 0.0) * u_depth;
    return dot(1.0 - step(1.0, depths), 0.25 * u_contact / (u_contact + heights));
}

void main() {
    vec3 at = (u_from_floor * vec4(v_uv, 0.0, 1.0)).xyz, way;
    float whole = u_floor_ambient;
    vec4 lost = vec4(0.0, 0.0, 0.0, whole * crowded());
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        float light = dot(shine(lamp, at, way), vec3(1.0 / 3.0));
        float lean = max(dot(way, u_from_floor[2].xyz), 0.0);
        vec2 found = blocker(lamp, at);
        // A disc blurs like a Gaussian of half its radius, and slanting light stretches that.
        float penumbra = 0.5 * found.y * u_lamp_lights[lamp].w * inversesqrt(max(lean, 0.1));
        vec2 softer = clamp((penumbra - u_penumbras.xy) / (u_penumbras.yz - u_penumbras.xy), 0.0, 1.0);
        whole += light * lean;
        lost.rgb += light * lean * found.x * vec3(1.0 - softer.x, softer.x - softer.y, softer.y);
    }
    result = lost / max(whole, 1e-4);
}
