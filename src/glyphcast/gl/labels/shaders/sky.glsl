// The environment, as rendering/prefilter.py leaves it.
uniform sampler2D u_sky;
uniform vec3 u_matte[9];

// The light on a matte face.
vec3 matte_sky(vec3 n) {
    vec3 light = u_matte[0] + u_matte[1] * n.x + u_matte[2] * n.y + u_matte[3] * n.z
        + u_matte[4] * (n.x * n.y) + u_matte[5] * (n.y * n.z) + u_matte[6] * (n.z * n.x)
        + u_matte[7] * (n.x * n.x - n.y * n.y) + u_matte[8] * (3.0 * n.z * n.z - 1.0);
    return max(light, 0.0);
}

// A direction's place in a map, from 0 to 1. A cubic stands in for atan, to half a degree.
vec2 sky_place(vec3 way) {
    vec2 opposite = abs(way.xy), adjacent = vec2(abs(way.z), length(way.xz));
    vec2 t = opposite / (opposite + adjacent + 1e-9);
    vec2 quarters = t - 0.46 * t * (1.0 - t) * (1.0 - 2.0 * t);
    if (way.z < 0.0) quarters.x = 2.0 - quarters.x;
    return 0.5 + vec2(way.x < 0.0 ? -0.25 : 0.25, way.y < 0.0 ? 0.5 : -0.5) * quarters;
}

// The light from a direction, as a face mirrors it whose GGX alpha has the square `width`.
vec3 blurred_sky(vec3 way, float width) {
    const float ROWS = float(SKY_ROWS), TEXEL = 3.1415927 / ROWS;
    float level = clamp(0.5 * log2(width * (1.4 / (TEXEL * TEXEL))), 0.0, float(SKY_LEVELS) - 1.001);
    float sharper = floor(level), rows = ROWS * exp2(-sharper);
    float top = 2.0 * (ROWS - rows + sharper) + 1.0;
    vec2 within = sky_place(way) * vec2(2.0 * rows, rows), by = 1.0 / vec2(textureSize(u_sky, 0));
    vec3 first = textureLod(u_sky, (within + vec2(1.0, top)) * by, 0.0).rgb;
    vec3 second = textureLod(u_sky, (0.5 * within + vec2(1.0, top + rows + 2.0)) * by, 0.0).rgb;
    vec3 stored = mix(first, second, level - sharper);
    stored *= stored;
    return u_ambient * stored / (1.0 - stored * (1.0 - 1.0 / float(SKY_BRIGHTEST)));
}
