"""Finds the runs of lines that are tables, whether ruled or only aligned."""

from collections.abc import Iterator, Sequence

from reviewapp.documents import prose
from reviewapp.documents.layout.lines import Line, Phrase
from reviewapp.documents.layout.sheet import Rule

# Blank space between lines, in ems.
_TIGHT, _APART, _FAR = 0.55, 0.75, 3.0
_PLAIN_GAP = 2.4  # A gap this wide parts cells even on a line that stands alone.


def runs_of(lines: list[Line], across: Sequence[Rule]) -> Iterator[tuple[bool, list[Line]]]:
    """The lines in order, in runs, each marked as a table or not."""
    done = index = 0
    while index < len(lines):
        if len(lines[index].phrases) == 1:
            index += 1
            continue
        start, end = _start(lines, index, done), _end(lines, index, across)
        if _is_table(lines[start:end]):
            if start > done:
                yield False, lines[done:start]
            yield True, lines[start:end]
            done = index = end
        else:
            index += 1
    if done < len(lines):
        yield False, lines[done:]


def gap_between(above: Line, below: Line) -> float:
    return (below.top - above.bottom) / min(above.size, below.size)


def _start(lines: list[Line], index: int, earliest: int) -> int:
    """A cell centred on its row begins above the row's other cells."""
    straddles = index > earliest and gap_between(lines[index - 1], lines[index]) < -0.2
    return index - 1 if straddles else index


def _end(lines: list[Line], start: int, across: Sequence[Rule]) -> int:
    """The index after the last line of the table that begins at `start`."""
    end, widest = start + 1, lines[start]
    for index in range(start + 1, len(lines)):
        above, line = lines[index - 1], lines[index]
        gap = gap_between(above, line)
        if len(line.phrases) > 1:
            if gap > _FAR or (gap > _APART and _starts_another(line, widest)):
                break
            end, widest = index + 1, max(widest, line, key=lambda each: len(each.phrases))
        elif len(_under(line, widest)) > 1 and (gap > _TIGHT or len(widest.phrases) < 4):
            break
        elif end == index and _is_lone_cell(line, above, widest, across):
            end = index + 1
        elif index > end + 1 or gap > 2 * _APART or (gap > _APART and len(widest.phrases) < 3):
            break
    return end


def _starts_another(line: Line, widest: Line) -> bool:
    """Whether a line, after some space, heads a new table."""
    headings = len(line.phrases) > 2 and not any(prose.is_figure(p.text) for p in line.phrases)
    if headings and (
        len(line.phrases) > len(widest.phrases) or not any(map(str.isdigit, line.text))
    ):
        return True
    return (
        any(len(_under(phrase, line)) > 1 for phrase in widest.phrases) and len(widest.phrases) < 3
    )


def _is_lone_cell(line: Line, above: Line, widest: Line, across: Sequence[Rule]) -> bool:
    """Whether a single phrase under a table's last row is still part of the table."""
    gap, first, second = gap_between(above, line), *widest.phrases[:2]
    if line.left > first.right and len(widest.phrases) > 2 and len(line.tokens) == 1:
        return gap < 2 * _APART
    overruns = line.left < first.left + line.size and line.right > second.left
    return gap < _TIGHT and not overruns and not is_ruled_off(above, line, across)


def is_ruled_off(above: Line, below: Line, across: Sequence[Rule]) -> bool:
    upper, lower = (above.top + above.bottom) / 2, (below.top + below.bottom) / 2
    return any(
        upper < rule.position < lower and rule.start < below.right and rule.end > below.left
        for rule in across
    )


def _under(phrase: Phrase, line: Line) -> list[Phrase]:
    return [each for each in line.phrases if each.left < phrase.right and phrase.left < each.right]


def _is_table(lines: list[Line]) -> bool:
    """Prose has wide gaps too, but a table's are very wide, line up, or precede figures."""
    split = [line for line in lines if len(line.phrases) > 1]
    for line in split:
        for before, after in zip(line.phrases, line.phrases[1:], strict=False):
            if after.left - before.right > _PLAIN_GAP * line.size or prose.is_figure(after.text):
                return True
    starts = [round(phrase.left) for line in split for phrase in line.phrases[1:]]
    return len(set(starts)) <= len(starts) / 2
