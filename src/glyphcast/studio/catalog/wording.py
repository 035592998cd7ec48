"""What the page calls each option, with its unit and the span of its slider.

An option that is not here, such as one of another package, is called by its keyword.
"""

from typing import NamedTuple


class Wording(NamedTuple):
    """How one option is presented. A number may still be typed beyond its slider's `span`."""

    label: str
    unit: str = ""
    span: tuple[float, float] | None = None
    in_ems: bool = False
    """Whether the span grows with the size of the letters."""
    parts: tuple[str, ...] = ()
    """The name of each number, if there are several."""


def _mm(label: str, low: float, high: float) -> Wording:
    return Wording(label, "mm", (low, high))


def _ems(label: str, low: float, high: float) -> Wording:
    return Wording(label, "mm", (low, high), in_ems=True)


def _plain(label: str, low: float, high: float, unit: str = "") -> Wording:
    return Wording(label, unit, (low, high))


def _place(label: str) -> Wording:
    return Wording(label, "mm", parts=("right", "up"))


def _extent(label: str, unit: str = "mm") -> Wording:
    return Wording(label, unit, parts=("width", "height"))


_NUMBERS = {
    # Letters and lines
    "size": _mm("Letter size", 4, 200),
    "cap_height": _mm("Capital height", 4, 100),
    "ink_width": _mm("Fit letters to a width", 10, 300),
    "ink_height": _mm("Fit letters to a height", 5, 200),
    "fit": _extent("Shrink to fit"),
    "width": _ems("Wrap lines at", 2, 30),
    "weight": _plain("Boldness", 100, 900),
    "letter_spacing": _plain("Letter spacing", -0.1, 0.5, "em"),
    "line_spacing": _plain("Line spacing", 0.5, 2, "×"),
    "slant": _plain("Slant", -30, 30, "°"),
    "outline_offset": _ems("Thicken letters", -0.02, 0.06),
    "stroke": _ems("Hollow letters", 0, 0.08),
    "baseline_shift": _ems("Raise letters", -1, 1),
    "tab_size": _plain("Spaces to a tab", 1, 16),
    "max_lines": _plain("Most lines", 1, 20),
    # The solid
    "depth": _ems("Depth", 0, 1),
    "bevel": _ems("Bevel", 0, 0.08),
    "bevel_thickness": _ems("Bevel height", 0, 0.12),
    "bevel_segments": _plain("Bevel facets", 1, 12),
    "inflate": _plain("Puffiness", 0.1, 2),
    "tube": _ems("Tube width", 0.01, 0.15),
    "layers": _ems("Layers", 0.01, 0.25),
    "oblique": _place("Long shadow"),
    "quality": _plain("Smoothness", 8, 128),
    "tolerance": _mm("Curve accuracy", 0.01, 0.5),
    "arc": _ems("Arch radius", 1, 15),
    "arc_angle": _plain("Place on the arch", 0, 360, "°"),
    "arc_span": _plain("Spread over", 10, 360, "°"),
    "path_offset": _ems("Move along the path", -10, 10),
    "cylinder": _ems("Cylinder radius", 0.5, 10),
    "sphere": _ems("Sphere radius", 0.5, 10),
    # Products
    "margin": _mm("Border", 0.5, 15),
    "thickness": _mm("Thickness", 1, 10),
    "height": _mm("Letter relief", 0.2, 5),
    "plate_width": _mm("Fixed width", 20, 200),
    "plate_height": _mm("Fixed height", 10, 120),
    "rim": _mm("Rim", 0, 5),
    "bridge": _mm("Joint width", 0.4, 5),
    "hole": _mm("Keyring hole", 0, 10),
    "hole_at": _place("Hole position"),
    "hole_wall": _mm("Wall round holes", 0.5, 6),
    "screw_holes": _mm("Screw holes", 0, 10),
    "magnet": Wording("Magnet size", "mm", parts=("diameter", "thickness")),
    "magnets": _plain("Magnets", 1, 8),
    "text_at": _place("Lettering position"),
    "icon_size": _ems("Icon size", 0.3, 2),
    "icon_at": _place("Icon position"),
    "sticks": _plain("Sticks", 1, 5),
    "stick_length": _mm("Stick length", 20, 150),
    "stick_width": _mm("Stick width", 2, 12),
    "loops": _plain("Loops", 1, 2),
    "base_height": _mm("Base height", 1, 20),
    "base_depth": _mm("Base depth", 5, 80),
    "strut": _mm("Strut width", 0.5, 5),
    "diameter": _mm("Diameter", 20, 200),
    "ring_width": _mm("Ring width", 4, 40),
    "wall": _mm("Wall", 0.4, 5),
    "flange": _mm("Grip width", 0, 10),
    "flange_thickness": _mm("Grip thickness", 0.5, 5),
    "clearance": _mm("Gap round the face", 0, 1),
    "floor_thickness": _mm("Back thickness", 0.4, 5),
    "face_thickness": _mm("Face thickness", 0.4, 5),
    "cable_hole": _mm("Cable hole", 0, 15),
    "strip": _mm("LED strip width", 3, 15),
    "at": Wording("Place on the model", "mm", parts=("X", "Y", "Z")),
    "toward": Wording("Pressed toward", parts=("X", "Y", "Z")),
    "up": Wording("Which way is up", parts=("X", "Y", "Z")),
    "nozzle": _mm("Printer nozzle", 0.2, 1),
    "kerf": _mm("Laser beam width", 0, 0.5),
    "mass": _plain("Mass", 0.1, 20, "kg"),
    "trace_colors": _plain("Colours to trace", 1, 16),
    "pack": _extent("Pack onto plates of"),
    # Materials, pictures and films
    "metal": _plain("Metallic", 0, 1),
    "roughness": _plain("Roughness", 0, 1),
    "opacity": _plain("Opacity", 0, 1),
    "emission": _plain("Glow", 0, 5),
    "rim_light": _plain("Edge light", 0, 5),
    "gradient_angle": _plain("Gradient angle", 0, 360, "°"),
    "outline": _ems("Outline", 0, 0.1),
    "glow": _ems("Halo", 0, 0.3),
    "shadow": _place("Shadow"),
    "shadow_blur": _ems("Shadow blur", 0, 0.2),
    "pixels": _extent("Picture size", "px"),
    "samples": _plain("Rays to a pixel", 1, 256),
    "yaw": _plain("Camera to the right", -90, 90, "°"),
    "pitch": _plain("Camera above", -90, 90, "°"),
    "fov": _plain("Lens angle", 5, 90, "°"),
    "zoom": _plain("Camera zoom", 0.3, 3, "×"),
    "ambient": _plain("Brightness", 0, 3),
    "stagger": _plain("Delay between letters", 0, 0.5, "s"),
    "hold": _plain("Pause at the end", 0, 5, "s"),
    "duration": _plain("Length", 1, 15, "s"),
    "fps": _plain("Frame rate", 10, 60, "fps"),
    # Atlases
    "em_pixels": _plain("Letter size", 8, 128, "px"),
    "distance_range": _plain("Distance range", 1, 16, "px"),
    "page_pixels": Wording("Largest page", "px"),
}
_LABELS = {
    "font_index": "Face in the collection",
    "instance": "Named font style",
    "variations": "Font axes",
    "features": "OpenType features",
    "fallback": "Fallback fonts",
    "missing": "Missing characters",
    "markup": "Read <b> and <i> tags",
    "strike": "Strike through",
    "align": "Align lines",
    "anchor": "Origin",
    "balance": "Even out lines",
    "direction": "Writing direction",
    "color": "Letter colour",
    "bevel_profile": "Bevel shape",
    "back_face": "Closed back",
    "flat_walls": "Faceted walls",
    "materials": "Named materials",
    "letters": "Separate letters",
    "compact": "Smaller GLB",
    "manner": "Letters on a curve",
    "arc_side": "Arch side",
    "path": "Follow a path",
    "path_align": "Place on the path",
    "path_closed": "Close the path",
    "cylinder_inside": "Inside the cylinder",
    "plate": "Plate shape",
    "style": "Lettering",
    "v_cut": "V-shaped cut",
    "mirror": "Mirrored, for a stamp",
    "back": "Words on the back",
    "back_style": "Back lettering",
    "braille": "Add Braille",
    "parts": "One STL for each colour",
    "other": "Second word",
    "capitals": "All capitals",
    "top": "Round the top",
    "bottom": "Round the bottom",
    "center": "Centre picture",
    "center_style": "Centre style",
    "center_color": "Centre colour",
    "ring_image": "Ring picture",
    "onto": "Model",
    "laser": "Cut lines for a laser",
    "centerline": "Single lines, for a pen",
    "image": "Trace a picture",
    "key": "Background to remove",
    "cutout": "Cut-out picture",
    "cutout_shape": "Cut-out shape",
    "model": "Model beside it",
    "kit": "Page can be typed in",
    "cap_material": "Face material",
    "wall_material": "Side material",
    "letter_materials": "Letter by letter",
    "glow_color": "Halo colour",
    "mode": "Drawn as",
    "background_gradient": "Background blend",
    "background_image": "Background picture",
    "raytrace": "Ray tracing",
    "environment": "Lighting",
    "lights": "Lamps",
    "animate": "Effect",
    "still": "One still picture",
    "to_variation": "Move font axes to",
    "by": "Moves by",
    "out": "Leaves with",
    "seed": "Shuffle number",
    "collider": "Collision shape",
    "body": "One body for each",
    "type": "Kind of atlas",
    "chars": "More characters",
    "ranges": "Character sets",
    "text_file": "Characters from a file",
    "strings": "Strings from a file",
    "encoding": "File encoding",
    "sheet": "Workbook tab",
}
_OWN = {
    ("sign", "size"): _mm("Letter size", 4, 80),
    ("sign", "thickness"): _mm("Plate thickness", 1, 10),
    ("pendant", "size"): _mm("Letter size", 8, 50),
    ("pendant", "hole"): _mm("Hole for the chain", 1, 6),
    ("pendant", "color"): Wording("Colour"),
    ("topper", "color"): Wording("Colour"),
    ("nameplate", "thickness"): _mm("Letter thickness", 3, 30),
    ("illusion", "thickness"): _mm("Base thickness", 1, 10),
    ("logo", "size"): _mm("Letter size", 2, 30),
    ("logo", "pixels"): _extent("Flat picture size", "px"),
    ("logo", "background"): Wording("Flat background"),
    ("emboss", "size"): _mm("Letter size", 2, 60),
    ("lightbox", "size"): _mm("Letter size", 50, 400),
    ("lightbox", "depth"): _mm("Box depth", 10, 80),
    ("lightbox", "color"): Wording("Box colour"),
    ("cutter", "height"): _mm("Blade height", 5, 30),
    ("cutter", "wall"): _mm("Blade thickness", 0.4, 2),
    ("cutter", "color"): Wording("Colour"),
    ("atlas", "outline"): _plain("Outline", 0, 8, "px"),
    ("render", "size"): _mm("Letter size", 1, 100),
    ("kit", "size"): _mm("Letter size", 1, 100),
    ("colliders", "size"): _mm("Letter size", 1, 100),
}
_CHOICES = {
    "plate": {"contour": "Outline", "none": "No plate"},
    "style": {"inlay": "Inlaid"},
    "slicer": {"prusa": "Most slicers", "bambu": "Bambu Studio"},
    "direction": {"ltr": "Left to right", "rtl": "Right to left", "ttb": "Top to bottom"},
    "missing": {"error": "Tell me", "box": "Draw a box", "skip": "Leave them out"},
    "materials": {"color": "By colour", "role": "Face, bevel and side", "cluster": "By letter"},
    "units": {"mm": "Millimetres", "cm": "Centimetres", "m": "Metres", "in": "Inches"},
    "type": {"sdf": "SDF", "msdf": "MSDF", "mtsdf": "MTSDF"},
    "floor": {"under": "Floor", "behind": "Table"},
    "mode": {
        "mesh": "Solid",
        "lines": "Flat outlines",
        "bitmap": "Flat bitmap",
        "msdf": "Flat, with effects (MSDF)",
        "vector": "Flat curves",
        "texture": "Flat texture",
    },
}
_SEARCH_WORDS = {  # What people type to find an option, though its label and its help lack it
    "background": "transparent alpha clear",
    "yaw": "turn rotate angle",
    "pitch": "turn rotate angle",
    "animate": "animation video",
    "hole": "keychain",
    "depth": "thickness extrude",
    "pixels": "resolution",
    "arc": "curve bend",
}


def search_words(name: str) -> str:
    """Return further words by which a search finds an option."""
    return _SEARCH_WORDS.get(name, "")


def wording_of(make: str, name: str) -> Wording:
    """Return how a product's option is presented."""
    own = _OWN.get((make, name)) or _NUMBERS.get(name)
    return own or Wording(_LABELS.get(name) or _in_words(name))


def choice_label(name: str, choice: str) -> str:
    """Return what the page calls one of an option's choices."""
    return _CHOICES.get(name, {}).get(choice) or _in_words(choice)


def _in_words(name: str) -> str:
    words = name.replace("_", " ").replace("-", " ")
    return words.replace("color", "colour").replace("center", "centre").capitalize()
