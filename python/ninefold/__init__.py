"""Sudoku in bulk: solve, rate, generate, check and augment puzzles, as strings or NumPy arrays.

Boards go in, and a dict of columns comes out. A bad board gets its status, and the rest are answered; where there is
no status, it gives a warning. An argument with no readable board at all raises ValueError.

>>> import ninefold
>>> bank = ninefold.generate(2, difficulty="hard", seed=1)
>>> ninefold.solve(bank["puzzle"] + ["53..7"])["status"]
['unique', 'unique', 'malformed']

| `boards` is                                  | columns are  | boards come back as     | where there is none    |
|----------------------------------------------|--------------|-------------------------|------------------------|
| one string                                   | plain values | a string                | None                   |
| one 9x9 array or nested list                 | plain values | a uint8 array           | None; zeros            |
| a list, series or Arrow array of strings     | lists        | strings                 | None                   |
| an integer array, (N, 81) or (N, 9, 9)       | arrays       | uint8, in that shape    | -1, NaN, False; zeros  |

Every function takes `threads`, the most to use; the default is one for each core. For other rules they take `size`,
`variant` and `symbols`, `regions` for jigsaws, `constraints` for cages, lines and dots, and `max_nodes` to bound the
work on such a board. `boards` may also be a table with a column `puzzle`, as `read` and `generate` give. Its columns
of those names then say the rules, row by row.

>>> ninefold.solve("1..............4", size=4)["status"]
'multiple'
"""

from ._datasets import canonical, check, dedupe, morph, read
from ._making import generate, minimize, repair
from ._native import VERSION as __version__
from ._solving import count, explain, rate, score, solve

__all__ = [
    "__version__",
    "canonical",
    "check",
    "count",
    "dedupe",
    "explain",
    "generate",
    "minimize",
    "morph",
    "rate",
    "read",
    "repair",
    "score",
    "solve",
]
