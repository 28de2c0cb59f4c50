"""Reading, checking, comparing and augmenting sets of puzzles."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _native, _options, _rules, _tables
from ._boards import Boards, Given, Result, given_under
from ._rules import BoardRules, Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path: TypeAlias = "str | os.PathLike[str]"


def read(
    path: Path | Iterable[Path],
    *,
    column: str | int | None = None,
    solution_column: str | int | None = None,
    arrays: bool = False,
    format: str | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Result:
    """Reads a file of any format that the command reads, or a directory of them, or several in turn.

    The columns are `status`, as `solve` gives it; `puzzle`; `solution`, which is the stored one, right or wrong; for
    other rules `regions`, `constraints`, `size` and `variant`, which a table may state row by row; and the file's
    other fields. A field whose name is taken gets `input_` before it. Those of CSV are text.
    `column` and `solution_column` are each a name, a path such as `metadata.puzzle`, or a number from 1, and
    `format` is a name that `--from` takes; all are otherwise told from the content. With `arrays`, the columns are
    arrays, and boards have the shape (N, 81).

    A file that cannot be opened raises OSError, and one that cannot be understood ValueError.

    >>> import pathlib
    >>> _ = pathlib.Path("two.csv").write_text(f"name,puzzle\\nblank,{'.' * 81}\\ncut,53..7\\n")
    >>> table = read("two.csv")
    >>> table["name"], table["status"]
    (['blank', 'cut'], ['multiple', 'malformed'])
    """
    paths = [os.fsdecode(each) for each in ([path] if isinstance(path, (str, bytes, os.PathLike)) else path)]
    for each in paths:
        # Opening a named pipe would hang up on its writer.
        if os.path.isfile(each) or not os.path.exists(each):
            os.close(os.open(each, os.O_RDONLY))
    names = _column("column", column), _column("solution_column", solution_column)
    columns = _native.read(
        paths, names, _options.text("format", format), _rules.native(rules), arrays, _options.threads(threads)
    )
    return {name: _array(values) for name, values in columns.items()} if arrays else columns


def _column(name: str, value: str | int | None) -> str | None:
    return value if value is None or isinstance(value, str) else str(_options.whole(name, value, 1))


def _array(values: Any) -> Any:
    """Only a field that is all of one kind of number becomes an array of that kind, so that no value changes."""
    import numpy as np

    if not isinstance(values, list):
        return values
    kinds = set(map(type, values))
    if kinds in ({bool}, {float}):
        return np.array(values)
    for kind in (np.int64, np.uint64) if kinds == {int} else ():
        if np.iinfo(kind).min <= min(values) and max(values) <= np.iinfo(kind).max:
            return np.array(values, kind)
    return np.fromiter(values, object, len(values))


def check(boards: Boards, *, solutions: Boards | None = None, threads: int | None = None, **criteria: Any) -> Result:
    """Finds every problem, and gives a row for each: the board's `index` from 0, `problem` and `detail`.

    There must be a board, each must have exactly one solution, and each of `solutions` must be right. The criteria are
    those of `generate`, and these:

    - `distinct=True`: no two are equivalent. `solved=True`: every grid is full. `expect`: the number of boards.
    - `require_solutions=True`: every board has an item in `solutions`.
    - `max_rating`: look for no harder step. What that leaves open is a problem.

    A problem of the whole set has no index.

    >>> check(["53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179"])
    {'index': [0], 'problem': ['multiple'], 'detail': ['r4c6 can be 1 or 3']}
    """
    given, expect = given_under(boards, _rules.taken_from(criteria, BoardRules)), criteria.pop("expect", None)
    checked = {
        "max_rating": _options.number("max_rating", criteria.pop("max_rating", None)),
        "expect": None if expect is None else _options.whole("expect", expect),
    } | {name: _options.flag(name, criteria.pop(name, None)) for name in ("solved", "distinct", "require_solutions")}
    stored = given.beside(solutions, "solutions")
    return _native.check(given, stored, _options.criteria(criteria), checked, _options.threads(threads))


def canonical(boards: Boards, *, threads: int | None = None, **rules: Unpack[BoardRules]) -> Result:
    """Gives `canonical`, the form which two boards share exactly when one is the other in disguise.

    A board that is malformed, or in which a given repeats, has none. Under other rules, the form is that together
    with the columns that say them, such as `regions` and `constraints`.

    >>> canonical("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")["canonical"]
    '........1.....2.34156...27......8.......51..232974......16..9....34..7..28.91.45.'
    """
    given = given_under(boards, rules)
    return given.result(_native.canonical(given, _options.threads(threads)))


def dedupe(
    boards: Boards,
    *,
    against: Boards | Path | Iterable[Path] | None = None,
    against_regions: Any = None,
    threads: int | None = None,
    **rules: Unpack[BoardRules],
) -> Result:
    """Marks the first of each class of equivalent boards, unless `against` has one of that class.

    `keep` is an array of booleans. `twin` is the index, from 0, of the board that a dropped one repeats. With `against`,
    `twin_source` says whether that is an index into `boards` or into `against`. A board that is malformed, or in which
    a given repeats, is not kept and has no twin. `against` has the rules that all of `boards` share, unless it is a
    table that says its own, or a path or list of paths for `read`. Its jigsaws may have `against_regions`.

    >>> first, second = generate(2, seed=1)["puzzle"]
    >>> dedupe([first, second, morph(first)["puzzle"]])
    {'keep': array([ True,  True, False]), 'twin': [None, None, 0]}
    """
    given = given_under(boards, rules)
    if names_files(against):
        against = read_against(against, rules, threads)
    others = None if against is None else _given_against(against, against_regions, given, rules)
    columns = _native.dedupe(given, others, _options.threads(threads))
    if others is None:
        del columns["twin_source"]
    if not given.is_one:
        import numpy as np

        columns["keep"] = np.asarray(columns["keep"], bool)
    return given.result(columns)


def _given_against(against: Any, regions: Any, given: Given, rules: Mapping[str, Any]) -> Given:
    shared = {"constraints": rules.get("constraints") if isinstance(rules.get("constraints"), str) else None}
    shared["regions"] = rules.get("regions") if given.regions is not None and given.regions.is_one else None
    if (table := _tables.columns(against)) is not None:
        options = {**rules, **{name: None if name in table else value for name, value in shared.items()}}
        return given_under(table, options if regions is None else options | {"regions": regions}, "against")
    if given.rows_rules or (shared["constraints"] is None and any(_tables.texts(given.constraints))):
        raise ValueError("the boards have rules of their own, so against must be a table or a path that says its own")
    others = Given(against, "against", given.rules).with_constraints(shared["constraints"])
    return others.with_regions(shared["regions"] if regions is None else regions, "against_regions")


def read_against(paths: Any, rules: Mapping[str, Any], threads: int | None) -> Result:
    return read(paths, threads=threads, **_rules.taken_from(dict(rules), Rules))


def names_files(argument: Any) -> bool:
    first = argument[0] if isinstance(argument, (list, tuple)) and argument else argument
    return isinstance(first, os.PathLike) or (isinstance(first, str) and os.path.exists(first))


def morph(
    boards: Boards,
    n: int = 1,
    *,
    solutions: Boards | None = None,
    seed: _options.Seed = None,
    threads: int | None = None,
    **rules: Unpack[BoardRules],
) -> Result:
    """Gives `n` random equivalents of each board: its digits renamed, its lines reordered, and perhaps transposed.

    The columns are the original's `index` from 0, `puzzle`, and `solution`, which is its item of `solutions` transformed
    alike. A malformed board gets `n` rows with no puzzle. One board gets plain values only if `n` is 1. The same seed
    gives the command's copies. Other variants are turned or mirrored instead, and their `regions` and `constraints`
    turn along: the result is a table that says its rules.

    A board's copies depend on the seed and on its index in the call. So calls with one board each need a seed each: in
    a data loader, pass `seed=numpy.random.default_rng([epoch, index])`, or one generator for all calls.

    >>> bank = generate(2, seed=1)
    >>> copies = morph(bank["puzzle"], 3, solutions=bank["solution"], seed=7)
    >>> copies["index"], solve(copies["puzzle"])["solution"] == copies["solution"]
    ([0, 0, 0, 1, 1, 1], True)
    """
    given, n = given_under(boards, rules), _options.whole("n", n)
    stored = given.beside(solutions, "solutions")
    columns = _native.morph(given, n, stored, _options.seed(seed), _options.threads(threads))
    if given.shape is None or given.is_one:
        index: Any = [index for index in range(len(given)) for _ in range(n)]
    else:
        import numpy as np

        index = np.arange(len(given), dtype=np.int64).repeat(n)
    return (given.result if n == 1 else given.rows)({"index": index} | columns)
