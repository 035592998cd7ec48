// A copy as so many lines, each a quad that is as wide on the screen wherever it lies.
uniform float u_line_width;

void shape(int corner, vec2 pen, int part, vec4 item) {
    int nth = part * CHUNK + corner / 6;
    if (nth >= int(item.y)) return;
    vec4 line = texel(u_data, int(item.x) + nth) + pen.xyxy;
    vec2 which = corner_of(corner % 6);
    if (which.x > 0.0) line = line.zwxy;
    vec4 there = projected(vec3(line.zw, 0.0)), here = projected(vec3(line.xy, 0.0));
    vec2 along = (on_screen(there) - on_screen(here)) * (1.0 - 2.0 * which.x);
    if (min(here.w, there.w) <= 0.0 || along == vec2(0.0)) return;
    v_local = vec2((which.y - 0.5) * (u_line_width + 1.0), u_line_width);
    vec2 aside = normalize(vec2(-along.y, along.x)) * v_local.x;
    gl_Position = vec4(here.xyz / here.w + vec3(2.0 * aside / u_viewport, 0.0), 1.0);
}
