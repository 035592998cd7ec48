// Coverage from the curves, by Lengyel's method: "GPU-Centered Font Rendering Directly from Glyph
// Outlines", 2017. bands.py has the layout of the data.

// One texel of the data. Software samples it faster than it fetches it, since that checks bounds.
vec4 sampled(int at, vec2 texel_size) {
    return textureLod(u_data, (vec2(at & 2047, at >> 11) + 0.5) * texel_size, 0.0);
}

// The winding along a ray, filtered over a pixel; and how near a curve the ray starts. A ray to the
// left and one to the right wind as often, so it takes the shorter way out of the glyph.
vec2 winding(int address, int band, bool goes_right, vec2 from, float pixels) {
    float way = goes_right ? pixels : -pixels;
    int at = address + 4 * band + (goes_right ? 0 : 2), stride = goes_right ? 2 : -2;
    vec2 sum = vec2(0.0), texel_size = 1.0 / vec2(2048, textureSize(u_data, 0).y);
    float ahead;  // the pixels by which the remaining curves reach past the ray's start
    do {
        vec4 first = sampled(at, texel_size) - from.xyxy, last = sampled(at + 1, texel_size);
        vec2 p = first.xy, q = first.zw, r = last.xy - from;
        // Whether it crosses depends on signs alone, so rounding never opens a gap between curves.
        float crossing = float(p.y > 0.0) - float(r.y > 0.0);
        vec2 b = p - q, a = b - q + r;
        float root = sqrt(max(b.y * b.y - a.y * p.y, 0.0));
        float t = min(abs(p.y) / max(abs(b.y) + root, 1e-30), 1.0);
        float x = ((a.x * t - 2.0 * b.x) * t + p.x) * way;
        sum.x += crossing * clamp(x + 0.5, 0.0, 1.0);
        sum.y = max(sum.y, abs(crossing) * (1.0 - 2.0 * abs(x)));
        vec2 reach_and_next = goes_right ? last.zw : last.wz;
        ahead = (reach_and_next.x - from.x) * way;
        at = at < address + 8 * BANDS ? address + int(reach_and_next.y) : at + stride;
    } while (ahead > -0.5);
    return sum;
}

float covered(int address, vec2 at, vec2 in_bands, vec2 pixels) {
    ivec2 band = clamp(ivec2(in_bands), 0, BANDS - 1);
    vec2 across = winding(address, band.y, band.x >= BANDS / 2, at, pixels.x);
    vec2 upward = winding(address, BANDS + band.x, band.y >= BANDS / 2, at.yx, pixels.y);
    // Any winding but 0 is inside, so contours may overlap.
    vec2 inside = min(abs(vec2(across.x, upward.x)), 1.0), weights = vec2(across.y, upward.y);
    return max(dot(inside, weights) / max(weights.x + weights.y, 1e-4), min(inside.x, inside.y));
}
