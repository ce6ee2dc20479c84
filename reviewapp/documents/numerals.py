"""Writes a list item's number in the styles that Word names."""

_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"),
    (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
_CARDINALS = (
    "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Eleven",
    "Twelve", "Thirteen", "Fourteen", "Fifteen", "Sixteen", "Seventeen", "Eighteen", "Nineteen",
    "Twenty",
)  # fmt: skip
_ORDINALS = (
    "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth",
    "Eleventh", "Twelfth", "Thirteenth", "Fourteenth", "Fifteenth", "Sixteenth", "Seventeenth",
    "Eighteenth", "Nineteenth", "Twentieth",
)  # fmt: skip
_LARGEST = 3999


def numeral(number: int, style: str) -> str:
    """The number in that style, or in digits where the style is unknown or runs out."""
    if not 0 < number <= _LARGEST:
        return str(number)
    letters = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    suffix = "th" if number // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    styles = {
        "none": "",
        "decimalZero": f"{number:02}",
        "lowerLetter": letters,
        "upperLetter": letters.upper(),
        "lowerRoman": _roman(number),
        "upperRoman": _roman(number).upper(),
        "ordinal": f"{number}{suffix}",
    }
    if number <= len(_CARDINALS):
        styles |= {"cardinalText": _CARDINALS[number - 1], "ordinalText": _ORDINALS[number - 1]}
    return styles.get(style, str(number))


def _roman(number: int) -> str:
    letters = ""
    for value, symbol in _ROMAN:
        count, number = divmod(number, value)
        letters += symbol * count
    return letters
