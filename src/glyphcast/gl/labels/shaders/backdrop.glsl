// The background, and the floor or wall, which is the background with shadows and glow on it.
// Colours here are sRGB, multiplied by alpha.
#ifdef BACKDROP
uniform sampler2D u_backdrop;
uniform vec2 u_viewport;
#else
uniform vec4 u_background;
#endif

// The background at a place on the screen, which runs from 0 to 1, upward.
vec4 backdrop(vec2 at) {
#ifdef BACKDROP
    vec2 size = vec2(textureSize(u_backdrop, 0));
#ifdef GRADIENT
    at.x = fract(gl_FragCoord.x / size.x);  // It is a strip, which is repeated across.
#else
    vec2 scales = u_viewport / size;  // It covers the screen, and what is too much is cut off.
    at = 0.5 + (at - 0.5) * scales / max(scales.x, scales.y);
#endif
    return textureLod(u_backdrop, vec2(at.x, 1.0 - at.y), 0.0);
#else
    return u_background;
#endif
}

// The layer that makes a floor of the background behind it. `shade` has the square root of the light
// that the floor gives back from what glows, and then the darkness of its shadows.
vec4 floor_layer(vec4 shade, vec3 behind) {
    // Light that bounces about in a shadow deepens the floor's own hue, so it is never a dirty grey.
    vec3 deep = behind * behind * behind;
    vec3 bounced = 0.8 * shade.a * (deep - min(deep.r, min(deep.g, deep.b)));
#ifdef GLOWS
    vec3 shaded = behind * (1.0 - shade.a) + bounced, glow = shade.rgb;
    // Light adds as squares. Toward white the sum gives way to a screen, which never clips.
    vec3 lit = min(sqrt(shaded * shaded + glow * glow), shaded + glow - shaded * glow);
    float through = (1.0 - shade.a) * (1.0 - max(glow.r, max(glow.g, glow.b)));
    return vec4(lit - behind * through, 1.0 - through);
#else
    return vec4(bounced, shade.a);
#endif
}

// What glows is blurred as sRGB times coverage. This gives its linear colour times coverage.
vec3 linear_glow(vec3 blurred) {
    return blurred * blurred / max(max(blurred.r, blurred.g), max(blurred.b, 1e-6));
}
