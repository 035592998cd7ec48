"""python examples/star_map.py [--window]: 500 labelled stars that turn. It needs the gl extra.

Names give way to those of brighter stars, and the one under the pointer is picked. With no window,
it draws a few frames and saves the last as star_map.png.
"""

import itertools
import sys

import moderngl
import numpy as np
from PIL import Image

from glyphcast.gl import TextBatch, headless

SIZE = WIDTH, HEIGHT = 1280, 720
NAMED, DUST = 500, 8000

if windowed := "--window" in sys.argv:
    import glfw

    glfw.init()
    glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
    glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
    glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
    glfw.window_hint(glfw.COCOA_RETINA_FRAMEBUFFER, False)
    glfw.window_hint(glfw.RESIZABLE, False)
    window = glfw.create_window(WIDTH, HEIGHT, "Star map", None, None)
    glfw.make_context_current(window)
    ctx = moderngl.create_context()
else:
    ctx = headless()
    ctx.simple_framebuffer(SIZE).use()

# Your scene: a made-up galaxy with two arms. Its first stars have names.
random = np.random.default_rng(3)
reach = random.random(NAMED + DUST) ** 0.75
angles = 6 * reach + np.pi * random.integers(0, 2, len(reach))
places = 1.8 * reach[:, None] * np.column_stack((np.cos(angles), 0 * reach, np.sin(angles)))
places += random.normal(0, (0.14, 0.03, 0.14), places.shape)
brightness = np.append(random.random(NAMED) ** 4, np.zeros(DUST))
diameters = np.append(5 + 9 * brightness[:NAMED], random.choice([2, 60], DUST))
program = ctx.program(
    vertex_shader="""#version 330
        in vec3 at; in float diameter; uniform mat4 camera; out vec3 tint;
        void main() {
            gl_Position = camera * vec4(at, 1.0);
            gl_PointSize = diameter;
            tint = mix(vec3(1.0, 0.7, 0.4), vec3(0.35, 0.55, 1.0), min(length(at), 1.0));
            tint *= diameter > 20.0 ? 0.013 : diameter < 3.0 ? 0.4 : 1.5;
        }""",
    fragment_shader="""#version 330
        in vec3 tint; out vec4 color;
        void main() {
            color = vec4(tint * max(1.5 - 3.0 * length(gl_PointCoord - 0.5), 0.0), 1.0);
        }""",
)
buffer = ctx.buffer(np.column_stack((places, diameters)).astype("f4"))
galaxy = ctx.vertex_array(program, [(buffer, "3f 1f", "at", "diameter")])
ctx.enable(moderngl.BLEND | moderngl.PROGRAM_POINT_SIZE)
ctx.blend_func = moderngl.ONE, moderngl.ONE
lens = np.array([[1.4, 0, 0, 0], [0, 2, -1.5, 0.5], [0, -0.6, -0.8, 3], [0, -0.6, -0.8, 3.3]])

# The names face the camera, keep their size, and stand a few pixels above their stars.
starts = "Al Be Cor Del Er Fa Gal Hy Is Ka Lu Mi Nor Or Pra Rho Sa Tau Ve Zan"
ends = "ra nix dor lia mir tis gon phe ran dus via kar lon ria bos nea thar mos dia rus"
syllables = itertools.product(starts.split(), ends.split(), ("", " II"))
names = random.permutation(["".join(each) for each in syllables])[:NAMED]
is_major = brightness[:NAMED] > 0.8
colors = np.where(is_major, "#ffd98a", "#c4d0ea")
world = TextBatch(mode="bitmap", declutter=True, billboard=True, screen_size=True, anchor="bottom")
tags = world.add_many(
    names, position=places[:NAMED], offset=(0, 7), size=np.where(is_major, 15, 11)
)

hud = TextBatch(mode="bitmap", anchor="top-left", color="#8e9cbb", size=14)
hud.add("Orion Reach", position=(28, HEIGHT - 20), size=28, weight=700, color="white")
count = hud.add(position=(28, HEIGHT - 60))
card = hud.add(anchor="bottom-right", position=(WIDTH - 44, 40), color="#c4d0ea", markup=True)
card.set(background="#1a2340", padding=(16, 12), radius=10)

for frame in itertools.count() if windowed else range(20):
    cos, sin = np.cos(frame / 600), np.sin(frame / 600)
    camera = lens @ [[cos, 0, sin, 0], [0, 1, 0, 0], [-sin, 0, cos, 0], [0, 0, 0, 1]]
    if windowed:
        x, y_down = glfw.get_cursor_pos(window)
        picked = world.pick(x, HEIGHT - y_down)
    else:  # The pointer rests on the brightest star's name.
        box = tags[brightness.argmax()].box
        picked = box and world.pick(box[0] + 9, box[1] + 9)

    tags.set(color=colors, background="#18203de8", priority=brightness[:NAMED])
    card.visible = picked is not None
    if picked:
        picked.set(color="#10162b", background="#ffd98a", priority=2)
        star = tags.index(picked)
        distance = 5200 * np.linalg.norm(places[star])
        card.text = (
            f'<span size="20" color="#ffd98a"><b>{picked.text}</b></span>\n'
            f"{distance:,.0f} light years from the core\nMagnitude {6 - 7 * brightness[star]:.1f}"
        )

    ctx.clear(0.02, 0.03, 0.07)
    program["camera"].write(camera.T.astype("f4").tobytes())
    galaxy.render(moderngl.POINTS)
    world.draw(camera)
    count.text = f"{np.isfinite(tags.box[:, 0]).sum()} of {NAMED} names have room"
    hud.draw()

    if windowed:
        glfw.swap_buffers(window)
        glfw.poll_events()
        if glfw.window_should_close(window):
            break
else:
    Image.frombytes("RGB", SIZE, ctx.fbo.read(), "raw", "RGB", 0, -1).save("star_map.png")
world.release()
hud.release()
