// A material, under lamps and the studio's light. stage/show.py has its record.
#include "lamps.glsl"

uniform sampler2D u_studio;
uniform vec4 u_eye;
uniform float u_wires;

vec3 to_linear(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

vec3 to_srgb(vec3 c) {
    c = clamp(c, 0.0, 1.0);
    return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

float surroundings(vec3 way, float roughness) {
    float rows = float(textureSize(u_studio, 0).y / BLURS), level = min(roughness, 0.9999) * float(BLURS - 1);
    float down = clamp(acos(clamp(way.y, -1.0, 1.0)) / 3.1415927, 0.5 / rows, 1.0 - 0.5 / rows);
    vec2 at = vec2(0.5 + atan(way.x, way.z + 1e-9) / 6.2831853, (floor(level) + down) / float(BLURS));
    float sharper = textureLod(u_studio, at, 0.0).r;
    return u_ambient * mix(sharper, textureLod(u_studio, at + vec2(0.0, 1.0 / float(BLURS)), 0.0).r, fract(level));
}

float unblocked(int lamp, vec3 normal, vec3 way) {
    vec3 here = in_map(lamp, v_world);
    vec2 by = 1.0 / vec2(textureSize(u_shadows, 0).y);
    float texel_length = distance(from_map(lamp, here), from_map(lamp, here + vec3(by, 0.0)));
    here = in_map(lamp, v_world + (2.0 * normal + way) * texel_length);
    float open = 0.0;
    for (int nth = 0; nth < 6; nth++)
        open += step(min(here.z, 1.0), nearest(lamp, here.xy + spiral(float(nth) + 0.5, 6.0) * 2.0 * by));
    return open / 6.0;
}

vec4 shade(out float share) {
    share = 1.0;
    vec4 color = v_color;
    float metal = v_box.x, roughness = v_box.y, glass = v_box.z;
#ifdef HAS_PICTURE
    vec2 across = dFdx(v_atlas), upward = dFdy(v_atlas);
    if (v_rect.z > 0.0) {
        vec4 ink = filtered(across, upward, 0.5);
        color *= vec4(to_linear(ink.rgb / max(ink.a, 1e-4)), ink.a);
    }
#endif
#if defined(SHADOW)
    // What is partly clear blocks that share of the map's texels.
    float chance = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
    return vec4(0.0, 0.0, 0.0, color.a * (1.0 - 0.6 * glass) > chance + 0.002 || color.a * (1.0 - glass) == 1.0 ? 1.0 : 0.0);
#elif defined(GLOW)
    return vec4(to_srgb(color.rgb * v_box.w), color.a);
#else
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
    vec3 view = normalize(u_eye.xyz - v_world * u_eye.w), way;
    float facing = clamp(dot(normal, view), 0.0, 1.0), edge = 1.0 - facing;
    // A normal that turns within the pixel is as good as a rougher face, and does not sparkle.
    roughness = min(sqrt(roughness * roughness + 0.12 * length(fwidth(normal))), 1.0);
    vec3 square_on = mix(vec3(0.04), color.rgb, metal);
    vec3 mirrored = mix(square_on, max(vec3((1.0 - roughness) * (1.0 - 0.7 * metal)), square_on), edge * edge * edge * edge * edge);
    vec3 matte = vec3(surroundings(normal, 1.0));
    vec3 gloss = mirrored * surroundings(reflect(-view, normal), roughness);
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        vec3 light = shine(lamp, v_world, way);
        float lean = max(dot(normal, way), 0.0), peak = dot(normal, normalize(way + view));
        float spread = pow(roughness, 4.0) + 0.25 * u_lamp_lights[lamp].w * u_lamp_lights[lamp].w;
        float lobe = peak * peak * (spread - 1.0) + 1.0;
        light *= lean * unblocked(lamp, normal, way);
        matte += light;
        gloss += light * square_on * spread / (lobe * lobe * 2.0 * (lean + facing + 0.05));
    }
    vec3 light = color.rgb * (matte * (1.0 - metal) * (1.0 - mirrored) * (1.0 - glass) + v_box.w) + gloss;
    light += v_item.x * edge * edge;
#ifdef SIEVES
    // Glass lets the background through where it is seen square on, and bends light at its edges.
    float bent = surroundings(refract(-view, normal, 0.67) * vec3(1.0, -1.0, -1.0), roughness);
    float body = mix(1.0, min(0.16 + 0.75 * edge * edge + 0.6 * gloss.g, 0.98), glass);
    light = (light + glass * color.rgb * bent * 0.55 * body) / body;
    color.a *= body;
#endif
    vec3 near = vec3(v_local, 1.0 - v_local.x - v_local.y);
    near /= max(fwidth(near), 1e-9);
    float wire = u_wires * clamp(1.1 - min(near.x, min(near.y, near.z)), 0.0, 1.0);
    return vec4(mix(to_srgb(light), vec3(0.05), 0.85 * wire), color.a);
#endif
}
