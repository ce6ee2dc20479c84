"""Just enough CSS to tell which text of a page a person would not see."""

import re

from reviewapp.documents.markup import Element

_COMMENT = re.compile(r"/\*.*?\*/|<!--|-->", re.DOTALL)
# Rules for print or for small screens hide what a desktop shows.
_AT_RULE = re.compile(r"@[^{};]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}")
_WHITE = re.compile(r"white|#f{3}|#(?:f[a-f]){3}|rgba?\((?:25\d,){2}25\d(?:,1)?\)")
_TINY = re.compile(r"0*(?:\.\d+)?(?:px|pt)?|[12](?:\.\d+)?(?:px|pt)|0(?:r?em|%)")
_FAINT = re.compile(r"0|0?\.0\d*")
_FAR_LEFT = re.compile(r"-\d{4,}")
_NO_BACKGROUND = {"", "none", "transparent"}


class Styles:
    def __init__(self, root: Element) -> None:
        self._rules: dict[str, dict[str, str]] = {}
        for sheet in root.iter("style"):
            for rule in _AT_RULE.sub("", _COMMENT.sub("", sheet.text or "")).split("}"):
                selectors, _, body = rule.partition("{")
                for selector in selectors.split(","):
                    self._rules.setdefault(selector.strip(), {}).update(_declarations(body))

    def is_undisplayed(self, element: Element) -> bool:
        style = self._of(element)
        return (
            element.get("hidden") is not None
            or style.get("display") == "none"
            or style.get("visibility") == "hidden"
            or bool(_FAINT.fullmatch(style.get("opacity", "1")))
            or any(_FAR_LEFT.match(style.get(side, "")) for side in ("left", "top", "text-indent"))
        )

    def why_illegible(self, element: Element) -> str | None:
        styles = [self._of(each) for each in (element, *element.iterancestors())]
        size = next((style["font-size"] for style in styles if style.get("font-size")), "medium")
        if _TINY.fullmatch(size):
            return "too small to see"
        colour = next((style["color"] for style in styles if style.get("color")), "black")
        backgrounds = (
            style.get("background-color") or style.get("background", "") for style in styles
        )
        behind = next((each for each in backgrounds if each not in _NO_BACKGROUND), "white")
        if colour in {behind, "transparent"} or (
            _WHITE.fullmatch(colour) and _WHITE.fullmatch(behind)
        ):
            return "the colour of its background"
        return None

    def _of(self, element: Element) -> dict[str, str]:
        classes = [f".{name}" for name in element.get("class", "").split()]
        tagged = [f"{element.tag}{name}" for name in classes]
        style = _declarations(
            f"color:{element.get('color', '')};background:{element.get('bgcolor', '')}"
        )
        for selector in (element.tag, *classes, *tagged, f"#{element.get('id')}"):
            style |= self._rules.get(selector, {})
        return style | _declarations(element.get("style", ""))


def _declarations(body: str) -> dict[str, str]:
    compact = re.sub(r"\s+|!important", "", body.lower())
    pairs = (declaration.partition(":") for declaration in compact.split(";"))
    return {name: value for name, _, value in pairs if value}
