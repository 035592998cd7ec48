"""The entrance `gc.render`. It makes a design, and leaves all the rest to `rendering/`."""

from typing import TYPE_CHECKING, Annotated, Any

from glyphcast.core.entrance import entrance
from glyphcast.core.errors import OptionError
from glyphcast.core.kinds import File
from glyphcast.core.options import Option
from glyphcast.extrusion.curves.options import CurveOptions
from glyphcast.gl.labels.options import EffectOptions
from glyphcast.mesh.finish import MaterialOptions
from glyphcast.rendering import subjects
from glyphcast.rendering.cutout import CutoutOptions
from glyphcast.rendering.motion.animations import AnimationOptions
from glyphcast.rendering.options import RenderOptions, SubjectOptions
from glyphcast.rendering.rendering import Rendering
from glyphcast.rendering.request import FormOptions, Request, TitleOptions

if TYPE_CHECKING:
    from glyphcast.jobs.design import Design

_DESIGN = Option(File(), "Draw what this design file makes, in place of text.")


@entrance(unset=subjects.OWN_DEFAULTS)
def render(
    subject: Any = None,
    *,
    design: Annotated[str | None, _DESIGN] = None,
    picture: RenderOptions,
    finish: MaterialOptions,
    film: AnimationOptions,
    source: SubjectOptions,
    lettering: TitleOptions,
    solid: FormOptions,
    curves: CurveOptions,
    effects: EffectOptions,
    cutout: CutoutOptions,
) -> Rendering:
    """Make a picture or a film.

    The subject is text, a Layout, a Shape, a Mesh, a Scene, a piece such as a sign, or a Design.

    examples:
      glyphcast render "Party" --look balloon -o party.png
      glyphcast render "Hello" --look gold --animate rise --background none -o hello.webm
      glyphcast render "OPEN" --material glass --raytrace --background white -o glass.png
      glyphcast render "Falling" --animate drop --pixels 640x360 -o falling.mp4
      glyphcast render --design keychain.toml --animate spin -o keychain.webp
    """
    look = picture.style
    picture, finish = picture.over(look.picture), finish.over(look.finish)
    request = Request(picture, film, source, lettering, solid, curves, finish, effects, cutout)
    subjects.check_one([subject, design], request)
    if design is not None:
        from glyphcast.jobs.design import Design

        subject = Design.load(design)
    if hasattr(subject, "maker"):  # It is a Design. Other subjects need not load that module.
        subjects.check_for_ready_solid(request)
        subject = _made(subject, film.by_letter or source.letters)
    return subjects.rendering_of(subject, request)


def _made(design: "Design", by_letter: bool) -> object:
    """Return what the design makes, with its letters apart if they are wanted and can be."""
    if not design.maker.can_be_drawn:
        message = f"a design of a {design.make} has no solid to draw. Build it instead."
        raise OptionError(message, option="design")
    if by_letter and "letters" in design.declared:
        design = design.replaced(letters=True)
    return design.result()
