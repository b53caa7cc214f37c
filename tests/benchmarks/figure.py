from statistics import quantiles
from time import perf_counter
from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    value: float
    unit: str
    target: float | None = None
    detail: str = ""

    def __str__(self):
        result = f"{self.value:.3g}{self.unit}" + (f" ({self.detail})" if self.detail else "")
        if self.target is None:
            return f"| {self.measure} | {result} | | |"
        met = "yes" if self.value <= self.target else "NO"
        return f"| {self.measure} | {result} | {self.target:g}{self.unit} | {met} |"


def timed(action, *arguments):
    """In milliseconds."""
    start = perf_counter()
    action(*arguments)
    return 1000 * (perf_counter() - start)


def p95(times):
    return quantiles(times, n=20)[-1]
