"""Every entrance of the public interface, found by looking at each public name."""

import inspect

import glyphcast
import glyphcast.gl
from glyphcast.core import entrance
from glyphcast.gl.labels import options as labels


def is_entrance(function):
    """Return whether a function takes declared options as keywords.

    The methods of labels do so without `entrance`, which would cost too much in every frame.
    """
    is_for_labels = inspect.isfunction(function) and function.__module__.startswith("glyphcast.gl.")
    return entrance.is_entrance(function) or (is_for_labels and "__signature__" in vars(function))


def keywords_of(function):
    """Return the keywords of an entrance."""
    return entrance.keywords_of(function) if entrance.is_entrance(function) else labels.KEYWORDS


def public_values():
    """Return everything that `glyphcast` and `glyphcast.gl` export, by name."""
    packages = glyphcast, glyphcast.gl
    return {name: getattr(package, name) for package in packages for name in package.__all__}


def entrances():
    """Return each function, constructor and method that takes options, by its name.

    A constructor has its class's name, and a method has a name such as `TextBatch.add`.
    """
    found = {}
    for name, value in public_values().items():
        if is_entrance(value):
            found[name] = value
        elif inspect.isclass(value):
            for method_name, method in inspect.getmembers(value, is_entrance):
                if method_name == "__init__":
                    found[name] = method
                elif not method_name.startswith("_"):
                    found[f"{name}.{method_name}"] = method
    return dict(sorted(found.items(), key=lambda item: (item[0][0].isupper(), item[0])))
