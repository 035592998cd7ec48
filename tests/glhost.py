"""Playing a program that has OpenGL state of its own, and reading that state with PyOpenGL."""

import os
import time

import numpy as np

# PyOpenGL picks its platform once, on import. The tests' own child processes must pick theirs.
os.environ["PYOPENGL_PLATFORM"] = "egl"
from OpenGL import GL
from OpenGL.raw.GL.VERSION import GL_1_0, GL_3_0

del os.environ["PYOPENGL_PLATFORM"]

# Every value that the specification's state tables list for glGet, whether we touch it or not.
VALUES = """
ACTIVE_TEXTURE ARRAY_BUFFER_BINDING BLEND_COLOR CLIP_DEPTH_MODE CLIP_ORIGIN COLOR_CLEAR_VALUE
COLOR_LOGIC_OP CULL_FACE CULL_FACE_MODE CURRENT_PROGRAM DEPTH_CLAMP DEPTH_CLEAR_VALUE DEPTH_FUNC
DEPTH_RANGE DEPTH_TEST DEPTH_WRITEMASK DITHER DRAW_BUFFER0 DRAW_BUFFER1 DRAW_FRAMEBUFFER_BINDING
ELEMENT_ARRAY_BUFFER_BINDING FRAMEBUFFER_SRGB FRONT_FACE LINE_SMOOTH LINE_WIDTH LOGIC_OP_MODE
MULTISAMPLE PACK_ALIGNMENT PACK_ROW_LENGTH PIXEL_PACK_BUFFER_BINDING PIXEL_UNPACK_BUFFER_BINDING
POINT_SIZE POLYGON_MODE POLYGON_OFFSET_FACTOR POLYGON_OFFSET_FILL POLYGON_OFFSET_UNITS
POLYGON_SMOOTH PRIMITIVE_RESTART PRIMITIVE_RESTART_INDEX PROGRAM_PIPELINE_BINDING PROGRAM_POINT_SIZE
PROVOKING_VERTEX RASTERIZER_DISCARD READ_BUFFER READ_FRAMEBUFFER_BINDING RENDERBUFFER_BINDING
SAMPLE_ALPHA_TO_COVERAGE SAMPLE_ALPHA_TO_ONE SAMPLE_COVERAGE SAMPLE_MASK SCISSOR_BOX SCISSOR_TEST
STENCIL_FUNC STENCIL_REF STENCIL_TEST STENCIL_WRITEMASK TEXTURE_CUBE_MAP_SEAMLESS
TRANSFORM_FEEDBACK_ACTIVE TRANSFORM_FEEDBACK_PAUSED UNIFORM_BUFFER_BINDING UNPACK_ALIGNMENT
UNPACK_IMAGE_HEIGHT UNPACK_LSB_FIRST UNPACK_ROW_LENGTH UNPACK_SKIP_IMAGES UNPACK_SKIP_PIXELS
UNPACK_SKIP_ROWS UNPACK_SWAP_BYTES VERTEX_ARRAY_BINDING VIEWPORT
""".split()  # noqa: SIM905
VALUES += [f"CLIP_DISTANCE{nth}" for nth in range(8)]
LEGACY_VALUES = ["ALPHA_TEST", "POLYGON_STIPPLE", "MAP_COLOR", "RED_SCALE", "ALPHA_BIAS"]
BLEND_VALUES = ["BLEND", "COLOR_WRITEMASK", "BLEND_EQUATION_RGB", "BLEND_EQUATION_ALPHA"]
BLEND_VALUES += ["BLEND_SRC_RGB", "BLEND_DST_RGB", "BLEND_SRC_ALPHA", "BLEND_DST_ALPHA"]


def _read(name, index=None):
    enum = getattr(GL, f"GL_{name}")
    if index is None:
        GL_1_0.glGetDoublev(enum, values := np.zeros(4))
    else:
        GL_3_0.glGetIntegeri_v(enum, index, values := np.zeros(4, np.int32))
    return values.tolist()


def is_legacy():
    return bool(GL.glGetIntegerv(GL.GL_CONTEXT_PROFILE_MASK) & 2)


def state():
    """Return the context's state by name. PyOpenGL raises any error that is pending."""
    found = {name: _read(name) for name in VALUES + LEGACY_VALUES * is_legacy()}
    found |= {(name, buffer): _read(name, buffer) for name in BLEND_VALUES for buffer in range(8)}
    for unit in range(GL.glGetIntegerv(GL.GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS)):
        GL.glActiveTexture(GL.GL_TEXTURE0 + unit)
        found["unit", unit] = _read("TEXTURE_BINDING_2D"), _read("SAMPLER_BINDING")
    GL.glActiveTexture(int(found["ACTIVE_TEXTURE"][0]))
    return found


def objects_alive():
    """Count the textures, programs and so on. Mesa gives out low names that are free."""
    kinds = GL.glIsTexture, GL.glIsProgram, GL.glIsShader, GL.glIsBuffer, GL.glIsVertexArray
    return sum(bool(exists(name)) for exists in kinds for name in range(1, 300))


def program(color="1, 0, 0, 1", z=0):
    """Return a program whose three vertices fill the viewport."""
    corner = "gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1"
    sources = {
        GL.GL_VERTEX_SHADER: f"void main() {{ gl_Position = vec4({corner}, {z}, 1); }}",
        GL.GL_FRAGMENT_SHADER: f"out vec4 color; void main() {{ color = vec4({color}); }}",
    }
    name = GL.glCreateProgram()
    for stage, source in sources.items():
        shader = GL.glCreateShader(stage)
        GL.glShaderSource(shader, f"#version 330\n{source}")
        GL.glCompileShader(shader)
        GL.glAttachShader(name, shader)
    GL.glLinkProgram(name)
    return name


def framebuffer(width, height, buffers=1, stored=GL.GL_RGBA8):
    """Bind a new, empty framebuffer, and return its colour textures."""
    GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, GL.glGenFramebuffers(1))
    attachments = [GL.GL_COLOR_ATTACHMENT0 + nth for nth in range(buffers)]
    formats = dict.fromkeys(attachments, stored)
    formats[GL.GL_DEPTH_STENCIL_ATTACHMENT] = GL.GL_DEPTH24_STENCIL8
    textures = []
    for attachment, own in formats.items():
        textures.append(GL.glGenTextures(1))
        GL.glBindTexture(GL.GL_TEXTURE_2D, textures[-1])
        GL.glTexStorage2D(GL.GL_TEXTURE_2D, 1, own, width, height)
        GL.glFramebufferTexture(GL.GL_FRAMEBUFFER, attachment, textures[-1], 0)
    GL.glDrawBuffers(attachments)
    GL.glViewport(0, 0, width, height)
    GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT | GL.GL_STENCIL_BUFFER_BIT)
    return textures[:-1]


def pixels_of(texture, width, height):
    """Return RGBA bytes, bottom row first."""
    GL.glBindTexture(GL.GL_TEXTURE_2D, texture)
    data = GL.glGetTexImage(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE)
    return np.frombuffer(data, np.uint8).reshape(height, width, 4)


def leave_awkward_state():
    """Set much that would spoil the text of a guest that did not look."""
    switches = "CULL_FACE DEPTH_TEST STENCIL_TEST RASTERIZER_DISCARD COLOR_LOGIC_OP POLYGON_SMOOTH"
    switches += " FRAMEBUFFER_SRGB POLYGON_OFFSET_FILL SAMPLE_ALPHA_TO_COVERAGE SAMPLE_ALPHA_TO_ONE"
    for name in f"{switches} SAMPLE_COVERAGE SAMPLE_MASK CLIP_DISTANCE0 CLIP_DISTANCE7".split():
        GL.glEnable(getattr(GL, f"GL_{name}"))
    GL.glDisable(GL.GL_MULTISAMPLE)
    GL.glCullFace(GL.GL_FRONT_AND_BACK)
    GL.glFrontFace(GL.GL_CW)
    GL.glPolygonMode(GL.GL_FRONT_AND_BACK, GL.GL_POINT)
    GL.glPolygonOffset(3, 1e9)
    GL.glStencilFunc(GL.GL_NEVER, 1, 255)
    GL.glLogicOp(GL.GL_CLEAR)
    GL.glDepthFunc(GL.GL_GREATER)
    GL.glDepthMask(False)
    GL.glClipControl(GL.GL_UPPER_LEFT, GL.GL_ZERO_TO_ONE)
    GL.glColorMaski(0, False, True, False, False)
    GL.glColorMaski(1, True, False, True, True)
    GL.glEnablei(GL.GL_BLEND, 1)
    GL.glBlendFuncSeparate(GL.GL_ZERO, GL.GL_DST_COLOR, GL.GL_ONE, GL.GL_ZERO)
    GL.glBlendFunci(1, GL.GL_ONE, GL.GL_ONE)
    GL.glBlendEquationSeparate(GL.GL_MIN, GL.GL_FUNC_SUBTRACT)
    GL.glBlendEquationi(1, GL.GL_MAX)
    for name in (
        "ALIGNMENT",
        "ROW_LENGTH",
        "SKIP_ROWS",
        "SKIP_PIXELS",
        "SKIP_IMAGES",
        "SWAP_BYTES",
    ):
        GL.glPixelStorei(getattr(GL, f"GL_UNPACK_{name}"), 8)
    GL.glBindBuffer(GL.GL_PIXEL_UNPACK_BUFFER, GL.glGenBuffers(1))
    GL.glBindVertexArray(GL.glGenVertexArrays(1))
    GL.glBindBuffer(GL.GL_ELEMENT_ARRAY_BUFFER, GL.glGenBuffers(1))
    GL.glUseProgram(program())
    sampler = GL.glGenSamplers(1)  # which wants mipmaps, so a texture without them reads as black
    for unit in range(GL.glGetIntegerv(GL.GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS)):
        GL.glActiveTexture(GL.GL_TEXTURE0 + unit)
        GL.glBindTexture(GL.GL_TEXTURE_2D, GL.glGenTextures(1))
        GL.glBindSampler(unit, sampler)
    GL.glActiveTexture(GL.GL_TEXTURE3)
    if is_legacy():
        GL.glEnable(GL.GL_ALPHA_TEST)
        GL.glAlphaFunc(GL.GL_NEVER, 0)
        GL.glEnable(GL.GL_POLYGON_STIPPLE)
        GL.glPolygonMode(GL.GL_BACK, GL.GL_LINE)
        GL.glPixelTransferf(GL.GL_RED_SCALE, 0.5)
        GL.glPixelTransferf(GL.GL_ALPHA_BIAS, 0.5)
        GL.glPixelTransferi(GL.GL_MAP_COLOR, True)


def until(condition):
    """Wait for something to happen in another process."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)
