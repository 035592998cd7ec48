"""python examples/hud.py [--window]: a HUD over your own moderngl scene. It needs the gl extra.

With no window, it draws a second of frames and saves the last as hud.png.
"""

import itertools
import sys

import moderngl
import numpy as np
from PIL import Image

from glyphcast.gl import TextBatch, headless

SIZE = WIDTH, HEIGHT = 800, 450

if windowed := "--window" in sys.argv:
    import glfw

    glfw.init()
    glfw.window_hint(glfw.CONTEXT_VERSION_MAJOR, 3)
    glfw.window_hint(glfw.CONTEXT_VERSION_MINOR, 3)
    glfw.window_hint(glfw.OPENGL_PROFILE, glfw.OPENGL_CORE_PROFILE)
    window = glfw.create_window(WIDTH, HEIGHT, "HUD", None, None)
    glfw.make_context_current(window)
    ctx = moderngl.create_context()
else:
    ctx = headless()
    ctx.simple_framebuffer(SIZE).use()

# Your scene: some ships, which are only dots here.
program = ctx.program(
    vertex_shader="""#version 330
        in vec3 at; uniform mat4 camera;
        void main() { gl_Position = camera * vec4(at, 1.0); }""",
    fragment_shader="""#version 330
        out vec4 color;
        void main() { color = vec4(1.0, 0.6, 0.1, 1.0); }""",
)
camera = np.array([[1.2, 0, 0, 0], [0, 2, -0.8, 0], [0, -0.4, -1, 3], [0, -0.4, -1, 4]], "f4")
program["camera"].write(camera.T.tobytes())
names = ["Aurora", "Борей", "العقاب", "はやぶさ", "गरुड़", "Zephyr"]
buffer = ctx.buffer(reserve=12 * len(names))
ships = ctx.vertex_array(program, [(buffer, "3f", "at")])
ctx.point_size = 14

# Names that follow the ships, face the camera and keep their size; and a score in pixels.
world = TextBatch(ctx, "msdf", billboard=True, screen_size=True, anchor="bottom")
tags = world.add_many(names, size=20, outline=2, color="skyblue")
hud = TextBatch(ctx, "bitmap")
score = hud.add(position=(WIDTH - 16, HEIGHT - 12), anchor="top-right", size=32, color="gold")
hud.add("Shields 100%   Fuel 64%", position=(16, 16), size=18)

for frame in itertools.count() if windowed else range(60):
    angles = frame / 90 + np.arange(len(names)) * 2 * np.pi / len(names)
    places = 2 * np.column_stack((np.cos(angles), 0 * angles, np.sin(angles)))
    ctx.clear(0.05, 0.07, 0.12)
    buffer.write(places.astype("f4"))
    ships.render(moderngl.POINTS)

    tags.position = places + (0, 0.08, 0)
    score.text = f"SCORE {frame * 125:06}"
    world.draw(camera)
    hud.draw()

    if windowed:
        glfw.swap_buffers(window)
        glfw.poll_events()
        if glfw.window_should_close(window):
            break
else:
    Image.frombytes("RGB", SIZE, ctx.fbo.read(), "raw", "RGB", 0, -1).save("hud.png")
world.release()
hud.release()
