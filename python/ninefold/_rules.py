"""The options that every function takes for other sizes and rules."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypedDict

from . import _native, _options


class Rules(TypedDict, total=False):
    # 4, 6, 8, 9, 12 or 16.
    size: int
    # classic, diagonal, windoku or jigsaw.
    variant: str
    # The characters for the digits in strings, such as 0123456789ABCDEF.
    symbols: str | None
    # The work after which a board of another size or variant gets the status gave-up.
    max_nodes: int | None


class BoardRules(Rules, total=False):
    # A jigsaw's: a letter or a number for each cell. One layout for all boards, or one for each.
    regions: Any
    # Cages, lines and dots, such as .Cage~3~R1C1~R1C2. One text for all boards, or one for each.
    constraints: Any


SIZES = (4, 6, 8, 9, 12, 16)
CLASSIC = _native.Rules(None, None, None, None)


def native(rules: Mapping[str, Any], known: type = Rules, *, of_bank: bool = False) -> _native.Rules:
    for name in rules.keys() - _names(known):
        raise TypeError(f"there is no option {name!r}")
    size, max_nodes = rules.get("size"), rules.get("max_nodes")
    return (_native.Rules.of_bank if of_bank else _native.Rules)(
        None if size is None else _options.whole("size", size),
        _options.text("variant", rules.get("variant")),
        _options.text("symbols", rules.get("symbols")),
        None if max_nodes is None else _options.whole("max_nodes", max_nodes),
    )


def taken_from(options: dict[str, Any], known: type) -> dict[str, Any]:
    """Takes the rules out of other options."""
    return {name: options.pop(name) for name in _names(known) & options.keys()}


def _names(known: Any) -> frozenset[str]:
    return frozenset(known.__optional_keys__)
