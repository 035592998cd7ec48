"""python benchmarks/studio.py: typing in Chromium, beside three.js rebuilding a TextGeometry."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import HERE, english, figure, in_lines, print_table
from playwright.sync_api import sync_playwright

import glyphcast as gc

COMMAND = [Path(sys.executable).with_name("glyphcast"), "studio", "--port", "0", "--no-browser"]
KEYS = "quick fox jumps"
DOWNLOADS = 7
SETTLED = "#stage[aria-busy=false]"
BEGIN = """async (parts) => {
    const { begin, workOf } = await import("/studio/page/work.js");
    begin(workOf(parts));
}"""
WATCH = """
const canvas = document.querySelector("#stage canvas");
let clickedAt;
addEventListener("click", (event) => (clickedAt = event.timeStamp), true);
const click = HTMLAnchorElement.prototype.click;
HTMLAnchorElement.prototype.click = function () {
    window.handedOver = performance.now() - clickedAt;
    click.call(this);
};
addEventListener("keydown", (event) => {
    const uploaded = () => (window.took = performance.now() - event.timeStamp);
    window.took = null;
    canvas.addEventListener("uploaded", uploaded, { once: true });
})"""
FIRST = """addEventListener("drawn", ({ target }) => {
    window.sent ??= Date.now();
    window.drew ??= target.toDataURL() && Date.now();
}, true)"""
READ = "document.querySelector('#stage canvas').toDataURL().length"  # which waits for the pixels
THREE = """async ([texts]) => {
    const { parse } = await import("/opentype.js/dist/opentype.mjs");
    const { TextGeometry } = await import("/three/examples/jsm/geometries/TextGeometry.js");
    const { Font } = await import("/three/examples/jsm/loaders/FontLoader.js");
    const face = parse(await (await fetch("/font")).arrayBuffer());
    const words = ({ type, x, y, x1, y1 }) =>
        ({ M: ["m", x, y], L: ["l", x, y], Q: ["q", x, y, x1, y1], Z: [] })[type];
    const glyphs = Object.fromEntries([...new Set(texts.join(""))].map((char) => {
        const { advanceWidth, path } = face.charToGlyph(char);
        return [char, { ha: advanceWidth, o: path.commands.flatMap(words).join(" ") }];
    }));
    const resolution = face.unitsPerEm, boundingBox = { yMin: 0, yMax: 1.4 * resolution };
    const font = new Font({ glyphs, resolution, boundingBox, underlineThickness: 0 });
    const bevel = { bevelEnabled: true, bevelSize: 0.4, bevelThickness: 0.4, bevelSegments: 3 };
    return texts.map((text) => {
        const start = performance.now();
        new TextGeometry(text, { font, size: 20, depth: 4.2, curveSegments: 4, ...bevel });
        return performance.now() - start;
    });
}"""
IMPORTS = '<script type="importmap">{"imports": {"three": "/three/build/three.module.js"}}</script>'


def typing(page, text, keys):
    """Each key waits until the last one is drawn, as it would be at once with a GPU."""
    page.get_by_label("Text", exact=True).fill(text)
    times = []
    for key in keys:
        page.wait_for_selector(SETTLED)
        page.wait_for_timeout(100)
        page.evaluate(READ)
        page.keyboard.press(key)
        times.append(page.wait_for_function("() => window.took", polling=300).json_value())
    return statistics.median(times)


def three(browser, texts):
    def serve(route):
        path = route.request.url.removeprefix("http://localhost/")
        if not path:
            return route.fulfill(body=IMPORTS, content_type="text/html")
        file = gc.Font.default().path if path == "font" else HERE / "node_modules" / path
        route.fulfill(path=file, content_type="text/javascript")

    page = browser.new_page()
    page.route("**/*", serve)
    page.goto("http://localhost/")
    return statistics.median(page.evaluate(THREE, [texts])[1:])


def opened(page, **parts):
    """Start on a work, as a card of the gallery would."""
    page.evaluate(BEGIN, parts)
    page.wait_for_selector(SETTLED)


def downloading(page):
    """Return the milliseconds from a click on Download until the page hands the file over."""
    times = []
    for _ in range(DOWNLOADS):
        page.wait_for_timeout(1000)  # Two quicker clicks count as one.
        with page.expect_download():
            page.get_by_role("button", name="Download", exact=True).click()
        times.append(page.evaluate("window.handedOver"))
    return statistics.median(times)


def studio_times(browser, texts):
    """Return the time of a key for each title, and the other figures, in milliseconds."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(600_000)
    page.add_init_script(FIRST)
    time.sleep(1)  # for the browser to finish starting
    with tempfile.TemporaryDirectory() as data:
        variables = os.environ | {"GLYPHCAST_DATA": data}
        start = time.time()
        with subprocess.Popen(COMMAND, stdout=subprocess.PIPE, text=True, env=variables) as server:
            try:
                page.goto(re.search(r"http\S+", server.stdout.readline())[0])
                page.wait_for_function("() => window.drew")
                sent, shown = (page.evaluate(name) - start * 1e3 for name in ("sent", "drew"))
                others = {"From the command to the first frame sent": sent, "And drawn": shown}
                page.evaluate(f"() => {{{WATCH}}}")
                page.wait_for_selector(SETTLED)
                others["Key to geometry, the first keychain"] = typing(page, "Oli", "via Rose")
                opened(page, make="sign", text="Hi", format=".stl")
                others["A small download"] = downloading(page)
                opened(page, make="render", text="Hello", format=".png")
                titles = {name: typing(page, *job) for name, job in texts.items()}
            finally:
                page.close()
                server.terminate()
    return titles, others


def main(browser):
    long = in_lines(english(2000))
    texts = {"A bevelled title": ("Hello", KEYS), "2,000 characters": (long, "fox")}
    ours, others = studio_times(browser, texts)
    rows = []
    for name, (text, keys) in texts.items():
        peer = three(browser, [text + keys[:nth] for nth in range(len(keys) + 1)])
        rows.append([name, figure(ours[name]), figure(peer), f"{peer / ours[name]:.2g}x"])
    print_table(["Key to geometry, ms", "glyphcast", "TextGeometry", "Ratio"], rows)
    print_table(["The studio", "ms"], [[name, figure(ms)] for name, ms in others.items()])


if __name__ == "__main__":
    with sync_playwright() as playwright:
        flags = ["--enable-unsafe-swiftshader"]
        main(playwright.chromium.launch(executable_path="/usr/bin/chromium", args=flags))
