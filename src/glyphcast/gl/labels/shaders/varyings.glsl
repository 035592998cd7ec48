flat BETWEEN vec4 v_color;
flat BETWEEN vec4 v_box;     // the item's, in ems
flat BETWEEN vec4 v_rect;    // its pixels in the atlas
flat BETWEEN vec4 v_item;    // address, count, kind; then the effect, or the material
flat BETWEEN vec3 v_letter;  // center and letter
BETWEEN vec2 v_local;        // ems from the pen; on a line, pixels from its middle
BETWEEN vec2 v_atlas;
BETWEEN vec2 v_uv;
BETWEEN vec3 v_point;
centroid BETWEEN vec3 v_normal;
BETWEEN vec3 v_world;
