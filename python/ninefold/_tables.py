"""A table in place of boards: its column `puzzle`, and the columns in which it says each row's rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from . import _native, _rules

RULES = ("size", "variant", "symbols", "regions", "constraints")
_VARIANTS = ("classic", "diagonal", "windoku", "jigsaw")


def columns(boards: Any) -> dict[str, Any] | None:
    """Those that count, if `boards` is a dict, a data frame or an Arrow table with a column `puzzle` or `repaired`."""
    names = boards if isinstance(boards, Mapping) else getattr(boards, "column_names", getattr(boards, "columns", ()))
    for own in ("repaired", "puzzle"):
        if own in names:
            return {"puzzle": boards[own]} | {name: boards[name] for name in RULES if name in names}
    return None


def to_list(sequence: Any) -> list[Any]:
    # Arrow, polars, and NumPy or pandas. Iterating over these is slow, and gives their own kinds of scalar.
    for method in ("to_pylist", "to_list", "tolist"):
        if hasattr(sequence, method):
            items: list[Any] = getattr(sequence, method)()
            return items
    return list(sequence)


def texts(column: Any) -> list[str | None]:
    return [item if isinstance(item, str) else None for item in _items(column)]


def constraints(column: Any) -> list[str | None]:
    """A row may have a list of items. A column of this name may also hold other words."""
    joined = ("".join(filter(None, texts(row))) for row in _items(column))
    return [text if _native.are_constraints(text) else None for text in joined]


def rules_of_rows(table: Mapping[str, Any], options: Mapping[str, Any]) -> list[_native.Rules | None]:
    """`None` for a row that says nothing in our words. Rows that say the same share one object."""
    stated = {name: texts(table[name]) for name in ("variant", "symbols") if name in table}
    if "size" in table:
        sizes = [int(float(size)) if _is_size(size) else None for size in _items(table["size"])]
        # By itself, a `size` may be that of a box, or of anything else.
        if "variant" not in table:
            lengths = (len(text or "") for text in texts(table["puzzle"]))
            stated["variant"] = [
                options.get("variant") or "classic" if size and size * size == length else None
                for size, length in zip(sizes, lengths, strict=False)
            ]
        stated["size"] = sizes  # type: ignore[assignment]
    rows = list(zip(*stated.values(), strict=True)) if "variant" in stated else []
    known = {row: _rules_of(dict(zip(stated, row, strict=True)), options) for row in set(rows)}
    return [known[row] for row in rows]


def _rules_of(row: dict[str, Any], options: Mapping[str, Any]) -> _native.Rules | None:
    row["variant"] = (row["variant"] or "").strip().lower()
    if row["variant"] not in _VARIANTS:
        return None
    row = {name: value for name, value in row.items() if value}
    for name in ("size", "variant"):
        if name in row and options.get(name) not in (None, row[name]):
            raise ValueError(f"a row of the table says {name}={row[name]!r}, not {name}={options[name]!r}")
    return _rules.native({**options, **row}, _rules.BoardRules)


def _is_size(value: Any) -> bool:
    return isinstance(value, (str, Real)) and str(value).removesuffix(".0") in map(str, _rules.SIZES)


def _items(column: Any) -> list[Any]:
    """The result for one board has plain values."""
    return to_list(column) if isinstance(column, Iterable) and not isinstance(column, str) else [column]
