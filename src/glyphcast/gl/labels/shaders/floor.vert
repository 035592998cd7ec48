// The part of the floor or wall on which shadows and glow may fall.
uniform mat4 u_matrix;
uniform mat4 u_from_floor, u_to_floor;  // Its own x and y run from 0 to 1, and z is the height.
uniform vec4 u_eye;
out vec2 v_uv;
out vec3 v_clip;

void main() {
    v_uv = vec2((0x16 >> gl_VertexID) & 1, (0x34 >> gl_VertexID) & 1);
    v_clip = (u_matrix * u_from_floor * vec4(v_uv, 0.0, 1.0)).xyw;
    bool is_seen_from_behind = (u_to_floor * u_eye).z <= 0.0;
    gl_Position = is_seen_from_behind ? vec4(2.0, 2.0, 2.0, 1.0) : vec4(v_clip.xy, 0.0, v_clip.z);
}
