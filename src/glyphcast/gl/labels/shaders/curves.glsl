// Coverage from the curves, by Lengyel's method: "GPU-Centered Font Rendering Directly from Glyph
// Outlines", 2017. bands.py has the layout of the data.

// The winding along a ray, filtered over a pixel; and how near a curve the ray starts. A ray to the
// left and one to the right wind as often, so it takes the way on which it meets fewer curves.
vec2 winding(int address, int band, vec2 from, float pixels) {
    vec4 head = texel(u_data, address + band);
    bool goes_right = from.x > head.z;
    float way = goes_right ? pixels : -pixels;
    int at = address + int(goes_right ? head.x : head.y), stride = goes_right ? 2 : -2;
    vec2 sum = vec2(0.0);
    float ahead;  // the pixels by which the remaining curves reach past the ray's start
    do {
        vec4 first = texel(u_data, at) - from.xyxy, last = texel(u_data, at + 1) - from.xyxx;
        vec2 p = first.xy, q = first.zw, r = last.xy;
        // Whether it crosses depends on signs alone, so rounding never opens a gap between curves.
        float crossing = float(p.y > 0.0) - float(r.y > 0.0);
        vec2 b = p - q, a = b - q + r;
        float root = sqrt(max(b.y * b.y - a.y * p.y, 0.0));
        float t = min(abs(p.y) / max(abs(b.y) + root, 1e-30), 1.0);
        float x = ((a.x * t - 2.0 * b.x) * t + p.x) * way;
        sum.x += crossing * clamp(x + 0.5, 0.0, 1.0);
        sum.y = max(sum.y, abs(crossing) * (1.0 - 2.0 * abs(x)));
        ahead = (goes_right ? last.z : last.w) * way;
        at += stride;
    } while (ahead > -0.5);
    return sum;
}

float covered(int address, vec2 at, vec2 in_bands, vec2 pixels) {
    ivec2 band = clamp(ivec2(in_bands), 0, BANDS - 1);
    vec2 across = winding(address, band.y, at, pixels.x);
    vec2 upward = winding(address, BANDS + band.x, at.yx, pixels.y);
    // Any winding but 0 is inside, so contours may overlap.
    vec2 inside = min(abs(vec2(across.x, upward.x)), 1.0), weights = vec2(across.y, upward.y);
    return max(dot(inside, weights) / max(weights.x + weights.y, 1e-4), min(inside.x, inside.y));
}
