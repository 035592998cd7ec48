"""python tools/reference.py > docs/options.md: the option reference, from the declarations."""

from glyphcast.atlases.atlas import AtlasOptions
from glyphcast.atlases.charset import CharsetOptions
from glyphcast.atlases.rasterize import RasterOptions
from glyphcast.core.kinds import Switch
from glyphcast.core.options import NO_FLAG, declared
from glyphcast.extrusion.extrude import STAGES
from glyphcast.gl.labels.options import EffectOptions
from glyphcast.gl.window import ViewOptions
from glyphcast.jobs.batch import BatchOptions
from glyphcast.jobs.make_mesh import MeshOptions
from glyphcast.jobs.render import SubjectOptions
from glyphcast.jobs.source import PictureOptions
from glyphcast.jobs.spelling import default_of, flag_of
from glyphcast.products.emboss import EmbossOptions
from glyphcast.products.logo_options import LogoOptions
from glyphcast.products.sign_options import SignOptions
from glyphcast.rendering.cutout import CutoutOptions
from glyphcast.rendering.motion.animations import AnimationOptions
from glyphcast.rendering.motion.bodies import BodyOptions
from glyphcast.rendering.options import RenderOptions
from glyphcast.studio.serve import StudioOptions

OTHERS = SignOptions, EmbossOptions, LogoOptions, MeshOptions, PictureOptions, BatchOptions
OTHERS += AtlasOptions, CharsetOptions, RasterOptions, EffectOptions, ViewOptions
OTHERS += RenderOptions, SubjectOptions, CutoutOptions, AnimationOptions, BodyOptions
OTHERS += (StudioOptions,)
HEAD = """# Options

`tools/reference.py` writes this page from the declarations. Each switch has a `--no-` form.

| Function | Takes |
|---|---|
| `layout` | Font, letter and block options |
| `Span` | Font and letter options, `color` and `depth` |
| `extrude`, `letters`, `outline` | Font, letter, block, solid, curve and material options |
| `sign` | Sign, font, letter, block and solid options. `size` is 14, and `align` is `center`. |
| `glyphcast mesh` and its designs | Also mesh and picture options |
| `batch` | Batch options |
| `emboss` | Emboss, font, letter, block and solid options, but `depth` |
| `logo` | Logo, font and letter options, and those of the block and solid that it does not fix |
| `atlas` | Atlas, charset and font options, and the letter options that change a glyph |
| `kit` | Charset, font, letter and solid options |
| `rasterize` | Raster, font, letter and block options. `size` is 16, and `missing` is `box`. |
| `TextBatch.add` | Font, letter, block, solid and effect options, with the same two defaults |
| `render` | Render, material, animation, body, subject and cutout options |
| `render` of text | Also all that `extrude` takes; or in mode `msdf`, effect options |
| `colliders` | Body options, and all that `extrude` takes |
| `view` | View, font, letter, block and solid options |
"""


def page():
    lines = [HEAD]
    for stage in (*STAGES, *OTHERS):
        lines += [f"## {stage.__name__.replace('Options', ' options')}", ""]
        lines += ["| Keyword | Flag | Default | Takes | Meaning |", "|---|---|---|---|---|"]
        for name, option in declared(stage).items():
            flag = flag_of(name, option)
            if not isinstance(option.kind, Switch):
                flag += f" {option.kind.metavar}"
            flag = "none" if option.flag == NO_FLAG else f"`{flag}`"
            cells = f"`{name}`", flag, default_of(option) or "none", option.kind.expects
            lines.append(f"| {' | '.join(cells)} | {option.help.replace('<', '&lt;')} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    print(page(), end="")
