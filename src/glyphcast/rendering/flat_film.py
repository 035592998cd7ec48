"""A film in one of the flat modes. Its shaders look up each unit's pose in a table."""

from dataclasses import replace

import numpy as np

from glyphcast.core.arrays import Floats, Ints
from glyphcast.core.errors import OptionError, TextError
from glyphcast.extrusion.place import place
from glyphcast.geometry.rings import GRID
from glyphcast.gl.labels.passes import text_program
from glyphcast.gl.labels.textures import RecordTexture
from glyphcast.rendering.flat import Flat
from glyphcast.rendering.motion.cast import Cast, Part, reading_of_text
from glyphcast.rendering.motion.choreography import Choreography
from glyphcast.rendering.motion.script import Script, timed
from glyphcast.rendering.motion.shaders import BURNT
from glyphcast.rendering.motion.troupe import corners_under
from glyphcast.rendering.request import Request
from glyphcast.text.layout import Layout

_MOST_POSES = 300_000  # in the table
_KEYS_A_SECOND = 50

# The table has a texel for each character, then one for each rule, and then two for each pose.
_LOOKUP = """
uniform sampler2D u_poses;
uniform vec4 u_keys;  // how many to a second; the last; the poses in each; the first pose's texel
int own_pose() {
    vec4 character = texel(u_poses, letter);  // its pose; its first rule's texel; how many rules
    for (int nth = 0; nth < int(character.z); nth++) {
        vec4 rule = texel(u_poses, int(character.y) + nth);  // its pose; its middle
        if (distance(center, rule.yz) < 0.02) return int(rule.x);
    }
    return int(character.x);
}
// Row 0 gives x and the opacity. Row 1 gives y and the share that has not dissolved.
vec4 pose_row(int row) {
    float key = clamp(time * u_keys.x + 0.001, 0.0, u_keys.y);
    int at = int(u_keys.w) + 2 * (int(key) * int(u_keys.z) + own_pose()) + row;
    vec4 next = texel(u_poses, at + 2 * int(u_keys.z));
    return mix(texel(u_poses, at), next, max(fract(key) - 0.002, 0.0));
}
"""
_MOVE = """
vec3 move(vec3 position) {
    vec3 flat_point = vec3(position.xy, 1.0);
    return vec3(dot(pose_row(0).xyz, flat_point), dot(pose_row(1).xyz, flat_point), position.z);
}
"""
_FADE = "vec4 paint(vec4 color) { return color * vec4(1.0, 1.0, 1.0, pose_row(0).w); }"
_BURN = """
vec4 paint(vec4 color) { return burnt(color, pose_row(1).w) * vec4(1.0, 1.0, 1.0, pose_row(0).w); }
"""


def flat_of(layout: Layout, request: Request) -> Flat:
    """Return the text in a flat mode, as a picture or as a film."""
    if request.film.to_variation:
        message = f"mode {request.picture.mode} cannot change a font's axes. Use mode mesh."
        raise OptionError(message, option="to_variation")
    film = request.film
    moves_whole = film.by_letter and not film.names_units and film.animate != "typewriter"
    if request.picture.drawing_mode.is_one_picture and moves_whole:
        request = replace(request, film=film.replaced(by="all"))
    animation = request.film.animation
    if animation.script is None or animation.flat_hooks is None or any(animation.flat_hooks):
        return Flat(layout, request)
    return FlatFilm(layout, request, animation.script)


class FlatFilm(Flat):
    """Flat text that moves as solids would, seen face on and with no floor."""

    def __init__(self, layout: Layout, request: Request, script: Script) -> None:
        cast, clusters = _cast_of(layout)
        acts = timed(script, cast, np.eye(4), layout.size, has_floor=False)
        choreography = Choreography(script, cast, acts)
        # There is a key on every frame, and more between them for a page, if that is affordable.
        rate = script.fps * np.ceil(_KEYS_A_SECOND / script.fps)
        rate = min(rate, _MOST_POSES / len(clusters) / acts.duration)
        last_key = int(np.ceil(acts.duration * rate))
        moments = [choreography.at(key / rate) for key in range(last_key + 2)]
        poses = np.array([moment.poses for moment in moments])

        zoom = request.picture.zoom * _room_for(poses, cast, request.picture.pixels)
        picture = request.picture.replaced(zoom=max(zoom, 0.01))
        super().__init__(layout, replace(request, picture=picture))

        rows = poses[:, :, :2].copy()
        rows[..., 2] = rows[..., 3] / layout.size
        rows[:, :, 0, 3] = [moment.opacities for moment in moments]
        rows[:, :, 1, 3] = [moment.unburnt for moment in moments]
        index = _index(layout, cast, clusters)
        texels = np.vstack((index, rows.reshape(-1, 4)))
        table = RecordTexture(1)
        table.reserve(len(texels))
        table.write(slice(len(texels)), texels)

        fragment = _LOOKUP + (BURNT + _BURN if script.uses("dissolve") else _FADE)
        shader = text_program(self.draw_list, _LOOKUP + _MOVE, fragment)
        self.passes = [
            step._replace(program=shader, textures=step.textures | {"u_poses": table})
            if "u_labels" in step.textures  # The others draw the background.
            else step
            for step in self.passes
        ]
        self.duration, self.rest_time = acts.duration, choreography.rest_time
        keys = np.array([rate, last_key, len(clusters), len(index)], float)
        self.uniforms |= {"period": self.duration, "u_keys": keys}


def _cast_of(layout: Layout) -> tuple[Cast, Ints]:
    """Return the glyphs and rules as flat boxes, and the cluster of each."""
    placed = place(layout, 32, None)
    count = len(placed.clusters)
    if not count:
        raise TextError("there is nothing to draw. Give text that is not blank.")
    boxes = np.zeros((count, 2, 3))
    boxes[:, :, :2] = placed.boxes.T.reshape(-1, 2, 2) * (layout.size / GRID)
    reading = reading_of_text(layout.text, placed.clusters, layout)
    return Cast.of(reading, np.tile(np.eye(4), (count, 1, 1)), boxes), placed.clusters


def _room_for(poses: Floats, cast: Cast, pixels: tuple[int, int]) -> float:
    """Return the zoom that keeps all the poses within the margins that the text at rest has."""
    low, high = cast.boxes[:, 0, :2].min(0), cast.boxes[:, 1, :2].max(0)
    every_box = np.tile(cast.boxes, (len(poses), 1, 1))
    corners = corners_under(poses.reshape(-1, 4, 4), every_box)[..., :2]
    reach = np.abs(corners - (low + high) / 2).max((0, 1))
    return float(min(np.min(pixels / (2 * reach)) / np.min(pixels / (high - low)), 1))


def _index(layout: Layout, cast: Cast, clusters: Ints) -> Floats:
    """Return the texels that lead from a character, or a rule that starts at it, to its pose."""
    is_rule = cast.reading.parts == Part.RULE
    glyphs = (~is_rule).nonzero()[0]
    rules = is_rule.nonzero()[0]
    rules = rules[clusters[rules].argsort(kind="stable")]
    length = len(layout.text)
    texels = np.zeros((length + len(rules), 4))
    texels[clusters[glyphs], 0] = glyphs
    texels[:length, 1] = length + clusters[rules].searchsorted(np.arange(length))
    texels[:length, 2] = np.bincount(clusters[rules], minlength=length)
    texels[length:, 0] = rules
    texels[length:, 1:3] = cast.boxes[rules, :, :2].mean(1) / layout.size
    return texels
