"""blender -b -P blender_titles.py -- TITLE TEXT SOURCE WIDTH SAMPLES OUT: one title, in Cycles.

TITLE is chrome, glass, neon or balloon. SOURCE is a font file without overlaps or, for neon, a JSON
list of centre lines. titles.py prepares both. The letters stand in the xz plane and face -y, and
lengths are in heights of a capital letter.
"""

import json
import math
import sys
from pathlib import Path

import bpy
from mathutils import Euler, Matrix, Vector

UPRIGHT = Matrix.Rotation(math.pi / 2, 4, "X")
BLACK = (0, 0, 0)


# Nodes


def node(tree, kind, inputs=None, **settings):
    """Add a node. Each input, by name or number, is a value or a socket to link to it."""
    added = tree.nodes.new(kind)
    for name, value in settings.items():
        setattr(added, name, value)
    for key, value in (inputs or {}).items():
        socket = added.inputs[key]
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, socket)
        elif socket.type == "RGBA":
            socket.default_value = (*value, 1)
        else:
            socket.default_value = value
    return added


def scalar(tree, operation, *operands):
    inputs = dict(enumerate(operands))
    return node(tree, "ShaderNodeMath", inputs, operation=operation).outputs[0]


def vector(tree, operation, *operands):
    inputs = dict(enumerate(operands))
    outputs = node(tree, "ShaderNodeVectorMath", inputs, operation=operation).outputs
    return next(socket for socket in outputs if socket.enabled)


def blend(tree, how, amount, under, over):
    inputs = {0: amount, 1: under, 2: over}
    return node(tree, "ShaderNodeMixRGB", inputs, blend_type=how).outputs[0]


def ramp(tree, value, stops, interpolation="LINEAR"):
    """Return the colour at `value`, given a dict of colours by rising value."""
    low, high = min(stops), max(stops)
    share = node(tree, "ShaderNodeMapRange", {0: value, 1: low, 2: high}).outputs[0]
    added = node(tree, "ShaderNodeValToRGB", {0: share})
    added.color_ramp.interpolation = interpolation
    elements = added.color_ramp.elements
    elements[0].color, elements[1].color = (*stops[low], 1), (*stops[high], 1)
    for at in list(stops)[1:-1]:
        elements.new((at - low) / (high - low)).color = (*stops[at], 1)
    return added.outputs[0]


def new_material(*wearers):
    """Give the objects one new material, and return its empty node tree."""
    material = bpy.data.materials.new("material")
    material.use_nodes = True
    material.node_tree.nodes.clear()
    for wearer in wearers:
        wearer.data.materials.clear()
        wearer.data.materials.append(material)
    return material.node_tree


def principled(tree, inputs):
    surface = node(tree, "ShaderNodeBsdfPrincipled", inputs)
    return node(tree, "ShaderNodeOutputMaterial", {"Surface": surface.outputs[0]})


def crowned(tree, level, curvature):
    """Return normals that lean up above the height `level` and down below it, as on a curved face.

    A flat face would show only a few degrees of the world, and so be one flat colour.
    """
    geometry = node(tree, "ShaderNodeNewGeometry").outputs
    from_level = vector(tree, "SUBTRACT", geometry["Position"], (0, 0, level))
    leaning = vector(tree, "MULTIPLY_ADD", from_level, (0, 0, curvature), geometry["Normal"])
    return vector(tree, "NORMALIZE", leaning)


# Objects


def placed(data, location=(0, 0, 0)):
    thing = bpy.data.objects.new(data.name, data)
    thing.location = location
    bpy.context.scene.collection.objects.link(thing)
    return thing


def applied(thing):
    """Replace the object with a smooth-shaded mesh of it, with its modifiers applied."""
    evaluated = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh = bpy.data.meshes.new_from_object(evaluated)
    mesh.polygons.foreach_set("use_smooth", [True] * len(mesh.polygons))
    bpy.data.objects.remove(thing)
    return placed(mesh)


def modify(thing, kind, **settings):
    modifier = thing.modifiers.new(kind, kind)
    for name, value in settings.items():
        setattr(modifier, name, value)


def bounds(things):
    """Return the lowest and highest corners of the box round some meshes."""
    bpy.context.view_layer.update()
    points = [thing.matrix_world @ vertex.co for thing in things for vertex in thing.data.vertices]
    axes = list(zip(*points))
    return Vector(map(min, axes)), Vector(map(max, axes))


def lettering(text, font, **settings):
    """Return an upright mesh of a text object with these settings."""
    curve = bpy.data.curves.new("text", "FONT")
    curve.font, curve.body = bpy.data.fonts.load(font, check_existing=True), "H"
    thing = placed(curve)
    bpy.context.view_layer.update()
    curve.size /= thing.dimensions.y
    curve.body, curve.align_x = text, "CENTER"
    for name, value in settings.items():
        setattr(curve, name, value)
    thing = applied(thing)
    thing.data.transform(UPRIGHT)
    return thing


def tubes(lines, radius):
    """Return a mesh of round tubes along smooth curves, each given by its control points."""
    curve = bpy.data.curves.new("tubes", "CURVE")
    curve.dimensions, curve.resolution_u = "3D", 3
    curve.bevel_depth, curve.bevel_resolution, curve.use_fill_caps = radius, 3, True
    for line in lines:
        spline = curve.splines.new("NURBS")
        spline.points.add(len(line) - 1)
        for control, point in zip(spline.points, line):
            control.co = (*point, 1)
        spline.order_u, spline.use_endpoint_u = min(4, len(line)), True
    return applied(placed(curve))


def plane(location, upright=False):
    turn = math.pi / 2 if upright else 0
    bpy.ops.mesh.primitive_plane_add(size=400, location=location, rotation=(turn, 0, 0))
    return bpy.context.object


def aim(thing, target):
    thing.rotation_euler = (Vector(target) - thing.location).to_track_quat("-Z", "Y").to_euler()


def softbox(location, size, radiance, color=(1, 1, 1)):
    """Add an area light that faces the letters, and looks as bright as `radiance` in a mirror."""
    light = bpy.data.lights.new("softbox", "AREA")
    light.shape, (light.size, light.size_y) = "RECTANGLE", size
    light.energy, light.color = 4 * radiance * size[0] * size[1], color
    aim(placed(light, location), (0, 0, 0.5))


def camera(target, width, yaw, pitch, lens=60):
    """Add a camera that sees `width` across at the target. The angles are in degrees."""
    data = bpy.data.cameras.new("camera")
    data.lens = lens
    turn = Euler((-math.radians(pitch), 0, math.radians(yaw))).to_matrix()
    away = Vector((0, -width * lens / data.sensor_width, 0))
    bpy.context.scene.camera = placed(data, Vector(target) + turn @ away)
    aim(bpy.context.scene.camera, target)


# Surroundings


def world(color_towards):
    """Light the scene with a world whose colour is `color_towards(tree, direction)`."""
    bpy.context.scene.world = sky = bpy.data.worlds.new("world")
    sky.use_nodes = True
    sky.cycles.sampling_method = "NONE"
    tree = sky.node_tree
    tree.nodes.clear()
    direction = node(tree, "ShaderNodeTexCoord").outputs["Generated"]
    background = node(tree, "ShaderNodeBackground", {0: color_towards(tree, direction)})
    node(tree, "ShaderNodeOutputWorld", {"Surface": background.outputs[0]})


def glow(tree, direction, towards, reach, color):
    """Return a soft patch of colour on the horizon, half as high as it is wide."""
    flattened = vector(tree, "MULTIPLY", direction, (1, 1, 2))
    distance = vector(tree, "DISTANCE", flattened, Vector(towards).normalized())
    squared = scalar(tree, "POWER", scalar(tree, "DIVIDE", distance, reach), 2)
    falloff = scalar(tree, "POWER", 0.05, squared)  # A bell curve, down to 5% at `reach`.
    return blend(tree, "MIX", falloff, BLACK, color)


def mirror_floor(height, backdrop, reflectance, reach):
    """Add a glossy floor that gives off the backdrop's light that it does not reflect.

    It therefore meets the backdrop with no horizon, like a studio's sweep. The reflection fades
    out at `reach` in front of the letters.
    """
    floor = plane((0, 0, height))
    tree = new_material(floor)
    geometry = node(tree, "ShaderNodeNewGeometry").outputs
    direction = vector(tree, "MULTIPLY", geometry["Incoming"], (-1, -1, 1))
    forward = node(tree, "ShaderNodeSeparateXYZ", {0: geometry["Position"]}).outputs["Y"]
    strongest = (reflectance,) * 3
    share = ramp(tree, forward, {-reach: BLACK, 0: strongest, 0.3: strongest, 2: BLACK})
    emission = node(tree, "ShaderNodeEmission", {0: backdrop(tree, direction)})
    gloss = node(
        tree, "ShaderNodeBsdfGlossy", {0: (1, 1, 1), "Roughness": 0.09}, distribution="BECKMANN"
    )
    both = node(
        tree, "ShaderNodeMixShader", {0: share, 1: emission.outputs[0], 2: gloss.outputs[0]}
    )
    node(tree, "ShaderNodeOutputMaterial", {"Surface": both.outputs[0]})
    floor.data.materials[0].cycles.sample_as_light = False
    return floor


def denoised(tree, passes):
    """Return the picture with its diffuse light blurred wherever normal and colour are even."""

    def mixed(how, one, other):
        return node(tree, "CompositorNodeMixRGB", {1: one, 2: other}, blend_type=how).outputs[0]

    light = mixed("ADD", passes["DiffDir"], passes["DiffInd"])
    guide = mixed("ADD", mixed("ADD", passes["Normal"], passes["Emit"]), passes["DiffCol"])
    reach = {"iterations": 2, "sigma_space": 1, "sigma_color": 0.2}
    smooth = light
    for _ in range(2):
        smooth = node(tree, "CompositorNodeBilateralblur", {0: smooth, 1: guide}, **reach).outputs[
            0
        ]
    change = mixed("MULTIPLY", mixed("SUBTRACT", smooth, light), passes["DiffCol"])
    return mixed("ADD", passes["Image"], change)


def composite(threshold, strengths, denoise=False):
    """Add blurs of all that is brighter than the threshold, after denoising if asked.

    `strengths` gives each blur's strength by its radius, in hundredths of the picture's width.
    """
    scene = bpy.context.scene
    scene.use_nodes = True
    tree = scene.node_tree
    tree.nodes.clear()
    for name in ("normal", "emit", "diffuse_direct", "diffuse_indirect", "diffuse_color"):
        setattr(bpy.context.view_layer, f"use_pass_{name}", True)
    passes = node(tree, "CompositorNodeRLayers").outputs
    picture = denoised(tree, passes) if denoise else passes["Image"]
    only_highlights = {"glare_type": "FOG_GLOW", "quality": "HIGH", "size": 6, "mix": 1}
    glare = node(tree, "CompositorNodeGlare", {0: picture}, threshold=threshold, **only_highlights)
    for radius, strength in strengths.items():
        pixels = round(radius * scene.render.resolution_x / 100)
        size = {"size_x": pixels, "size_y": pixels, "filter_type": "GAUSS"}
        blur = node(tree, "CompositorNodeBlur", {0: glare.outputs[0], "Size": 1}, **size)
        layers = {0: strength, 1: picture, 2: blur.outputs[0]}
        picture = node(tree, "CompositorNodeMixRGB", layers, blend_type="ADD").outputs[0]
    node(tree, "CompositorNodeComposite", {0: picture})


# Chrome


def night(tree, direction):
    """Return the chrome's backdrop: near black, with a blue glow behind the letters."""
    blue = glow(tree, direction, (-0.17, 1, 0), 0.45, (0.012, 0.025, 0.075))
    return blend(tree, "ADD", 1, (0.001, 0.0015, 0.004), blue)


def desert(tree, direction):
    """Return the airbrush painter's chrome world: blue sky, a white horizon, and dark hills."""
    axes = node(tree, "ShaderNodeSeparateXYZ", {0: direction}).outputs
    around = vector(tree, "MULTIPLY", direction, (1, 1, 0))
    hills = node(tree, "ShaderNodeTexNoise", {"Vector": around, "Scale": 9, "Detail": 1.5})
    height = scalar(tree, "MULTIPLY_ADD", hills.outputs[0], 0.09, axes["Z"])
    bands = {
        -0.95: (0.02, 0.02, 0.03),
        -0.6: (0.25, 0.28, 0.36),
        -0.36: (1.2, 1.05, 0.9),
        -0.22: (0.5, 0.3, 0.18),
        -0.09: (0.07, 0.035, 0.025),
        0.0: (0.004, 0.004, 0.008),
        0.008: (1.3, 1.25, 1.2),
        0.1: (0.62, 0.8, 1.0),
        0.24: (0.13, 0.33, 0.75),
        0.42: (0.015, 0.06, 0.28),
        0.6: (0.02, 0.04, 0.12),
        0.7: (1.4, 1.5, 1.7),
        1.0: (0.7, 0.8, 1.0),
    }
    behind = ramp(tree, axes["Y"], {0.7: BLACK, 0.86: (1, 1, 1)})
    return blend(tree, "MIX", behind, ramp(tree, height, bands), night(tree, direction))


def chrome(text, font):
    bevel = {"bevel_depth": 0.045, "bevel_resolution": 5, "offset": -0.025}
    word = lettering(text, font, extrude=0.16, space_character=1.06, **bevel)
    tree = new_material(word)
    normal = crowned(tree, level=0.37, curvature=0.3)
    metal = {"Base Color": (0.88, 0.9, 0.93), "Metallic": 1, "Roughness": 0.04, "Normal": normal}
    principled(tree, metal)

    low, high = bounds([word])
    world(desert)
    mirror_floor(low.z, night, 0.3, 4.5).visible_glossy = False
    softbox((-9, -2, 5), (3, 9), 2.5)
    softbox((10, 1, 2), (4, 8), 1.5, (0.6, 0.8, 1))
    camera((0.2, 0, 0.36), (high.x - low.x) / 0.86, yaw=10, pitch=5, lens=55)
    composite(1.0, {1: 0.25, 5: 0.25})


# Glass


def dusk(tree, direction):
    """Return the glass's backdrop: a teal glow on the left, and a violet one on the right."""
    color = (0.002, 0.004, 0.014)
    patches = [((0.12, 1, 0), 0.33, (0.0, 0.11, 0.24)), ((0.4, 1, 0), 0.3, (0.12, 0.02, 0.24))]
    for towards, reach, patch in patches:
        color = blend(tree, "ADD", 1, color, glow(tree, direction, towards, reach, patch))
    return color


def dark_field(tree, direction):
    """Return the backdrop in a bright ring just outside the picture, which lights glass's edges."""
    off_axis = vector(tree, "DOT_PRODUCT", direction, Vector((0.25, 1, 0)).normalized())
    levels = {0.1: 0, 0.3: 1.5, 0.75: 1.8, 0.87: 1.0, 0.92: 0}
    ring = {cosine: (level,) * 3 for cosine, level in levels.items()}
    across = node(tree, "ShaderNodeSeparateXYZ", {0: direction}).outputs["X"]
    gels = ramp(tree, across, {-0.5: (0.05, 0.65, 1), 0.2: (0.6, 0.95, 1), 0.8: (1, 0.3, 0.75)})
    lit_ring = blend(tree, "MULTIPLY", 1, ramp(tree, off_axis, ring), gels)
    return blend(tree, "ADD", 1, dusk(tree, direction), lit_ring)


def glass(text, font):
    bevel = {"bevel_depth": 0.07, "bevel_resolution": 8, "offset": -0.05}
    word = lettering(text, font, extrude=0.1, space_character=1.1, **bevel)
    tree = new_material(word)
    clear = {"Color": (0.93, 0.98, 1), "Roughness": 0, "IOR": 1.5}
    surface = node(tree, "ShaderNodeBsdfGlass", clear | {"Normal": crowned(tree, 0.4, 0.3)})
    # A faint light from within stands for scattering: thick glass is brighter than its backdrop.
    haze = node(tree, "ShaderNodeEmission", {"Color": (0.05, 0.5, 1), "Strength": 0.25})
    shaders = {"Surface": surface.outputs[0], "Volume": haze.outputs[0]}
    node(tree, "ShaderNodeOutputMaterial", shaders)

    low, high = bounds([word])
    world(dark_field)
    mirror_floor(low.z, dusk, 0.35, 2.8).visible_transmission = False
    softbox((-3, -4, 6), (9, 2.5), 6, (0.4, 0.85, 1))
    softbox((7, -4, 1.5), (3, 7), 3, (1, 0.4, 0.85))
    softbox((2, -9, 2.6), (14, 2.6), 2, (0.25, 0.7, 1))  # Lays a sheen on the faces' upper half.
    camera((-0.08, 0, 0.38), (high.x - low.x) / 0.78, yaw=-14, pitch=5)
    bpy.context.scene.cycles.max_bounces = 12
    composite(0.8, {1: 0.25, 5: 0.3})


# Neon


def brick_wall(depth):
    tree = new_material(plane((0, depth, 0), upright=True))
    position = node(tree, "ShaderNodeTexCoord").outputs["Object"]
    courses = {
        "Vector": position,
        "Color1": (0.3, 0.22, 0.22),
        "Color2": (0.17, 0.14, 0.15),
        "Mortar": (0.08, 0.08, 0.08),
        "Scale": 1.25,
        "Mortar Size": 0.014,
        "Mortar Smooth": 0.6,
        "Row Height": 0.18,
    }
    bricks = node(tree, "ShaderNodeTexBrick", courses).outputs
    pits = node(tree, "ShaderNodeTexNoise", {"Vector": position, "Scale": 22, "Detail": 2})
    height = scalar(tree, "SUBTRACT", pits.outputs[0], bricks["Fac"])
    bump = node(tree, "ShaderNodeBump", {"Height": height, "Distance": 0.012})
    mottled = blend(tree, "OVERLAY", 0.7, bricks["Color"], pits.outputs[0])
    clay = node(tree, "ShaderNodeBsdfDiffuse", {"Color": mottled, "Normal": bump.outputs[0]})
    node(tree, "ShaderNodeOutputMaterial", {"Surface": clay.outputs[0]})


def neon(_text, centerlines):
    radius, wall = 0.024, 0.22
    strokes = json.loads(Path(centerlines).read_text())
    lines, posts = [], []
    for stroke in strokes:
        line = [Vector((x, 0, z)) for x, z in stroke]
        # Each end turns back towards the wall, where a black sleeve holds its electrode.
        turn, sleeve = Vector((0, 0.07, 0)), Vector((0, wall, 0))
        lines.append([line[0] + turn, *line, line[-1] + turn])
        posts += [[end + turn, end + sleeve] for end in (line[0], line[-1])]
    word = tubes(lines, radius)
    tree = new_material(word)
    edge_on = node(tree, "ShaderNodeLayerWeight", {"Blend": 0.5}).outputs["Facing"]
    section = {
        0: (4, 1.0, 1.3),
        0.12: (3.5, 0.55, 0.9),
        0.35: (2.2, 0.06, 0.4),
        1: (0.9, 0.01, 0.15),
    }
    # The camera sees a hot core in a coloured rim. The wall gets the gas's full colour.
    seen = node(tree, "ShaderNodeLightPath").outputs["Is Camera Ray"]
    color = blend(tree, "MIX", seen, (8, 0.2, 2), ramp(tree, edge_on, section))
    emission = node(tree, "ShaderNodeEmission", {0: color})
    node(tree, "ShaderNodeOutputMaterial", {"Surface": emission.outputs[0]})
    rubber = {"Base Color": (0.01, 0.01, 0.01), "Roughness": 0.4}
    principled(new_material(tubes(posts, radius * 1.15)), rubber)

    low, high = bounds([word])
    brick_wall(wall)
    world(lambda _tree, _direction: (0.012, 0.035, 0.12))
    camera((low + high) / 2, (high.z - low.z) * 16 / 9 / 0.7, yaw=-12, pitch=-2)
    bpy.context.scene.cycles.max_bounces = 1
    composite(0.9, {1: 0.2, 5: 0.2}, denoise=True)


# Balloon


def inflated(letter, font):
    """Return a letter round the origin, smoothed until it is round and then blown up."""
    thing = lettering(letter, font, extrude=0.165)
    bpy.context.view_layer.update()
    cell, depth = 0.022, 7
    share_of_octree = max(thing.dimensions) / (cell * 2**depth)
    modify(thing, "WELD")
    modify(thing, "REMESH", mode="SMOOTH", octree_depth=depth, scale=share_of_octree)
    modify(thing, "SMOOTH", factor=1, iterations=36)
    modify(thing, "DISPLACE", strength=0.032, mid_level=0)
    modify(thing, "SMOOTH", factor=1, iterations=14)
    modify(thing, "DISPLACE", strength=0.014, mid_level=0)
    modify(thing, "SMOOTH", factor=1, iterations=4)
    thing = applied(thing)
    low, high = bounds([thing])
    thing.data.transform(Matrix.Translation((-(low.x + high.x) / 2, 0, -0.4)))
    return thing


def tie_strings(letters):
    """Hang a wavy string from each letter's lowest point."""
    bpy.context.view_layer.update()
    strings = []
    for nth, thing in enumerate(letters):
        points = (thing.matrix_world @ vertex.co for vertex in thing.data.vertices)
        knot = min(points, key=lambda point: point.z)
        swing = 0.07 * (-1) ** nth
        curl = [(swing * math.sin(1.3 * step), 0, 0.02 - 0.2 * step) for step in range(10)]
        strings.append([knot + Vector(offset) for offset in curl])
    principled(new_material(tubes(strings, 0.007)), {"Base Color": (0.9, 0.9, 0.9)})


def balloon(text, font):
    colors = [
        (0.9, 0.03, 0.16),
        (1, 0.22, 0.005),
        (1, 0.6, 0.01),
        (0.01, 0.55, 0.5),
        (0.3, 0.1, 0.8),
    ]
    letters, right = [], 0
    for nth, letter in enumerate(text):
        thing = inflated(letter, font)
        width = thing.dimensions.x
        sway = (-1) ** nth
        thing.location = right + width / 2, -0.06 * sway, 0.4 + 0.03 * sway
        thing.rotation_euler = 0, math.radians(-5 * sway), math.radians(7 * sway)
        right += width - (0.09 if nth == 0 else 0.005)  # The second letter tucks under the capital.
        color = colors[nth % len(colors)]
        latex = {
            "Base Color": color,
            "Roughness": 0.22,
            "Specular": 0.3,
            "Metallic": 0.25,
            "Clearcoat": 1,
            "Clearcoat Roughness": 0.04,
        }
        # A little light of its own stands for what shines through the thin rubber.
        principled(new_material(thing), latex | {"Emission": color, "Emission Strength": 0.05})
        thing.data.materials[0].cycles.sample_as_light = False
        letters.append(thing)
    for thing in letters:
        thing.location.x -= right / 2

    tie_strings(letters)

    low, high = bounds(letters)
    tree = new_material(plane((0, 0.55, 0), upright=True))
    paper = node(tree, "ShaderNodeBsdfDiffuse", {"Color": (0.9, 0.58, 0.6)})
    node(tree, "ShaderNodeOutputMaterial", {"Surface": paper.outputs[0]})
    world(lambda _tree, _direction: (0.4, 0.31, 0.33))
    softbox((-5, -9, 7.5), (6, 6), 11.5)
    softbox((7, -3.5, 1), (1.6, 7), 5, (0.85, 0.92, 1))
    camera((low + high) / 2, (high.x - low.x) / 0.82, yaw=-4, pitch=2, lens=70)
    bpy.context.scene.cycles.max_bounces = 3
    composite(1.2, {1: 0.15}, denoise=True)


def main(title, text, source, width, samples, out):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine, scene.render.filepath = "CYCLES", out
    scene.render.resolution_x, scene.render.resolution_y = int(width), int(width) * 9 // 16
    scene.view_settings.view_transform = "Standard"
    # Debian's Blender has no denoiser, so no caustics fall on a wall: they would be noisy.
    scene.cycles.samples, scene.cycles.use_denoising = int(samples), False
    scene.cycles.adaptive_threshold, scene.cycles.adaptive_min_samples = 0.004, 32
    has_matte_wall = title in ("neon", "balloon")
    scene.cycles.caustics_refractive = scene.cycles.caustics_reflective = not has_matte_wall
    scene.cycles.max_bounces, scene.cycles.glossy_bounces = 6, 8
    scene.cycles.sample_clamp_indirect, scene.cycles.blur_glossy = 4, 0
    build = {"chrome": chrome, "glass": glass, "neon": neon, "balloon": balloon}[title]
    build(text, source)
    bpy.ops.render.render(write_still=True)


if __name__ == "__main__":
    main(*sys.argv[sys.argv.index("--") + 1 :])
