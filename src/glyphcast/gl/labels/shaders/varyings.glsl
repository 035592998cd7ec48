flat BETWEEN vec4 v_color;
flat BETWEEN vec4 v_box;     // the item's, in ems
flat BETWEEN vec4 v_rect;    // its pixels in the atlas
flat BETWEEN vec4 v_item;    // address; count, spread, radius or level; kind; effect or material
flat BETWEEN vec3 v_letter;  // center and letter
BETWEEN vec2 v_local;        // ems from the pen; on a line, pixels from its middle
BETWEEN vec2 v_atlas;        // for curves, the place in their grid of bands
BETWEEN vec2 v_uv;
BETWEEN vec3 v_point;
centroid BETWEEN vec3 v_normal;
BETWEEN vec3 v_world;
#ifdef CLIPS
BETWEEN vec4 v_inside;  // positive on the inner side of each edge of the clip box
#endif

// These are constants wherever they can be, so that the compiler drops all that hangs on them.
int kind_of(vec4 item) {
#ifdef ONLY_KIND
    return ONLY_KIND;
#else
    return int(item.z);
#endif
}

bool is_a_panel(vec4 item) {
#ifdef HAS_PANEL
    return int(item.z) == KIND_PANEL;
#else
    return false;
#endif
}

// Its growth and its blur, in 12 bits each.
int effect_of(vec4 item) {
#ifdef HAS_EFFECTS
    return int(item.w);
#else
    return 0;
#endif
}
