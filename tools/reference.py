"""python tools/reference.py > docs/options.md: the option reference, from the declarations."""

import re

from entrances import entrances, keywords_of

from glyphcast.core.options import NO_FLAG, Options, declared
from glyphcast.jobs import registry
from glyphcast.jobs.spelling import default_of, flag_of
from glyphcast.studio.serve import StudioOptions

HEAD = """# Options

`tools/reference.py` writes this page from the declarations. Each switch has a `--no-` form. An
option that needs another is refused without it. The first table says what each function takes.
"""


def functions():
    """Return the keywords of each entrance, and of each command that has a function of its own."""
    found = {name: keywords_of(function) for name, function in entrances().items()}
    for name in registry.BUILT_IN:
        keywords = keywords_of(registry.maker(name).function)
        if name not in found or found[name].options.keys() != keywords.options.keys():
            found[f"glyphcast {name}"] = keywords
    return found


def own_options(record):
    """Return the options that a record declares itself, and does not inherit."""
    own = vars(record).get("__annotations__", {})
    return {name: option for name, option in declared(record).items() if name in own}


def groups_of(name, keywords):
    """Return the groups of options that an entrance takes, by their titles."""
    owner = "label" if name.startswith(("Label", "TextBatch")) else name.split()[-1]
    groups = {f"{owner.capitalize()} options": keywords.plain}
    for record in keywords.records.values():
        for base in reversed(record.__mro__):
            if issubclass(base, Options) and base is not Options:
                title = title_of(base)
                groups[title] = groups.get(title, {}) | own_options(base)
    return {title: group for title, group in groups.items() if group.keys() & keywords.options}


def title_of(record):
    return " ".join(re.findall("[A-Z][a-z0-9]*", record.__name__)).capitalize()


def names(keywords, joint=", "):
    return joint.join(f"`{keyword}`" for keyword in keywords)


def function_row(name, keywords):
    """Return the row that says what an entrance takes, and where its defaults are its own."""
    groups = groups_of(name, keywords)
    usual = {}
    for group in reversed(groups.values()):
        usual |= group
    takes = ", ".join(title.removesuffix(" options") for title in groups)
    if left_out := sorted(usual.keys() - keywords.options.keys()):
        takes += f"; but not {names(left_out)}"
    defaults = [
        f"`{keyword}`: {default_of(option) or 'none'}"
        for keyword, option in keywords.options.items()
        if default_of(option) != default_of(usual[keyword])
    ]
    return f"| `{name}` | {takes} | {'; '.join(defaults)} |"


def option_row(name, option):
    flag = flag_of(name, option)
    if option.kind.control != "switch":
        flag += f" {option.kind.metavar}"
    meaning = option.help.replace("<", "&lt;")
    if option.needs:
        meaning += f" Needs {names(option.needs, ' or ')}."
    if option.excludes:
        meaning += f" Not with {names(option.excludes, ' or ')}."
    shown_flag = "none" if option.flag == NO_FLAG else f"`{flag}`"
    cells = f"`{name}`", shown_flag, default_of(option) or "none", option.kind.expects, meaning
    return f"| {' | '.join(cells)} |"


def page():
    lines = [HEAD, "| Function | Takes these options | Its own defaults |", "|---|---|---|"]
    groups = {}
    for name, keywords in functions().items():
        if keywords.options:
            lines.append(function_row(name, keywords))
        for title, group in groups_of(name, keywords).items():
            groups[title] = groups.get(title, {}) | group
    groups[title_of(StudioOptions)] = declared(StudioOptions)
    for title, group in sorted(groups.items()):
        lines += ["", f"## {title}", ""]
        lines += ["| Keyword | Flag | Default | Takes | Meaning |", "|---|---|---|---|---|"]
        lines += [option_row(name, option) for name, option in group.items()]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(page(), end="")
