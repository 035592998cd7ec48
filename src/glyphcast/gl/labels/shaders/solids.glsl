// A copy as so many triangles of a mesh. items.py has the layout of the data.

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

void shape(int corner, vec2 pen, int part, vec4 item) {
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
#ifdef HAS_PICTURE
    // A saved page shows the part of the picture that lies where it has set the letter. The block
    // is the shift and the stretch for that, and is zero everywhere else.
    uv += block.xy + block.zw * uv;
#endif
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
    gl_Position = in_depth_range(to_clip * vec4(move(point), 1.0));
#endif
}
