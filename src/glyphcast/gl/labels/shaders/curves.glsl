// Coverage from the curves, by Lengyel's method: "GPU-Centered Font Rendering Directly from Glyph
// Outlines", 2017. bands.py has the layout of the data.

// The winding along a ray toward +x, filtered over a pixel; and how near a curve it starts.
vec2 winding(int address, int band, vec2 from, float pixels) {
    vec4 head = texel(u_data, address + band);
    vec2 sum = vec2(0.0);
    for (int at = address + int(head.x), end = at + 2 * int(head.y); at < end; at += 2) {
        vec4 last = texel(u_data, at + 1);
        if ((last.z - from.x) * pixels < -0.5) break;  // the rest lie farther left
        vec4 first = texel(u_data, at) - from.xyxy;
        vec2 p = first.xy, q = first.zw, r = last.xy - from;
        // Which roots count depends on signs alone, so rounding never opens a gap between curves.
        int roots = 0x2E74 >> ((p.y > 0.0 ? 2 : 0) + (q.y > 0.0 ? 4 : 0) + (r.y > 0.0 ? 8 : 0));
        vec2 a = p - 2.0 * q + r, b = p - q;
        float root = sqrt(max(b.y * b.y - a.y * p.y, 0.0));
        float big = b.y + (b.y < 0.0 ? -root : root);
        vec2 t = vec2(big == 0.0 ? 0.0 : p.y / big, a.y == 0.0 ? 0.0 : big / a.y);
        if (root == 0.0) t = t.yy;
        t = clamp(b.y < 0.0 ? t.yx : t, 0.0, 1.0);
        vec2 x = ((a.x * t - 2.0 * b.x) * t + p.x) * pixels;
        vec2 counts = vec2(roots & 1, (roots >> 1) & 1);
        vec2 covered = counts * clamp(x + 0.5, 0.0, 1.0), near = counts * (1.0 - 2.0 * abs(x));
        sum = vec2(sum.x + covered.x - covered.y, max(sum.y, max(near.x, near.y)));
    }
    return sum;
}

float covered(int address, vec4 box, vec2 at, vec2 pixels) {
    ivec2 band = ivec2(clamp((at - box.xy) / (box.zw - box.xy), 0.0, 0.9999) * float(BANDS));
    vec2 across = winding(address, band.y, at, pixels.x);
    vec2 upward = winding(address, BANDS + band.x, at.yx, pixels.y);
    // Any winding but 0 is inside, so contours may overlap.
    vec2 inside = min(abs(vec2(across.x, upward.x)), 1.0), weights = vec2(across.y, upward.y);
    return max(dot(inside, weights) / max(weights.x + weights.y, 1e-4), min(inside.x, inside.y));
}
