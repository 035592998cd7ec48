"""python tools/api.py > docs/api.md: every public class and function, from its docstring."""

import ast
import inspect
import re
import textwrap
from enum import Enum
from functools import cached_property
from itertools import pairwise

from entrances import is_entrance, keywords_of, public_values

import glyphcast.gl
from glyphcast import kinds
from glyphcast.core.options import Options

HEAD = """# Classes and functions

`tools/api.py` writes this page from the docstrings. In the examples, `gc` is `glyphcast`.
`**options` stands for the keywords that [Options](options.md) lists for that function.
"""

# Each section, with the modules whose names it holds. The first that matches is taken.
SECTIONS = {
    "Errors": ("core.errors",),
    "Text and fonts": ("font", "text"),
    "Shapes and pictures": ("shape",),
    "Solids": ("mesh", "extrusion", "core.material", "core.color"),
    "Products": ("products",),
    "Rendering": ("rendering", "jobs.render"),
    "Designs and batches": ("jobs", "core.threads"),
    "Atlases and kits": ("atlases",),
    "Live text": ("gl",),
    "Writing a product": ("printing", "core"),
}
_ALIASES = {
    "Artwork": (
        "extrusion",
        "The type of all that can be lettered: text, spans, a `Layout` or a `Shape`.",
    )
}
# Members that other modules of glyphcast call, but that programs should not rely on.
INTERNAL = {
    "Camera": "view",
    "Design": "dumps effective_options idle_notes note relocated with_markup_resolved",
    "Font": "can_set drawable draws_all line_form matched nbytes opened",
    "InstalledFace": "blocks families full_blocks full_names",
    "Label": "numbers shown table",
    "Labels": "numbers shown table",
    "Layout": "block cap_ratio flow frame style_ids styles",
    "Mesh": "by_material for_file of_arrays one_piece with_materials with_materials_by",
    "Path": "loops",
    "Picture": "PIXELS in_disc outlines squared trace_in",
    "Rendering": "show",
    "Scene": "fused_letters lettered lettering nodes place remade",
    "Span": "effect within",
}


def public_names():
    """Return every public value, by the name that a program writes."""
    found = {}
    for name, value in public_values().items():
        if value is kinds:
            found |= {f"gc.kinds.{kind}": getattr(kinds, kind) for kind in kinds.__all__}
        else:
            found[f"glyphcast.gl.{name}" if name in glyphcast.gl.__all__ else f"gc.{name}"] = value
    return found


def section_of(name, value):
    alias = _ALIASES.get(name.removeprefix("gc."))
    module = alias[0] if alias else value.__module__.removeprefix("glyphcast.")
    if name.startswith("gc.kinds.") or name == "gc.at_most":
        return "Writing a product"
    return next(title for title, homes in SECTIONS.items() if module.startswith(homes))


def parameters(function, owner=None):
    """Return a function's parameters as a caller writes them, with its options as one."""
    options = keywords_of(function).options if is_entrance(function) else {}
    kept = [
        parameter.replace(annotation=inspect.Parameter.empty)
        for name, parameter in inspect.signature(owner or function).parameters.items()
        if name not in ("self", "cls")
        and not name.startswith("_")
        and not (name in options and parameter.kind is parameter.KEYWORD_ONLY)
    ]
    if options and not any(parameter.kind is parameter.VAR_KEYWORD for parameter in kept):
        kept.append(inspect.Parameter("options", inspect.Parameter.VAR_KEYWORD))
    return re.sub(r"<[^<>]*>", "...", str(inspect.Signature(kept)))


def markdown(docstring):
    """Return a docstring with its examples, commands and drawings as blocks of code."""
    blocks = []
    for paragraph in inspect.cleandoc(docstring).split("\n\n"):
        if paragraph.startswith(">>>"):
            blocks.append(f"```pycon\n{paragraph}\n```")
        elif paragraph.startswith("examples:"):
            commands = textwrap.dedent(paragraph.partition("\n")[2])
            blocks.append(f"```console\n{textwrap.indent(commands, '$ ')}\n```")
        elif paragraph.startswith(" "):
            blocks.append(f"```text\n{textwrap.dedent(paragraph)}\n```")
        else:
            blocks.append(paragraph)
    return "\n\n".join(blocks)


def described_attributes(cls):
    """Return the words that follow each attribute in a class's source, by its name."""
    found = {}
    for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(cls)))):
        body = getattr(node, "body", None)
        for first, second in pairwise(body if isinstance(body, list) else []):
            is_words = isinstance(second, ast.Expr) and isinstance(second.value, ast.Constant)
            if isinstance(first, ast.Assign | ast.AnnAssign) and is_words:
                target = first.target if isinstance(first, ast.AnnAssign) else first.targets[0]
                found[ast.unparse(target).removeprefix("self.")] = second.value.value
    return found


def members(cls, public):
    """Return the docstring of each member, or None, by how it is written.

    What a class inherits from another public one, or overrides, stands with that one.
    """
    found = {}
    inherited = {base for other in public if other in cls.__mro__[1:] for base in other.__mro__}
    for base in cls.__mro__:
        if base in inherited or not base.__module__.startswith("glyphcast"):
            continue
        for name, words in described_attributes(base).items():
            found.setdefault(name, (name, words))
        for name, value in vars(base).items():
            if isinstance(value, property | cached_property):
                found.setdefault(name, (name, inspect.getdoc(getattr(cls, name))))
            elif inspect.isfunction(value) or isinstance(value, classmethod | staticmethod):
                method = getattr(cls, name)
                found.setdefault(name, (name + parameters(method), inspect.getdoc(method)))
    left_out = {name for base in inherited for name in vars(base)}
    left_out.update(INTERNAL.get(cls.__name__, "").split())
    shown = (name for name in sorted(found) if name not in left_out and not name.startswith("_"))
    return dict(found[name] for name in shown)


def plain_fields(cls, described):
    """Return the names of the fields that have no words of their own. Options have their page."""
    if issubclass(cls, Options):
        return []
    left_out = {*described, *INTERNAL.get(cls.__name__, "").split()}
    return [
        name for name in inspect.get_annotations(cls) if name not in left_out and name[0] != "_"
    ]


def entry(name, value, classes):
    """Return the lines about one public name."""
    lines = ["", f"### {name}", ""]
    if alias := _ALIASES.get(name.removeprefix("gc.")):
        return [*lines, alias[1]]
    if not callable(value):
        return [*lines, f"The kind of an option that takes {value.expects}."]
    if not inspect.isclass(value):
        return [*lines, f"`{name}{parameters(value)}`", "", markdown(value.__doc__)]

    if f"{name.rpartition('.')[2]}(" in value.__doc__ and not issubclass(value, Enum | Exception):
        lines += [f"`{name}{parameters(value.__init__, value)}`", ""]
    lines.append(markdown(value.__doc__))
    parents = [other for other, cls in classes.items() if cls in value.__bases__]
    if parents and not issubclass(value, Options):
        lines += ["", f"It is also a {' and a '.join(f'`{parent}`' for parent in parents)}."]
    rows = members(value, classes.values())
    if fields := plain_fields(value, rows):
        lines += ["", f"Its fields include {', '.join(f'`{field}`' for field in fields)}."]
    if rows:
        lines += ["", "| Member | Meaning |", "|---|---|"]
        lines += [f"| `{written}` | {cell(words)} |" for written, words in rows.items()]
    return lines


def cell(docstring):
    """Return a docstring's prose as the cell of a table."""
    prose = (docstring or "").split(">>>")[0]
    return " ".join(prose.split()).replace("|", "\\|")


def page():
    names = public_names()
    classes = {name: value for name, value in names.items() if inspect.isclass(value)}
    titles = [*list(SECTIONS)[1:], "Errors"]
    links = (f"[{title}](#{title.lower().replace(' ', '-')})" for title in titles)
    lines = [HEAD, " · ".join(links)]
    for title in titles:
        lines += ["", f"## {title}"]
        for name in sorted(names, key=lambda name: (name.lower(), name.swapcase())):
            if section_of(name, names[name]) == title:
                lines += entry(name, names[name], classes)
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(page(), end="")
