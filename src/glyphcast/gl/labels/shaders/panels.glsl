// A copy as a label's panel, whose letter is -1, or as the background of a span.
uniform float u_reversed_depth;  // 1 if greater depths are nearer

// Returns the box with its edges on whole pixels, if they run along the screen's.
vec4 on_whole_pixels(vec4 box, vec2 pen) {
    vec4 low = to_clip * vec4(pen + box.xy, 0.0, 1.0), high = to_clip * vec4(pen + box.zw, 0.0, 1.0);
    mat2 steps = steps_at(low);
    vec2 size = box.zw - box.xy, across = abs(steps[0]) * size.x, upward = abs(steps[1]) * size.y;
    float slant = min(across.y + upward.x, across.x + upward.y);  // in pixels
    bool faces_the_screen = low.w > 0.0 && abs(high.w - low.w) < 1e-4 * low.w;
    if (!faces_the_screen || slant > 0.1 || abs(determinant(steps)) < 1e-6) return box;
    vec4 pixels = vec4(on_screen(low), on_screen(high));
    vec4 moves = floor(pixels + 0.501) - pixels;
    mat2 to_ems = inverse(steps);
    return box + vec4(to_ems * moves.xy, to_ems * moves.zw);
}

// The z of a panel, in ems. It is just clear of the solids, on their far side from the eye.
float panel_z() {
#ifdef MESH
    float recedes = (to_clip[2].z * to_clip[3].w - to_clip[3].z * to_clip[2].w) * (1.0 - 2.0 * u_reversed_depth);
    return (0.5 * depth + (letter < 0 ? 0.02 : 0.01)) * (recedes > 0.0 ? 1.0 : -1.0);
#else
    return 0.0;
#endif
}

void shape_panel(int corner, vec2 pen) {
    if (corner >= 6) return;  // It needs no more of a chunk's vertices.
    float radius = 0.0;
    if (letter < 0) {
        vec3 lengths = of_label(10).xyz / em;
        v_box = block + vec4(-lengths.xy, lengths.xy);
        radius = lengths.z;
        if (v_color.a == 0.0 || block.z <= block.x || block.w <= block.y) return;
    }
    // A soft edge would look blurred beside bitmaps, and would leave a seam between two spans.
#if defined(BITMAP) || defined(TEXTURE)
    v_box = on_whole_pixels(v_box, pen);
#elif !defined(MESH)
    if (letter >= 0) v_box = on_whole_pixels(v_box, pen);
#endif
    vec2 size = v_box.zw - v_box.xy, which = corner_of(corner);
    v_item.y = min(radius, 0.5 * min(size.x, size.y));
    v_local = mix(v_box.xy, v_box.zw, which);
    float z = panel_z();
    v_local += (2.0 * which - 1.0) * room_at(vec3(pen + v_local, z));
    gl_Position = projected(vec3(pen + v_local, z));
#ifdef MESH
    gl_Position = in_depth_range(gl_Position);
#endif
}
