import glyphcast as gc
from option_cases import saved, shared

CASES = shared.EXTRUSION
# It takes all that `extrude` takes, so that one set of keywords serves both. These shape or paint
# only the solid, and text round a cylinder or a sphere has no flat outline.
WITHOUT_EFFECT = {"depth", "flat_walls", "materials", *shared.MATERIAL}
WITHOUT_EFFECT |= {"bevel", "bevel_thickness", "bevel_segments", "bevel_profile"}
WITHOUT_EFFECT |= {"inflate", "tube", "oblique"}
REFUSED = {"cylinder", "cylinder_inside", "sphere"}


def made(text, **keywords):
    shape = gc.outline(text, **keywords)
    return saved(shape, ".svg"), shape.bounds.tolist()
