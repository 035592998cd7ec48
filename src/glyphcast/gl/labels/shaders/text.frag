#define BETWEEN in
#include "varyings.glsl"

uniform sampler2D u_data, u_atlas;
uniform int u_sieve;  // 1 keeps only what is opaque, 2 what is not, and 3 the far side of that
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

// Each gives a colour with straight alpha, and its share of the pixel.
#if defined(STAGE)
#include "stage.glsl"
#elif defined(MESH)

vec4 shade(out float share) {
    // A lamp above and to the left of the viewer. A face that is seen square on keeps its colour.
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal), lamp = vec3(-0.35, 0.5, 1.0);
    share = 1.0;
    return vec4(min(v_color.rgb * (0.35 + 0.65 * max(dot(normal, lamp), 0.0)), 1.0), v_color.a);
}

#elif defined(LINES)

vec4 shade(out float share) {
    share = clamp(0.5 * v_local.y + 0.5 - abs(v_local.x), 0.0, min(v_local.y, 1.0));
    return v_color;
}

#else

#ifdef HAS_CURVES
#include "curves.glsl"
#endif

// From a distance in ems, positive inside. An effect grows and blurs the outline.
float edge(float inside, float pixel) {
    int effect = int(v_item.w);
    float blur = float(effect & 4095) / 4095.0;
    inside += float(effect >> 12) / 4095.0;
    return blur > 0.5 * pixel ? smoothstep(-blur, blur, inside) : clamp(inside / pixel + 0.5, 0.0, 1.0);
}

vec4 shade(out float share) {
    int kind = int(v_item.z);
    vec2 dx = dFdx(v_local), dy = dFdy(v_local);
    vec2 pixel = max(sqrt(dx * dx + dy * dy), 1e-12);
    float mean = 0.5 * (pixel.x + pixel.y);
    vec4 color = v_color;
    share = 0.0;
#ifdef HAS_BOX
    if (kind == KIND_BOX) {
        vec2 low = v_local - v_box.xy, high = v_box.zw - v_local, near = min(low, high);
        vec2 spans = clamp(low / pixel + 0.5, 0.0, 1.0) + clamp(high / pixel + 0.5, 0.0, 1.0) - 1.0;
        float inside = max(min(near.x, near.y), 0.0) - length(min(near, 0.0));
        share = v_item.w > 0.0 ? edge(inside, mean) : spans.x * spans.y;
    }
#endif
#ifdef HAS_CURVES
    if (kind == KIND_CURVES) share = covered(int(v_item.x), v_box, v_local, 1.0 / pixel);
#endif
#ifdef HAS_FIELD
    if (kind == KIND_FIELD) {
        vec4 field = textureLod(u_atlas, v_atlas, 0.0);
        float median = max(min(field.r, field.g), min(max(field.r, field.g), field.b));
        // Effects round their corners, by the true distance.
        share = edge(((v_item.w > 0.0 ? field.a : median) - 0.5) * v_item.y, min(mean, v_item.y));
    }
#endif
#ifdef HAS_MASK
    if (kind == KIND_MASK) share = textureLod(u_atlas, v_atlas, 0.0).a;
#endif
#ifdef HAS_PICTURE
    vec2 across = dFdx(v_atlas), upward = dFdy(v_atlas);
    if (kind == KIND_PICTURE && v_item.w == 0.0) {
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
    float share;
    vec4 color = shade(share);
#ifdef PAINTS
    if (letter >= 0) color = paint(color);
#endif
    color = clamp(color, 0.0, 1.0);
    float alpha = color.a * share;
#if defined(MESH) && (defined(SIEVES) || defined(PAINTS))
    int kind = alpha > 0.998 ? 1 : 2;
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
