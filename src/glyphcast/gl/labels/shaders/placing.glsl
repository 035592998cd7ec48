// From a label's ems to the world and to the screen. records.py has the layout of a record.
uniform mat4 u_matrix;
uniform mat3 u_axes;  // right, up and back
uniform vec2 u_viewport;
uniform float u_pixel;          // its length in the world, where w is 1
uniform float u_single_sample;  // 1 if the framebuffer is known to have one sample to a pixel

int label;  // the address of its record
mat3 axes;  // of the label's em, in the world
vec3 origin;
mat4 to_clip;  // from its ems
vec4 block;    // its box, in ems
float em;
float depth;  // in ems

#ifndef MOVES
vec3 move(vec3 position) { return position; }
#endif

vec4 of_label(int nth) {
    return texel(u_labels, label + nth);
}

// Sets all of the above, and returns whether the label is shown.
bool place_label() {
    mat4x3 transform = mat4x3(1.0);
#ifdef TRANSFORMS
    transform = transpose(mat3x4(of_label(0), of_label(1), of_label(2)));
#endif
    axes = mat3(transform);
    origin = transform[3];
    block = of_label(6);
#ifndef STAGE
    vec4 place = of_label(3), how = of_label(5);
    em = place.w;
    depth = how.z < 0.0 ? 0.25 : how.z / em;
#ifdef ROTATES
    float angle = radians(mod(of_label(8).z, 360.0));
    axes *= mat3(cos(angle), sin(angle), 0.0, -sin(angle), cos(angle), 0.0, 0.0, 0.0, 1.0);
#endif
#ifdef FRAMES
    mat3 frame = how.x > 0.0 ? u_axes : mat3(1.0);
    if (how.y > 0.0) frame *= u_pixel * abs((u_matrix * vec4(place.xyz, 1.0)).w);
    axes = frame * axes;
    origin = frame * origin;
#endif
    axes *= em;
    origin += place.xyz;
    to_clip = u_matrix * mat4(axes[0], 0.0, axes[1], 0.0, axes[2], 0.0, origin, 1.0);
#ifdef OFFSETS
    vec2 shift = 2.0 * of_label(8).xy / u_viewport;
    to_clip += outerProduct(vec4(shift, 0.0, 0.0), transpose(to_clip)[3]);
#endif
#ifdef HIDES
    vec4 state = of_label(7);
    return state.z > 0.0 && state.w == 0.0;
#endif
#endif
    return true;
}

// Tells the hooks which point of the label is at hand.
void visit(vec3 position) {
    point = position;
    uv = vec2(position.x - block.x, block.w - position.y) / max(block.zw - block.xy, 1e-6);
}

// A label's panel is no letter, and hooks leave it alone.
vec4 projected(vec3 position) {
    visit(position);
    return to_clip * vec4(letter < 0 ? position : move(position), 1.0);
}

vec2 on_screen(vec4 clip) {
    return (clip.xy / clip.w + 1.0) * 0.5 * u_viewport;
}

// Pixels on the screen for an em along x and along y.
mat2 steps_at(vec4 clip) {
    vec2 ndc = clip.xy / clip.w, scale = 0.5 * u_viewport / clip.w;
    return mat2((to_clip[0].xy - ndc * to_clip[0].w) * scale, (to_clip[1].xy - ndc * to_clip[1].w) * scale);
}

// The ems by which a quad must pass its ink at this point, to hold the soft edge. That is half a
// pixel wide, but a pixel's samples may lie off its middle, and a hook may shrink the quad.
vec2 room_at(vec3 position) {
#ifdef MOVES
    float pixels = 0.94;
#else
    float pixels = u_single_sample > 0.0 ? 0.52 : 0.94;
#endif
    mat2 steps = steps_at(projected(position));
    vec2 pixel = vec2(length(steps[1]), length(steps[0])) / max(abs(determinant(steps)), 1e-12);
    return min(pixels * pixel, 1.0);
}

// A HUD's matrix seldom leaves room for a solid's depth. What it would cut off is squeezed in.
vec4 in_depth_range(vec4 clip) {
    float beyond = abs(clip.z) / clip.w - 0.9;
    if (u_matrix[0][3] == 0.0 && u_matrix[1][3] == 0.0 && u_matrix[2][3] == 0.0 && beyond > 0.0)
        clip.z = sign(clip.z) * clip.w * (1.0 - 0.01 / (0.1 + beyond));
    return clip;
}

// One of a quad's four corners, from (0, 0) to (1, 1). Where there are no indices, the second
// triangle's corners are 3, 4 and 5.
vec2 corner_of(int nth) {
    return vec2((0x2A >> nth) & 1, (0x1C >> nth) & 1);
}
