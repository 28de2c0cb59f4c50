"""Telling what kind of boards an argument holds, and giving results the same kind.

NumPy is imported only when an array is met, so that the command and work on strings start at once.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native, _rules, _tables
from ._tables import to_list

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Boards: TypeAlias = "str | Iterable[str | None] | ArrayLike | Mapping[str, Any]"
Result: TypeAlias = dict[str, Any]


class Part(list[Any]):
    """The strings of one partition, which may all be unreadable though the whole column is not."""


class Given:
    """An argument that holds boards, as the native half reads it."""

    __slots__ = ("constraints", "data", "is_one", "is_part", "name", "regions", "rows_rules", "rules", "shape", "width")

    # A list of strings; or a row of bytes for each board, in which each little-endian integer takes `width`.
    data: Any
    width: int
    # The shape of one board, if they are arrays.
    shape: tuple[int, ...] | None
    is_one: bool
    is_part: bool
    name: str
    rules: _native.Rules
    # Those of each board, if they differ.
    rows_rules: list[_native.Rules]
    regions: Given | None
    # A text for each board, or one for all, or none.
    constraints: list[Any]

    def __init__(self, boards: Any, name: str = "boards", rules: _native.Rules = _rules.CLASSIC) -> None:
        self.name, self.rules, self.regions, self.is_part = name, rules, None, isinstance(boards, Part)
        self.constraints, self.rows_rules = [], []
        self.shape, self.is_one = None, isinstance(boards, (str, bytes))
        if self.is_one:
            self.data = [boards]
        elif getattr(getattr(boards, "dtype", None), "kind", None) in ("i", "u", "f", "b"):
            self._take_array(boards)
        else:
            self._take_sequence(boards)

    def _take_sequence(self, boards: Any) -> None:
        if len(getattr(boards, "shape", ())) > 1:
            return self._take_array(boards)
        if isinstance(boards, (Mapping, AbstractSet)) or not isinstance(boards, Iterable):
            raise TypeError(
                f"{self.name} must be a string, a sequence of them or an array, not {type(boards).__name__}"
            )
        items = boards if isinstance(boards, list) else to_list(boards)
        first = next((item for item in items if not _is_missing(item)), "")
        if isinstance(first, (str, bytes)):
            self.data = items
        else:
            self._take_array(items)

    def _take_array(self, boards: Any) -> None:
        import numpy as np

        side = self.rules.side
        boards = _plain_items(boards) if isinstance(boards, list) else _plain_item(boards)
        try:
            array = np.asarray(boards)
        except ValueError:
            raise ValueError(f"the boards or rows of {self.name} are not all of one length") from None
        if array.dtype == object and all(isinstance(value, (int, np.integer)) for value in array.flat):
            array = np.clip(array, -1, 255).astype(np.int16)
        if array.dtype.kind not in "iu":
            raise TypeError(f"{self.name} must hold strings, or integers with 0 for empty, not {array.dtype}")
        shapes = ((side * side,), (side, side))
        self.is_one = array.shape in shapes
        self.shape = array.shape if self.is_one else array.shape[1:]
        if self.shape not in shapes:
            wanted = f"(N, {side * side}), (N, {side}, {side}) or ({side}, {side})"
            raise ValueError(f"{self.name} has the shape {array.shape}, not {wanted}{_size_advice(array.shape, side)}")
        array = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
        self.data, self.width = array.reshape(-1, side * side).view(np.uint8), array.itemsize

    def __len__(self) -> int:
        return len(self.data)

    def beside(self, others: Any, name: str) -> Given | None:
        """Another argument, if it is given, under the same rules."""
        return None if others is None else Given(others, name, self.rules)

    def with_regions(self, regions: Any, name: str = "regions") -> Given:
        if self.rules.has_regions and regions is None:
            raise ValueError(f"a jigsaw needs {name}: a letter or a number for each cell")
        if regions is not None and not self.rules.has_regions:
            raise ValueError(f"{name} are only for variant='jigsaw'")
        self.regions = self.beside(regions, name)
        if self.regions is not None and not self.regions.is_one and len(self.regions) != len(self):
            raise ValueError(f"{name} has {len(self.regions)} items, and {self.name} has {len(self)}")
        return self

    def with_constraints(self, constraints: Any) -> Given:
        if isinstance(constraints, (str, bytes)):
            self.constraints = [constraints]
        elif constraints is not None:
            if isinstance(constraints, (Mapping, AbstractSet)) or not isinstance(constraints, Iterable):
                raise TypeError(f"constraints must be a string or a sequence of them, not {type(constraints).__name__}")
            self.constraints = to_list(constraints)
            if len(self.constraints) != len(self):
                raise ValueError(f"constraints has {len(self.constraints)} items, and {self.name} has {len(self)}")
        return self

    def rows(self, columns: Result) -> Result:
        """The columns, with their boards in the shape of these."""
        if self.shape is None:
            return columns
        return {
            name: column.reshape(-1, *self.shape) if getattr(column, "ndim", 1) == 2 else column
            for name, column in columns.items()
        }

    def result(self, columns: Result) -> Result:
        """The same for columns with a row for each board: one board gets plain values."""
        columns = columns if self.shape is None else self.rows(columns)
        return {name: column[0] for name, column in columns.items()} if self.is_one else columns


def given_under(boards: Any, rules: Mapping[str, Any], name: str = "boards") -> Given:
    """Boards, or a table of them, under the options of `_rules.BoardRules`."""
    if (table := _tables.columns(boards)) is not None:
        return _given_table(table, rules, name)
    if not rules:
        return Given(boards, name)
    given = Given(boards, name, _rules.native(rules, _rules.BoardRules))
    return given.with_regions(rules.get("regions")).with_constraints(rules.get("constraints"))


def _given_table(table: dict[str, Any], options: Mapping[str, Any], name: str) -> Given:
    usual, rows = _rules.native(options, _rules.BoardRules), _tables.rules_of_rows(table, options)
    stated = dict.fromkeys(filter(None, rows))
    given = Given(table["puzzle"], name, max(stated, key=lambda rules: rules.side, default=usual))
    if rows and len(rows) != len(given):
        raise ValueError(f"the columns of {name} are not all of one length")
    if len(set(rows)) > 1:
        given.rows_rules = [rules or usual for rules in rows]
    regions, constraints = options.get("regions"), options.get("constraints")
    if regions is None and "regions" in table:
        is_jigsaw = any(rules.has_regions for rules in (usual, *stated))
        # A classic row beside a jigsaw's letters is malformed, as in a file.
        given.regions = given.beside(table["regions"] if is_jigsaw else _tables.texts(table["regions"]), "regions")
    else:
        given.with_regions(regions)
    if constraints is None and "constraints" in table:
        constraints = _tables.constraints(table["constraints"])
    return given.with_constraints(constraints)


def _is_missing(item: Any) -> bool:
    return item is None or type(item).__name__ == "NAType" or (isinstance(item, Real) and str(item) == "nan")


def _plain_items(items: list[Any]) -> list[Any]:
    """A column of lists may have nulls. Each becomes a board of -1, which is malformed."""
    import numpy as np

    # Most items are lists, which need no closer look.
    items = [item if type(item) is list else None if _is_missing(item) else _plain_item(item) for item in items]
    if not any(item is None for item in items):
        return items
    shape = np.shape(next(item for item in items if item is not None))
    return [np.full(shape, -1) if item is None else item for item in items]


def _plain_item(item: Any) -> Any:
    """A masked cell is empty. From Parquet, pandas makes a list of lists an array of arrays."""
    import numpy as np

    if not isinstance(item, np.ndarray):
        return item
    if isinstance(item, np.ma.MaskedArray):
        return item.filled(0)
    return [_plain_item(part) for part in item] if item.dtype == object and item.ndim == 1 else item


def _size_advice(shape: tuple[int, ...], side: int) -> str:
    fits = (size for size in _rules.SIZES if shape[-2:] == (size, size) or shape[-1:] == (size * size,))
    return next((f"; read it with size={size}" for size in fits if size != side), "")
