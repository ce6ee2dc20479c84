"""Works out the automatic numbers that Word shows but does not store."""

import re
from collections import defaultdict

from reviewapp.documents.markup import Element
from reviewapp.documents.numerals import numeral
from reviewapp.documents.word.package import W, children, find, is_on, number, value
from reviewapp.documents.word.styles import Styles

_LEVELS = 9


class Numbering:
    """Counts as it goes: ask for each paragraph's label once, in order."""

    def __init__(self, part: Element | None, styles: Styles) -> None:
        self._styles = styles
        self._lists = {each.get(f"{W}numId"): each for each in children(part, "num")}
        self._definitions = {
            each.get(f"{W}abstractNumId"): each for each in children(part, "abstractNum")
        }
        # Lists that share a definition share a count, unless one restarts it.
        self._counts: dict[Element, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[Element, int]] = set()

    def label(self, paragraph: Element) -> str:
        holders = [paragraph, *self._styles.of_paragraph(paragraph)]
        list_id = next(filter(None, (value(each, "pPr/numPr/numId") for each in holders)), None)
        numbered = self._lists.get(list_id)
        if numbered is None or (definition := self._definition(numbered)) is None:
            return ""
        levels = _levels(numbered, definition)
        depth = _depth(holders, levels)
        if depth not in levels:
            return ""
        self._advance(numbered, self._counts[definition], levels, depth)
        return _written(levels, depth, self._counts[definition])

    def _definition(self, numbered: Element) -> Element | None:
        definition = self._definitions.get(value(numbered, "abstractNumId"))
        if link := value(definition, "numStyleLink"):
            linked = (
                each for each in self._definitions.values() if value(each, "styleLink") == link
            )
            return next(linked, definition)
        return definition

    def _advance(
        self, numbered: Element, counts: dict[int, int], levels: dict[int, Element], depth: int
    ) -> None:
        override = _by_level(children(numbered, "lvlOverride")).get(depth)
        start = number(override, "startOverride", number(levels[depth], "start", 0))
        restarts = (
            find(override, "startOverride") is not None and (numbered, depth) not in self._begun
        )
        self._begun.add((numbered, depth))
        counts[depth] = start if restarts or depth not in counts else counts[depth] + 1
        for above in range(depth):
            counts.setdefault(above, number(levels.get(above), "start", 1))
        for below in range(depth + 1, _LEVELS):
            if depth < number(levels.get(below), "lvlRestart", below):
                counts.pop(below, None)


def _by_level(elements: list[Element]) -> dict[int, Element]:
    return {
        int(level): each for each in elements if (level := each.get(f"{W}ilvl", "")).isdecimal()
    }


def _levels(numbered: Element, definition: Element) -> dict[int, Element]:
    overrides = [
        level for each in children(numbered, "lvlOverride") for level in children(each, "lvl")
    ]
    return _by_level(children(definition, "lvl") + overrides)


def _depth(holders: list[Element], levels: dict[int, Element]) -> int:
    """The level that the paragraph or a style names, or that names one of its styles."""
    linked = {
        value(level, "pStyle"): depth for depth, level in levels.items() if value(level, "pStyle")
    }
    for holder in holders:
        depth = number(holder, "pPr/numPr/ilvl", linked.get(holder.get(f"{W}styleId"), -1))
        if depth >= 0:
            return depth
    return 0


def _written(levels: dict[int, Element], depth: int, counts: dict[int, int]) -> str:
    if value(levels[depth], "numFmt") == "bullet":
        return "•"
    legal = is_on(find(levels[depth], "isLgl"))

    def fill(placeholder: re.Match[str]) -> str:
        level = int(placeholder[1]) - 1
        style = value(levels.get(level), "numFmt") or "decimal"
        return numeral(
            counts.get(level, 1), "decimal" if legal and style != "decimalZero" else style
        )

    return re.sub(r"%([1-9])", fill, value(levels[depth], "lvlText") or "").strip()
