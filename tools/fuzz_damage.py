"""Ways to damage a file, for `fuzz.py`. Each takes the bytes and a seeded `random.Random`.

Changed bytes seldom get past a checksum or a parser. So most of these take the file apart, change
an element, a member, a record or a value, and put it together again as a well-formed file.
"""

import copy
import datetime
import io
import json
import re
import struct
import tomllib
import warnings
import zipfile

import tomli_w
from lxml import etree
from xlrd.compdoc import CompDoc
from xlwt.CompoundDoc import XlsDoc

NUMBERS = [
    *("0", "-0", "1", "-1", "2", "7", "-9", "0.5", "99", "1e-5", "1e-30", "1e-320", "1e5", "1e9"),
    *("16384", "65536", "1048576", "4294967296", "1e19", "1e39", "1e200", "-1e308", "1e999"),
    *("9" * 30, "9" * 400, "nan", "inf", "1,5", "50%", "٣"),
]
WORDS = [
    *"<>/=\"'&#;,.-+eE{}[]()%\\\n\t\0 ",
    "9" * 30,
    "1e308",
    "nan",
    "inf",
    "-0",
    "0",
    "\ufeff",
    "é",
]
TEXTS = [
    "",
    " ",
    "none",
    "true",
    "auto",
    "é😀",
    "a\nb",
    "..",
    "~nobody0/a.svg",
    "{",
    "{0}",
    "{a.b}",
]
TEXTS += ["x" * 5000, "(" * 5000, "9" * 5000 + "!"]
VALUES = [
    *(True, False, 0, -1, 3, 0.5, 1e-30, 1e30, 2**63, 10**400, float("nan"), float("inf")),
    *([], [[]], [1], [1, 2], [1, 2, 3], ["a"], [[1, "red"]], [{}], {}, {"a": 1}, {"a": {"b": []}}),
    *("a\0.svg", *TEXTS),
]
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def bytewise(data, pick):
    """Cut the file short, or change a few of its bytes."""
    data, typed = bytearray(data), data.isascii()
    if pick.random() < 0.15:
        return bytes(data[: pick.randrange(len(data) + 1)])
    for _ in range(pick.choice([1, 1, 2, 4] if typed else [1, 3, 10, 30])):
        at, span = pick.randrange(len(data) or 1), pick.choice([0, 1, 1, 2, 5])
        if typed:
            choices = [pick.choice(WORDS).encode(), data[at:][:9] * 3, b""]
            data[at : at + span] = pick.choice(choices)
        else:
            data[at : at + 1] = [pick.choice([0, 127, 128, 255, pick.randrange(256)])]
    return bytes(data)


def _retyped(text, others, pick):
    """Return a text with one of its numbers changed, or else another text altogether."""
    numbers = list(_NUMBER.finditer(text))
    if numbers and pick.random() < 0.65:
        start, end = pick.choice(numbers).span()
        return text[:start] + pick.choice(NUMBERS) + text[end:]
    return pick.choice(pick.choice([others, others, TEXTS, NUMBERS]))


def xml(data, pick, spare=()):
    """Change attributes, texts and elements. `spare` has names and values of more attributes."""
    root = etree.fromstring(data)
    for _ in range(pick.choice([1, 1, 2, 3])):
        elements = list(root.iter("*"))
        # Each tag is as likely as any other, or a mesh's vertices would take all the damage.
        tag = pick.choice(sorted({each.tag for each in elements}))
        element = pick.choice([each for each in elements if each.tag == tag])
        attributes = [pair for each in elements for pair in each.items()] or [("id", "1")]
        if pick.random() < 0.75:
            _change_content(element, attributes, spare, pick)
        elif element is not root:
            _change_place(element, pick.choice(elements), pick)
    return etree.tostring(root)


def _change_content(element, attributes, spare, pick):
    values = [value for _, value in attributes]
    chance = pick.random()
    if (element.text or "").strip() and chance < 0.7:
        element.text = _retyped(element.text, values, pick)
    elif not element.attrib or chance > 0.7:
        name, value = pick.choice(pick.choice([attributes, spare or attributes]))
        element.set(name, pick.choice([value, _retyped(value, values, pick)]))
    else:
        name, value = pick.choice(element.items())
        if chance < 0.1:
            del element.attrib[name]
        else:
            element.set(name, _retyped(value, values, pick))


def _change_place(element, other, pick):
    match pick.choice(["remove", "repeat", "copy", "rename", "empty", "reverse"]):
        case "remove":
            element.getparent().remove(element)
        case "repeat":
            for _ in range(pick.choice([1, 1, 20])):
                element.addnext(copy.deepcopy(element))
        case "copy":
            other.append(copy.deepcopy(element))
        case "rename":
            element.tag = other.tag
        case "empty":
            element.clear()
        case "reverse":
            element[:] = reversed(element)


def _changed_tree(tree, pick, values, keys):
    """Change, remove or add a few values, at any depth of these dicts and lists."""
    for _ in range(pick.choice([1, 1, 2])):
        holder, key = pick.choice(list(_places(tree)))
        held = [each[name] for each, name in _places(tree)]
        value = copy.deepcopy(pick.choice(pick.choice([values, values, held])))
        chance = pick.random()
        if chance < 0.1:
            del holder[key]
        elif chance < 0.4 and isinstance(holder, dict):
            holder[pick.choice(keys or TEXTS)] = value
        elif chance < 0.6 and isinstance(holder[key], str):
            holder[key] = _damaged_text(holder[key], pick)
        else:
            holder[key] = value
        if not tree:
            break
    return tree


def _damaged_text(text, pick):
    if text.startswith('{"') and text.endswith("}}"):
        return json_values(text, pick).decode()
    return bytewise(text.encode(), pick).decode(errors="replace")


def _places(holder):
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])


def toml_values(data, pick, keys=()):
    """Change the values of a TOML file, and add some of these `keys`."""
    values = [*VALUES, datetime.date(2027, 1, 31), datetime.time(9)]
    return tomli_w.dumps(_changed_tree(tomllib.loads(data.decode()), pick, values, keys)).encode()


def json_values(data, pick, keys=()):
    """Change the values of a JSON file, and add some of these `keys`."""
    values = [*VALUES, None, *([text] for text in TEXTS + NUMBERS)]
    return json.dumps(_changed_tree(json.loads(data), pick, values, keys)).encode()


def members_of(data):
    """Return the files in a ZIP, by name."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    """Return a ZIP of these pairs of a name and its content. A name may come twice."""
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(file, "w") as archive:
        for name, content in members:
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return file.getvalue()


def zip_members(data, pick, spare=()):
    """Damage the content of one member as its format asks, or else the list of members."""
    members = members_of(data)
    name = pick.choices(list(members), [len(content) ** 0.5 for content in members.values()])[0]
    if pick.random() < 0.85:
        members[name] = _damaged_member(name, members[name], pick, spare)
        return zipped(members.items())
    other = pick.choice(list(members.values()))
    content = members.pop(name)
    renamed = pick.choice([name.upper(), f"../{name}", f"/{name}", f"{name}/", "x" * 5000])
    added = [[], [(name, b"")], [(name, other)], [(renamed, content)], [(name, content)] * 2]
    method = pick.choice([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
    return zipped([*members.items(), *pick.choice(added)], method)


def _damaged_member(name, content, pick, spare):
    if pick.random() < 0.1:
        return bytewise(content, pick)
    if name.endswith(".toml"):
        return toml_values(content, pick, spare)
    if content.startswith(b"<"):
        return xml(content, pick, () if name.endswith(".svg") else spare)
    return json_values(content, pick) if content.startswith(b"{") else bytewise(content, pick)


def xls_records(data, pick):
    """Change, remove or repeat records of an XLS workbook, within a sound compound file."""
    stream = CompDoc(data, logfile=io.StringIO()).get_named_stream("Workbook")
    records, at = [], 0
    while (kind := int.from_bytes(stream[at : at + 2], "little")) != 0:
        size = int.from_bytes(stream[at + 2 : at + 4], "little")
        records.append((kind, bytearray(stream[at + 4 : at + 4 + size])))
        at += 4 + size
    for _ in range(pick.choice([1, 1, 3])):
        kind = pick.choice(sorted({kind for kind, _ in records}))
        nth = pick.choice([nth for nth, record in enumerate(records) if record[0] == kind])
        body = records[nth][1]
        if pick.random() < 0.15 or len(body) < 2:
            records[nth : nth + 1] = [records[nth]] * pick.choice([0, 2])
        else:
            field = 2 * pick.randrange(min(len(body), 20) // 2)
            number = pick.choice([0, 1, 255, 256, 0x7FF0, 0x7FFF, 0xFFF8, 0xFFFF])
            struct.pack_into("<H", body, field, number)
    stream = b"".join(struct.pack("<HH", kind, len(body)) + body for kind, body in records)
    XlsDoc().save(file := io.BytesIO(), stream)
    return file.getvalue()


def respelled(data, pick):
    """Return XML, or a ZIP of it, as another program might write it. Its meaning is the same."""
    if data.startswith(b"PK"):
        members = [(name, respelled(content, pick)) for name, content in members_of(data).items()]
        pick.shuffle(members)
        members.append((".DS_Store", b"\0\0\0\1Bud1"))
        return zipped(members, pick.choice([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]))
    if not data.startswith(b"<"):
        return data
    root = etree.fromstring(data)
    for element in root.iter("*"):
        attributes = element.items()
        element.attrib.clear()
        element.attrib.update(pick.sample(attributes, len(attributes)))
    if pick.random() < 0.5:
        parents = [element for element in root.iter("*") if len(element)] or [root]
        for parent in pick.choices(parents, k=5):
            parent.insert(pick.randrange(len(parent) + 1), etree.Comment(" checked "))
    return etree.tostring(root, encoding=pick.choice(["UTF-8", "UTF-16"]), xml_declaration=True)
