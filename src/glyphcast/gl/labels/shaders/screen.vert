// Two triangles that fill what is drawn into, or the part of it in which a box shows.
#ifdef BOXED
uniform mat4 u_matrix;
uniform vec3 u_box[2];   // its least and its greatest corner
uniform float u_margin;  // round it, in clip space
uniform vec4 u_eye;
#endif
out vec2 v_uv;

void main() {
    vec2 low = vec2(-1.0), high = vec2(1.0);
#ifdef BOXED
    vec2 least = high, most = low;
    float nearest = 1.0;
    for (int nth = 0; nth < 8; nth++) {
        vec3 corner = mix(u_box[0], u_box[1], vec3(nth & 1, (nth >> 1) & 1, nth >> 2));
        vec4 clip = u_matrix * vec4(corner, 1.0);
        nearest = min(nearest, clip.w);
        least = min(least, clip.xy / clip.w);
        most = max(most, clip.xy / clip.w);
    }
    if (nearest > 0.0) low = max(least - u_margin, low), high = min(most + u_margin, high);
    if (u_eye.y <= 0.0) high = low;  // The floor mirrors nothing for an eye below it.
#endif
    vec2 at = mix(low, high, vec2((0x16 >> gl_VertexID) & 1, (0x34 >> gl_VertexID) & 1));
    v_uv = 0.5 * at + 0.5;
    gl_Position = vec4(at, 0.0, 1.0);
}
