"""Compact GLBs, judged by the validator and by Chromium, and the recipes of docs/web.md."""

import base64
import io
import re
import shlex
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from judges import HERE, gltf_complaints, gltf_json, overlap, solid
from PIL import Image
from playwright.sync_api import sync_playwright

import glyphcast as gc
from glyphcast.cli.main import main

MANUAL = (HERE.parent / "docs/web.md").read_text("utf-8")
TITLE = "Welcome to Nebula"
PARAGRAPH = "\n".join(["sense, and nonsense"] * 4) + "?"

THREE_PAGE = """<!doctype html><body style="margin: 0">
<script type="importmap">{"imports": {
  "three": "./node_modules/three/build/three.module.js",
  "three/addons/": "./node_modules/three/examples/jsm/"}}</script>
<script type="module">
RECIPE
import * as THREE from "three";
const renderer = new THREE.WebGLRenderer({preserveDrawingBuffer: true});
renderer.setSize(800, 300);
const camera = new THREE.PerspectiveCamera(20, 800 / 300);
window.draw = async (name, keepsCamera, seconds) => {
  const gltf = await loader.loadAsync(name);
  if (!keepsCamera) {
    const ball = new THREE.Box3().setFromObject(gltf.scene).getBoundingSphere(new THREE.Sphere());
    const away = new THREE.Vector3(-1, 0.8, 2.4).multiplyScalar(ball.radius);
    camera.position.copy(ball.center).add(away);
    camera.lookAt(ball.center);
    Object.assign(camera, {near: ball.radius, far: 9 * ball.radius}).updateProjectionMatrix();
  }
  const mixer = new THREE.AnimationMixer(gltf.scene);
  gltf.animations.forEach(clip => mixer.clipAction(clip).play());
  mixer.setTime(seconds);
  const sun = new THREE.DirectionalLight("white", 3);
  sun.position.set(1, 1, 2);
  renderer.render(new THREE.Scene().add(gltf.scene, sun, new THREE.AmbientLight()), camera);
  return renderer.domElement.toDataURL();
};
</script>"""


def block(language):
    return re.search(f"^```{language}\n(.*?)^```", MANUAL, re.M | re.S)[1]


def levels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), float)


def from_url(url):
    return levels(base64.b64decode(url.partition(",")[2]))


def assert_alike(plain, compact):
    """Hold that a model shows, and that only a few pixels on its edges differ."""
    is_model = (plain != plain[0, 0]).any(axis=2)
    differences = np.abs(plain - compact).max(axis=2)
    assert is_model.mean() > 0.02
    assert differences[is_model].mean() < 2
    assert (differences > 24).sum() < 0.01 * is_model.sum()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with the manual's pages and model."""
    folder = tmp_path_factory.mktemp("site")
    (folder / "node_modules").symlink_to(HERE / "node_modules")
    (folder / "viewer.html").write_text(block("html"), "utf-8")
    (folder / "three.html").write_text(THREE_PAGE.replace("RECIPE", block("js")), "utf-8")
    _, *words, name = shlex.split(block("sh"))
    assert main([*words, str(folder / name)]) == 0
    words.remove("--compact")
    assert main([*words, str(folder / "plain.glb")]) == 0
    return folder


@pytest.fixture(scope="module")
def visit(site):
    """A function that opens one of the site's pages in Chromium. Nothing else may be fetched."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    origin, strays = f"http://127.0.0.1:{server.server_port}/", []

    def refuse(route):
        strays.append(route.request.url)
        route.abort()

    with sync_playwright() as playwright:
        flags = ["--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path="/usr/bin/chromium", args=flags)

        def opened(name):
            page = browser.new_page(viewport={"width": 800, "height": 300})
            page.route(lambda url: url.startswith("http") and not url.startswith(origin), refuse)
            page.goto(origin + name)
            return page

        yield opened
    server.shutdown()
    server.server_close()
    assert not strays


@pytest.fixture(scope="module")
def three(visit):
    """A function that draws a file with three.js."""
    page = visit("three.html")
    page.wait_for_function("'draw' in window")

    def drawn(name, keeps_camera=False, seconds=0):
        return from_url(page.evaluate("given => draw(...given)", [name, keeps_camera, seconds]))

    return drawn


def test_the_title_is_under_50_kb_with_its_back(site):
    assert (site / "title.glb").stat().st_size < 30_000
    assert gltf_complaints(site / "title.glb") == []


def test_model_viewer_shows_the_title_as_it_shows_the_plain_one(visit):
    page = visit("viewer.html")
    viewer = page.locator("model-viewer")
    # Its hint to drag turns the model, and it lowers its resolution on a slow machine.
    viewer.evaluate("viewer => { viewer.interactionPrompt = 'none' }")
    page.evaluate("customElements.get('model-viewer').minimumRenderScale = 1")
    page.wait_for_function("document.querySelector('model-viewer').modelIsVisible")
    snapshot = """async viewer => {
        viewer.jumpCameraToGoal();
        await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
        return viewer.toDataURL();
    }"""
    compact = viewer.evaluate(snapshot)
    viewer.evaluate("""viewer => new Promise(done => {
        viewer.addEventListener("load", () => done());
        viewer.src = "plain.glb";
    })""")
    plain = viewer.evaluate(snapshot)
    page.close()
    assert_alike(from_url(plain), from_url(compact))


MODELS = {
    "title": lambda: gc.extrude(TITLE, bevel=0.02, color="gold", wall_material="red"),
    "layers": lambda: gc.letters("Retro", font="Pacifico", layers=[(0.05, "tomato")], units="cm"),
    "textures": lambda: gc.extrude("Rock", bevel=0.03, material="stone", gradient=["red", "blue"]),
    "paragraph": lambda: gc.extrude(PARAGRAPH, bevel=0.02, size=20, units="mm"),
    "sign": lambda: gc.sign("Ada"),
    "film": lambda: gc.render("Rising", animate="rise", hold=1, color="gold"),
}


@pytest.mark.parametrize("name", MODELS)
def test_three_js_shows_no_loss(name, site, three):
    model = MODELS[name]()
    (plain,) = model.save(site / f"{name}-plain.glb")
    (compact,) = model.save(site / f"{name}-compact.glb", compact=True)
    assert compact.stat().st_size < 0.6 * plain.stat().st_size
    complaints = {complaint["code"] for complaint in gltf_complaints(compact)}
    assert complaints == (
        {"MESH_PRIMITIVE_GENERATED_TANGENT_SPACE"} if name == "textures" else set()
    )
    assert_alike(three(plain.name, seconds=0.6), three(compact.name, True, seconds=0.6))


def test_a_long_text_stores_each_letter_once(tmp_path):
    mesh = gc.extrude(PARAGRAPH, bevel=0.02)
    (path,) = mesh.save(tmp_path / "long.glb", compact=True)
    assert len(gltf_json(path)["meshes"]) <= len(set(PARAGRAPH)) + 2
    assert path.stat().st_size < 30_000


@pytest.mark.parametrize("text", ["Nebula", PARAGRAPH], ids=["word", "paragraph"])
def test_a_compact_file_loads_as_the_solid_that_it_was(text, tmp_path):
    mesh = gc.extrude(text, size=20, bevel=0.4, units="mm")
    (path,) = mesh.save(tmp_path / "it.glb", compact=True)
    loaded = gc.Mesh.load(path).scaled(1000)  # A GLB is in metres.
    solid(loaded, rays=500)
    assert loaded.bodies == mesh.bodies
    assert loaded.volume == pytest.approx(mesh.volume, rel=0.003)
    assert loaded.bounds == pytest.approx(mesh.bounds, abs=20 / 4096)


def test_foil_keeps_its_thickness(tmp_path):
    foil = gc.extrude("Thin", depth=1e-5)
    (path,) = foil.save(tmp_path / "foil.glb", compact=True)
    assert gc.Mesh.load(path).volume == pytest.approx(foil.volume, rel=0.1)


def test_a_damaged_compact_file_is_refused(site, tmp_path):
    (tmp_path / "cut.glb").write_bytes((site / "title.glb").read_bytes()[:-9000])
    with pytest.raises(gc.MeshError, match="is damaged"):
        gc.Mesh.load(tmp_path / "cut.glb")


@pytest.mark.parametrize("command", ["mesh --letters", "sign", "lightbox", "render", "colliders"])
def test_each_command_takes_the_flag(command, tmp_path):
    assert main([*command.split(), "I", "--compact", "-o", str(tmp_path / "it.glb")]) == 0
    for path in tmp_path.glob("*.glb"):
        assert "KHR_draco_mesh_compression" in gltf_json(path)["extensionsRequired"]


def test_a_batch_packs_compact_plates(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "names.csv").write_text("name\nAda\nBo\n")
    assert main(["sign", "{name}", "--compact", "--save-design", "tag.toml"]) == 0
    assert (
        main(shlex.split("batch tag.toml names.csv --format glb --pack 99x99 --jobs 1 -o out")) == 0
    )
    (plate,) = (tmp_path / "out").glob("*.glb")
    assert "KHR_draco_mesh_compression" in gltf_json(plate)["extensionsRequired"]


def test_other_formats_are_as_they_were(tmp_path):
    mesh = gc.extrude("I")
    plain = mesh.save(tmp_path / "it.obj")[0].read_bytes()
    assert mesh.save(tmp_path / "it.obj", compact=True)[0].read_bytes() == plain


def test_the_pyvista_recipe_draws_the_text_in_its_colours(tmp_path):
    # VTK makes an OpenGL context of its own, which must not meet those of other tests.
    subprocess.run([sys.executable, "-c", block("py")], cwd=tmp_path, check=True)
    red, _, blue = levels((tmp_path / "flow.png").read_bytes()).transpose(2, 0, 1)
    for word, ink in (("Flow", blue > red + 20), ("rate", red > blue + 20)):
        drawn = Image.fromarray(ink.astype(np.uint8) * 255)
        drawn = drawn.crop(drawn.getbbox())
        alpha = gc.rasterize(word, font="Montserrat Bold", size=200).pixels[..., 3]
        expected = Image.fromarray(alpha)
        expected = expected.crop(expected.getbbox()).resize(drawn.size)
        assert drawn.width > 200
        assert overlap(np.asarray(drawn, float), np.asarray(expected, float)) > 0.75
