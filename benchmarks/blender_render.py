"""blender -b -P blender_render.py -- SETTINGS: gold text over its shadow.

SETTINGS is a JSON object, which pictures.py writes. It has `font`, `engine`, `pixels`, `samples`
and `out`. For Cycles it may also have:

    seed
    threshold    the noise at which adaptive sampling stops; without it, sampling is even
    denoise      true to use the denoiser, if this build has one
    band         the left and the right of the only columns to render
"""

import json
import math
import sys
import time

import _cycles
import bpy

PITCH, YAW, FOV = math.radians(12), math.radians(-10), math.radians(24)
FILL = 0.84  # the share of the picture's width that the text takes up


def add_title(font):
    """Add the text, and return its width."""
    bpy.ops.object.text_add(rotation=(math.pi / 2, 0, 0))
    text = bpy.context.object
    curve = text.data
    curve.body, curve.font, curve.align_x = "GAME OVER", bpy.data.fonts.load(font), "CENTER"
    curve.extrude, curve.bevel_depth, curve.offset = 0.065, 0.011, -0.011
    curve.bevel_resolution, curve.resolution_u = 2, 4
    gold = bpy.data.materials.new("gold")
    gold.diffuse_color, gold.metallic, gold.roughness = (1, 0.59, 0.11, 1), 1, 0.16
    curve.materials.append(gold)
    bpy.context.view_layer.update()
    return text.dimensions.x


def add_floor_and_lamp():
    bpy.ops.mesh.primitive_plane_add(size=100)
    floor = bpy.data.materials.new("floor")
    floor.diffuse_color, floor.specular_intensity = (0.02, 0.023, 0.036, 1), 0
    bpy.context.object.data.materials.append(floor)
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(46), 0, math.radians(-31)))
    bpy.context.object.data.energy, bpy.context.object.data.angle = 1.7, math.radians(12)


def add_camera(scene, text_width):
    away = text_width / FILL / 2 / math.tan(FOV / 2)
    place = away * math.sin(YAW), -away * math.cos(YAW), away * math.sin(PITCH) + text_width / 16
    bpy.ops.object.camera_add(location=place, rotation=(math.pi / 2 - PITCH, 0, YAW))
    scene.camera, bpy.context.object.data.angle = bpy.context.object, FOV


def set_quality(scene, settings):
    render, cycles = scene.render, scene.cycles
    render.engine, render.filepath = settings["engine"], settings["out"]
    render.resolution_x, render.resolution_y = settings["pixels"]
    scene.view_settings.view_transform, render.dither_intensity = "Standard", 0
    scene.display.render_aa, scene.display.shading.show_shadows = "5", True
    scene.eevee.taa_render_samples = cycles.samples = settings["samples"]
    cycles.seed, cycles.max_bounces, cycles.pixel_filter_type = settings.get("seed", 0), 3, "BOX"
    cycles.use_denoising = settings.get("denoise", False) and _cycles.with_openimagedenoise
    cycles.use_adaptive_sampling = "threshold" in settings
    if "threshold" in settings:
        # Left to itself, Cycles would take about 100 samples everywhere before it adapts.
        cycles.adaptive_threshold, cycles.adaptive_min_samples = settings["threshold"], 4
    if "band" in settings:
        render.use_border = True
        left, right = ((column + 0.25) / render.resolution_x for column in settings["band"])
        render.border_min_x, render.border_max_x = left, right


def main(settings):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    add_camera(scene, add_title(settings["font"]))
    add_floor_and_lamp()
    scene.world = bpy.data.worlds.new("studio")
    scene.world.color = 0.6, 0.6, 0.6
    set_quality(scene, settings)
    start = time.perf_counter()
    bpy.ops.render.render(write_still=True)
    milliseconds = (time.perf_counter() - start) * 1e3
    print(json.dumps({"render_ms": milliseconds, "denoised": scene.cycles.use_denoising}))


if __name__ == "__main__":
    main(json.loads(sys.argv[sys.argv.index("--") + 1]))
