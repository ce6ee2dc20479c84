"""Looks a property up through the styles that a paragraph or run inherits from."""

from collections.abc import Iterator

from reviewapp.documents.markup import Element
from reviewapp.documents.word.package import W, children, find, is_on, value

_WHITE = {"FFFFFF", "FEFEFE", "FDFDFD"}
_NO_FILL = {None, "auto"}
_SMALLEST_LEGIBLE = 6  # Half-points.


class Styles:
    def __init__(self, part: Element | None) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in children(part, "style")}

    def lineage(self, style_id: str | None) -> Iterator[Element]:
        """The style, then each one that it is based on."""
        seen = set()
        while style_id in self._styles and style_id not in seen:
            seen.add(style_id)
            yield self._styles[style_id]
            style_id = value(self._styles[style_id], "basedOn")

    def of_paragraph(self, paragraph: Element) -> list[Element]:
        return list(self.lineage(value(paragraph, "pPr/pStyle")))

    def is_heading(self, paragraph: Element) -> bool:
        names = (value(style, "name") or "" for style in self.of_paragraph(paragraph))
        return any(name.lower().startswith(("heading", "title")) for name in names)

    def of_run(self, run: Element, paragraph: Element) -> dict[str, Element]:
        """A run's properties by name: its own over its style's, over its paragraph's style's."""
        holders = [run, *self.lineage(value(run, "rPr/rStyle")), *self.of_paragraph(paragraph)]
        properties = (find(holder, "rPr") for holder in reversed(holders))
        return {
            each.tag.removeprefix(W): each
            for found in properties
            if found is not None
            for each in found
        }

    def why_hidden(self, run: Element, paragraph: Element) -> str | None:
        properties = self.of_run(run, paragraph)
        if is_on(properties.get("vanish")):
            return "marked as hidden"
        size, colour = (
            properties[name].get(f"{W}val", "") if name in properties else ""
            for name in ("sz", "color")
        )
        if size.isdecimal() and int(size) < _SMALLEST_LEGIBLE:
            return "too small to see"
        if (
            colour.upper() in _WHITE
            and "highlight" not in properties
            and not self._is_shaded(run, paragraph)
        ):
            return "the colour of its background"
        return None

    def _is_shaded(self, run: Element, paragraph: Element) -> bool:
        """Whether anything but white paper may lie behind a run."""
        for holder in (run, *run.iterancestors(), *self.of_paragraph(paragraph)):
            if holder.tag == f"{W}txbxContent" or find(holder, "background") is not None:
                return True
            shadings = [find(holder, f"{kind}/shd") for kind in ("rPr", "pPr", "tcPr", "tblPr")]
            for style in self.lineage(value(holder, "tblPr/tblStyle")):
                shadings += style.iter(f"{W}shd")
            if any(
                each is not None and each.get(f"{W}fill") not in _NO_FILL | _WHITE
                for each in shadings
            ):
                return True
        return False
