import numpy as np
import pytest
import trimesh
from judges import gltf_complaints, gltf_json, overlap

import glyphcast as gc

FACE_ON = {"pixels": (200, 100), "background": "none", "floor": "none", "font": "Lato Black"}
FACE_ON |= {"camera": "orthographic", "yaw": 0, "pitch": 0}
FLAT = {"pixels": (200, 100), "background": "none", "font": "Lato Black", "mode": "vector"}
ENTRANCES = ["typewriter", "rise", "fade", "pop", "flip", "write"]


def ink(film, time):
    return film.frame(time)[..., 3] / 255


def motion_of(subject, **options):
    stage = gc.render(subject, **options).subject
    return stage.scene, stage.motion


def is_shown(motion, time):
    return motion.poses(time)[:, :3, :3].any((1, 2))


def arrivals(subject, **options):
    """Return the time at which each placement first shows, to a hundredth of a second."""
    _, motion = motion_of(subject, **{"animate": "pop"} | options)
    times = np.arange(0.005, motion.duration, 0.01)
    return (times[np.argmax([is_shown(motion, time) for time in times], 0)] - 0.005).round(2)


@pytest.mark.parametrize(
    ("text", "options", "turns"),
    [
        ("ab cd", {}, [0, 1, 2, 3]),
        ("ab cd", {"order": "backward"}, [3, 2, 1, 0]),
        ("abcde", {"order": "center"}, [2, 1, 0, 1, 2]),
        ("ab cd\nx", {"by": "word"}, [0, 0, 1, 1, 2]),
        ("ab cd\nx", {"body": "word"}, [0, 0, 1, 1, 2]),
        ("a b cd", {"by": "line", "width": 1.7}, [0, 0, 1, 1]),
        ("אבג", {}, [2, 1, 0]),
        ("q\u0323\u0301b", {}, [0, 0, 0, 1]),
    ],
)
def test_units_come_in_their_order_a_stagger_apart(text, options, turns):
    assert arrivals(text, stagger=0.2, **options) == pytest.approx(0.2 * np.array(turns))


def test_a_seed_shuffles():
    one, again, other = (arrivals("abcdefg", order="random", seed=n) for n in (1, 1, 2))
    assert one.tolist() == again.tolist() != other.tolist() and len(set(one)) == 7


@pytest.mark.parametrize(
    ("easing", "share", "expected"),
    [
        ("linear", 0.3, 0.3),
        ("ease", 0.5, 0.8024),
        ("ease-in", 0.5, 0.3154),
        ("Cubic-Bezier(0, 0, .58, 1)", 0.5, 0.6846),
        ("steps(4)", 0.3, 0.25),
        ("steps(4, jump-start)", 0.3, 0.5),
        ("steps(3, jump-none)", 0.5, 0.5),
        ("back", 0.5, 1.0877),
        ("bounce", 0.5, 0.7656),
        ("elastic", 0.15, 1.3529),
    ],
)
def test_easings_have_their_known_values(easing, share, expected):
    _, motion = motion_of("H", animate="pop", easing=easing, duration=2, hold=1)
    assert np.linalg.norm(motion.poses(share)[0, :3, 0]) == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize("effect", [*ENTRANCES, "dissolve"])
def test_it_comes_in_holds_and_goes_out(effect):
    film = gc.render("Hob", animate=effect, out=effect, hold=1, duration=3, fps=5, **FACE_ON)
    inks = np.array([frame[..., 3] / 255 for frame in film.frames()])
    still = gc.render("Hob", **FACE_ON | {"camera": film.camera, "yaw": None, "pitch": None})
    is_whole = [overlap(each, still.pixels[..., 3] / 255) > 0.99 for each in inks]
    assert len(inks) == 15 and not inks[0].any() and not inks[-1].any()
    assert 5 <= sum(is_whole) <= 12


def test_the_picture_of_a_film_that_goes_out_is_the_finished_word():
    film = gc.render("Hi", animate="pop", out="pop", **FACE_ON)
    assert film.pixels.any() and np.array_equal(film.pixels, film.frame(film.duration / 2))


@pytest.mark.parametrize("count", [1, 7, 200])
def test_typing_takes_three_quarters_of_three_seconds(count):
    _, motion = motion_of("n" * count, animate="typewriter", bevel=0)
    assert (motion.rest_time, motion.duration) == (2.25, 3)


@pytest.mark.parametrize("count", [1, 7, 200])
@pytest.mark.parametrize("effect", ["rise", "pop"])
def test_by_default_any_text_is_in_soon_and_can_be_read(effect, count):
    _, motion = motion_of("n" * count, animate=effect, bevel=0)
    assert motion.rest_time < 2.6 and 1 <= motion.duration - motion.rest_time + 1e-6 < 3


@pytest.mark.parametrize(
    ("subject", "options"),
    [
        ("Hop\ngo", {"animate": "rise", "easing": "elastic", "out": "rise"}),
        ("Hop", {"animate": "pop", "easing": "cubic-bezier(0.3, 4, 0.6, 1)", "out": "drop"}),
        ("Hop on", {"animate": "flip", "by": "word", "out": "spin"}),
        ("Hop", {"animate": "drop", "out": "flip"}),
        ("Hop", {"animate": "wave", "hold": 0.2}),
        ("Hop", {"animate": "spin", "stagger": 0.2}),
        (gc.sign("Al", plate="rounded"), {"animate": "flip"}),
    ],
)
def test_nothing_is_cut_off_or_sinks_and_the_word_rests_on_the_floor(subject, options):
    film = gc.render(subject, **options)
    stage = film.subject
    for time in np.arange(film.frame_count) / film.fps:
        points = stage.points(time, 10**9)
        seen = points @ stage.view.matrix[:, :3].T + stage.view.matrix[:, 3]
        assert np.abs(seen[:, :2] / seen[:, 3:]).max() < 1 and points[:, 1].min() > -0.01
    assert stage.points(stage.motion.rest_time, 10**9)[:, 1].min() < 0.02


@pytest.mark.parametrize("form", [{"bevel": 0.03}, {"tube": 0.08}, {"inflate": 1}])
def test_write_follows_the_stroke_and_ends_on_the_letter(form):
    scene, motion = motion_of("C", animate="write", easing="linear", **form)
    pages = []
    for time in np.linspace(0.05, 1, 14) * motion.rest_time:
        [shown] = scene.mesh_ids[is_shown(motion, time)]
        pages.append(scene.meshes[shown])
    volumes = np.array([page.volume for page in pages])
    steps = np.diff(volumes) / volumes[-1]
    assert steps.min() > 0 and steps.max() < 0.16 and all(page.bodies == 1 for page in pages)
    # A wipe would show both tips of the C together. A pen reaches the lower one last.
    assert pages[2].bounds[0, 1] > 0
    letter = gc.render("C", letters=True, **form).subject.scene.meshes[0]
    assert np.array_equal(pages[-1].vertices, letter.vertices)


def test_joined_letters_are_one_solid_at_rest():
    scene, motion = motion_of("بيت", animate="rise")
    [whole] = scene.mesh_ids[is_shown(motion, motion.rest_time)]
    assert np.array_equal(
        scene.meshes[whole].vertices, gc.render("بيت").subject.scene.meshes[0].vertices
    )
    assert is_shown(motion, motion.rest_time / 2).sum() > 1


@pytest.mark.parametrize("options", [{}, {"stagger": 0.1}, {"animate": "pop"}])
def test_a_fonts_axes_change(options):
    thin = FACE_ON | {"font": "Montserrat", "weight": 200}
    film = gc.render("Ho", to_variation={"wght": 900}, duration=1, **thin | options)
    end = film.subject.motion.rest_time
    inks = [ink(film, share * end) for share in (0.45, 0.7, 1)]
    bold = gc.render(
        "Ho", **thin | {"weight": 900, "camera": film.camera, "yaw": None, "pitch": None}
    )
    assert film.frame_count == 25 and inks[0].sum() < inks[1].sum() < inks[2].sum()
    assert overlap(inks[2], bold.pixels[..., 3] / 255) > 0.99


@pytest.mark.parametrize("colors", [{}, {"color": "red", "plate_color": "red"}])
def test_a_signs_plate_comes_first_and_a_dot_with_its_stem(colors):
    sign = gc.sign("Lia", plate="rounded", **colors)
    scene, _ = motion_of(sign, animate="pop")
    times = arrivals(sign, stagger=0.2)
    volumes = [mesh.volume for mesh in scene.meshes]
    plate = np.argmax(volumes)
    letters = [part for part in scene.transforms[:, 0, 3].argsort() if part != plate]
    assert times[plate] == 0 < times[letters[0]] and sum(volumes) == pytest.approx(
        sign.mesh().volume
    )
    assert times[letters] - times[letters[0]] == pytest.approx([0, 0.2, 0.2, 0.4])
    assert len(motion_of(sign, animate="pop", by="all")[0]) == 1
    assert len(motion_of(sign, animate=lambda letter, time: None)[0]) == 1


@pytest.mark.parametrize("make", [gc.outline, gc.extrude])
def test_a_shape_or_a_mesh_is_read_like_text(make):
    assert sorted(arrivals(make("Hi yo\nX"), by="word", stagger=0.2)) == [0, 0, 0, 0.2, 0.2, 0.4]


@pytest.mark.parametrize("how", [FACE_ON, FLAT])
def test_an_underline_is_drawn_along_with_its_letters(how):
    film = gc.render("HHHH", animate="pop", underline=True, stagger=0.6, **how)
    early, whole = ink(film, 0.55), ink(film, film.duration)
    row = whole.sum(1).argmax()
    assert whole[row].sum() > 140 and 0.1 < early[row].sum() / whole[row].sum() < 0.6
    assert not early[:, 110:].any() and early[row + 3 :].sum() <= whole[row + 3 :].sum()


@pytest.mark.parametrize("effect", ["rise", "fade", "pop", "flip", "dissolve"])
def test_flat_modes_come_in_and_go_out(effect):
    film = gc.render("HH", animate=effect, out=effect, stagger=1, hold=1, fps=4, **FLAT)
    inks = np.array([frame[..., 3] for frame in film.frames()])
    assert not inks[0].any() and not inks[-1].any()
    assert inks[3, :, :100].any() and not inks[3, :, 100:].any() and inks[10, :, 100:].any()
    assert not inks[:, [0, -1]].any() and not inks[:, :, [0, -1]].any()


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Hop", {"animate": "wave"}),
        ("Hop\ngo", {"animate": "rise", "out": "pop"}),
        ("Hop on", {"animate": "rise", "by": "word", "along": gc.Arc(3)}),
        ("Hi", {"animate": "write", "fps": 8}),
        ("بيت", {"animate": "flip"}),
    ],
)
def test_a_glb_is_valid_and_rests_on_the_finished_word(text, options, tmp_path):
    gc.render(text, **options).save(path := tmp_path / "a.glb")
    gc.render(text, along=options.get("along")).save(still := tmp_path / "b.glb")
    assert gltf_complaints(path) == [] and gltf_json(path)["animations"][0]["channels"]
    resting, expected = trimesh.load(path).to_mesh(), trimesh.load(still).to_mesh()
    assert resting.bounds == pytest.approx(expected.bounds, abs=1e-3)
    assert resting.area == pytest.approx(expected.area, rel=1e-3)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"stagger": 1}, "goes with animate"),
        ({"animate": "pop", "seed": 1}, "goes with"),
        ({"animate": "pop", "collider": "box"}, "goes with"),
        ({"animate": "pop", "by": "all", "order": "center"}, "moves as one"),
        ({"animate": "drop", "easing": "back"}, "gravity"),
        ({"animate": "drop", "hold": 0.2, "duration": 0.5}, "fall alone"),
        ({"animate": "drop", "stagger": 50}, "Lower stagger"),
        ({"animate": "pop", "out": "wave"}, "one of"),
        ({"animate": "pop", "easing": "cubic-bezier(2, 0, 0, 1)"}, "each X"),
        ({"animate": "pop", "easing": "steps(0)"}, "steps"),
        ({"animate": "pop", "hold": 2, "duration": 2}, "no time"),
        ({"animate": "pop", "stagger": 2, "duration": 2}, "Lower stagger"),
        ({"animate": "write", "depth": 0}, "depth"),
        ({"animate": "write", "mode": "msdf"}, "mode mesh"),
        ({"to_variation": {"wght": 900}, "font": "Lato"}, "variable font"),
    ],
)
def test_refusals(options, said):
    with pytest.raises(gc.GlyphcastError, match=said):
        gc.render("abc", **options)


@pytest.mark.parametrize("effect", ["fade", "dissolve"])
def test_a_glb_refuses_what_it_cannot_hold(effect, tmp_path):
    with pytest.raises(gc.OptionError, match="film"):
        gc.render("A", animate="pop", out=effect).save(tmp_path / "a.glb")
    assert not any(tmp_path.iterdir())
