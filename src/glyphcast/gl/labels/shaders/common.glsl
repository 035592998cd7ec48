// The start of every shader. With a #version line before it, each is GLSL 330 and GLSL ES 300.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
#endif

// What hooks see.
uniform float time;
vec2 uv;      // 0..1 across the label's block; on a wall, along the contour and front to back
int letter;   // where in the text the glyph's characters begin
vec2 center;  // of the glyph, in ems
vec3 point;   // in ems, before any move

vec4 texel(sampler2D table, int at) {
    return texelFetch(table, ivec2(at & 2047, at >> 11), 0);
}
