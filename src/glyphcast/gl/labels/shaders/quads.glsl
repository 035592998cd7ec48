// A copy as one quad.

// Puts each pixel of a bitmap on one of the screen's, if it is at its own size, and is upright or
// turned by right angles. `scale` is its pixels to the em.
void snap_bitmap(vec2 pen, float scale) {
#ifdef BITMAP
    const float slack = 0.51;
#else
    const float slack = 0.01;
#endif
    vec4 start = to_clip * vec4(pen, 0.0, 1.0);
    mat2 steps = steps_at(start);
    vec4 lengths = abs(vec4(steps[0], steps[1].yx));
    bool is_upright = lengths.x > lengths.y;
    vec4 along_then_aside = is_upright ? lengths.xzyw : lengths.ywxz;
    vec4 errors = vec4(abs(along_then_aside.xy - scale), 50.0 * along_then_aside.zw);
    if (start.w <= 0.0 || !all(lessThan(errors, vec4(slack)))) return;
    vec2 own = round(v_local * scale);
    vec2 turned = is_upright ? sign(vec2(steps[0].x, steps[1].y)) * own : sign(vec2(steps[1].x, steps[0].y)) * own.yx;
    vec2 pixel = floor(on_screen(start) + 0.501) + turned;
    gl_Position = vec4(2.0 * pixel / u_viewport - 1.0, start.z / start.w, 1.0);
    v_item.y = 1.0;  // the level of detail at which the atlas is not filtered
}

void shape(int corner, vec2 pen, int part, vec4 item) {
    int kind = kind_of(item);
    vec2 which = corner_of(corner);
    v_local = mix(v_box.xy, v_box.zw, which);
    v_item.w = float(part);
#if defined(HAS_BOX) || defined(HAS_CURVES) || defined(HAS_FIELD)
    // The quad holds the ink, its soft edge and any effect, and no more: pixels are what costs.
    int bits = effect_of(v_item);
    vec2 room = room_at(vec3(pen + v_local, 0.0)) + float((bits >> 12) + (bits & 4095)) / 4095.0;
    if (kind == KIND_MASK || kind == KIND_PICTURE) room = vec2(0.0);
#ifdef MOVES
    if (kind == KIND_FIELD) room = vec2(0.0);
#else
    if (kind == KIND_FIELD) room = min(room - 0.5 * item.y, 0.0);  // Its box has a margin already.
#endif
    v_local += (2.0 * which - 1.0) * room;
    which = (v_local - v_box.xy) / max(v_box.zw - v_box.xy, 1e-9);
#endif
    v_atlas = (v_rect.xy + vec2(which.x, 1.0 - which.y) * v_rect.zw) / vec2(textureSize(u_atlas, 0));
    if (kind == KIND_CURVES) v_atlas = which * float(BANDS);
    gl_Position = projected(vec3(pen + v_local, 0.0));
#if (defined(BITMAP) || defined(TEXTURE)) && !defined(MOVES)
    if (kind != KIND_BOX) snap_bitmap(pen, item.w);
#endif
}
