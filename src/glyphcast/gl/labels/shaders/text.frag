#define BETWEEN in
#include "varyings.glsl"

uniform sampler2D u_data, u_atlas;
uniform int u_sieve;  // 1 keeps only what is opaque, 2 what is not, and 3 what lies behind that
uniform float u_least_alpha;  // the sieve of the flat modes
out vec4 result;

// The mean over the pixel, which may hold many of the atlas's.
vec4 filtered(vec2 dx, vec2 dy, float inset) {
    vec2 size = vec2(textureSize(u_atlas, 0));
    vec2 low = (v_rect.xy + inset) / size, high = (v_rect.xy + v_rect.zw - inset) / size;
    float taps = clamp(ceil(0.7 * max(length(dx * size), length(dy * size))), 1.0, 6.0);
    vec4 sum = vec4(0.0);
    for (float y = 0.5; y < taps; y++)
        for (float x = 0.5; x < taps; x++) {
            vec2 at = v_atlas + dx * (x / taps - 0.5) + dy * (y / taps - 0.5);
            sum += textureLod(u_atlas, clamp(at, low, high), 0.0);
        }
    return sum / (taps * taps);
}

// The share of a pixel that is within the item's box. `pixel` is its extent in ems.
float within_box(vec2 pixel) {
    vec2 past_low = clamp((v_local - v_box.xy) / pixel + 0.5, 0.0, 1.0);
    vec2 before_high = clamp((v_box.zw - v_local) / pixel + 0.5, 0.0, 1.0);
    vec2 spans = past_low + before_high - 1.0;
    return spans.x * spans.y;
}

// The same, once the box's corners are rounded.
float within_panel(vec2 dx, vec2 dy, vec2 pixel) {
    float radius = v_item.y;
    vec2 from_center = v_local - min(max(v_local, v_box.xy + radius), v_box.zw - radius);
    float reach = max(length(from_center), 1e-12);
    vec2 outward = from_center / reach;
    float pixel_outward = max(length(vec2(dot(outward, dx), dot(outward, dy))), 1e-12);
    bool is_in_corner = radius > 0.0 && from_center.x * from_center.y != 0.0;
    return min(within_box(pixel), is_in_corner ? max((radius - reach) / pixel_outward + 0.5, 0.0) : 1.0);
}

// Each gives a colour with straight alpha, and its share of the pixel.
#if defined(STAGE)
#include "stage.glsl"
#elif defined(MESH)

vec4 shade(vec2 pixel, out float share) {
    // A lamp above and to the left of the viewer. A face that is seen square on keeps its colour.
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal), lamp = vec3(-0.35, 0.5, 1.0);
    share = 1.0;
    return vec4(min(v_color.rgb * (0.35 + 0.65 * max(dot(normal, lamp), 0.0)), 1.0), v_color.a);
}

#elif defined(LINES)

vec4 shade(vec2 pixel, out float share) {
    share = clamp(0.5 * v_local.y + 0.5 - abs(v_local.x), 0.0, min(v_local.y, 1.0));
    return v_color;
}

#else

#ifdef HAS_CURVES
#include "curves.glsl"
#endif

// From a distance in ems, positive inside. An effect grows and blurs the outline.
float edge(float inside, float pixel) {
    int bits = effect_of(v_item);
    float blur = float(bits & 4095) / 4095.0;
    inside += float(bits >> 12) / 4095.0;
    return blur > 0.5 * pixel ? smoothstep(-blur, blur, inside) : clamp(inside / pixel + 0.5, 0.0, 1.0);
}

vec4 shade(vec2 pixel, out float share) {
    int kind = kind_of(v_item);
    bool is_effect = effect_of(v_item) > 0;
    float mean = 0.5 * (pixel.x + pixel.y);
    vec4 color = v_color;
    share = 0.0;
#ifdef HAS_BOX
    if (kind == KIND_BOX) {
        vec2 near = min(v_local - v_box.xy, v_box.zw - v_local);
        float inside = max(min(near.x, near.y), 0.0) - length(min(near, 0.0));
        share = is_effect ? edge(inside, mean) : within_box(pixel);
    }
#endif
#ifdef HAS_CURVES
    if (kind == KIND_CURVES) share = covered(int(v_item.x), v_local, v_atlas, clamp(1.0 / pixel, 1e-6, 1e12));
#endif
#ifdef HAS_FIELD
    if (kind == KIND_FIELD) {
        vec4 field = textureLod(u_atlas, v_atlas, 0.0);
        float median = max(min(field.r, field.g), min(max(field.r, field.g), field.b));
        // Effects round their corners, by the true distance.
        share = edge(((is_effect ? field.a : median) - 0.5) * v_item.y, min(mean, v_item.y));
    }
#endif
#ifdef HAS_MASK
    if (kind == KIND_MASK) share = textureLod(u_atlas, v_atlas, v_item.y).a;
#endif
#ifdef HAS_PICTURE
    vec2 across = dFdx(v_atlas), upward = dFdy(v_atlas);
    if (kind == KIND_PICTURE && !is_effect) {
        vec4 ink = filtered(across, upward, -0.5);
        share = ink.a;
        color.rgb = ink.rgb / max(ink.a, 1e-4);
    }
#endif
    return color;
}

#endif

void main() {
    uv = v_uv;
    point = v_point;
    center = v_letter.xy;
    letter = int(v_letter.z);
    bool is_panel = is_a_panel(v_item);
    float share;
#ifdef STAGE
    vec4 color = shade(share);
#else
    vec2 dx = dFdx(v_local), dy = dFdy(v_local);
    vec2 pixel = max(sqrt(dx * dx + dy * dy), 1e-12);
    vec4 color = shade(pixel, share);
    if (is_panel) {
        color = v_color;
        share = within_panel(dx, dy, pixel);
    }
#endif
#ifdef PAINTS
    // A span's background fades with its letters, but would hide them if it took their colour.
    vec4 painted = letter >= 0 ? paint(color) : color;
    color = vec4(is_panel ? color.rgb : painted.rgb, painted.a);
#endif
#if defined(PAINTS) || defined(STAGE) || defined(HAS_PICTURE)
    color = clamp(color, 0.0, 1.0);
#endif
#ifdef CLIPS
    if (any(lessThan(v_inside, vec4(0.0)))) discard;
#endif
    float alpha = color.a * share;
#if defined(MESH) && (defined(SIEVES) || defined(PAINTS) || defined(HAS_PANEL))
    int kind = alpha > 0.998 ? 1 : 2;
    if (kind == 2 && is_panel) kind = 3;
#ifdef STAGE
    if (v_box.z > 0.0) kind = 2;  // glass
    if (kind == 2 && !gl_FrontFacing) kind = 3;
#endif
    if (alpha < 0.002 || (u_sieve != 0 && u_sieve != kind)) discard;
#elif defined(SIEVES)
    if (alpha < u_least_alpha) discard;
#endif
    result = vec4(color.rgb * alpha, alpha);
#ifdef LATE_DEPTH
    gl_FragStencilRefARB = 0;
#endif
}
