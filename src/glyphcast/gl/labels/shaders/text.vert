// There are no attributes: a vertex's number leads to its copy, item and label in the tables.
#define BETWEEN out
#include "varyings.glsl"

uniform sampler2D u_order, u_copies, u_items, u_data, u_labels, u_atlas, u_looks;
uniform mat4 u_matrix;
uniform mat3 u_axes;       // right, up and back
uniform vec2 u_viewport;
uniform float u_pixel;     // its length in the world, where w is 1
uniform float u_line_width;
uniform int u_first_label, u_sieve;
uniform float u_mirrored;  // 1 draws a stage upside down, as its floor mirrors it

#ifdef STAGE
invariant gl_Position;  // One program draws depths that another is tested against.
#endif

mat3 axes;  // of the label's em, in the world
vec3 origin;
vec4 block;

#ifndef MOVES
vec3 move(vec3 position) { return position; }
#endif

void visit(vec3 position) {
    point = position;
    uv = vec2(position.x - block.x, block.w - position.y) / max(block.zw - block.xy, 1e-6);
}

vec4 projected(vec3 position) {
    visit(position);
    return u_matrix * vec4(origin + axes * move(position), 1.0);
}

vec2 on_screen(vec4 clip) {
    return (clip.xy / clip.w + 1.0) * 0.5 * u_viewport;
}

vec2 corner_of(int nth) {
    return vec2((0x16 >> nth) & 1, (0x34 >> nth) & 1);
}

#if defined(MESH)

// The inverse transpose, times the determinant: it holds at depth 0, and follows a mirror.
mat3 cofactor(mat3 m) {
    m /= max(max(length(m[0]), length(m[1])), 1e-30);
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

mat3 slopes(vec3 at) {
#ifdef MOVES
    vec2 by = vec2(0.01, 0.0);
    vec3 here = move(at);
    return mat3(move(at + by.xyy) - here, move(at + by.yxy) - here, move(at + by.yyx) - here) / by.x;
#else
    return mat3(1.0);
#endif
}

#ifdef STAGE
vec4 staged(vec3 at) {
    return u_matrix * vec4(at.x, (1.0 - 2.0 * u_mirrored) * at.y, at.z, 1.0);
}

bool faces_the_eye(int address, vec4 triangle) {
    mat3 corners;
    for (int nth = 0; nth < 3; nth++)
        corners[nth] = staged(origin + axes * texel(u_data, address + int(triangle[nth])).xyz).xyw;
    return determinant(mat3(corners[0], corners[1] - corners[0], corners[2] - corners[0])) > 0.0;
}
#endif

void shape(int corner, vec2 pen, int part, vec4 item, float depth) {
    int nth = part * CHUNK + corner / 3, address = int(item.x);
    if (nth >= int(item.y)) return;
    vec4 triangle = texel(u_data, address + nth);
#ifdef STAGE
    // A mirror image is wound the other way. Its corners are swapped, so that fronts stay fronts.
    float volume = determinant(axes), hand = volume < 0.0 ? -1.0 : 1.0;
    if ((volume < 0.0) != (u_mirrored > 0.0)) triangle.xy = triangle.yx;
#endif
    int at = address + int(triangle[corner % 3]);
    vec4 place = texel(u_data, at), normal = texel(u_data, at + 1);
#ifdef STAGE
    // A stage's unit is the em, and its hooks move the letters where they stand.
    point = origin + axes * place.xyz;
    uv = vec2(place.w, normal.w);
    center = origin.xy;
    v_letter.xy = center;
    v_world = letter < 0 ? point : move(point);
    v_normal = hand * cofactor(letter < 0 ? axes : slopes(point) * axes) * normal.xyz;
    int look = 4 * int(v_item.w + triangle.w);
    v_color = texel(u_looks, look) * vec4(1.0, 1.0, 1.0, v_color.a);
    v_box = texel(u_looks, look + 1);
    v_item = texel(u_looks, look + 2);
    v_rect = texel(u_items, 4 * int(v_item.y) + 1);
    v_atlas = (v_rect.xy + uv * v_rect.zw) / vec2(textureSize(u_atlas, 0));
    v_local = vec2(corner % 3 == 1, corner % 3 == 2);
#if defined(SIEVES) && !defined(PAINTS)
    // A face with no picture is clear all over, or nowhere, so the sieve need not shade it to know.
    bool is_clear = v_color.a <= 0.998 || v_box.z > 0.0;
    if (u_sieve != 0 && is_clear == (u_sieve == 1) && (is_clear || v_rect.z == 0.0)) return;
#endif
#if defined(HAS_GLASS) && !defined(MOVES) && !defined(GLOW) && !defined(SHADOW)
    if (u_sieve == 3 && faces_the_eye(address, triangle)) return;
#endif
    gl_Position = staged(v_world);
#else
    float stretch = depth / item.w;
    if (stretch == 0.0 && triangle.w >= 4.0) return;
    visit(vec3(pen + place.xy, place.z * stretch));
    if (int(triangle.w) % 4 == 2) uv = vec2(place.w, normal.w);
    mat3 stretched = mat3(1.0);
    stretched[2][2] = stretch;
    if (stretch == 0.0) normal.xyz = vec3(0.0, 0.0, 1.0);
    v_normal = (cofactor(axes * slopes(point) * stretched) * normal.xyz) * u_axes;
    gl_Position = u_matrix * vec4(origin + axes * move(point), 1.0);
    // A HUD's matrix seldom leaves room for depth. What it would cut off is squeezed in.
    float beyond = abs(gl_Position.z) / gl_Position.w - 0.9;
    if (u_matrix[0][3] == 0.0 && u_matrix[1][3] == 0.0 && u_matrix[2][3] == 0.0 && beyond > 0.0)
        gl_Position.z = sign(gl_Position.z) * gl_Position.w * (1.0 - 0.01 / (0.1 + beyond));
#endif
}

#elif defined(LINES)

void shape(int corner, vec2 pen, int part, vec4 item, float depth) {
    int nth = part * CHUNK + corner / 6;
    if (nth >= int(item.y)) return;
    vec4 line = texel(u_data, int(item.x) + nth) + pen.xyxy;
    vec2 which = corner_of(corner % 6);
    if (which.x > 0.0) line = line.zwxy;
    vec4 there = projected(vec3(line.zw, 0.0)), here = projected(vec3(line.xy, 0.0));
    vec2 along = (on_screen(there) - on_screen(here)) * (1.0 - 2.0 * which.x);
    if (min(here.w, there.w) <= 0.0 || along == vec2(0.0)) return;
    v_local = vec2((which.y - 0.5) * (u_line_width + 1.0), u_line_width);
    vec2 aside = normalize(vec2(-along.y, along.x)) * v_local.x;
    gl_Position = vec4(here.xyz / here.w + vec3(2.0 * aside / u_viewport, 0.0), 1.0);
}

#else

// Pixels on the screen for an em along x and along y.
mat2 steps_at(vec4 clip) {
    vec4 x = u_matrix * vec4(axes[0], 0.0), y = u_matrix * vec4(axes[1], 0.0);
    vec2 ndc = clip.xy / clip.w, scale = 0.5 * u_viewport / clip.w;
    return mat2((x.xy - ndc * x.w) * scale, (y.xy - ndc * y.w) * scale);
}

void shape(int corner, vec2 pen, int part, vec4 item, float depth) {
    vec2 which = corner_of(corner);
    int kind = int(item.z);
    v_local = mix(v_box.xy, v_box.zw, which);
    v_item.w = float(part);
    v_atlas = (v_rect.xy + vec2(which.x, 1.0 - which.y) * v_rect.zw) / vec2(textureSize(u_atlas, 0));
#if defined(HAS_BOX) || defined(HAS_CURVES)
    if (kind == KIND_BOX || kind == KIND_CURVES) {
        // Room for the half pixel of antialiasing, and for any effect.
        mat2 m = steps_at(projected(vec3(pen + v_local, 0.0)));
        vec2 room = vec2(length(m[1]), length(m[0])) / max(abs(determinant(m)), 1e-12);
        room = min(0.75 * room, 1.0) + float((part >> 12) + (part & 4095)) / 4095.0;
        v_local += (2.0 * which - 1.0) * room;
    }
#endif
    gl_Position = projected(vec3(pen + v_local, 0.0));
#if (defined(BITMAP) || defined(TEXTURE)) && !defined(MOVES)
    // Upright at its own size, each of its pixels goes on one of the screen's.
    vec4 start = u_matrix * vec4(origin + axes * vec3(pen, 0.0), 1.0);
    mat2 m = steps_at(start);
    vec4 off = abs(vec4(abs(m[0].x) - item.w, abs(m[1].y) - item.w, 50.0 * m[0].y, 50.0 * m[1].x));
#ifdef BITMAP
    const float slack = 0.51;
#else
    const float slack = 0.01;
#endif
    if (kind != KIND_BOX && start.w > 0.0 && all(lessThan(off, vec4(slack)))) {
        vec2 pixel = floor(on_screen(start) + 0.501) + sign(vec2(m[0].x, m[1].y)) * round(v_local * item.w);
        gl_Position = vec4(2.0 * pixel / u_viewport - 1.0, start.z / start.w, 1.0);
    }
#endif
}

#endif

void main() {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);  // where whatever is left out goes
    int slot = gl_VertexID / CORNERS;
    int at = 8 * int(texel(u_order, slot >> 4)[(slot >> 2) & 3]) + 2 * (slot & 3);
    vec4 pen = texel(u_copies, at), copy = texel(u_copies, at + 1);
    int number = 4 * int(copy.x), label = RECORD * (int(pen.z) + u_first_label);
    vec4 item = texel(u_items, number + 2);
    vec4 place = texel(u_labels, label + 3), how = texel(u_labels, label + 5);
    mat4x3 transform = transpose(
        mat3x4(texel(u_labels, label), texel(u_labels, label + 1), texel(u_labels, label + 2)));
#ifdef STAGE
    axes = mat3(transform);
    origin = transform[3];
#else
    mat3 frame = how.x > 0.0 ? u_axes : mat3(1.0);
    if (how.y > 0.0) frame *= u_pixel * abs((u_matrix * vec4(place.xyz, 1.0)).w);
    axes = frame * mat3(transform) * place.w;
    origin = place.xyz + frame * transform[3];
#endif
    block = texel(u_labels, label + 6);

    int rgb = int(copy.z);
    v_color = texel(u_labels, label + 4) * vec4(1.0, 1.0, 1.0, copy.w);
    if (rgb >= 0) v_color.rgb = vec3(rgb & 255, (rgb >> 8) & 255, rgb >> 16) / 255.0;
    v_box = texel(u_items, number);
    v_rect = texel(u_items, number + 1);
    v_item = vec4(item.xyz, how.w);
    letter = int(pen.w);
    center = pen.xy + 0.5 * (v_box.xy + v_box.zw);
    v_letter = vec3(center, pen.w);
    v_local = v_atlas = vec2(0.0);
    v_normal = v_world = point = vec3(0.0);
    uv = vec2(0.0);
    float depth = how.z < 0.0 ? 0.25 : how.z / place.w;
    if (int(item.z) != KIND_NOTHING)
        shape(gl_VertexID - slot * CORNERS, pen.xy, int(copy.y), item, depth);
    v_uv = uv;
    v_point = point;
}
