// The floor is only its shadows. They are worked out once, at few pixels, and then stretched.
uniform vec4 u_floor;
in vec2 v_uv;
out vec4 result;

#ifdef BAKES
#include "lamps.glsl"

// Each of four neighbouring pixels turns its samples another way, and they are then averaged.
mat2 quarter_turn() {
    vec2 odd = mod(floor(gl_FragCoord.xy), 2.0);
    vec2 turn = vec2(1.0 - odd.x, odd.x) * (1.0 - 2.0 * odd.y);
    return mat2(turn, -turn.y, turn.x);
}

// The share of a lamp that shows. A shadow is the softer the farther it is from what casts it.
float unblocked(int lamp, vec3 at, vec3 way, float pixel) {
    vec3 right = normalize(cross(way, vec3(0.01, 0.0, 1.0))), here = in_map(lamp, at);
    mat2 aside = 10.0 * mat2(
        (in_map(lamp, at + 0.1 * right) - here).xy, (in_map(lamp, at + 0.1 * cross(way, right)) - here).xy);
    float softness = u_lamp_lights[lamp].w, total = 0.0, count = 0.0;
    for (float nth = 0.5; nth < 10.0; nth++) {
        float depth = nearest(lamp, here.xy + aside * spiral(nth, 10.0) * (1.5 * softness * nth / 10.0));
        if (depth < 1.0) total += depth, count++;
    }
    float gap = distance(from_map(lamp, vec3(here.xy, total / max(count, 1.0))), at);
    float radius = count > 0.0 ? max(gap * softness, pixel) : 1.5 * softness, open = 0.0;
    for (float nth = 0.5; nth < 24.0; nth++)
        open += step(1.0, nearest(lamp, here.xy + aside * quarter_turn() * spiral(nth, 24.0) * radius));
    return open / 24.0;
}

// The share of the light from all round: what is low and near takes the most.
float unshaded(vec3 at) {
    vec3 here = in_map(LAMPS, at);
    mat2 aside = mat2((in_map(LAMPS, at + vec3(1, 0, 0)) - here).xy, (in_map(LAMPS, at + vec3(0, 0, 1)) - here).xy);
    float ems = distance(from_map(LAMPS, here), from_map(LAMPS, here + vec3(0, 0, 1))), taken = 0.0;
    for (float nth = 0.5; nth < 40.0; nth++) {
        float depth = nearest(LAMPS, here.xy + aside * quarter_turn() * spiral(nth, 40.0) * (0.1 + 0.4 * nth / 40.0));
        if (depth < 1.0) taken += 1.0 / (1.0 + 1.5 * abs(depth - here.z) * ems);
    }
    return max(1.0 - 1.25 * taken / 40.0, 0.0);
}

void main() {
    vec2 place = mix(u_floor.xy, u_floor.zw, v_uv), edge = min(place - u_floor.xy, u_floor.zw - place);
    vec3 at = vec3(place.x, 0.0, place.y), way;
    float whole = 0.6 * u_ambient + 1e-4, left = 0.6 * u_ambient * unshaded(at) + 1e-4;
    float pixel = dFdx(place.x);
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        float light = dot(shine(lamp, at, way), vec3(1.0 / 3.0)) * max(way.y, 0.0);
        whole += light;
        left += light * unblocked(lamp, at, way, pixel);
    }
    float dark = 1.0 - pow(left / whole, 1.0 / 2.2);
    result = vec4(0.0, 0.0, 0.0, dark * smoothstep(0.0, 0.6, min(edge.x, edge.y)));
}

#else
uniform sampler2D u_shade;

void main() {
    vec2 by = 0.5 / vec2(textureSize(u_shade, 0));
    result = textureLod(u_shade, v_uv + by, 0.0) + textureLod(u_shade, v_uv - by, 0.0);
    by.x = -by.x;
    result = 0.25 * (result + textureLod(u_shade, v_uv + by, 0.0) + textureLod(u_shade, v_uv - by, 0.0));
    if (gl_FrontFacing) result = vec4(0.0);  // from below
}
#endif
