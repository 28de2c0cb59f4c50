"""Solving, rating, deduplicating and generating on a Dask cluster. It needs the extra `ninefold[cluster]`.

The functions take and give Dask data frames, in which boards are strings, and compute nothing until the frame is
computed. Every worker needs ninefold installed. Each task takes one thread unless `threads` says otherwise, as Dask
runs a task on each core. A task depends only on its partition, so a lost one is simply done again, and the results are
those of one machine. A frame says its rules in the columns `size`, `variant`, `symbols`, `regions` and `constraints`,
row by row. The options `regions` and `constraints` name other columns for those two.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import ninefold

from . import _datasets, _making, _native, _options, _tables
from ._boards import Given, Part, Result

try:
    import dask
    import dask.dataframe as dd
    import pandas as pd
    from dask.delayed import delayed
except ImportError as error:
    raise ImportError("ninefold.cluster needs Dask: install ninefold with its extra, as ninefold[cluster]") from error

__all__ = ["dedupe", "generate", "rate", "solve"]

# Every partition must have the same types, even one in which a column has no value. The other columns are strings.
_TYPES = (
    dict.fromkeys(("index", "size", "clues", "steps", "level"), "Int64")
    | dict.fromkeys(("recursions", "guesses", "backtracks", "max_depth", "nanos"), "Int64")
    | dict.fromkeys(("er", "ep", "ed", "minutes"), "float64")
    | {"capped": "boolean"}
)
# In place of a partition's number, for the boards of `against`. They come before all others.
_AGAINST = -1
# What is left of 81 digits that were taken for an integer or a float.
_NUMBER = re.compile(r"[1-9]\d{39,79}|\d(\.\d+)?e\+[4-8]\d")


def solve(frame: dd.DataFrame, column: str, **options: Any) -> dd.DataFrame:
    """Adds the columns of `ninefold.solve`, whose options it takes. A column whose name is taken gets `input_` before it.

    >>> solve(generate(4, seed=1, partitions=2)[["puzzle"]], "puzzle").compute()["status"].tolist()
    ['unique', 'unique', 'unique', 'unique']
    """
    return _with_columns(frame, column, ninefold.solve, options)


def rate(frame: dd.DataFrame, column: str, **options: Any) -> dd.DataFrame:
    """Adds the columns of `ninefold.rate`, whose options it takes. A column whose name is taken gets `input_` before it.

    >>> bank = generate(1, seed=1, partitions=1, difficulty=["easy", "expert"])[["puzzle"]]
    >>> rate(bank, "puzzle").compute()["difficulty"].tolist()
    ['easy', 'expert']
    """
    return _with_columns(frame, column, ninefold.rate, options)


def _with_columns(
    frame: dd.DataFrame, column: str, function: Callable[..., Result], options: dict[str, Any]
) -> dd.DataFrame:
    names = _names(frame, column, options)
    add = partial(_add_columns, names=names, function=partial(function, **{"threads": 1} | options))
    # Answering no boards gives the columns' types, and refuses a wrong option here and not on a worker.
    answered: dd.DataFrame = frame.map_partitions(add, meta=add(frame._meta))
    return answered


def _names(frame: dd.DataFrame, column: str, options: dict[str, Any]) -> dict[str, str]:
    """The frame's name for each column of a table of boards. It takes those that are named out of `options`."""
    names = {name: name for name in _tables.RULES if name != column and name in getattr(frame, "columns", ())}
    named = {name: options.pop(name, None) for name in ("regions", "constraints")}
    names |= {"puzzle": column} | {name: own for name, own in named.items() if own is not None}
    for own in names.values():
        _check_column(frame, own)
    return names


def _table(part: pd.DataFrame, names: dict[str, str], kind: type[list[Any]] = Part) -> dict[str, Any]:
    return {name: part[own] for name, own in names.items()} | {"puzzle": _strings(part[names["puzzle"]], kind=kind)}


def _add_columns(part: pd.DataFrame, names: dict[str, str], function: Callable[..., Result]) -> pd.DataFrame:
    added = _frame(function(_table(part, names)), part.index)
    for name in added.columns.intersection(part.columns):
        free = f"input_{name}"
        while free in part.columns:
            free = f"input_{free}"
        part = part.rename(columns={name: free})
    return part.assign(**{name: added[name].array for name in added.columns})


def dedupe(frame: dd.DataFrame, column: str, against: Any = None, **options: Any) -> dd.DataFrame:
    """The rows that `ninefold.dedupe` would keep, in their order and with their index.

    `against` is a Dask series, a Dask frame with the same column, strings in memory, or a path. If `frame` says its own
    rules, so must that. Only canonical forms and positions are shuffled, and no machine has to hold them all.

    >>> import dask.dataframe as dd
    >>> twice = dd.concat([generate(3, seed=1, partitions=2), generate(5, seed=1, partitions=2)])
    >>> dedupe(twice, "puzzle", against=ninefold.generate(1, seed=1)["puzzle"]).compute()["index"].tolist()
    [2, 3, 4, 5]
    """
    names, options = _names(frame, column, options), {"threads": 1} | options
    # Dask may cut a frame anew for each use of it. Positions need the same partitions in both uses below.
    parts, table = frame.to_delayed(), delayed(partial(_table, names=names))
    meta, forms_of = _forms(_table(frame._meta, names), 0, options), delayed(partial(_forms, options=options))
    forms = [forms_of(table(part), number) for number, part in enumerate(parts)]
    forms += [forms_of(part, _AGAINST) for part in _tables_of(against, names, options)]
    firsts = dd.from_delayed(forms, meta=meta).shuffle("form").map_partitions(_firsts, meta=_firsts(meta))
    places = firsts.set_index("part", divisions=list(range(len(parts) + 1))).to_delayed()
    is_readable = delayed(_check_readable)([part.dropna(subset=[column]).head(100) for part in parts], names, options)
    kept = [delayed(_take)(part, own, is_readable) for part, own in zip(parts, places, strict=True)]
    # Dask would take every column of objects for text, and print its lists and dicts.
    with dask.config.set({"dataframe.convert-string": False}):
        deduped: dd.DataFrame = dd.from_delayed(kept, meta=frame._meta, verify_meta=False)
    return deduped


def _tables_of(against: Any, names: dict[str, str], options: dict[str, Any]) -> list[Any]:
    """`against`, in parts. `names` are those of the frame that is held against it."""
    if against is None:
        return []
    if isinstance(against, (dd.DataFrame, pd.DataFrame)):
        own = {name: name for name in _tables.RULES} | names
        own = {name: own[name] for name in own if name == "puzzle" or own[name] in against.columns}
        if isinstance(against, dd.DataFrame):
            return [delayed(partial(_table, names=own))(part) for part in against.to_delayed()]
        against = {name: against[column] for name, column in own.items()}
    elif _datasets.names_files(against):
        against = _datasets.read_against(against, options, None)
    if (table := _tables.columns(against)) is None:
        if "constraints" in names or {"size", "variant"} <= names.keys():
            raise ValueError("the frame says its own rules, so against must be a frame or a path that says its own")
        if isinstance(against, dd.Series):
            return [
                delayed(partial(_table, names={"puzzle": "puzzle"}))(it)
                for it in against.to_frame("puzzle").to_delayed()
            ]
        table = {"puzzle": against}
    # This is the whole argument, and no partition, so it is refused if it holds no readable board.
    return [delayed(table | {"puzzle": _strings(table["puzzle"], "against", list)}, traverse=False)]


def _forms(table: dict[str, Any], part: int, options: dict[str, Any]) -> pd.DataFrame:
    """The first position of each form in one partition."""
    texts = [text for text in table["puzzle"] if isinstance(text, str)]
    if not any(text.startswith("0") for text in texts) and any("0" in it and _NUMBER.fullmatch(it) for it in texts):
        raise ValueError("the boards were read as numbers, and have lost digits; read their column with dtype=str")
    columns = ninefold.canonical(table, **options)
    forms: Any = pd.array(columns["canonical"], "string")
    # A partition of classic boards has none of these columns, and a classic board's form must be the same in any other.
    for name in ("variant", "regions", "constraints"):
        if name in columns:
            forms += pd.array(["" if word in (None, "classic") else f" {word}" for word in columns[name]], "string")
    places = pd.DataFrame({"form": forms, "part": part, "position": pd.RangeIndex(len(forms))})
    return places.dropna().drop_duplicates("form")


def _firsts(forms: pd.DataFrame) -> pd.DataFrame:
    firsts = forms.sort_values(["part", "position"]).drop_duplicates("form")
    return firsts.loc[firsts["part"] != _AGAINST, ["part", "position"]]


def _check_readable(starts: list[Any], names: dict[str, str], options: dict[str, Any]) -> None:
    """Refuses a column in which no partition starts with a readable board. One partition alone may have none."""
    briefly: dict[str, Any] = options | {"assume_unique": True, "max_nodes": 1}
    ninefold.solve(_table(pd.concat(starts), names, list), **briefly)


def _take(part: pd.DataFrame, places: pd.DataFrame, _is_readable: None) -> pd.DataFrame:
    return part.iloc[places["position"].sort_values().to_numpy()]


def generate(n: int, *, seed: int, partitions: int, start: int = 0, **criteria: Any) -> dd.DataFrame:
    """The bank of `ninefold.generate`, cut into so many partitions. The frame's index is the place in the bank, from 0.

    >>> bank = generate(5, seed=1, partitions=2, difficulty="hard")
    >>> bank.compute()["puzzle"].tolist() == ninefold.generate(5, seed=1, difficulty="hard")["puzzle"]
    True
    """
    if "time_limit" in criteria or "arrays" in criteria:
        raise TypeError("a bank on a cluster takes neither time_limit nor arrays")
    threads, partitions = criteria.pop("threads", 1), _options.whole("partitions", partitions, 1)
    against = criteria.pop("against", None)
    _native.places(*_making.ordered(n, seed, start, criteria))
    cuts = [n * number // partitions for number in range(partitions + 1)]
    # With several grades or levels, `n` counts rounds in which each has its turn.
    starts = [_native.places(*_making.ordered(cut, seed, start, criteria))[1] for cut in cuts[:-1]]
    make = partial(_slice_of_bank, options=criteria | {"seed": seed, "threads": threads, "against": against})
    bank: dd.DataFrame = dd.from_map(make, [end - cut for cut, end in pairwise(cuts)], starts, meta=make(0, start))
    return bank


def _slice_of_bank(n: int, start: int, options: dict[str, Any]) -> pd.DataFrame:
    columns = ninefold.generate(n, start=start, **options)
    return _frame(columns, pd.RangeIndex(start, start + len(columns["index"])))


def _frame(columns: Result, index: pd.Index[Any]) -> pd.DataFrame:
    return pd.DataFrame({name: pd.array(values, _TYPES.get(name, "string")) for name, values in columns.items()}, index)


def _check_column(frame: dd.DataFrame, column: str) -> None:
    if not isinstance(frame, dd.DataFrame):
        raise TypeError(f"frame must be a Dask data frame, not {type(frame).__name__}")
    if column not in frame.columns:
        raise ValueError(f"the frame has no column {column!r}; it has {list(frame.columns)}")


def _strings(boards: Any, name: str = "the column", kind: type[list[Any]] = Part) -> list[Any]:
    # A partition in which every board is missing may have been read as numbers.
    if isinstance(boards, pd.Series) and boards.isna().all():
        return kind([None] * len(boards))
    given = Given(boards, name)
    if given.shape is not None:
        raise TypeError(f"on a cluster, {name} must hold strings")
    return kind(given.data)
