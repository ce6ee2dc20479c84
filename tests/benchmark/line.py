from typing import NamedTuple


class Line(NamedTuple):
    measure: str
    found: str
    target: str
    met: bool

    def __str__(self):
        return f"| {self.measure} | {self.found} | {self.target} | {'yes' if self.met else 'NO'} |"
