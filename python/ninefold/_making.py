"""Making and mending puzzles."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from . import _datasets, _native, _options, _rules
from ._boards import Boards, Result, given_under
from ._rules import BoardRules, Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

_LABELS = ("difficulty", "er", "ep", "ed", "technique", "minutes", "level")


def generate(
    n: int,
    *,
    seed: _options.Seed = None,
    start: int = 0,
    against: Any = None,
    arrays: bool = False,
    threads: int | None = None,
    **criteria: Any,
) -> Result:
    """Makes `n` puzzles with exactly one solution; with several grades or levels, `n` of each, which take turns.

    The columns are those of the command's CSV: `index` (from 1), `puzzle`, `solution`, `clues`, `difficulty`, `er`,
    `ep`, `ed`, `technique`, `minutes` and `level`. A seed names an endless bank, the same as the command's, and `start`
    passes over that many of its puzzles. None is equivalent to one of `against`: boards, or the path of a file of them.
    With `arrays`, the columns are arrays, and boards have the shape (N, 81).

    The criteria are the command's. A range is `7.2`, `"5..6.5"` or `(5, 6.5)`, with None for an open end.

    - `difficulty`: `easy`, `medium`, `hard`, `expert` or `extreme`, or a list of them; or names from your `grades`.
    - `level`: from 1 to 10, or a list of them.
    - `minutes`, `rating` and `clues`: ranges. `max_rating`: the highest rating.
    - `technique`: one that the solution uses, such as `x-wing`, or a list of them. With no other limit on difficulty,
      the puzzles need nothing harder. `without`: one that they can be solved without, or a list of them.
    - `minimal=True`: no clue can go. `symmetry`: `rotate180`, `rotate90`, `mirror`, `flip` or `diagonal`.
    - `pattern`: the cells that hold clues, as 81 characters or nine rows with `.` for an empty one, as a `Path` to
      those, or as an array.
    - `size`, `variant` and `symbols`: other rules. They come with columns of those names, and jigsaws with `regions`.
      `variant` may also be `killer`, `thermo`, `arrow`, `kropki`, `anti-knight` or `anti-king`, with `constraints`.
    - `labels=False`: leave out the grade and the ratings, which can take longer to find than the puzzle.
    - `time_limit`: seconds after which it warns, and gives the puzzles that it has.

    Criteria that no puzzle can meet raise ValueError.

    >>> bank = generate(2, difficulty=["easy", "hard"], seed=1, arrays=True)
    >>> bank["puzzle"].shape, list(bank["difficulty"])
    ((4, 81), ['easy', 'hard', 'easy', 'hard'])
    """
    order, asked = ordered(n, _options.seed(seed), start, criteria)
    rules, others = _rules.taken_from(dict(criteria), Rules), None
    if _datasets.names_files(against):
        table = _datasets.read(against, threads=threads, **rules)
        against, rules["regions"] = table["puzzle"], table.get("regions")
    if against is not None:
        others = given_under(against, rules)
    columns = _native.generate(order, asked, others, arrays, _options.threads(threads))
    return columns if order["labels"] else {name: column for name, column in columns.items() if name not in _LABELS}


def ordered(n: int, seed: int, start: int, criteria: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Which puzzles of which bank are wanted, and what they must be like."""
    criteria = dict(criteria)
    order = {
        "n": _options.whole("n", n),
        "seed": _options.whole("seed", seed),
        "start": _options.whole("start", start),
        "rules": _rules.native(_rules.taken_from(criteria, Rules), of_bank=True),
        "pattern": _pattern(criteria.pop("pattern", None)),
        "labels": _options.flag("labels", criteria.pop("labels", True)),
        "max_rating": _options.number("max_rating", criteria.pop("max_rating", None)),
        "time_limit": _options.number("time_limit", criteria.pop("time_limit", None)),
    }
    return order, _options.criteria(criteria)


def _pattern(pattern: Any) -> str | list[bool] | None:
    if pattern is None or isinstance(pattern, str):
        return pattern
    if isinstance(pattern, os.PathLike):
        with open(pattern, encoding="utf-8-sig") as file:
            return file.read(1 << 16)
    import numpy as np

    marks = np.asarray(pattern)
    if marks.dtype.kind not in "biu":
        raise TypeError(f"pattern must be a string, a path, or an array of booleans or integers, not {marks.dtype}")
    return [bool(mark) for mark in marks.flat]


def minimize(
    boards: Boards,
    *,
    symmetry: str | None = None,
    seed: int = 0,
    threads: int | None = None,
    **rules: Unpack[BoardRules],
) -> Result:
    """Takes away every clue that a puzzle can spare: `status`, and `puzzle` if it has exactly one solution.

    With a `symmetry`, each clue goes together with its images. `seed` picks the order in which they are tried.

    >>> puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    >>> check(puzzle, minimal=True)["problem"], check(minimize(puzzle)["puzzle"], minimal=True)["problem"]
    (['not-minimal'], [])
    """
    given, symmetry = given_under(boards, rules), _options.text("symmetry", symmetry)
    return given.result(_native.minimize(given, symmetry, _options.whole("seed", seed), _options.threads(threads)))


def repair(
    boards: Boards, *, symmetry: str | None = None, threads: int | None = None, **rules: Unpack[BoardRules]
) -> Result:
    """Mends boards: one with several solutions gains clues, and one with none has one given changed.

    The columns are `status`, that of the board as it came; `repaired`, a puzzle with exactly one solution, if one was
    found; `changes`; `suspects`, every given whose change alone would do; and `ambiguous`, which is true where another
    mend would have done too, so that this one may not be the setter's. With a `symmetry`, new clues come with their images.

    >>> mended = repair("55..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
    >>> mended["status"], mended["changes"]
    ('conflict', 'r1c2=3')
    """
    given = given_under(boards, rules)
    return given.result(_native.repair(given, _options.text("symmetry", symmetry), _options.threads(threads)))
