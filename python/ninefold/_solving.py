"""Solving, counting, rating, explaining and scoring."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native, _options
from ._boards import Boards, Given, Result, given_under
from ._options import Grades
from ._rules import BoardRules

if TYPE_CHECKING:
    from typing_extensions import Unpack

_STATS = ("recursions", "guesses", "backtracks", "max_depth", "nanos")


def solve(
    boards: Boards,
    *,
    assume_unique: bool = False,
    stats: bool = False,
    threads: int | None = None,
    **rules: Unpack[BoardRules],
) -> Result:
    """Solves each board, and proves that its solution is the only one.

    The columns are `status` and `solution`. The status is `unique`, `multiple` (with one of the solutions),
    `unsolvable`, `conflict` or `malformed`. `assume_unique` stops at the first solution, with the status `solved`.
    `stats` solves the boards one by one, and adds `recursions`, `guesses`, `backtracks`, `max_depth` and `nanos`.

    >>> solve("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")["solution"]
    '534678912672195348198342567859761423426853791713924856961537284287419635345286179'
    >>> solve(["." * 81, "55" + "." * 79, None])["status"]
    ['multiple', 'conflict', 'malformed']
    """
    given = given_under(boards, rules)
    columns = _native.solve(given, assume_unique, stats, _options.threads(threads))
    return given.result({name: columns[name] for name in ("status", "solution", *_STATS)} if stats else columns)


def count(boards: Boards, *, limit: int = 1_000_000, threads: int | None = None, **rules: Unpack[BoardRules]) -> Result:
    """Counts each board's solutions: `status`, `solutions`, and `capped`, which is true if it stopped at `limit`.

    >>> count("53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179")
    {'status': 'multiple', 'solutions': 2, 'capped': False}
    """
    given = given_under(boards, rules)
    return given.result(_native.count(given, _options.whole("limit", limit, 1), _options.threads(threads)))


def rate(
    boards: Boards,
    *,
    max_rating: float | None = None,
    grades: Grades = None,
    minutes: bool = True,
    threads: int | None = None,
    **rules: Unpack[BoardRules],
) -> Result:
    """Rates each board that has exactly one solution, on the Sudoku Explainer scale.

    The columns are `status`, `clues`, `difficulty`, `er`, `ep`, `ed`, `technique`, `steps`, `capped`, `minutes` and
    `level`. `er` rates the hardest step, `ep` the hardest up to the first placed digit, and `ed` the first. `minutes` is
    the time that a typical player takes, and `level` runs from 1 to 10; `minutes=False` saves the work of those two.

    The hardest puzzles take seconds:
    `max_rating` stops before a step above it, and `capped` then says that the rating is only a lower bound. `grades`
    replaces the five grades by your own bands of `er`.

    >>> puzzle = "........6.15....4.....65.2..7.413........7.1..8.5.......4..9.6....6349...2.87...3"
    >>> rated = rate(puzzle)
    >>> rated["er"], rated["difficulty"], rated["technique"]
    (7.1, 'expert', 'forcing-chain')
    >>> rate(puzzle, grades={"Gentle": (None, 3.4), "Tough": (3.5, None)})["difficulty"]
    'Tough'
    """
    given, ceiling = given_under(boards, rules), _options.number("max_rating", max_rating)
    minutes = _options.flag("minutes", minutes)
    columns = _native.rate(given, ceiling, _options.grades(grades), minutes, _options.threads(threads))
    return given.result({name: it for name, it in columns.items() if minutes or name not in ("minutes", "level")})


def explain(
    boards: Boards,
    *,
    max_rating: float | None = None,
    next_only: bool = False,
    at: str | None = None,
    path: str | None = None,
    threads: int | None = None,
    **rules: Unpack[BoardRules],
) -> Result:
    """Solves each board as a person would: `status`, `steps`, and `capped` if the steps stop short of the solution.

    `steps` has a list of dicts for each board, which is empty unless it has exactly one solution:

    - `step`, from 1; `technique`; `rating`; `text`, a sentence; and `reasoning`, that with the links of its chains.
    - `board` and `candidates`, as they stand before the step. For strings, the candidates are a character for each
      digit of each cell. For arrays, they are booleans with one more axis, for the digits.
    - `placement`, a dict of `cell` and `digit`, or None; `removals`, a list of those; `effect`, both as forums write it.
    - `units`, `cells`, `pattern` and `chains`: lists of what to look at. A chain's link also says if it `holds`, and has its
      `text` and its `premises`: the earlier links that it follows from, by index.

    A `digit` is a number from 1, whatever its symbol. `next_only` stops at the first digit that is placed: a hint.
    `at` gives only the first step of a technique. `path` is `"rated"`, the steps of the rating, or `"player"`, those that
    a player would take. That is the default for a hint, and for a technique that only it knows.

    >>> step = explain("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")["steps"][0]
    >>> step["technique"], step["placement"], step["removals"]
    ('hidden-single-box', {'cell': 'r1c6', 'digit': 8}, [])
    """
    given = given_under(boards, rules)
    ceiling = _options.number("max_rating", max_rating)
    at, path = _options.text("at", at), _options.text("path", path)
    if next_only and at is not None:
        raise ValueError("next_only and at cannot be used together")
    columns = _native.explain(given, given.shape, ceiling, next_only, at, path, _options.threads(threads))
    return given.result({name: columns[name] for name in ("status", "steps", "capped")})


def score(
    boards: Boards,
    answers: Boards,
    *,
    solutions: Boards | None = None,
    threads: int | None = None,
    **rules: Unpack[BoardRules],
) -> Result:
    """Marks an answer to each board: `answered`, `correct`, `cell_accuracy` and `blank_accuracy`.

    An answer is an array or any text, of which the last board that fills an empty cell counts. Text in `<think>` never
    does; where there is `<answer>` or `\\boxed{}`, only the last does. With no such board it is not answered, and is
    wrong in every cell. It is correct if it is full, obeys the rules and keeps the givens; otherwise each right cell has
    its credit. `blank_accuracy` counts only the cells that were empty. A board with no solution has no accuracies.
    Where a board has several, an answer that fits none is held against its item of `solutions`.

    >>> puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    >>> score([puzzle, puzzle], [f"I think it is {solve(puzzle)['solution']}.", "No idea."])
    {'answered': [True, False], 'correct': [True, False], 'cell_accuracy': [1.0, 0.0], 'blank_accuracy': [1.0, 0.0]}
    """
    given = given_under(boards, rules)
    attempts, stored = Given(answers, "answers", given.rules), given.beside(solutions, "solutions")
    return given.result(_native.score(given, attempts, stored, _options.threads(threads)))
