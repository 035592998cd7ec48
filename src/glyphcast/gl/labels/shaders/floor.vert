uniform vec4 u_floor;  // its least x and z, then its greatest
uniform mat4 u_matrix;
out vec2 v_uv;

void main() {
    v_uv = vec2((0x16 >> gl_VertexID) & 1, (0x34 >> gl_VertexID) & 1);
#ifdef BAKES
    gl_Position = vec4(2.0 * v_uv - 1.0, 0.0, 1.0);
#else
    vec2 at = mix(u_floor.xy, u_floor.zw, v_uv);
    gl_Position = u_matrix * vec4(at.x, 0.0, at.y, 1.0);
#endif
}
