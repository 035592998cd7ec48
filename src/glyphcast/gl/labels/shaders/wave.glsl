// A vertex hook.
uniform float period;
vec3 move(vec3 position) {
    float phase = 1.6 * position.x - 6.2831853 * 2.0 * time / period;
    return position + vec3(0.0, 0.11 * (1.0 + sin(phase)), 0.1 * cos(phase));
}
