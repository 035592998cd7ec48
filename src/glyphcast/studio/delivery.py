"""From a work to the file that is wanted of it, for the download, its caveats and its code."""

from typing import Any

from glyphcast.core.options import declared
from glyphcast.io.formats import FORMATS
from glyphcast.jobs.staging import holds_motion, lacks_unit, picture_keywords
from glyphcast.rendering.motion.animations import AnimationOptions
from glyphcast.rendering.options import RenderOptions
from glyphcast.studio.formats import DRAWN, format_in_force, has_picture, suffix_of
from glyphcast.studio.order import Order


class Delivery:
    """A work as its format takes it.

    `order` is the work with what the file needs added, and with what it cannot hold left out. The
    user's own work stays as it is.
    """

    def __init__(self, asked: Order) -> None:
        self.asked = asked
        self.format = format_in_force(asked.make, asked.table is not None, asked.suffix)
        self.suffix = suffix_of(self.format)
        self.kind = FORMATS[self.suffix]

        keywords = _picture_in_force(asked)
        self.film = AnimationOptions.among(keywords)
        """The motion that the view plays."""
        picture = RenderOptions.among(keywords)
        self.picture = picture.over(picture.style.picture)
        """The picture that the view shows, with its look's defaults."""

        self.is_drawn = self.format in DRAWN and has_picture(asked.maker)
        """Whether the file holds what the camera sees."""
        can_move = asked.table is None or asked.maker.uses_opengl  # A batch of solids is still.
        self.holds_motion = (
            self.moves and can_move and holds_motion(asked.maker, self.film, self.kind)
        )
        self.is_staged = self.is_drawn or self.holds_motion or asked.make == "render"
        """Whether the file comes from the work's rendering, and not from its product alone."""

        changes = {"format": self.suffix, "options": self._options(), "picture": self._picture()}
        self.order = Order(asked.work | changes, asked.files.store)

    @property
    def moves(self) -> bool:
        """Whether the work has a motion."""
        return self.film.animate is not None

    @property
    def file_name(self) -> str:
        """The name of the one file, or of the main one."""
        return self.order.stem + self.suffix

    def _options(self) -> dict[str, Any]:
        """Return the work's options. A file in metres is told that the page's lengths are mm."""
        options: dict[str, Any] = self.asked.work["options"]
        return (
            options | {"units": ["mm"]} if lacks_unit(self.asked.design(), self.kind) else options
        )

    def _picture(self) -> dict[str, Any]:
        """Return the work's picture, with the motion that the file has a use for."""
        picture: dict[str, Any] = self.asked.work["picture"]
        if self.holds_motion or not self.moves:
            return picture
        if self.is_drawn:
            return picture | {"still": True}  # It is the frame at which the view rests.
        of_motion = declared(AnimationOptions)
        return {name: typed for name, typed in picture.items() if name not in of_motion}


def _picture_in_force(order: Order) -> dict[str, Any]:
    """Return those of the work's picture options that bear on it."""
    if order.make == "render":
        return order.design().effective_options()
    return picture_keywords(order.picture) if order.maker.can_be_drawn else {}
