// Lamps and their shadow maps, which lie side by side.
uniform sampler2D u_shadows;
uniform vec4 u_lamp_places[3], u_lamp_lights[3];  // a light's fourth is its softness
uniform mat4 u_to_lamps[4], u_from_lamps[4];
uniform float u_ambient;

// The light that reaches a point, and the way to its lamp.
vec3 shine(int lamp, vec3 at, out vec3 way) {
    way = u_lamp_places[lamp].xyz - at * u_lamp_places[lamp].w;
    float squared = max(dot(way, way), 1e-8);
    way *= inversesqrt(squared);
    return u_lamp_lights[lamp].rgb / squared;
}

vec3 in_map(int lamp, vec3 at) {
    vec4 clip = u_to_lamps[lamp] * vec4(at, 1.0);
    return clip.w > 0.0 ? clip.xyz / clip.w * 0.5 + 0.5 : vec3(2.0);
}

vec3 from_map(int lamp, vec3 mapped) {
    vec4 at = u_from_lamps[lamp] * vec4(2.0 * mapped - 1.0, 1.0);
    return at.xyz / at.w;
}

float nearest(int lamp, vec2 at) {
    bool inside = max(abs(at.x - 0.5), abs(at.y - 0.5)) < 0.499;
    return inside ? textureLod(u_shadows, vec2((at.x + float(lamp)) / 4.0, at.y), 0.0).r : 1.0;
}

// The share of a lamp's light that reaches a point on the subject, from the nearest texels.
float unblocked(int lamp, vec3 at, vec3 normal, vec3 way) {
    float side = float(textureSize(u_shadows, 0).y);
    mat4 rows = transpose(u_to_lamps[lamp]);
    float fewest = min(length(rows[0].xyz), length(rows[1].xyz)) * side;
    float texel_length = 2.0 * dot(rows[3], vec4(at, 1.0)) / fewest;
    vec3 here = in_map(lamp, at + (1.8 * normal + way) * texel_length);
#ifdef HAS_GLASS
    // A box of two texels by two has the same share of a chequered shadow wherever it lies.
    vec2 past = fract(here.xy * side);
    vec3 wide = vec3(1.0 - past.x, 1.0, past.x), high = vec3(1.0 - past.y, 1.0, past.y);
    float sum = 0.0;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++) {
            float depth = nearest(lamp, here.xy + vec2(x - 1, y - 1) / side);
            sum += wide[x] * high[y] * step(min(here.z, 1.0), depth);
        }
    return 0.25 * sum;
#else
    vec2 share = fract(here.xy * side - 0.5), first = here.xy - share / side;
    vec2 by = vec2(1.0 / side, 0.0);
    vec4 depths = vec4(nearest(lamp, first), nearest(lamp, first + by.xy),
                       nearest(lamp, first + by.yx), nearest(lamp, first + by.xx));
    vec4 open = step(min(here.z, 1.0), depths);
    vec2 across = mix(open.xz, open.yw, share.x);
    return mix(across.x, across.y, share.y);
#endif
}

// Points spread evenly over a disc.
vec2 spiral(float nth, float count) {
    return sqrt(nth / count) * vec2(cos(2.3999632 * nth), sin(2.3999632 * nth));
}
