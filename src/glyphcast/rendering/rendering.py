"""A picture or a film, drawn when it is asked for."""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from functools import cached_property, partial
from pathlib import Path
from typing import Any, BinaryIO, ClassVar

import numpy as np

from glyphcast.core.arrays import Pixels
from glyphcast.core.display import Viewable
from glyphcast.core.errors import OptionError
from glyphcast.core.files import Destination, FilePath
from glyphcast.core.kinds import Number
from glyphcast.core.threads import progress, reported
from glyphcast.io import png
from glyphcast.io.formats import MESH_SUFFIXES, Format, format_of, save_nodes, suffixes
from glyphcast.rendering import offscreen
from glyphcast.rendering.backdrop import clearest_color, is_opaque
from glyphcast.rendering.camera import Camera
from glyphcast.rendering.flat import Flat
from glyphcast.rendering.motion.animations import AnimationOptions, names_where
from glyphcast.rendering.motion.keyframes import animated_nodes
from glyphcast.rendering.options import RenderOptions
from glyphcast.rendering.rasterizer import Show
from glyphcast.rendering.stage import Stage
from glyphcast.text.layout import Layout

_GIF_FPS = 50  # browsers slow down anything faster

KitMaker = Callable[[], tuple[Show, dict[str, Any]]]
"""A function that stages what a page needs to set other text, and gives its metrics."""


def check_format(kind: Format, keywords: Mapping[str, Any]) -> None:
    """Refuse keywords of `gc.render` that this format cannot hold, before any work is done."""
    _check_holds(kind, RenderOptions.among(keywords), AnimationOptions.among(keywords))


def _check_holds(kind: Format, options: RenderOptions, film: AnimationOptions) -> None:
    if kind.suffix == ".glb" and not (options.drawing_mode.is_solid and film.animation.is_rigid):
        rigid = ", ".join(names_where(lambda each: each.fits_keyframes))
        raise OptionError(
            f"a GLB holds solids that move rigidly: {rigid} or a function. "
            "Save this as a picture or a film."
        )
    is_moving_or_flat = film.animate is not None or not options.drawing_mode.is_solid
    if kind.suffix in Rendering.SOLID_SUFFIXES and is_moving_or_flat:
        raise OptionError(
            f"{kind.suffix} holds a solid that stands still. Leave out animate, to_variation and "
            "mode, or save this as a picture or a film."
        )
    if kind.suffix == ".mp4" and not is_opaque(options):
        message = "an MP4 cannot be transparent. Give a background, or save as .webm or .mov."
        raise OptionError(message, option="background")


class Rendering(Viewable):
    """A picture or a film, which `gc.render` makes. It is drawn when it is asked for.

    >>> picture = gc.render("Hello", material="chrome", pixels=(640, 360))
    >>> picture.pixels.shape
    (360, 640, 4)
    >>> picture.save("hello.png")
    """

    SUFFIXES: ClassVar[tuple[str, ...]] = tuple(suffixes((".png", "film", "page", ".glb")))
    SOLID_SUFFIXES: ClassVar[tuple[str, ...]] = tuple(
        each for each in MESH_SUFFIXES if each != ".glb"
    )
    """The formats in which `save` writes the solid that a still picture shows."""

    def __init__(
        self,
        subject: Stage | Flat,
        options: RenderOptions,
        film: AnimationOptions,
        text: str = "",
        layouts: Sequence[Layout] = (),
        make_kit: KitMaker | None = None,
    ) -> None:
        self.subject = subject
        self.options = options
        self.layouts = layouts
        self._film = film
        self._text = text
        self._kit = make_kit
        self._motion = subject.motion if isinstance(subject, Stage) else subject
        self.duration = self._motion.duration
        self.fps = film.fps
        self.animated = film.animate is not None
        self.frame_count = len(self._times(self.fps))

    @cached_property
    def show(self) -> Show | Flat:
        """The passes with which the rasteriser draws it."""
        return Show(self.subject) if isinstance(self.subject, Stage) else self.subject

    @property
    def camera(self) -> Camera | None:
        """The camera of every frame, to give to another rendering. A flat mode has none."""
        return self.subject.camera if isinstance(self.subject, Stage) else None

    @cached_property
    def pixels(self) -> Pixels:
        """The picture, as a (height, width, 4) array of sRGB with straight alpha.

        Of a film it is the first frame that shows the finished word.
        """
        return self.frame(self._motion.rest_time)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.array(self.pixels, dtype, copy=copy)

    def frame(self, time: float) -> Pixels:
        """Return the picture at this many seconds."""
        with closing(self._frames([Number(0, 1e6).checked("time", time)])) as frames:
            return next(frames)

    def frames(self) -> Generator[Pixels, None, None]:
        """Yield the frames one at a time. None of them is kept."""
        return self._frames(self._times(self.fps))

    def summary(self, suffix: str) -> str:
        """Return the facts that a command prints about a file with this suffix."""
        if suffix in self.SOLID_SUFFIXES and isinstance(self.subject, Stage):
            return self.subject.scene.summary(suffix)
        facts = []
        if suffix not in (".html", ".glb"):
            facts.append("{} x {} pixels".format(*self.options.pixels))
        elif self.options.raytrace:
            facts.append("not ray-traced, which only pictures and films are")
        if self.animated and not (suffix == ".png" and self._film.still):
            count = len(self._times(self._fps_in(suffix)))
            frames = "1 frame" if count == 1 else f"{count:,} frames"
            facts.append(f"{frames} in {self.duration:.3g} s")
        return ", ".join(facts) or "the scene"

    def _fps_in(self, suffix: str) -> float:
        return min(self.fps, _GIF_FPS) if suffix == ".gif" else self.fps

    def _times(self, fps: float) -> list[float]:
        count = max(round(self.duration * fps), 1) if self.animated else 1
        return [number / fps for number in range(count)]

    def _frames(self, times: list[float]) -> Generator[Pixels, None, None]:
        try:
            if len(times) == 1:
                yield self._drawn(times[0])
                return
            for time in reported("Drawing", times):
                with progress(lambda *_: None):
                    pixels = self._drawn(time)
                yield pixels
        finally:
            if not self.options.raytrace:
                offscreen.release()

    def _drawn(self, time: float) -> Pixels:
        if self.options.raytrace and isinstance(self.subject, Stage):
            from glyphcast.rendering import ray_tracer

            return ray_tracer.picture(self.subject, time, self._film.seed)
        return offscreen.picture(self.show, self.options, time)

    def save(self, path: FilePath, force: bool = False, *, compact: bool = False) -> list[Path]:
        """Write .png, .gif, .webp, .mp4, .webm, .mov, .html or .glb, and return the paths.

        With .stl, .3mf, .obj or .ply it writes the solid that a still picture shows.
        A film's PNGs are F-0001.png, and so on. The extra frames of a longer film that was saved
        under this name are removed. `force` replaces frames that someone else wrote.
        `compact` makes a GLB as small as three.js and model-viewer can load.
        """
        usable = (*self.SUFFIXES, *self.SOLID_SUFFIXES)
        destination, kind = format_of(Destination.of(path, force), usable)
        _check_holds(kind, self.options, self._film)
        suffix = kind.suffix
        if suffix in self.SOLID_SUFFIXES:
            assert isinstance(self.subject, Stage)  # _check_holds has refused flat text.
            return self.subject.scene.save(destination)
        if suffix == ".glb":
            return self._save_nodes(destination, compact or self.options.compact)
        if suffix == ".html":
            page = self.html().encode()
            return destination.write({destination.path: lambda file: file.write(page)})
        if not self.options.raytrace:
            offscreen.warm_up()  # The context is made while the passes are.
        if suffix == ".png":
            return self._save_pictures(destination)
        return self._save_film(destination, kind)

    def _save_film(self, destination: Destination, kind: Format) -> list[Path]:
        fps = self._fps_in(kind.suffix)
        times = self._times(fps)
        behind = clearest_color(self.options)
        with closing(self._frames(times)) as frames:
            writer = partial(kind.write, frames=frames, count=len(times), fps=fps, behind=behind)
            return destination.write({destination.path: writer})

    def _save_pictures(self, destination: Destination) -> list[Path]:
        """Write one PNG, or one for each frame of a film."""
        named = destination.path
        channels = 3 if is_opaque(self.options) else 4
        if self._film.still:
            pixels = self.pixels[..., :channels]
            return destination.write({named: lambda file: png.write(file, pixels)})
        paths = [named]
        if self.animated:
            digits = max(len(str(self.frame_count)), 4)
            numbers = range(1, self.frame_count + 1)
            paths = [named.with_stem(f"{named.stem}-{number:0{digits}}") for number in numbers]
        with closing(self.frames()) as frames:

            def write_next(file: BinaryIO) -> None:
                png.write(file, next(frames)[..., :channels])

            writers = dict.fromkeys(paths, write_next)
            return destination.write(writers, side=paths, series=self.animated)

    def _save_nodes(self, destination: Destination, compact: bool) -> list[Path]:
        stage = self.subject
        assert isinstance(stage, Stage)  # _check_holds has refused flat text.
        scene = stage.scene
        nodes = animated_nodes(scene, stage.motion, self.fps) if self.animated else scene.nodes()
        return save_nodes(destination, nodes, scene.units, compact=compact)

    def html(self, kit: bool = True) -> str:
        """Return one page that needs nothing else, in which the subject can be turned."""
        from glyphcast.rendering.page import page

        show = Show(self.subject) if isinstance(self.subject, Stage) else self.subject
        facts = {"text": self._text, "background": self.options.background.hex}
        return page(show, self.animated, facts, self._kit() if kit and self._kit else None)

    def __repr__(self) -> str:
        return "<Rendering of {} x {} pixels, {:,} frames>".format(
            *self.options.pixels, self.frame_count
        )
