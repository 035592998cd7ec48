import glyphcast as gc
from option_cases import Case, saved, shared

FILM = {"duration": 0.5, "fps": 8}
FLAT_EFFECTS = {
    name: Case(case.value, mode="msdf", **case.others) for name, case in shared.effects(1).items()
}
CASES = (
    shared.EXTRUSION
    | FLAT_EFFECTS
    | {
        "pixels": Case((48, 48)),
        "mode": Case("vector"),
        "compact": Case(True, as_suffix=".glb"),
        "back_face": Case(False, as_suffix=".glb"),
        "background": Case("red"),
        "look": Case("chrome"),
        "environment": Case("sunset", material="chrome"),
        "background_gradient": Case(["red", "blue"]),
        "background_image": Case(shared.PICTURE),
        "raytrace": Case(True),
        "samples": Case(2, raytrace=True, samples=1),
        "camera": Case("orthographic"),
        "yaw": Case(30),
        "pitch": Case(40),
        "fov": Case(70),
        "zoom": Case(2),
        "floor": Case("behind"),
        "ambient": Case(2),
        "lights": Case([gc.Light(at=(0, 2, 2), color="red")]),
        "design": Case(shared.PICTURE.with_name("mesh-idle.toml"), None, model=shared.BLOCK),
        "model": Case(shared.BLOCK),
        "letters": Case(True, as_suffix=".glb"),
        "kit": Case(False, as_suffix=".html"),
        "cutout": Case(shared.PICTURE, None, model=shared.BLOCK),
        "cutout_shape": Case("ring", None, cutout=shared.PICTURE),
        "key": Case("crimson", None, cutout=shared.PICTURE),
        "trace_colors": Case(2, None, image=shared.DIAGRAM),
        "animate": Case("wave", animate="spin", **FILM),
        "duration": Case(1, animate="spin", **FILM),
        "fps": Case(4, animate="spin", **FILM),
        "still": Case(True, animate="spin", as_suffix=".png", **FILM),
        "seed": Case(1, animate="drop", duration=1, fps=2),
        "collider": Case("box", animate="drop", duration=2, fps=1),
        "body": Case("word", animate="drop", duration=1, fps=2),
        "by": Case("word", animate="pop", **FILM),
        "order": Case("backward", animate="pop", **FILM),
        "stagger": Case(0.2, animate="pop", **FILM),
        "easing": Case("linear", animate="pop", **FILM),
        "hold": Case(0.1, animate="pop", **FILM),
        "out": Case("pop", animate="pop", **FILM),
        "to_variation": Case(
            {"wght": 900}, typed="wght=900", font="Montserrat", animate="spin", **FILM
        ),
        "mass": Case(5, animate="drop", as_suffix=".glb", **FILM),
        "materials": Case("role", as_suffix=".glb"),
        "size": Case(0.5, depth=0.5),
        "fit": Case((0.8, 2), typed="0.8x2", depth=0.5),
        "ink_width": Case(0.5, depth=0.5),
        "ink_height": Case(0.4, depth=0.5),
        "image": Case(shared.PICTURE, None, model=shared.BLOCK),
        "units": Case("cm", as_suffix=".glb"),
        "anchor": Case("top-right", as_suffix=".glb"),
    }
)


def made(text, as_suffix=None, **keywords):
    rendering = gc.render(text, **{"pixels": (64, 40)} | keywords)
    return saved(rendering, as_suffix or (".gif" if "animate" in keywords else ".png"))
