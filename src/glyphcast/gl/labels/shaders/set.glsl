// What the subject sees of the set round it: the background, the floor or wall, and what glows.
uniform vec4 u_background;  // linear, with straight alpha

float set_opacity() { return u_background.a; }
vec3 set_behind(vec3 at, vec3 way) { return u_background.rgb; }
vec3 set_mirrored(vec3 at, vec3 way, vec3 sky) { return sky; }
vec3 set_glow(vec3 at, vec3 normal) { return vec3(0.0); }
