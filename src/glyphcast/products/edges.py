import glyphcast as gc


def whole_bevel(solid: gc.SolidOptions) -> gc.Bevel | None:
    if not solid.bevel or isinstance(solid.bevel, gc.Bevel):
        return solid.bevel or None
    return gc.Bevel(solid.bevel, solid.bevel_thickness, solid.bevel_segments, solid.bevel_profile)
