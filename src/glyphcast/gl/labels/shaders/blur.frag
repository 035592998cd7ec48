// One step down or up a pyramid of blurs. rendering/blur.py explains it.
#include "filters.glsl"

uniform sampler2D u_soft, u_sharp;
uniform vec4 u_soft_share, u_sharp_share;
uniform float u_spread;
in vec2 v_uv;
out vec4 result;

void main() {
    result = u_soft_share * softened(u_soft, v_uv, u_spread) + u_sharp_share * textureLod(u_sharp, v_uv, 0.0);
}
