"""Changing labels, and what a batch does to its context."""

import gc as garbage
import random
import subprocess
import sys
import tracemalloc

import moderngl
import numpy as np
import psutil
import pytest
from glhost import objects_alive
from judges import overlap

import glyphcast as gc
from glyphcast.gl import TextBatch
from glyphcast.gl.labels.modes import MODES

WORDS = ["", "a", "fi AV", "two\nlines", "שלום (1)", "日本語です", "汉字", "été\r", "x" * 30, "\tq"]
LOOKS = [{}, {}, {"anchor": "center", "align": "right"}, {"width": 60}, {"fit": (50, 9)}]
LOOKS += [{"direction": "ttb", "anchor": "top"}, {"underline": True}, {"cap_height": 15}]


@pytest.mark.parametrize("mode", MODES)
def test_any_history_draws_as_each_label_would_alone(canvas, mode):
    pick, batch, labels = random.Random(1), TextBatch(canvas.ctx, mode, depth_test=False), []
    for step in range(300):
        action, place = pick.randrange(6), (pick.randrange(800), pick.randrange(500))
        if action < 2 or not labels:
            look = pick.choice(LOOKS)
            labels.append((batch.add(pick.choice(WORDS), position=place, **look), look))
        elif action == 2:
            labels.pop(pick.randrange(len(labels)))[0].remove()
        else:
            label, look = pick.choice(labels)
            label.text, label.color = pick.choice(WORDS), pick.choice(["red", "lime"])
            if "cap_height" not in look:
                label.size = pick.choice([12, 20, 31])
        if step % 40 == 0:
            batch.draw()
    together = canvas.shot(batch)
    canvas.target.clear()
    alone = TextBatch(canvas.ctx, mode, depth_test=False)
    for label, look in labels:
        size = {} if "cap_height" in look else {"size": label.size}
        alone.clear()
        alone.add(label.text, position=label.position, color=label.color, **size, **look)
        alone.draw()
    assert len(batch) == len(labels) and together.any()
    assert (np.abs(canvas.read() - together).max(2) > 0.05).sum() < 10


@pytest.mark.parametrize("mode", ["bitmap", "vector", "mesh"])
def test_only_changes_are_uploaded_in_one_call(canvas, mode):
    batch = TextBatch(canvas.ctx, mode)
    labels = batch.add_many([f"{n:04}" for n in range(2000)], position=np.ones((2000, 2)) * -99)
    canvas.ink(batch)
    assert batch.draw_calls == 1 and batch.uploaded_bytes > 256_000
    canvas.ink(batch)
    assert batch.uploaded_bytes == 0
    labels[700].position = 5, 5
    assert canvas.ink(batch).any() and batch.uploaded_bytes == 128
    labels[900].text = "0090"
    canvas.ink(batch)
    assert 0 < batch.uploaded_bytes < 2000


def test_arrays(canvas):
    batch = TextBatch(canvas.ctx, size=90)
    labels = batch.add_many(np.array(list("HHH")), position=[(0, 0), (100, 0), (200, 0)])
    labels.color = ["red", "lime", "blue"]
    labels[1:].position = labels[1:].position + (0, 100, 0)
    assert np.array_equal(canvas.shot(batch)[[480, 380, 380], [12, 112, 212], :3], np.eye(3))
    labels.text = ["H", "", ""]
    assert labels.text == ["H", "", ""] and not canvas.ink(batch)[:, 100:].any()
    labels[[0, 0]].remove()
    assert len(batch) == 2 and not canvas.ink(batch).any()
    batch.add("new")
    with pytest.raises(gc.GlyphcastError, match="removed"):
        labels[0].text = "gone"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"position": (1, 2, 3, 4)}, "position must be"),
        ({"size": float("nan")}, "size must be"),
        ({"color": (256, 0, 0)}, "color must be"),
        ({"transform": np.ones((4, 4))}, "affine"),
        ({"font": "No Such Font"}, "no installed font"),
        ({"colour": "red"}, "Did you mean 'color'"),
        ({"positon": (0, 0)}, "Did you mean 'position'"),
    ],
)
def test_bad_options_change_nothing(canvas, options, said):
    batch = TextBatch(canvas.ctx)
    label = batch.add("ok", position=(9, 9))
    before = canvas.ink(batch)
    for call in (lambda: batch.add("a", **options), lambda: label.set(depth=1, **options)):
        with pytest.raises(gc.GlyphcastError, match=said):
            call()
    assert len(batch) == 1 and label.depth == 4 and np.array_equal(canvas.ink(batch), before)


def test_a_text_that_cannot_be_set_spoils_no_other(canvas):
    batch = TextBatch(canvas.ctx)
    batch.add_many(["é", "\ud800", "é"], position=[(10, 10), (100, 10), (200, 10)])
    with pytest.raises(gc.TextError, match="surrogate"):
        batch.draw()
    ink = canvas.ink(batch)
    assert ink[:, :90].any() and ink[:, 200:].any() and not ink[:, 90:200].any()


@pytest.mark.parametrize("mode", ["bitmap", "msdf", "vector", "mesh"])
def test_a_small_atlas_evicts_and_recovers(canvas, mode):
    batch, fresh = TextBatch(canvas.ctx, mode, atlas_bytes=2**19), TextBatch(canvas.ctx, mode)
    options = {"size": 40, "font": "Noto Sans CJK SC"}
    batch.add("stays", position=(9, 99), **options)
    label = batch.add("".join(map(chr, range(0x6000, 0x6200))), **options)
    with pytest.raises(gc.LimitError, match="atlas_bytes"):
        batch.draw()
    for start in range(0x5000, 0x5100, 4):
        label.text = "".join(map(chr, range(start, start + 4)))
        batch.draw()
    fresh.add_many(["stays", label.text], position=[(9, 99), (0, 0)], **options)
    assert np.abs(canvas.ink(batch) - canvas.ink(fresh)).max() < 0.03
    store = batch._table.draw_list.cache
    assert store.atlas.pixels.nbytes + store.data.pixels.nbytes <= 1.5 * 2**19


@pytest.mark.parametrize(("mode", "frames"), [("bitmap", 10_000), ("texture", 600), ("mesh", 600)])
def test_many_frames_leave_memory_and_objects_flat(canvas, mode, frames, monkeypatch):
    monkeypatch.setattr("glyphcast.gl.labels.glyph_cache._FREE_TEXELS", 2**15)

    def held():
        garbage.collect()
        return (
            objects_alive(),
            tracemalloc.get_traced_memory()[0],
            psutil.Process().memory_info().rss,
        )

    batch = TextBatch(canvas.ctx, mode)
    counter, passing = batch.add(), batch.add()
    for frame in range(frames):
        if frame == frames - 200:
            tracemalloc.start()
        if frame == frames // 5:
            objects, _, resident = held()
        if frame == frames - 100:
            traced = held()[1]
        counter.text = f"frame {frame} {'x' * (frame % 9)}"
        passing.remove()
        passing = batch.add(str(frame), size=10 + frame % 7, width=99 + frame)
        batch.draw()
        canvas.ctx.finish()
    after = held()
    tracemalloc.stop()
    assert after[0] == objects > 0 and after[1] < traced + 200_000 and after[2] < resident + 4e6
    batch.release()
    assert held()[0] == 0


def test_the_callers_state_is_kept(canvas):
    ctx = canvas.ctx
    program = ctx.program(
        vertex_shader="#version 330\nvoid main() { gl_Position = "
        "vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }",
        fragment_shader="#version 330\nout vec4 c; void main() { c = vec4(1, 0, 0, 0.5); }",
    )
    ctx.enable_only(moderngl.CULL_FACE)
    ctx.cull_face = "front"
    batch = TextBatch(ctx, "mesh")
    batch.add("H", size=99, color=(1, 1, 1, 0.5))
    before = canvas.shot(batch)
    ctx.vertex_array(program, []).render(vertices=3)
    assert before.any() and np.array_equal(canvas.read(), before)  # still culled
    ctx.cull_face = "back"
    ctx.vertex_array(program, []).render(vertices=3)
    assert np.allclose(canvas.read(), (1, 0, 0, 0.5), atol=0.01)  # neither blended nor tested
    assert canvas.target.depth_mask

    other = ctx.simple_framebuffer((99, 99))
    other.clear()
    with ctx.scope(other, 0):
        batch.draw()
    assert any(other.read()) and np.allclose(canvas.read(), (1, 0, 0, 0.5), atol=0.01)


@pytest.mark.parametrize("mode", [mode for mode in MODES if mode != "texture"])
def test_hooks(canvas, mode):
    vertex = """uniform float step_up;
        vec3 move(vec3 p) { return p + vec3(0.0, step_up * float(letter) * time, 0.0); }"""
    fragment = "vec4 paint(vec4 color) { return vec4(uv.x, float(letter), 0.0, color.a); }"
    batch = TextBatch(canvas.ctx, mode, vertex=vertex, fragment=fragment)
    batch.uniforms["step_up"] = 0.5
    batch.add("ll", size=200, position=(0, 50))
    still, moved = canvas.shot(batch, time=0), canvas.shot(batch, time=1)
    assert np.array_equal(still[:, :50], moved[:, :50])
    assert overlap(np.roll(still[:, 50:, 3], -100, 0), moved[:, 50:, 3]) > 0.98
    means = [half.sum((0, 1))[:2] / half[..., 3].sum() for half in (still[:, :50], still[:, 50:])]
    assert np.allclose(means, [(0.25, 0), (0.75, 1)], atol=0.03)


def test_a_shader_that_fails_shows_its_log(canvas):
    with pytest.raises(gc.ShaderError, match=r"(?s)0:2\(.*sparkle"):
        TextBatch(canvas.ctx, fragment="vec4 paint(vec4 color) {\n return sparkle; }")


@pytest.mark.parametrize(
    ("before", "said"),
    [
        ("import sys; sys.modules['moderngl'] = None", 'pip install ".[gl]"'),
        ("import os; os.environ['__EGL_VENDOR_LIBRARY_FILENAMES'] = os.devnull", "apt install"),
    ],
)
def test_no_opengl(before, said):
    script = f"""{before}
import glyphcast as gc, glyphcast.gl
gc.rasterize("needs none"), gc.atlas(chars="a")
try:
    glyphcast.gl.headless()
except gc.MissingError as error:
    print(error)
"""
    assert said in subprocess.check_output([sys.executable, "-c", script], text=True)


def test_a_stretched_bevel_survives_a_change_of_text(canvas):
    batch = TextBatch(canvas.ctx, "mesh")
    label = batch.add("A", size=300, bevel=9, depth=20)
    batch.draw()
    label.depth = 200
    before = canvas.shot(batch)
    for label.text in "BA":
        batch.draw()
    assert np.array_equal(canvas.shot(batch), before)


def test_samplers_and_reversed_z(canvas):
    batch = TextBatch(canvas.ctx, "mesh", depth_func=">=", size=99)
    batch.add("Sampler", cap_height=50).size = 99
    canvas.ctx.sampler(filter=(moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR)).use(0)
    canvas.target.clear(depth=0)
    batch.draw()
    assert canvas.read()[:, 350:, 3].any()


def test_text_that_passes_the_camera_stays_sharp(canvas):
    inks, along = [], [[0, 0, 1, 0], [0, 1, 0, 0], [-1, 0, 0, 0], [0, 0, 0, 1]]
    for mode in ("bitmap", "vector"):
        batch = TextBatch(canvas.ctx, mode)
        batch.add("long wall text goes here", size=1, position=(-2, -0.3, 0.5), transform=along)
        inks.append(
            canvas.ink(batch, [[1, 0, 0, 0], [0, 1.8, 0, 0], [0, 0, -1, -0.2], [0, 0, -1, 0]])
        )
    assert overlap(*inks) > 0.8
