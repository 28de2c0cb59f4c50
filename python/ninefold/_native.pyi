from typing import Any, final

from ._boards import Given, Result
from ._options import Bands, Number

__all__ = [
    "VERSION",
    "Rules",
    "are_constraints",
    "canonical",
    "check",
    "command",
    "count",
    "dedupe",
    "explain",
    "generate",
    "minimize",
    "morph",
    "places",
    "rate",
    "read",
    "repair",
    "score",
    "solve",
]

VERSION: str

@final
class Rules:
    def __new__(cls, size: int | None, variant: str | None, symbols: str | None, max_nodes: int | None) -> Rules: ...
    @staticmethod
    def of_bank(size: int | None, variant: str | None, symbols: str | None, max_nodes: int | None) -> Rules: ...
    @property
    def side(self) -> int: ...
    @property
    def has_regions(self) -> bool: ...

def are_constraints(text: str) -> bool: ...
def canonical(given: Given, threads: int | None) -> Result: ...
def check(
    given: Given, solutions: Given | None, asked: dict[str, Any], checked: dict[str, Any], threads: int | None
) -> Result: ...
def command(arguments: list[str]) -> int: ...
def count(given: Given, limit: int, threads: int | None) -> Result: ...
def dedupe(given: Given, against: Given | None, threads: int | None) -> Result: ...
def explain(
    given: Given,
    shape: tuple[int, ...] | None,
    max_rating: Number,
    next_only: bool,
    at: str | None,
    path: str | None,
    threads: int | None,
) -> Result: ...
def generate(
    order: dict[str, Any], asked: dict[str, Any], against: Given | None, arrays: bool, threads: int | None
) -> Result: ...
def minimize(given: Given, symmetry: str | None, seed: int, threads: int | None) -> Result: ...
def morph(given: Given, copies: int, solutions: Given | None, seed: int, threads: int | None) -> Result: ...
def places(order: dict[str, Any], asked: dict[str, Any]) -> tuple[int, int]: ...
def rate(given: Given, max_rating: Number, grades: Bands, minutes: bool, threads: int | None) -> Result: ...
def read(
    paths: list[str],
    columns: tuple[str | None, str | None],
    format: str | None,
    rules: Rules,
    arrays: bool,
    threads: int | None,
) -> Result: ...
def repair(given: Given, symmetry: str | None, threads: int | None) -> Result: ...
def score(given: Given, answers: Given, solutions: Given | None, threads: int | None) -> Result: ...
def solve(given: Given, assume_unique: bool, stats: bool, threads: int | None) -> Result: ...
