// A material, under the lamps and the environment. rendering/surfaces.py has its record, and
// defines HAS_METAL and the like for what the stage holds, since software runs every branch.
#include "lamps.glsl"
#include "tone.glsl"
#include "set.glsl"
#include "sky.glsl"

uniform vec4 u_eye;
uniform vec3 u_front;  // the way that the subject's front faces
uniform float u_wires;

// Schlick's share of what a dielectric does not already reflect square on.
float grazing(float facing) {
    float edge = 1.0 - facing, squared = edge * edge;
    return squared * squared * edge;
}

#ifdef HAS_GRAIN
uniform sampler2D u_grains;
uniform vec2 u_picture_ems;

// Tilt the normal, and darken the colour, by the material's tile.
void add_grain(inout vec3 normal, inout vec3 color, inout float roughness) {
    vec2 size = vec2(textureSize(u_grains, 0));
    vec2 at = v_uv * (v_rect.z > 0.0 ? u_picture_ems : vec2(1.0)) * 4.0 * fract(v_item.w);
    vec2 dx = dFdx(at), dy = dFdy(at);
    vec2 place = fract(at) * (size.x - 2.0) + vec2(1.0, 1.0 + floor(v_item.w) * size.x);
    vec4 tile = textureLod(u_grains, place / size, 0.0);
    // Where a pixel holds many texels, the pattern would sparkle, so it turns into roughness.
    float blend = smoothstep(1.5, 7.0, size.x * max(length(dx), length(dy)));
    vec2 tilt = (tile.xy * 255.0 - 128.0) / 127.0 * (1.0 - blend);

    vec3 along_x = cross(dFdy(v_world), normal), along_y = cross(normal, dFdx(v_world));
    vec3 right = along_x * dx.x + along_y * dy.x, down = along_x * dx.y + along_y * dy.y;
    float scale = inversesqrt(max(max(dot(right, right), dot(down, down)), 1e-30));
    if (v_item.w > 0.0) {
        normal = normalize(normal + (right * tilt.x - down * tilt.y) * scale);
        color *= mix(tile.b, tile.a, blend);
        roughness = max(roughness, 0.22 * blend);
    }
}
#endif

#ifdef HAS_EMISSION
// A lit tube is deepest, and so hottest, along its middle. A flat face glows evenly.
vec3 emitted(vec3 color, float strength, float facing, float curvature) {
    float is_tube = smoothstep(0.5, 2.0, strength);
#ifdef HAS_FLAT_GLOW
    is_tube *= smoothstep(9.0, 16.0, curvature);
#endif
    float depth = facing * facing, core = smoothstep(0.6, 1.0, depth);
    vec3 tube = color * (0.25 + 0.75 * depth) + 3.0 * peak_of(color) * core * core * core;
    return strength * mix(color, tube, is_tube);
}
#endif

#ifdef HAS_GLASS
const float GLASS_INDEX = 1.5;

// Return glass as a colour to blend, given the light that its surface `reflects`. The set is seen
// along the bent ray. Where that is nearly straight, whatever is really behind shows through too.
vec4 glazed(vec3 tint, vec3 reflects, float passed, vec3 normal, vec3 view, float roughness, float width) {
    float facing = clamp(dot(normal, view), 0.0, 1.0);
    vec3 bent = refract(-view, normal, 1.0 / GLASS_INDEX);
    // A ray that meets a steep side is trapped by total reflection. It goes a long way through the
    // glass, and comes out showing the room. Where it comes out turns quickly with the side's
    // slope and with the depth, which makes the bright and dark bands of a thick edge.
    float trapped = 1.0 - smoothstep(0.7, 0.95, max(facing, abs(dot(normal, u_front))));
    float turn = 2.6 * facing + 4.0 * dot(v_world, u_front) + 1.3 * v_world.y;
    vec3 escape = normalize(vec3(sin(turn), 0.3, cos(turn)) - vec3(0.9, 0.45, 0.0) * normal);
    vec3 sky = blurred_sky(escape, 1e-3 + 6.0 * width);

    float opacity = set_opacity();
    vec3 straight = mix(vec3(0.6), set_behind(v_world, -view), opacity);
    vec3 behind = mix(vec3(0.6), set_behind(v_world, bent), opacity);
    // Only the room's lights are strong enough to show, and they take on some of the set's hue.
    vec3 hue = behind / (peak_of(behind) + 0.02);
    vec3 lights = 2.2 * sky * min(sky * sky, 1.0) * (0.55 + 0.45 * hue);
    vec3 room = tone_mapped(tint * tint * (lights + 0.25 * behind));
    vec3 seen = gl_FrontFacing ? mix(behind * tint, room, 0.9 * trapped) : mix(straight, room, 0.85 * trapped);
    vec3 wanted = to_srgb(seen * passed + reflects * (1.0 - 0.5 * seen * passed));

    // Blending adds `clear` of what is there already, which is taken off our own colour.
    vec3 there = to_srgb(straight);
    vec3 most = min(wanted / max(there, 1e-3), (1.0 - wanted + 1e-3) / (1.0 - there + 1e-3));
    float clear = min(least_of(most), 0.9 * passed * (1.0 - 0.8 * trapped));
    clear = max(clear * (1.0 - roughness), 0.01);
    return vec4((wanted - clear * there) / (1.0 - clear), 1.0 - clear);
}
#endif

// Return the surface's sRGB colour, with straight alpha.
vec4 lit(vec4 color) {
    float metal = 0.0, glass = 0.0, roughness = v_box.y;
#ifdef HAS_METAL
    metal = v_box.x;
#endif
#ifdef HAS_GLASS
    glass = v_box.z;
#endif
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
    vec3 view = normalize(u_eye.xyz - v_world * u_eye.w), way;
    vec3 turn = fwidth(normal);
    float turning = dot(turn, turn);
#ifdef HAS_GRAIN
    add_grain(normal, color.rgb, roughness);
#endif
    float facing = clamp(dot(normal, view), 0.0, 1.0), edge = grazing(facing);
    vec3 mirrored = 2.0 * facing * normal - view;
    // A normal that turns within the pixel is as good as a rougher face, and does not sparkle.
    float least_width = 0.08 * turning;
    float width = min(roughness * roughness * roughness * roughness + least_width, 1.0);

    vec3 square_on = mix(vec3(0.04), color.rgb, metal);
    vec3 reflectance = mix(square_on, max(vec3(1.0 - roughness), square_on), edge * (1.0 - 0.6 * metal));
    // The side of a letter faces other strokes, which hide part of the sky from it.
    float open = 0.7 + 0.3 * abs(dot(normal, u_front));
    vec3 gloss = reflectance * open * set_mirrored(v_world, mirrored, blurred_sky(mirrored, width));
    vec3 glow = set_glow(v_world, normal) * max(1.0 - v_box.w, 0.0);  // A face does not light itself.
    vec3 matte = open * matte_sky(normal) + glow;
#ifdef HAS_COAT
    vec3 sheen = set_mirrored(v_world, mirrored, blurred_sky(mirrored, least_width + 1e-4));
#endif
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        vec3 light = shine(lamp, v_world, way);
        float lean = max(dot(normal, way), 0.0), peak = dot(normal, normalize(way + view));
        float size = u_lamp_lights[lamp].w * u_lamp_lights[lamp].w;
#ifdef HAS_MATTE
        light *= unblocked(lamp, v_world, normal, way);
        matte += light * lean;
#endif
        float spread = width + 0.25 * size, lobe = peak * peak * (spread - 1.0) + 1.0;
        // GGX, whose long tail is cut short as far as the width is the lamp's and not the face's.
        float tail = mix(spread / lobe, 1.0, width / spread);
        gloss += light * square_on * (tail * lean * spread / (lobe * lobe * 2.0 * (lean + facing + 0.05)));
#ifdef HAS_COAT
        float off = 2.0 - 2.0 * dot(mirrored, way), blur = size + 4.0 * least_width;
        sheen += light / blur * (1.0 - smoothstep(0.5 * blur, 1.5 * blur, off));
#endif
    }

    vec3 light = gloss;
#ifdef HAS_METAL
    // Letters mirror each other, so the darkest parts of a metal are its own colour, deepened.
    light += color.rgb * color.rgb * u_matte[0] * (0.16 * metal * (1.0 - 0.75 * facing * facing));
    light += color.rgb * glow * (0.5 * metal);
#endif
#ifdef HAS_MATTE
    light += color.rgb * matte * (1.0 - reflectance) * ((1.0 - metal) * (1.0 - glass));
#endif
#ifdef HAS_COAT
    light = mix(light, sheen, v_item.z * (0.04 + 0.96 * edge));
#endif
#ifdef HAS_EMISSION
    light += emitted(color.rgb, v_box.w, facing, sqrt(turning) / length(fwidth(v_world)));
#endif
#ifdef HAS_RIM_LIGHT
    light += v_item.x * (1.0 - facing) * (1.0 - facing);
#endif
#ifdef HAS_GLASS
    // What the far face reflects comes back tinted. Stained glass also scatters a little of its colour.
    float stain = peak_of(color.rgb) - least_of(color.rgb);
    light += glass * color.rgb * (gloss * (1.0 - edge) * 2.0 * stain + 0.3 * stain * stain * u_matte[0]);
    // A glancing ray is mirrored on to the background, which `glazed` shows.
    light -= glass * gloss * 0.75 * smoothstep(0.0, 0.7, -dot(mirrored, view));
    vec3 reflects = gl_FrontFacing ? tone_mapped(light + 0.01) : vec3(0.0);
    vec4 pane = glazed(color.rgb, reflects, glass * (0.96 - 0.3 * edge), normal, view, roughness, width);
    if (glass > 0.0) return vec4(pane.rgb, pane.a * color.a);
#endif
    return vec4(to_srgb(tone_mapped(light)), color.a);
}

vec4 shade(out float share) {
    share = 1.0;
    vec4 color = v_color;
#ifdef HAS_PICTURE
    vec2 across = dFdx(v_atlas), upward = dFdy(v_atlas);
    if (v_rect.z > 0.0) {
        vec4 ink = filtered(across, upward, 0.5);
        color *= vec4(to_linear(ink.rgb / max(ink.a, 1e-4)), ink.a);
    }
#endif
#if defined(SHADOW)
    // What is partly clear blocks that share of the map's texels. Glass blocks every other one,
    // which `unblocked` averages to an even shade.
    vec2 place = floor(gl_FragCoord.xy);
    float chance = fract(dot(place, vec2(0.7548777, 0.5698403)));
    bool is_gap = v_box.z > 0.5 && mod(place.x + place.y, 2.0) < 0.5;
    return vec4(0.0, 0.0, 0.0, !is_gap && (color.a > chance + 0.002 || color.a == 1.0) ? 1.0 : 0.0);
#elif defined(GLOW)
    // What is too bright to keep is scaled down whole, since clipping would change the halo's hue.
    vec3 glow = color.rgb * v_box.w;
    return vec4(to_srgb(glow / max(peak_of(glow), 1.0)), color.a);
#else
    color = lit(color);
    vec3 near = vec3(v_local, 1.0 - v_local.x - v_local.y);
    near /= max(fwidth(near), 1e-9);
    float wire = u_wires * clamp(1.1 - min(near.x, min(near.y, near.z)), 0.0, 1.0);
    return vec4(mix(color.rgb, vec3(0.05), 0.85 * wire), color.a);
#endif
}
