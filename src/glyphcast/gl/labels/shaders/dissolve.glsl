// A fragment hook.
uniform float period;
float speck(vec2 cell) { return fract(437.585 * sin(dot(mod(cell, 289.0), vec2(12.9898, 4.1414)))); }
float cloud(vec2 at) {
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, at - cell), by = vec2(1.0, 0.0);
    return mix(mix(speck(cell), speck(cell + by), t.x), mix(speck(cell + by.yx), speck(cell + 1.0), t.x), t.y);
}
vec4 paint(vec4 color) {
    vec2 at = point.xy + 0.7 * point.z;
    float left = 0.7 * cloud(5.0 * at) + 0.3 * cloud(17.0 * at) - 0.45 + 0.56 * cos(6.2831853 * time / period);
    return vec4(mix(vec3(1.0, 0.7, 0.25), color.rgb, smoothstep(0.0, 0.07, left)), left < 0.0 ? 0.0 : color.a);
}
