// There are no attributes: a vertex's number leads to its copy, item and label in the tables.
#define BETWEEN out
#include "varyings.glsl"

uniform sampler2D u_order, u_copies, u_items, u_data, u_labels, u_atlas, u_looks;
uniform int u_first_label, u_sieve;
uniform float u_mirrored;  // 1 draws a stage upside down, as its floor mirrors it

#ifdef STAGE
invariant gl_Position;  // One program draws depths that another is tested against.
#endif

#include "placing.glsl"
#include "panels.glsl"

// Each has a function `shape`, which sets gl_Position unless the vertex is to be left out.
#if defined(MESH)
#include "solids.glsl"
#elif defined(LINES)
#include "lines.glsl"
#else
#include "quads.glsl"
#endif

void main() {
    // What is left out shrinks to a point. Outside the view, it would make software clip its neighbours too.
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
    int slot = int(uint(gl_VertexID) / uint(CORNERS)), corner = gl_VertexID - slot * CORNERS;
    int at = 8 * int(texel(u_order, slot >> 4)[(slot >> 2) & 3]) + 2 * (slot & 3);
    vec4 pen = texel(u_copies, at), copy = texel(u_copies, at + 1);
    int number = 4 * int(copy.x);
    vec4 item = texel(u_items, number + 2);
    label = RECORD * (int(pen.z) + u_first_label);
    letter = int(pen.w);
    bool is_shown = place_label() && int(item.z) != KIND_NOTHING;
    bool is_panel = is_a_panel(item);

    int rgb = int(copy.z);
    v_color = of_label(is_panel && letter < 0 ? 9 : 4) * vec4(1.0, 1.0, 1.0, copy.w);
    if (rgb >= 0) v_color.rgb = vec3(rgb & 255, (rgb >> 8) & 255, rgb >> 16) / 255.0;
    v_box = texel(u_items, number);
    v_rect = texel(u_items, number + 1);
    v_item = vec4(item.xyz, 0.0);
#ifdef STAGE
    v_item.w = of_label(5).w;
#endif
    center = pen.xy + 0.5 * (v_box.xy + v_box.zw);
    v_letter = vec3(center, pen.w);
    v_local = v_atlas = vec2(0.0);
    v_normal = v_world = point = vec3(0.0);
    uv = vec2(0.0);
    if (is_shown && is_panel) shape_panel(corner, pen.xy);
    if (is_shown && !is_panel) shape(corner, pen.xy, int(copy.y), item);
    v_uv = uv;
    v_point = point;
#ifdef CLIPS
    vec2 pixels_times_w = (gl_Position.xy + gl_Position.w) * 0.5 * u_viewport;
    v_inside = (pixels_times_w.xyxy - of_label(11) * gl_Position.w) * vec4(1.0, 1.0, -1.0, -1.0);
#endif
}
