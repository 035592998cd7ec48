"""Which controls come first for each product, and the groups that hold the rest.

A control is named by its option's keyword. A keyword of the picture starts with `picture.`, and
the controls that stand for several options start with `@`.
"""

from glyphcast.jobs.registry import maker
from glyphcast.studio.offered import HOLDERS, offered

_FONT = "font @axes"
_FORM = "@form bevel bevel_profile inflate tube depth"
_FIRST = {
    "sign": {
        "": f"{_FONT} icon icon_side icon_size @size size",
        "Colours": "color layers plate_color",
        "Plate": "plate style v_cut margin thickness hole hole_side plate_width plate_height",
    },
    "mesh": {
        "": f"{_FONT} @size size",
        "Shape": _FORM,
        "Colours": "color material layers",
    },
    "render": {
        "": f"picture.look {_FONT} @size size",
        "Colours": "color material layers outline outline_color glow glow_color",
        "Shape": _FORM,
    },
    "topper": {
        "": f"{_FONT} @size size color",
        "Shape": "thickness sticks stick_length stick_width",
    },
    "pendant": {"": f"{_FONT} @size size color", "Shape": "thickness loops hole"},
    "nameplate": {
        "": f"{_FONT} @size size",
        "Colours": "color base_color",
        "Shape": "thickness base_height margin",
    },
    "illusion": {
        "": f"{_FONT} @size cap_height capitals",
        "Colours": "color base_color",
        "Base": "thickness margin",
    },
    "logo": {
        "": f"{_FONT} @size diameter center center_style separator",
        "Colours": "color ring_color center_color",
        "Shape": "ring_width thickness height",
        "Flat picture": "pixels background",
    },
    "emboss": {"": f"onto {_FONT} size", "Lettering": "@pressing height color"},
    "lightbox": {
        "": f"{_FONT} @size size",
        "Box": "depth wall strip cable_hole",
        "Colours": "color face_color",
    },
    "cutter": {"": f"{_FONT} image @size size color", "Blade": "height wall flange"},
    "atlas": {
        "": f"{_FONT} type em_pixels distance_range outline outline_color",
        "Characters": "ranges chars",
    },
    "kit": {
        "": f"{_FONT} size",
        "Characters": "ranges chars",
        "Shape": _FORM,
        "Colours": "color material",
    },
    "colliders": {
        "": f"{_FONT} @size size",
        "Physics": "collider body mass",
        "Shape": _FORM,
        "Colours": "color material",
    },
}
_LAST = {
    "Motion": "picture.animate picture.by picture.duration picture.out",
    "Picture": (
        "picture.pixels picture.background picture.background_gradient "
        "picture.background_image picture.floor picture.environment"
    ),
    "For this file": "slicer parts kerf",
}
_OWN_OPTIONS_FIRST = 8
_OWN_GROUP = "More details"
_GROUPS = {
    "Font": "Letters",
    "Letter": "Letters",
    "Block": "Lines and layout",
    "Solid": "Edges and solid",
    "Layer": "Edges and solid",
    "Mesh": "Edges and solid",
    "Drape": "Place on the model",
    "Curve": "Curves",
    "Material": "Materials",
    "Effect": "Flat effects",
    "Print": "Printing and cutting",
    "Cut": "Printing and cutting",
    "Picture": "Pictures and models",
    "Subject": "Pictures and models",
    "Cutout": "Pictures and models",
    "Charset": "Character sources",
    "Body": "Physics",
    "Render": "Camera and light",
    "Animation": "Timing",
}


def has_picture(make: str) -> bool:
    """Return whether a product is shown through the camera, as an atlas is not."""
    product = maker(make)
    return make == "render" or product.can_be_drawn or hasattr(product.result_class, "scene")


def first_sections(make: str) -> dict[str, list[str]]:
    """Return the controls that are in sight from the start, by the title of their section."""
    own = _FIRST[make] if make in _FIRST else _from_options(make)
    sections = {}
    for title, names in (own | _LAST).items():
        keys = [_key(name) for name in names.split()]
        sections[title] = [key for key in keys if _exists(make, key)]
    return sections


def _from_options(make: str) -> dict[str, str]:
    """Return the sections of a product of which only the options are known."""
    own = [
        name
        for title, options in maker(make).groups.items()
        for name in options
        if title not in _GROUPS and name not in ("compact", "font", *_LAST["For this file"].split())
    ]
    first = own[:_OWN_OPTIONS_FIRST]
    first += [name for name in ("size", "color") if name not in first]
    return {"": f"{_FONT} @size {' '.join(dict.fromkeys(first))}"}


def _key(name: str) -> str:
    return name if "." in name or name.startswith("@") else f"options.{name}"


def _exists(make: str, key: str) -> bool:
    holder, _, name = key.partition(".")
    if holder == "picture":
        return has_picture(make)
    return key.startswith("@") or name in offered(make, "options")


def other_groups(make: str) -> dict[str, list[str]]:
    """Return every control that the studio offers, by the title of its group."""
    groups: dict[str, list[str]] = {title: [] for title in (_OWN_GROUP, *_GROUPS.values())}
    for holder in HOLDERS:
        if holder == "batch":
            groups["Batch"] = [f"batch.{name}" for name in offered(make, holder)]
            continue
        for title, options in maker("render" if holder == "picture" else make).groups.items():
            keys = [f"{holder}.{name}" for name in options if name in offered(make, holder)]
            groups.setdefault(_GROUPS.get(title, _OWN_GROUP), []).extend(keys)
    return groups
