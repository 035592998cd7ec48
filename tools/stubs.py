"""python tools/stubs.py: write the type stubs of `glyphcast` and `glyphcast.gl`.

An entrance takes the fields of its option records as keywords, which no type checker can see in
the source. The stubs spell those keywords out, and import every other public name as it is.

A class with an entrance among its methods is declared again, as a subclass of the real class. So
is any class or function that returns such a class, so that `gc.extrude(...).moved(...).painted(`
keeps its keywords. Parameters name the real classes, and so take both.

Each option of a label is also a property, which is made at run time and is spelt out here too.
"""

import ast
import builtins
import copy
import inspect
import subprocess
import sys
import textwrap
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from entrances import is_entrance, keywords_of

from glyphcast.gl import Label, Labels
from glyphcast.gl.labels.options import KEYWORDS as LABEL_KEYWORDS

SOURCE = Path(__file__).parents[1] / "src"
PACKAGES = ("glyphcast", "glyphcast.gl")
HEAD = """\
# tools/stubs.py writes this file from the declarations. Do not edit it.
# ruff: noqa
# mypy: disable-error-code="override, misc"
# pyright: reportIncompatibleMethodOverride=false, reportIncompatibleVariableOverride=false
"""
# What a kind's annotation may name, besides the public names and the built-in types.
KIND_NAMES = {
    "Any": "typing",
    "Literal": "typing",
    "Callable": "collections.abc",
    "Iterable": "collections.abc",
    "Mapping": "collections.abc",
    "Sequence": "collections.abc",
    "ArrayLike": "numpy.typing",
    "NDArray": "numpy.typing",
    "PathLike": "os",
}
KIND_ALIASES = {"FilePath": "str | PathLike[str]", "ColorLike": "str | Color | Sequence[float]"}
KEPT_DECORATORS = {"property", "classmethod", "staticmethod", "overload"}


class Origin(NamedTuple):
    """Where a name is defined. A module itself has the name ""."""

    module: str
    name: str


@cache
def syntax_of(module):
    """Return the syntax tree of one of the project's modules."""
    return ast.parse(Path(import_module(module).__file__).read_text("utf-8"))


@cache
def imports_of(module):
    """Return where each name that a module imports comes from, even for type checkers alone."""
    statements = list(syntax_of(module).body)
    imports = {}
    for statement in statements:
        if isinstance(statement, ast.If):
            statements.extend(statement.body)
        elif isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                imports[alias.asname or alias.name] = Origin(statement.module, alias.name)
        elif isinstance(statement, ast.Import):
            for alias in statement.names:
                imports[alias.asname or alias.name] = Origin(alias.name, "")
    return imports


def origin_of(module, name):
    """Return where the thing is defined that a module knows by this name."""
    if module == "glyphcast" and name in import_module(module)._LATER:
        return origin_of(f"glyphcast.{import_module(module)._LATER[name]}", name)
    if module.startswith("glyphcast") and name in imports_of(module):
        return origin_of(*imports_of(module)[name])
    return Origin(module, name)


def value_at(origin):
    return getattr(import_module(origin.module), origin.name)


@cache
def public_names():
    """Return the package that exports each public class, function and type, by its origin."""
    exported = {}
    for package in PACKAGES:
        for name in import_module(package).__all__:
            try:
                value = getattr(import_module(package), name)
            except (ImportError, AttributeError) as error:
                print(f"{package}.{name} is left out: {error}", file=sys.stderr)
                continue
            if not inspect.ismodule(value):
                exported.setdefault(origin_of(package, name), package)
    return exported


def definition_of(value):
    """Return the statement that defines a class or a function at the top of its module."""
    statements = reversed(syntax_of(value.__module__).body)
    return next(node for node in statements if getattr(node, "name", "") == value.__name__)


class Member(NamedTuple):
    """A function, or a method or field of a class, as its source declares it."""

    module: str
    node: ast.FunctionDef | ast.AnnAssign
    value: object

    @property
    def result(self):
        """The annotation of what it returns or holds."""
        return self.node.annotation if isinstance(self.node, ast.AnnAssign) else self.node.returns


def members_of(value):
    """Return a function as a list of one, or the public members of a class and of its bases."""
    if inspect.isfunction(value):
        return [Member(value.__module__, definition_of(value), value)]
    if not inspect.isclass(value):
        return []
    members, overridden = [], set()
    for base in value.__mro__:
        if not base.__module__.startswith("glyphcast"):
            continue
        for node in definition_of(base).body:
            if isinstance(node, ast.FunctionDef):
                name = node.name
            elif isinstance(node, ast.AnnAssign):
                name = node.target.id
            else:
                continue
            is_private = name.startswith("_") and not name.endswith("__")
            if not is_private and name not in overridden:
                members.append(Member(base.__module__, node, getattr(base, name, None)))
        overridden.update(vars(base), inspect.get_annotations(base))
    return members


def needs_declaring(member, declared_again):
    """Return whether a member is an entrance, or returns a class that is declared again."""
    if is_entrance(member.value):
        return True
    found = set()

    def note(name):
        found.add(origin_of_name(member.module, name))
        return name

    Renamer(note).rename(member.result)
    return not declared_again.isdisjoint(found)


@cache
def declared_again():
    """Return the origins of the public classes and functions that the stubs declare themselves."""
    origins = set()
    while True:
        more = {
            origin
            for origin in public_names().keys() - origins
            if any(needs_declaring(member, origins) for member in members_of(value_at(origin)))
        }
        if not more:
            return origins
        origins |= more


def origin_of_name(module, name):
    """Return the origin of a name in an annotation, such as `Mesh` or `gc.Mesh`."""
    first, _, rest = name.partition(".")
    origin = origin_of(module, first)
    if origin == Origin("glyphcast", ""):
        return origin_of("glyphcast", rest)
    return origin


class Renamer(ast.NodeTransformer):
    """Rewrites an annotation, with `new_name` applied to each name in it, dotted or not."""

    def __init__(self, new_name):
        self.new_name = new_name

    def rename(self, annotation):
        return annotation and self.visit(copy.deepcopy(annotation))

    def visit_Name(self, node):
        return ast.Name(self.new_name(ast.unparse(node)))

    visit_Attribute = visit_Name

    def visit_Constant(self, node):
        if isinstance(node.value, str):
            return self.visit(expression(node.value))
        return node

    def visit_Subscript(self, node):
        generic = ast.unparse(node.value)
        if generic == "Literal":
            return ast.Subscript(self.visit(node.value), node.slice)
        if generic == "Annotated":
            return self.visit(node.slice.elts[0])
        return self.generic_visit(node)


def expression(source):
    return ast.parse(source, mode="eval").body


def default_node(value):
    """Return a default as a stub shows it: a plain value as it is, and any other as `...`."""
    if value is inspect.Parameter.empty:
        return None
    is_plain = value is None or type(value) in (bool, int, float, str)
    return ast.Constant(value if is_plain and value != float("inf") else ...)


def docstring_of(value):
    """Return what an editor shows on hover: the docstring, and what each keyword means."""
    text = inspect.cleandoc(value.__doc__ or "")
    if is_entrance(value):
        options = keywords_of(value).options
        lines = [f"    {name}: {option.help}" for name, option in options.items() if option.help]
        text = "\n".join([text, "", "Args:", *lines]).strip()
    return text


def quoted(docstring):
    escaped = docstring.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    return f'"""{escaped}\n"""' if docstring else "..."


def indented(text):
    return textwrap.indent(text, "    ")


class Stub:
    """The stub of one package."""

    def __init__(self, package):
        self.package = package
        self.exported = [origin for origin, home in public_names().items() if home == package]
        self.imports = set()
        self.aliases = {}
        self.origins = {origin.name: origin for origin in self.exported}
        """What each name in the stub stands for."""

    def source(self):
        """Return the stub, not yet formatted."""
        module = import_module(self.package)
        definitions, names = [], [origin.name for origin in self.exported]
        for origin in self.exported:
            value = value_at(origin)
            if origin not in declared_again():
                self.imports.add(f"from {origin.module} import {origin.name} as {origin.name}")
            elif inspect.isclass(value):
                definitions.append(self.subclass(origin))
            else:
                definitions.append(self.function(*members_of(value)))
        for name in module.__all__:
            if inspect.ismodule(vars(module).get(name)):
                self.imports.add(f"from {self.package} import {name} as {name}")
                names.append(name)
        if hasattr(module, "__version__"):
            definitions.append("__version__: str")
        aliases = [f"{name} = {meaning}" for name, meaning in sorted(self.aliases.items())]
        parts = [*sorted(self.imports), f"__all__ = {sorted(names)}", *aliases, *definitions]
        return "\n".join([HEAD, quoted(module.__doc__.strip()), *parts])

    def name_for(self, origin, is_result):
        """Return what the stub calls something, and import it if need be."""
        is_real_class = origin in declared_again() and not is_result
        if origin in self.exported and not is_real_class:
            return origin.name
        if origin in declared_again() and not is_real_class:
            origin = Origin(public_names()[origin], origin.name)
        name = f"_{origin.name}" if is_real_class else origin.name
        while self.origins.setdefault(name, origin) != origin:
            name = f"_{name}"
        alias = "" if name == origin.name else f" as {name}"
        self.imports.add(f"from {origin.module} import {origin.name}{alias}")
        return name

    def annotation(self, node, module, is_result=False):
        """Return an annotation from a module's source, in the stub's names."""

        def new_name(name):
            if hasattr(builtins, name) and name not in vars(import_module(module)):
                return name
            origin = origin_of_name(module, name)
            first, dot, rest = name.partition(".")
            if not origin.name:
                self.imports.add(f"import {origin.module}")
                return f"{origin.module}.{rest}"
            if origin_of(module, first).name:
                return self.name_for(origin, is_result) + dot + rest
            return self.name_for(origin, is_result)

        return Renamer(new_name).rename(node)

    def kind_annotation(self, source):
        """Return the annotation that a kind declares, in the stub's names."""

        def new_name(name):
            if name in KIND_ALIASES:
                self.aliases[f"_{name}"] = ast.unparse(self.kind_annotation(KIND_ALIASES[name]))
                return f"_{name}"
            if name in KIND_NAMES:
                return self.name_for(Origin(KIND_NAMES[name], name), is_result=False)
            if hasattr(builtins, name):
                return name
            if name not in import_module("glyphcast").__all__:
                raise NameError(f"a kind's annotation, {source}, has {name}, which is not public.")
            return self.name_for(origin_of("glyphcast", name), is_result=False)

        return Renamer(new_name).rename(expression(source))

    def subclass(self, origin):
        """Return a class that overrides those members of the real one that must change."""
        value = value_at(origin)
        members = members_of(value)
        body = [quoted(docstring_of(value))]
        for member in members:
            if isinstance(member.node, ast.AnnAssign):
                if needs_declaring(member, declared_again()):
                    result = ast.unparse(self.annotation(member.result, member.module, True))
                    body.append(f"@property\ndef {member.node.target.id}(self) -> {result}: ...")
                continue
            # Overloads, and a property's setter, stand or fall together.
            fellows = [m for m in members if getattr(m.node, "name", "") == member.node.name]
            is_implementation = len(fellows) > 1 and not member.node.decorator_list
            needed = any(needs_declaring(fellow, declared_again()) for fellow in fellows)
            if needed and not is_implementation:
                body.append(self.function(member))
        if value in (Label, Labels):
            body += [self.label_property(name, value is Labels) for name in LABEL_KEYWORDS.options]
        base = self.name_for(origin, is_result=False)
        return f"class {origin.name}({base}):\n" + indented("\n".join(body))

    def label_property(self, name, is_for_several):
        """Return the getter and the setter of one option of a Label, or of Labels."""
        option = LABEL_KEYWORDS.options[name]
        kind = option.kind
        taken = f"{kind.annotation} | None"
        if name in LABEL_KEYWORDS.plain:
            given = "NDArray[Any]" if is_for_several else kind.read_as
        else:
            given = taken if option.default is None else kind.annotation
            if is_for_several:
                given, taken = f"list[{given}]", f"{taken} | Sequence[{taken}]"
        given, taken = (ast.unparse(self.kind_annotation(each)) for each in (given, taken))
        getter = f"@property\ndef {name}(self) -> {given}:\n{indented(quoted(option.help))}"
        return f"{getter}\n@{name}.setter\ndef {name}(self, value: {taken}) -> None: ..."

    def function(self, member):
        """Return a function or a method, with its keywords spelt out if it is an entrance."""
        arguments = copy.deepcopy(member.node.args)
        result = self.annotation(member.result, member.module, is_result=True)
        if is_entrance(member.value):
            self.keep_leading(arguments, member.value)
            promised = inspect.signature(member.value).return_annotation
            if inspect.isclass(promised):  # A product returns a piece, whatever its source says.
                origin = Origin(promised.__module__, promised.__name__)
                if origin in public_names():
                    result = ast.Name(self.name_for(origin, is_result=True))
        for argument in ast.walk(arguments):
            if isinstance(argument, ast.arg):
                argument.annotation = self.annotation(argument.annotation, member.module)
        for defaults in (arguments.defaults, arguments.kw_defaults):
            for index, default in enumerate(defaults):
                if default and not isinstance(default, ast.Constant):
                    defaults[index] = ast.Constant(...)
        if is_entrance(member.value):
            shown = inspect.signature(member.value).parameters
            for parameter in keywords_of(member.value).parameters():
                annotation = self.kind_annotation(parameter.annotation)
                argument, default = ast.arg(parameter.name, annotation), parameter.default
                if shown[parameter.name].kind == parameter.KEYWORD_ONLY:
                    arguments.kwonlyargs.append(argument)
                    arguments.kw_defaults.append(default_node(default))
                else:  # A product takes some options by position too.
                    arguments.args.append(argument)
                    arguments.defaults += filter(None, [default_node(default)])
        returns = f" -> {ast.unparse(result)}" if result else ""
        lines = [f"@{name}" for name in self.decorators(member.node)]
        lines.append(f"def {member.node.name}({ast.unparse(arguments)}){returns}:")
        return "\n".join([*lines, indented(quoted(docstring_of(member.value)))])

    @staticmethod
    def keep_leading(arguments, function):
        """Remove the parameters that stand for options."""
        keywords = keywords_of(function)
        leading = inspect.signature(function).parameters.keys() - keywords.options.keys()
        declared = (keywords.records | keywords.plain).keys() - leading
        pairs = zip(arguments.kwonlyargs, arguments.kw_defaults)
        own = [(argument, default) for argument, default in pairs if argument.arg not in declared]
        arguments.kwonlyargs = [argument for argument, _ in own]
        arguments.kw_defaults = [default for _, default in own]
        arguments.kwarg = None
        while arguments.args and arguments.args[-1].arg in declared:
            arguments.args.pop()
            del arguments.defaults[-1:]

    def decorators(self, node):
        """Return those of a function's decorators that matter to a type checker."""
        names = [ast.unparse(item).removeprefix("cached_") for item in node.decorator_list]
        if "overload" in names:
            self.name_for(Origin("typing", "overload"), is_result=False)
        return [name for name in names if name in KEPT_DECORATORS or name.endswith(".setter")]


def stubs():
    """Return the text of each stub, by its path."""
    texts = {}
    for package in PACKAGES:
        path = SOURCE.joinpath(*package.split("."), "__init__.pyi")
        ruff = [sys.executable, "-m", "ruff", "format", "--stdin-filename", path]
        texts[path] = subprocess.check_output(ruff, input=Stub(package).source(), encoding="utf-8")
    return texts


if __name__ == "__main__":
    for path, text in stubs().items():
        path.write_text(text, "utf-8")
