#include "backdrop.glsl"

in vec2 v_uv;
out vec4 result;

void main() {
    result = backdrop(v_uv);
}
