import mujoco
import numpy as np
import pytest
import shapely
import trimesh
from judges import gltf_complaints, gltf_json, shadow

import glyphcast as gc
from glyphcast.cli.main import main
from glyphcast.mesh.booleans import as_manifold

HUNDRED = "\n".join(["TheQuickBrownFoxJump", "sOverTheLazyDog12345"] * 2 + ["illegalQ&A@#%?!ghjky"])


def meshes_at(stage, time):
    scene = stage.scene
    poses = stage.motion.poses(time)
    return [scene.meshes[n].transformed(pose) for n, pose in zip(scene.mesh_ids, poses)]


def worst_overlap(meshes):
    """Return the greatest share of a letter's volume that lies in another letter."""
    lows, highs = np.array([mesh.bounds for mesh in meshes]).swapaxes(0, 1)
    begins_before_end = (lows[:, None] < highs).all(2)
    solids = list(map(as_manifold, meshes))
    shares = [0]
    for first, second in np.argwhere(np.triu(begins_before_end & begins_before_end.T, 1)):
        a, b = solids[first], solids[second]
        shares.append((a ^ b).volume() / min(a.volume(), b.volume()))
    return max(shares)


def heights_at_rest(stage):
    """Return how far each letter ends above the floor."""
    lows = np.array([mesh.bounds[0, 1] for mesh in meshes_at(stage, stage.motion.duration)])
    return lows - stage.scene.bounds[0, 1]


@pytest.mark.parametrize("collider", ["hull", "pieces"])
def test_a_hundred_letters_come_to_rest(collider):
    piled = []
    for seed in range(4):
        stage = gc.render(HUNDRED, animate="drop", collider=collider, seed=seed).subject
        duration = stage.motion.duration
        assert len(stage.scene) == 100 and duration < 15
        start, nearly, last = map(stage.motion.poses, (0, duration - 0.7, duration))
        assert np.abs(last - nearly).max() < 0.02 and (start[:, 1, 3] > last[:, 1, 3] + 0.5).all()
        lows = heights_at_rest(stage)
        assert lows.min() > -0.015 and np.median(lows) < 0.003 and (last[:, 1, 1] < 0.9).sum() > 50
        assert worst_overlap(meshes_at(stage, duration)) < 0.01
        piled.append((lows > 0.15).sum())
    assert piled[0] > 3 and np.mean(piled) > 3


@pytest.mark.parametrize(
    "options", [{"depth": 0.02}, {"font": "Great Vibes", "collider": "pieces"}]
)
def test_thin_letters_and_hairlines_do_not_sink_into_each_other(options):
    for seed in range(3):
        stage = gc.render(
            "Thin ice\nbreaks\nunder us", animate="drop", seed=seed, **options
        ).subject
        assert worst_overlap(meshes_at(stage, stage.motion.duration)) < 0.01


def test_many_lines_land_in_small_heaps_and_as_soon_as_a_few():
    stage = gc.render("\n".join(["heap"] * 40), animate="drop").subject
    assert stage.motion.duration < 6.5 and (heights_at_rest(stage) > 0.15).mean() < 0.15
    depths = stage.motion.poses(stage.motion.duration)[:, 2, 3].reshape(10, -1).mean(1)
    assert (np.diff(depths) > 0).all()  # Later lines lie nearer, as on a page.


def test_letters_spread_no_farther_than_the_table_under_them():
    table = trimesh.creation.box((12, 2, 8))
    scene = gc.letters("\n".join(["on"] * 16), anchor="center").add(table, (0, -12, 0))
    motion = gc.render(scene, animate="drop").subject.motion
    assert (motion.poses(motion.duration)[:-1, 1, 3] > -11).all()


def test_most_letters_of_a_title_land_face_up():
    films = [gc.render("DROP ZONE", animate="drop", seed=seed) for seed in range(6)]
    ends = np.array([film.subject.motion.poses(film.subject.motion.duration) for film in films])
    assert (ends[:, :, 1, 2] > 0.7).mean() > 0.5


def test_seeds_words_and_fixed_meshes():
    def end(subject="two words", **options):
        motion = gc.render(subject, animate="drop", **options).subject.motion
        return motion.poses(motion.duration)

    assert np.array_equal(end(seed=3), end(seed=3)) and not np.allclose(end(seed=3), end(seed=4))
    turns = end(body="word")[:, :3, :3]
    assert np.allclose(turns[:3], turns[0]) and np.allclose(turns[3:], turns[3])
    assert not np.allclose(turns[0], turns[3])
    table = trimesh.creation.box((30, 2, 30))
    letter, same = end(gc.letters("H").add(table, (0, -3, 0)))
    assert np.allclose(same[:3, 3], (0, -3, 0)) and -2 < letter[1, 3] < -1.5


@pytest.mark.parametrize(
    ("collider", "passes"), [("pieces", True), ("hull", False), ("box", False)]
)
def test_a_ball_through_an_o(collider, passes, tmp_path):
    assert main(["colliders", "O", "--collider", collider, "-o", str(tmp_path / "o.xml")]) == 0
    spec = mujoco.MjSpec.from_file(str(tmp_path / "o.xml"))
    spec.option.gravity = 0, 0, 0
    ball = spec.worldbody.add_body(pos=spec.bodies[1].pos + (0, -1, 0))
    ball.add_freejoint()
    ball.add_geom(size=(0.1, 0, 0), mass=0.01)
    model = spec.compile()
    data = mujoco.MjData(model)
    data.qvel[7] = 1
    mujoco.mj_step(model, data, 1000)
    assert (data.qpos[8] > 0.99) == passes and (passes or data.qpos[8] < 0)


@pytest.mark.parametrize("text", ["B", "&", "i", "龍", "مر"])
def test_pieces_are_convex_and_cover_the_letter(text):
    for node in gc.colliders(text, collider="pieces", bevel=0.01).nodes:
        parts = [shapely.MultiPoint(c.vertices[:, :2]).convex_hull for c in node.physique.colliders]
        letter = shadow(node.surface)
        assert shapely.union_all(parts).symmetric_difference(letter).area < 0.06 * letter.area
        assert sum(part.area for part in parts) == pytest.approx(letter.area, rel=0.04)
        assert all(trimesh.Trimesh(c.vertices, c.faces).is_convex for c in node.physique.colliders)


@pytest.mark.parametrize("body", ["letter", "word"])
def test_mass_and_inertia_agree_with_trimesh(body, tmp_path):
    bodies = gc.colliders("Li Q", size=100, bevel=2, body=body, mass=3, units="mm")
    meshes = [node.surface.to_trimesh() for node in bodies.nodes]
    density = 3 / sum(mesh.volume for mesh in meshes)
    bodies.save(tmp_path / "a.xml")
    model = mujoco.MjModel.from_xml_path(str(tmp_path / "a.xml"))
    assert len(bodies) == model.nbody - 1 == (3 if body == "letter" else 2)
    for node, mesh, moments in zip(bodies.nodes, meshes, model.body_inertia[1:]):
        mesh.density = density
        assert node.physique.mass == pytest.approx(mesh.mass, rel=1e-4)
        assert np.allclose(node.physique.center, mesh.center_mass, atol=1e-3)
        assert np.allclose(node.physique.inertia, mesh.moment_inertia, rtol=1e-3, atol=0.01)
        assert np.allclose(
            sorted(moments), np.linalg.eigvalsh(mesh.moment_inertia) / 1e6, rtol=1e-3
        )


@pytest.mark.parametrize("collider", ["hull", "box", "pieces", "mesh"])
def test_glb(collider, tmp_path):
    bodies = gc.colliders("OxO", collider=collider)
    bodies.save(tmp_path / "a.glb")
    tree = gltf_json(tmp_path / "a.glb")
    assert gltf_complaints(tmp_path / "a.glb") == []
    roots = [tree["nodes"][nth] for nth in tree["scenes"][0]["nodes"]]
    assert sum(
        n["extensions"]["OMI_physics_body"]["motion"]["mass"] for n in roots
    ) == pytest.approx(1)
    o, x, again = (node.physique.colliders for node in bodies.nodes)
    assert [len(node["children"]) - 1 for node in roots] == [len(o), len(x), len(o)]
    assert len(tree["extensions"]["OMI_physics_shape"]["shapes"]) == len(o) + len(x)
    assert again is o is gc.colliders("O", collider=collider).nodes[0].physique.colliders  # cached


def test_refusals(tmp_path):
    for make, said in [
        (lambda: gc.colliders("A", depth=0), "Give it a depth"),
        (lambda: gc.colliders(" "), "draws nothing"),
        (lambda: gc.colliders("A", collider="mesh").save(tmp_path / "a.xml"), "convex"),
        (lambda: gc.render("i" * 1001, animate="drop"), "1,000 bodies"),
    ]:
        with pytest.raises(gc.GlyphcastError, match=said):
            make()


@pytest.mark.parametrize("scenery", ["ring", "big letter", "sheet"])
def test_letters_fall_through_scenerys_holes_and_land_on_sheets(scenery):
    lying = np.array([[1, 0, 0, 0], [0, 0, 1, -3], [0, -1, 0, 0], [0, 0, 0, 1.0]])
    thing = {
        "ring": lambda: trimesh.creation.annulus(3, 4, 2).apply_transform(lying),
        "big letter": lambda: gc.extrude("O", size=16, depth=2, anchor="center").transformed(lying),
        "sheet": lambda: gc.cutout(np.zeros((9, 9), np.uint8), size=20).transformed(lying),
    }[scenery]()
    motion = gc.render(gc.letters("H", anchor="center").add(thing), animate="drop").subject.motion
    floor = -3 if scenery == "sheet" else -4
    assert motion.duration < 8 and floor < motion.poses(motion.duration)[0, 1, 3] < floor + 0.5
