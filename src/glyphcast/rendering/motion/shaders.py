"""The GLSL with which units dissolve, each in its own time."""

import numpy as np

from glyphcast.core.arrays import Floats, Ints
from glyphcast.rendering.motion.rigid import Hooks
from glyphcast.rendering.motion.script import Act, Acts

_MOST_ENTRIES = 200  # in a table of constants, of which WebGL allows few
_EASING_STEPS = 48

BURNT = """
float burning_time;
#define time burning_time
#define paint paint_burning
#include "dissolve.glsl"
#undef time
#undef paint
// The hook for a whole label is given the time at which this share of the ink is left.
vec4 burnt(vec4 color, float unburnt) {
    burning_time = period * acos(2.0 * clamp(unburnt, 0.0, 1.0) - 1.0) / 6.2831853;
    return paint_burning(color);
}
"""


def dissolving(acts: Acts, clusters: Ints) -> Hooks:
    """Return the hooks for the acts that dissolve solids, whose placements have these clusters."""
    dissolves = [
        act
        for act in (acts.entrance, acts.exit)
        if act and act.effect.name == "dissolve" and act.effect.hides
    ]
    if not dissolves:
        return Hooks()
    names = [f"left_by_act{number}" for number in range(len(dissolves))]
    functions = (_share_left(name, act, clusters) for name, act in zip(names, dissolves))
    product = " * ".join(f"{name}()" for name in names)
    paint = f"vec4 paint(vec4 color) {{ return burnt(color, {product}); }}"
    return Hooks(fragment="\n".join((BURNT, *functions, paint)))


def _share_left(name: str, act: Act, clusters: Ints) -> str:
    """Return a GLSL function that says how much the act has left of the fragment's letter."""
    letters = clusters.clip(0)
    stride = int(letters.max()) // _MOST_ENTRIES + 1  # In a long text, neighbours share an entry.
    starts = np.zeros(letters.max() // stride + 1)
    moving = (act.troupe.units >= 0).nonzero()[0][::-1]
    starts[letters[moving] // stride] = act.phase.starts[act.troupe.units[moving]]
    curve = act.eased(np.linspace(0, 1, _EASING_STEPS + 1))
    passed = (
        f"clamp((time - {name}_starts[letter / {stride}]) / {act.phase.lengths.min():e}, 0., 1.)"
    )
    return f"""
{_table(f"{name}_starts", starts)}
{_table(f"{name}_curve", np.append(curve, 1))}
float {name}() {{
    float at = {_EASING_STEPS}.0 * {f"(1.0 - {passed})" if act.is_exit else passed};
    return mix({name}_curve[int(at)], {name}_curve[int(at) + 1], fract(at));
}}"""


def _table(name: str, values: Floats) -> str:
    listed = ", ".join(f"{value:e}" for value in values.tolist())
    return f"const float {name}[{len(values)}] = float[]({listed});"
