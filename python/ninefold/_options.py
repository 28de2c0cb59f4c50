"""Checking the types of options, and giving each one shape for the native half, which checks their values."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias, cast

if TYPE_CHECKING:
    from numpy.random import Generator

# 7.2, "5..6.5", or (5, 6.5), in which None leaves an end open. Both ends are included.
Range: TypeAlias = "float | str | tuple[float | None, float | None] | range"
Grades: TypeAlias = "str | Mapping[str, Range] | None"
# A NumPy generator gives a new seed at each call.
Seed: TypeAlias = "int | Generator | None"

# As the native half takes them. A string is the caller's own, in the command's words.
Number: TypeAlias = "float | str | None"
Span: TypeAlias = "tuple[Number, Number] | str"
Bands: TypeAlias = "list[tuple[str, Span]] | str | None"


def whole(name: str, value: Any, least: int = 0) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not least <= number < 2**64:
        raise ValueError(f"{name} must be from {least} to 2**64 - 1, not {number}")
    return number


def threads(value: int | None) -> int | None:
    return None if value is None else whole("threads", value, 1)


def seed(value: Seed) -> int:
    if hasattr(value, "bit_generator"):
        return int.from_bytes(cast("Generator", value).bytes(8), "little")
    return int.from_bytes(os.urandom(8), "little") if value is None else whole("seed", value)


def number(name: str, value: Any) -> Number:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    return float(value)


def span(name: str, value: Any) -> Span | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, range):
        if value.step != 1 or not value:
            raise ValueError(f"{name} must be a range of consecutive numbers, not {value}")
        value = (value[0], value[-1])
    if not isinstance(value, (tuple, list)):
        value = (value, value)
    if len(value) != 2:
        raise ValueError(f"{name} must be one number, or the least and the most, not {value}")
    return number(name, value[0]), number(name, value[1])


def names(name: str, value: Any) -> list[str]:
    if value is None:
        return []
    items = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not all(isinstance(item, str) for item in items):
        raise TypeError(f"{name} must be a name or a list of names, not {value!r}")
    return items


def text(name: str, value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    raise TypeError(f"{name} must be a string, not {type(value).__name__}")


def flag(name: str, value: Any) -> bool:
    if value is None or value in (True, False):
        return bool(value)
    raise TypeError(f"{name} must be True or False, not {value!r}")


def grades(value: Grades) -> Bands:
    if not isinstance(value, Mapping):
        return text("grades", value)
    bands = []
    for name, ratings in value.items():
        if (ends := span("grades", ratings)) is None:
            raise TypeError(f"the grade {name!r} must have a range of ratings, not None")
        bands.append((str(name), ends))
    return bands


def levels(value: Any) -> list[str]:
    if value is None or isinstance(value, str):
        return [] if value is None else value.split(",")
    return [str(whole("level", item)) for item in (value if isinstance(value, Iterable) else [value])]


def criteria(given: Mapping[str, Any]) -> dict[str, Any]:
    """The demands that `generate` and `check` share."""
    known = {
        "difficulty": [part for name in names("difficulty", given.get("difficulty")) for part in name.split(",")],
        "grades": grades(given.get("grades")),
        "rating": span("rating", given.get("rating")),
        "clues": span("clues", given.get("clues")),
        "technique": names("technique", given.get("technique")),
        "without": names("without", given.get("without")),
        "level": levels(given.get("level")),
        "minutes": span("minutes", given.get("minutes")),
        "minimal": flag("minimal", given.get("minimal")),
        "symmetry": text("symmetry", given.get("symmetry")),
    }
    for name in given.keys() - known.keys():
        raise TypeError(f"there is no option {name!r}; the criteria are {', '.join(known)}")
    return known
