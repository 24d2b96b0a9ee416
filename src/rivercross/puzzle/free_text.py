"""Finding the last list of lists in free text, such as a language model's reply."""

import re

from rivercross.errors import BadInput
from rivercross.puzzle.notation import unspelled

_GAP = r"(?:\s|(?:#|//)[^\n]*+|/\*[^*]{0,500}+\*/)*+"
_QUOTED = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|[“‘][^”’\n]{0,200}+[”’])"""
_BARE = r"""[^\s\[\](),，"'“‘#/][^\[\](),，"\n#]*+"""


def _sequence(opening: str, item: str, closing: str) -> str:
    return rf"{opening}{_GAP}(?:{item}{_GAP}(?:[,，]{_GAP})?+)*+{closing}"


def last_list_of_lists(text: str) -> list[list[str]] | None:
    """Names in quotes are looked for first, as prose has more brackets than plans do."""
    for item in (_QUOTED, f"(?:{_QUOTED}|{_BARE})"):
        inner = _sequence(r"[\[(]", item, r"[\])]")
        whole = re.compile(_sequence(r"\[", inner, r"\]"))
        opening = re.compile(rf"\[{_GAP}[\[(]{_GAP}(?:{item}|[\])])|(?<=moves = )\[{_GAP}\]")
        last, position = None, 0
        while found := opening.search(text, position):
            last = whole.match(text, found.start()) or found
            position = last.end()
        if last is None:
            continue
        if last.re is opening:  # Falling back on an earlier draft would judge the wrong plan.
            line = text.count("\n", 0, last.start()) + 1
            raise BadInput(f"the last list of lists, on line {line}, is cut short or malformed")
        return [[*map(_name, _items(item, load))] for load in _items(inner, last[0])]
    return None


def _items(item: str, text: str) -> list[str]:
    """The items of a list. Each match starts where the last ended, so none is inside a comment."""
    pattern, items, position = re.compile(rf"{_GAP}({item}){_GAP}[,，]?"), [], 1
    while found := pattern.match(text, position):
        items.append(found[1])
        position = found.end()
    return items


def _name(item: str) -> str:
    if item[0] in "'“‘":
        return re.sub(r"\\(['\"\\])", r"\1", item[1:-1])
    return unspelled(item)
