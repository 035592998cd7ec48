// Lays the shadows and the glow, which were worked out at few pixels, on the floor or wall.
#include "backdrop.glsl"
#include "filters.glsl"

uniform sampler2D u_shade;
in vec2 v_uv;
in vec3 v_clip;
out vec4 result;

void main() {
    vec3 behind = backdrop(0.5 + 0.5 * v_clip.xy / v_clip.z).rgb;
    result = dithered(floor_layer(textureLod(u_shade, v_uv, 0.0), behind));
}
