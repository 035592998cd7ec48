// With several samples to a pixel, Mesa's software rasteriser shades all sixteen pixels of each block
// that a triangle touches, unless depths are tested after the shader. Then it skips the empty fours,
// which halves the work. Writing a stencil value, where there is no stencil, makes it test them late.
#if defined(STAGE) && !defined(SHADOW) && !defined(GLOW) && defined(GL_ARB_shader_stencil_export)
#extension GL_ARB_shader_stencil_export : enable
#define LATE_DEPTH
#endif
