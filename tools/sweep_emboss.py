#!/usr/bin/env python3
"""Emboss and engrave thin-walled tubes, boxes and spheres, and judge what comes out.

    sweep_emboss.py [COUNT] [FIRST_SEED]

Each result must be one true solid of the model's genus, whose far side has not changed. The judge
reads only triangles, and shares no code with the product.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import trimesh

import glyphcast as gc

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import solidcheck

FONTS = ("Open Sans", "Dancing Script", "EB Garamond")
TEXTS = ("Anna", "O8", "i", "Bob & Jo", "g\nW", "2027")
ON_SURFACE = 1e-3  # millimetres


class Vessel(NamedTuple):
    """A wall between two convex surfaces, each given as rows of a normal and an offset."""

    mesh: trimesh.Trimesh
    outer: np.ndarray
    inner: np.ndarray
    radius: float  # of the inner surface, in the direction from which the text comes


def planes_of(convex, keep=lambda normals: slice(None)):
    normals = convex.face_normals
    planes = np.column_stack((normals, (normals * convex.triangles[:, 0]).sum(1)))[keep(normals)]
    return planes[np.unique(planes.round(6), axis=0, return_index=True)[1]]


def vessel(kind, radius, wall, random):
    if kind == "tube":
        sections = int(random.choice([16, 32, 96]))
        mesh = trimesh.creation.annulus(radius, radius + wall, 3 * radius, sections=sections)
        outer, inner = (
            planes_of(
                trimesh.creation.cylinder(size, 1, sections=sections),
                lambda normals: np.abs(normals[:, 2]) < 0.5,
            )
            for size in (radius + wall, radius)
        )
        return Vessel(mesh, outer, inner, radius)
    if kind == "box":
        outside, inside = (trimesh.creation.box([2 * size] * 3) for size in (radius + wall, radius))
    else:
        detail = int(random.choice([2, 3]))
        outside, inside = (
            trimesh.creation.icosphere(detail, size) for size in (radius + wall, radius)
        )
    cavity = trimesh.Trimesh(inside.vertices, inside.faces[:, ::-1])
    return Vessel(outside + cavity, planes_of(outside), planes_of(inside), radius)


def beyond(planes, points):
    """Return how far each point is outside a convex surface; negative is inside."""
    chunks = np.array_split(points, len(points) // 2000 + 1)
    return np.concatenate([(chunk @ planes[:, :3].T - planes[:, 3]).max(1) for chunk in chunks])


def area_on(planes, triangles):
    samples = np.concatenate((triangles, triangles.mean(1, keepdims=True)), 1)
    distances = beyond(planes, samples.reshape(-1, 3)).reshape(-1, 4)
    return trimesh.triangles.area(triangles[(np.abs(distances) < ON_SURFACE).all(1)]).sum()


def euler_number(triangles):
    """Return V - E + F of a closed surface, which with its number of shells gives its genus."""
    vertices = np.unique(triangles.astype(np.float32).reshape(-1, 3) + np.float32(0), axis=0)
    return len(vertices) - len(triangles) // 2


def faults_of(made, model, is_inside, engrave):
    before, after = model.mesh.triangles, made.vertices[made.faces].astype(np.float64)
    old, new = solidcheck.inspect(before, 100), solidcheck.inspect(after, 2000)
    far, side = (model.outer, -1) if is_inside else (model.inner, 1)
    checks = {
        f"not a solid: {new}": new.solid,
        "the number of shells changed": new.bodies == old.bodies,
        "the genus changed": euler_number(after) == euler_number(before),
        "it comes out behind": (side * beyond(far, after.reshape(-1, 3))).min() > -ON_SURFACE,
        "the far side changed": abs(area_on(far, after) - area_on(far, before)) < 0.01,
        "there are no letters": (new.volume < old.volume) == engrave
        and abs(new.volume - old.volume) > 0.01,
    }
    return [fault for fault, holds in checks.items() if not holds]


def judged(seed):
    """Return what happened to one random case, and what is wrong with its result."""
    random = np.random.default_rng(seed)
    kind = ("tube", "box", "sphere")[seed % 3]
    wall = float(random.choice([0.4, 0.8, 1.0, 1.6, 3.0]))
    model = vessel(kind, random.uniform(15, 60), wall, random)
    text = str(random.choice(TEXTS))
    is_inside = random.random() < 0.25

    outward = np.array([1, 0, 0]) + random.uniform(-1, 1, 3) * (0.15 if kind == "box" else 0.4)
    outward /= np.linalg.norm(outward)
    options = {
        "font": str(random.choice(FONTS)),
        "size": model.radius * random.uniform(0.1, 0.5) * 4 / max(len(text), 3),
        "at": tuple(outward * (model.radius + wall / 2)),
        "toward": tuple(outward if is_inside else -outward),
        "engrave": bool(random.random() < 0.6),
    }
    if random.random() < 0.3:
        options["bevel"] = options["size"] / 50
    if random.random() < 0.5:
        options["height"] = wall * float(random.choice([0.2, 0.6, 0.9, 0.98, 1.0, 1.5]))

    outcome = "engraved" if options["engrave"] else "raised"
    for _ in range(3):
        try:
            made = gc.emboss(text, model.mesh, **options)
        except gc.CurveError as refusal:
            advice = re.search(r"Give a (height|size) of (?:at most )?([\d.]*\d)", str(refusal))
            if not advice:
                return "refused", [f"no remedy: {refusal}"]
            if advice[1] == "height" and "height" in outcome:
                return "refused", [f"its own advice was refused: {refusal}"]
            options[advice[1]] = float(advice[2])
            outcome += f", with the advised {advice[1]}"
        else:
            return outcome, faults_of(made, model, is_inside, options["engrave"])
    return "refused", ["no advice worked"]


def main(count=300, first=0):
    outcomes, failures = Counter(), 0
    for seed in range(first, first + count):
        outcome, faults = judged(seed)
        outcomes[outcome] += 1
        if faults:
            failures += 1
            print(f"seed {seed}, {outcome}: {'; '.join(faults)}", flush=True)
    print(f"{failures} of {count} failed: {dict(outcomes)}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
