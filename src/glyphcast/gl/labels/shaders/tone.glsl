// From light to the screen's colours, and back.
float peak_of(vec3 c) {
    return max(c.r, max(c.g, c.b));
}

float least_of(vec3 c) {
    return min(c.r, min(c.g, c.b));
}

vec3 to_linear(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

// Square roots are much cheaper than pow in software. They fit sRGB to within half a level.
vec3 to_srgb(vec3 c) {
    c = clamp(c, 0.0, 1.0);
    vec3 root = sqrt(c), fourth = sqrt(root);
    vec3 curved = 0.8253 * root + 0.3058 * fourth - 0.0525 * c - 0.0786;
    return mix(c * 12.92, curved, step(0.0031308, c));
}

// Khronos's PBR Neutral curve, as in rendering/tone.py.
vec3 tone_mapped(vec3 color) {
    float darkest = clamp(least_of(color), 0.0, 0.08);
    color -= darkest - 6.25 * darkest * darkest;
    float peak = max(peak_of(color), 0.76);
    float new_peak = 1.0 - 0.0576 / (peak - 0.52);
    float kept = 1.0 / (0.15 * (peak - new_peak) + 1.0);
    return color * (kept * new_peak / peak) + (1.0 - kept) * new_peak;
}
