"""A picture or a film, drawn when it is asked for."""

import base64
import io
import os
from collections.abc import Generator
from contextlib import closing
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from glyphcast.core.arrays import Pixels
from glyphcast.core.errors import OptionError
from glyphcast.core.files import Destination
from glyphcast.core.kinds import Number
from glyphcast.core.threads import progress, reported
from glyphcast.io import png
from glyphcast.io.formats import Format, format_of, save
from glyphcast.io.records import Track
from glyphcast.rendering import offscreen
from glyphcast.rendering.composite import finished
from glyphcast.rendering.flat import Flat
from glyphcast.rendering.motion.animations import HOOKS, AnimationOptions
from glyphcast.rendering.options import RenderOptions
from glyphcast.rendering.rasterizer import Show
from glyphcast.rendering.stage import Stage

FORMS = ("pixels", "film", "page", ".glb")
_GIF_FPS = 50  # browsers slow down anything faster

_NOT_RIGID = (
    "a GLB holds solids that move rigidly: spin, typewriter, drop or a function. "
    "Save this as a picture or a film."
)


def check_format(kind: Format, keywords: dict[str, Any]) -> None:
    """Refuse options that this format cannot hold. It is cheap, so call it before the work."""
    how, film = RenderOptions.among(keywords), AnimationOptions.among(keywords)
    if kind.module == "glb" and (how.mode != "mesh" or film.animate in HOOKS):
        raise OptionError(_NOT_RIGID)
    if kind.module == "mp4" and how.background.alpha < 1:
        raise OptionError("an MP4 cannot be transparent. Give a background, or save as WebP.")


class Rendering:
    def __init__(
        self, subject: Stage | Flat, keywords: dict[str, Any], text: str, kit: Any = None
    ) -> None:
        """`kit` makes what a page needs to set other text."""
        self.subject, self._text, self._kit = subject, text, kit
        self._keywords = keywords
        self.options, self._film = RenderOptions.among(keywords), AnimationOptions.among(keywords)
        self.duration = subject.motion.duration if isinstance(subject, Stage) else subject.duration
        self.fps, self.animated = self._film.fps, self._film.animate is not None
        self.frame_count = len(self._times(self.fps))

    @cached_property
    def show(self) -> Show | Flat:
        return Show(self.subject) if isinstance(self.subject, Stage) else self.subject

    @cached_property
    def pixels(self) -> Pixels:
        """(height, width, 4) sRGB with straight alpha; of a film, its first frame."""
        return self.frame(0)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return np.array(self.pixels, dtype, copy=copy)

    def frame(self, time: float) -> Pixels:
        with closing(self._frames([Number(0, 1e6).checked("time", time)])) as frames:
            return next(frames)

    def frames(self) -> Generator[Pixels, None, None]:
        """One at a time: none is kept."""
        return self._frames(self._times(self.fps))

    def frames_in(self, kind: Format) -> int:
        """Return the number of frames in a file of this format."""
        return len(self._times(self._fps_in(kind)))

    def _fps_in(self, kind: Format) -> float:
        return min(self.fps, _GIF_FPS) if kind.module == "gif" else self.fps

    def _times(self, fps: float) -> list[float]:
        return [nth / fps for nth in range(max(round(self.duration * fps * self.animated), 1))]

    def _frames(self, times: list[float]) -> Generator[Pixels, None, None]:
        try:
            if len(times) == 1:
                yield self._drawn(times[0])
            for time in reported("Drawing", times if len(times) > 1 else []):
                with progress(lambda *_: None):
                    pixels = self._drawn(time)
                yield pixels
        finally:
            if not self.options.raytrace:
                offscreen.release()

    def _drawn(self, time: float) -> Pixels:
        how, subject = self.options, self.subject
        if how.raytrace and isinstance(subject, Stage):
            from glyphcast.rendering.ray_tracer import traced

            return finished(*traced(subject, time, self._film.seed), how.background)
        show, (width, height) = self.show, how.pixels
        reach, uniforms = show.posed(time), show.uniforms | {"time": time}
        ink = offscreen.drawn(
            show.passes, uniforms, how.pixels, reach if how.mode == "mesh" else None
        )
        half = -(-width // 2), -(-height // 2)
        glow = offscreen.drawn(show.glow, uniforms, half, None) if show.glow else None
        return finished(ink, glow, how.background)

    def save(self, path: str | os.PathLike[str], force: bool = False) -> list[str]:
        """Write .png, .gif, .webp, .mp4, .html or .glb, and return the paths that were written.

        A film's PNGs are F-0001.png, and so on. The extra frames of a longer film that was saved
        under this name are removed. `force` replaces frames that someone else wrote.
        """
        destination, kind = format_of(Destination.of(path, force), FORMS)
        check_format(kind, self._keywords)
        if kind.takes == "nodes":
            written = self._save_nodes(destination)
        elif kind.takes == "page":
            page = self.html().encode()
            written = destination.write({destination.path: lambda file: file.write(page)})
        elif kind.takes == "film":
            written = self._save_film(destination, kind)
        else:
            written = self._save_pictures(destination)
        return list(map(str, written))

    def _save_film(self, destination: Destination, kind: Format) -> list[Path]:
        fps = self._fps_in(kind)
        times = self._times(fps)
        write = import_module(f"glyphcast.io.{kind.module}").write
        with closing(self._frames(times)) as frames:
            writer = partial(
                write, frames=frames, count=len(times), fps=fps, behind=self.options.background
            )
            return destination.write({destination.path: writer})

    def _save_pictures(self, destination: Destination) -> list[Path]:
        """Write one PNG, or one for each frame of a film."""
        named = destination.path
        paths = [named]
        if self.animated:
            digits = max(len(str(self.frame_count)), 4)
            numbers = range(1, self.frame_count + 1)
            paths = [named.with_stem(f"{named.stem}-{number:0{digits}}") for number in numbers]
        channels = 3 if self.options.background.alpha == 1 else 4
        with closing(self.frames()) as frames:

            def write_next(file: BinaryIO) -> None:
                png.write(file, next(frames)[..., :channels])

            writers = dict.fromkeys(paths, write_next)
            return destination.write(writers, side=paths, series=self.animated)

    def _save_nodes(self, destination: Destination) -> list[Path]:
        stage = self.subject
        if not isinstance(stage, Stage) or any(stage.motion.hooks):
            raise OptionError(_NOT_RIGID)
        nodes = stage.scene.nodes()
        if self.animated:
            times = np.linspace(0, self.duration, self.frame_count + 1)
            poses = np.stack([stage.motion.poses(time) for time in times], 1)
            nodes = [node._replace(track=Track(times, own)) for node, own in zip(nodes, poses)]
        units = stage.scene.units
        return save(destination, units, nodes=lambda: nodes)

    def html(self, kit: bool = True) -> str:
        """One page that needs nothing else, in which the subject can be turned."""
        from glyphcast.rendering.page import page

        show = Show(self.subject) if isinstance(self.subject, Stage) else self.subject
        facts = {"text": self._text, "background": self.options.background.hex}
        return page(show, self.animated, facts, self._kit() if kit and self._kit else None)

    def _repr_html_(self) -> str:
        from glyphcast.rendering.page import framed

        if not self.options.raytrace:
            return framed(self.html(False))
        png.write(file := io.BytesIO(), self.pixels)
        return f'<img src="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}">'

    def __repr__(self) -> str:
        return "<Rendering of {} x {} pixels, {:,} frames>".format(
            *self.options.pixels, self.frame_count
        )
