"""A batch as a guest in a program that uses OpenGL by other means, judged with PyOpenGL."""

import ctypes
import gc as garbage
import os
import subprocess
import sys

import glhost
import numpy as np
import pytest
from glhost import GL
from OpenGL import EGL

import glyphcast as gc
from glyphcast.gl import TextBatch
from glyphcast.gl.labels.modes import MODES

SIZE = 200, 120


@pytest.fixture
def new_context():
    """A function that makes a context current with EGL alone, and returns it."""
    surfaceless = 0x31DD
    display = EGL.eglGetPlatformDisplay(surfaceless, EGL.EGL_DEFAULT_DISPLAY, None)
    EGL.eglInitialize(display, None, None)
    made = []

    def use(context):
        EGL.eglMakeCurrent(display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, context)

    def make(profile="core", share=EGL.EGL_NO_CONTEXT):
        wanted = [EGL.EGL_CONTEXT_MAJOR_VERSION, 3]
        if profile != "es":
            wanted += EGL.EGL_CONTEXT_MINOR_VERSION, 3, EGL.EGL_CONTEXT_OPENGL_PROFILE_MASK
            wanted += [1 if profile == "core" else 2]
        EGL.eglBindAPI(EGL.EGL_OPENGL_ES_API if profile == "es" else EGL.EGL_OPENGL_API)
        attributes = (ctypes.c_int * 7)(*wanted, EGL.EGL_NONE)
        made.append(EGL.eglCreateContext(display, EGL.EGLConfig(), share, attributes))
        use(made[-1])
        return made[-1]

    make.use = use
    yield make
    use(EGL.EGL_NO_CONTEXT)
    for context in made:
        EGL.eglDestroyContext(display, context)


def picture_of(batch):
    (texture,) = glhost.framebuffer(*SIZE)
    batch.draw()
    return glhost.pixels_of(texture, *SIZE)


def whole_life(mode, depth_test):
    """Make every call that touches OpenGL, and check the state after each."""
    before = glhost.state()
    batch = TextBatch(mode=mode, depth_test=depth_test, debug=True)
    label = batch.add("Host", position=(10, 40), size=60, color="#e84c")
    calls = [
        lambda: None,
        batch.update,
        lambda: (label.set(text="Guest"), batch.draw()),
        lambda: (label.set(position=(20, 10)), setattr(batch, "debug", False), batch.draw()),
        lambda: batch.blit(gc.rasterize("Blit", size=21, color="teal"), 140, 90),
        batch.release,
    ]
    for call in calls:
        call()
        assert glhost.state() == before


@pytest.mark.parametrize(
    ("mode", "profile", "depth_test"),
    [*((mode, "core", None) for mode in MODES), ("msdf", "legacy", True), ("mesh", "legacy", None)],
)
def test_state_neither_changes_nor_matters(new_context, mode, profile, depth_test):
    new_context(profile)
    assert glhost.is_legacy() == (profile == "legacy")
    (plain,) = glhost.framebuffer(*SIZE)
    whole_life(mode, depth_test)
    expected = glhost.pixels_of(plain, *SIZE)

    first, second = glhost.framebuffer(*SIZE, 2, GL.GL_SRGB8_ALPHA8)
    glhost.leave_awkward_state()
    whole_life(mode, depth_test)
    if profile == "legacy":  # these would change our reading too
        GL.glPixelTransferi(GL.GL_MAP_COLOR, False)
        GL.glPixelTransferf(GL.GL_RED_SCALE, 1)
        GL.glPixelTransferf(GL.GL_ALPHA_BIAS, 0)
    assert (expected[..., 3] > 100).sum() > 500
    assert np.array_equal(glhost.pixels_of(first, *SIZE), expected)
    assert not glhost.pixels_of(second, *SIZE).any()


def test_the_programs_primitive_restart_drops_no_letter(new_context):
    new_context()
    batch = TextBatch()
    batch.add("Restart", size=40, position=(5, 20))
    expected = picture_of(batch)
    GL.glEnable(GL.GL_PRIMITIVE_RESTART)
    GL.glPrimitiveRestartIndex(5)
    assert expected.any() and np.array_equal(picture_of(batch), expected)
    assert GL.glIsEnabled(GL.GL_PRIMITIVE_RESTART)


def test_a_failure_leaves_the_state_too(new_context):
    new_context()
    glhost.framebuffer(*SIZE)
    glhost.leave_awkward_state()
    before, objects = glhost.state(), glhost.objects_alive()
    with pytest.raises(gc.ShaderError):
        TextBatch(fragment="nonsense")
    with TextBatch(fragment="uniform vec4 ink; vec4 paint(vec4 c) { return ink; }") as batch:
        batch.add("A")
        for batch.uniforms["ink"] in ("red", (1, 2), np.eye(3)):
            with pytest.raises(gc.OptionError, match="uniform ink cannot take"):
                batch.draw()
    assert glhost.state() == before and glhost.objects_alive() <= objects + 1


def test_the_bound_viewport_and_scissor_hold(new_context):
    new_context()
    batch = TextBatch(mode="bitmap")
    batch.add("Viewport", size=40, position=(0, 20))
    whole = picture_of(batch)
    (texture,) = glhost.framebuffer(400, 300)
    GL.glViewport(50, 70, *SIZE)
    GL.glEnable(GL.GL_SCISSOR_TEST)
    GL.glScissor(0, 0, 130, 300)
    batch.draw()
    expected = np.zeros((300, 400, 4), np.uint8)
    expected[70:190, 50:130] = whole[:, :80]
    assert expected.any() and np.array_equal(glhost.pixels_of(texture, 400, 300), expected)


def test_a_framebuffer_that_moderngl_does_not_know(canvas):
    batch = TextBatch(canvas.ctx, "msdf")
    batch.add("Here", size=60)
    canvas.target.clear()
    assert picture_of(batch).any() and not canvas.read().any()


def test_an_unread_error_and_transform_feedback_survive(new_context):
    new_context()
    batch = TextBatch()
    batch.add("A", size=60)
    (texture,) = glhost.framebuffer(*SIZE)
    recording = glhost.program()
    names = ctypes.cast(
        (ctypes.c_char_p * 1)(b"gl_Position"), ctypes.POINTER(ctypes.POINTER(GL.GLchar))
    )
    GL.glTransformFeedbackVaryings(recording, 1, names, GL.GL_INTERLEAVED_ATTRIBS)
    GL.glLinkProgram(recording)
    GL.glUseProgram(recording)
    GL.glBindBufferBase(GL.GL_TRANSFORM_FEEDBACK_BUFFER, 0, GL.glGenBuffers(1))
    GL.glBufferData(GL.GL_TRANSFORM_FEEDBACK_BUFFER, 1024, None, GL.GL_STREAM_READ)
    GL.glBeginTransformFeedback(GL.GL_TRIANGLES)
    before = glhost.state()
    ctypes.CDLL("libGL.so.1").glEnable(0)  # unchecked, unlike PyOpenGL's
    batch.draw()
    assert GL.glGetError() == GL.GL_INVALID_ENUM
    assert glhost.state() == before and glhost.pixels_of(texture, *SIZE).any()


def test_a_hook_reads_the_programs_own_texture(new_context):
    new_context()
    (texture,) = glhost.framebuffer(*SIZE)
    GL.glBindTexture(GL.GL_TEXTURE_2D, GL.glGenTextures(1))
    GL.glTexImage2D(
        GL.GL_TEXTURE_2D, 0, GL.GL_RGBA8, 1, 1, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, b"\0\xff\0\xff"
    )
    batch = TextBatch(
        fragment="uniform sampler2D own; vec4 paint(vec4 c) { return texture(own, uv); }"
    )
    batch.uniforms["own"] = 0
    batch.add("H", size=99)
    batch.draw()
    assert glhost.pixels_of(texture, *SIZE).max((0, 1)).tolist() == [0, 255, 0, 255]


@pytest.mark.parametrize("shared", [False, True])
def test_a_batch_follows_the_current_context(new_context, shared):
    first = new_context()
    batch = TextBatch(mode="msdf")
    label = batch.add("One", size=60)
    one = picture_of(batch)
    new_context(share=first if shared else EGL.EGL_NO_CONTEXT)
    for _ in range(3):  # unless it shares, these get the names that ours had
        glhost.program()
    assert one.any() and np.array_equal(picture_of(batch), one)
    label.text = "Two"
    two = picture_of(batch)
    new_context.use(first)
    assert np.array_equal(picture_of(batch), two) and not np.array_equal(one, two)
    new_context()
    theirs = [glhost.program() for _ in range(3)]
    batch.release()
    assert all(map(GL.glIsProgram, theirs))


def test_batches_that_are_dropped_do_not_pile_up(new_context):
    new_context()
    glhost.framebuffer(*SIZE)
    counts = []
    for _ in range(3):
        batch = TextBatch()
        batch.add("A")
        batch.draw()
        del batch
        garbage.collect()
        counts.append(glhost.objects_alive())
    assert len(set(counts)) == 1


def test_no_context_and_the_wrong_kind(new_context):
    new_context()
    batch = TextBatch()
    new_context.use(EGL.EGL_NO_CONTEXT)
    for call in (TextBatch, batch.draw, batch.update):
        with pytest.raises(gc.MissingError, match="no OpenGL context is current"):
            call()
    batch.release()
    with pytest.raises(gc.OptionError, match="mode="):
        TextBatch("msdf")
    new_context("es")
    with pytest.raises(gc.MissingError, match=r"needs desktop OpenGL 3\.3.*OpenGL ES"):
        TextBatch()


def test_a_picture_leaves_the_programs_moderngl_context_alone():
    script = """
import moderngl, glyphcast as gc
from glyphcast.gl import TextBatch, headless
ctx = headless()
gc.render("A", pixels=(32, 32)).pixels
TextBatch().draw()
assert moderngl.get_context() is ctx
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_driver_with_only_opengl_3_3():
    script = """
from glyphcast.gl import TextBatch, headless
ctx = headless()
assert ctx.version_code == 330
target = ctx.simple_framebuffer((99, 99))
target.use()
target.clear()
batch = TextBatch()
batch.add("A", size=60)
batch.draw()
assert any(target.read()) and ctx.error == "GL_NO_ERROR"
"""
    later = "-GL_ARB_draw_buffers_blend -GL_ARB_clip_control -GL_ARB_transform_feedback2"
    old = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_EXTENSION_OVERRIDE": later}
    subprocess.run([sys.executable, "-c", script], env=os.environ | old, check=True)
