// The mean of four samples, each `spread` texels across and up from a place.
vec4 softened(sampler2D picture, vec2 at, float spread) {
    vec2 by = spread / vec2(textureSize(picture, 0)), turned = vec2(by.x, -by.y);
    vec4 sum = textureLod(picture, at + by, 0.0) + textureLod(picture, at - by, 0.0);
    return 0.25 * (sum + textureLod(picture, at + turned, 0.0) + textureLod(picture, at - turned, 0.0));
}

// Adds up to half a level of even noise, so that eight bits show no bands. Zero stays zero.
vec4 dithered(vec4 color) {
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    return color + min(color, 1.0 / 255.0) * 0.98 * noise;
}
