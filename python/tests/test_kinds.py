"""The kinds of boards that go in, what comes back for each, and what is refused."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from common import CONFLICT, MIXED, PUZZLE, READABLE, SOLUTION, array_of

import ninefold

FUNCTIONS = ["solve", "count", "rate", "explain", "canonical", "dedupe", "morph", "minimize", "repair", "check"]
BOARD_COLUMNS = {"puzzle", "solution", "canonical", "repaired"}


@pytest.mark.parametrize(
    "kind",
    [
        tuple,
        iter,
        lambda items: np.array(items, object),
        lambda items: [item and item.encode() for item in items],
        pd.Series,
        lambda items: pd.Series(items, dtype="string", index=[9, 5, 1]),
        lambda items: pd.Series(items, dtype="category"),
        pl.Series,
        pa.array,
        lambda items: pa.chunked_array([items[:1], items[1:]], pa.large_string()),
    ],
)
def test_any_sequence_of_strings(kind: Callable[[Any], Any]) -> None:
    expected = {"status": ["malformed", "unique", "conflict"], "solution": [None, SOLUTION, None]}
    assert ninefold.solve(kind([None, PUZZLE, CONFLICT])) == expected


@pytest.mark.parametrize("kind", [list, pd.Series, pl.Series, pa.array])
def test_a_column_of_lists(kind: Callable[[Any], Any]) -> None:
    result = ninefold.solve(kind([array_of([PUZZLE])[0].tolist(), None]))
    assert result["status"].tolist() == ["unique", "malformed"]
    assert np.array_equal(result["solution"], array_of([SOLUTION, None]))


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", ">i4", "u4", "i8", "u8"])
@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_arrays_of_any_integers_and_layout(dtype: str, shape: tuple[int, ...]) -> None:
    boards = np.asfortranarray(array_of([PUZZLE, PUZZLE, CONFLICT]).astype(dtype).reshape(-1, *shape))[::2]
    boards.flags.writeable = False
    solution = ninefold.solve(boards)["solution"]
    assert solution.dtype == np.uint8 and np.array_equal(solution, array_of([SOLUTION, None]).reshape(-1, *shape))


@pytest.mark.parametrize("value", [10, -1, -2, 254, 256, 257, 2**32, -(2**63)])
def test_a_value_out_of_range_is_malformed(value: int) -> None:
    boards = array_of([PUZZLE] * 2).astype(np.int64)
    boards[0, 2] = value
    assert ninefold.solve(boards)["status"].tolist() == ["malformed", "unique"]
    assert ninefold.check(boards)["detail"].tolist() == ["r1c3 is not a number from 0 to 9"]


def test_one_board_gets_plain_values() -> None:
    assert ninefold.solve(PUZZLE) == {"status": "unique", "solution": SOLUTION}
    assert ninefold.solve("\ud800" + PUZZLE[1:]) == {"status": "malformed", "solution": None}
    square = array_of([PUZZLE]).reshape(9, 9)
    for board in (square, square.tolist()):
        result = ninefold.solve(board)
        assert result["status"] == "unique" and np.array_equal(result["solution"], array_of([SOLUTION]).reshape(9, 9))
        assert ninefold.count(board) == {"status": "unique", "solutions": 1, "capped": False}


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name != "explain"])
def test_arrays_get_the_answers_of_strings_and_are_not_changed(name: str) -> None:
    function, options = getattr(ninefold, name), {"seed": 1} if name == "morph" else {}
    boards = array_of(READABLE)
    texts, arrays = function(READABLE, **options), function(boards, **options)
    assert np.array_equal(boards, array_of(READABLE)) and list(texts) == list(arrays)
    for column, values in arrays.items():
        if column in BOARD_COLUMNS:
            assert np.array_equal(values, array_of(texts[column]))
        else:
            none = {"i": -1, "f": np.nan, "b": False, "O": None}[values.dtype.kind]
            np.testing.assert_array_equal(values, [none if value is None else value for value in texts[column]])


@pytest.mark.parametrize("name", FUNCTIONS)
def test_results_make_tables(name: str) -> None:
    result = getattr(ninefold, name)(MIXED)
    # Polars takes nested types from the first row alone, where a list may be empty in every step.
    for_polars = pa.table(result) if name == "explain" else result
    for table in (pd.DataFrame(result), pl.DataFrame(for_polars), pa.table(result)):
        assert table.shape == (len(next(iter(result.values()))), len(result))


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("boards", [[], np.zeros((0, 9, 9), int)], ids=["list", "array"])
def test_no_boards(name: str, boards: Any) -> None:
    lengths = {len(column) for column in getattr(ninefold, name)(boards).values()}
    # To `check`, having no puzzle is a problem.
    assert lengths == {int(name == "check")}


def test_a_pattern_may_be_a_file_or_an_array() -> None:
    Path("pattern.txt").write_text("\n".join(PUZZLE[row : row + 9] for row in range(0, 81, 9)))
    marks = array_of([PUZZLE])[0] > 0
    for pattern in (Path("pattern.txt"), marks.reshape(9, 9)):
        assert np.array_equal(ninefold.generate(1, pattern=pattern, arrays=True, labels=False)["puzzle"][0] > 0, marks)


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ({"rating": (1.1 + 2.2, None)}, {"rating": "3.3.."}),
        ({"rating": (None, np.float32(1.2))}, {"rating": "..1.2"}),
        ({"rating": 2}, {"rating": "2.0"}),
        ({"clues": range(24, 29)}, {"clues": "24..28"}),
        ({"clues": (np.int64(31), None)}, {"clues": "31.."}),
        ({"grades": {"B": "3..", "A": (None, 2.9)}, "difficulty": "B"}, {"grades": "A=..2.9,B=3..", "difficulty": "B"}),
    ],
    ids=str,
)
def test_values_mean_what_their_text_does(values: dict[str, Any], text: dict[str, Any]) -> None:
    problems = ninefold.check(READABLE, **values)
    assert problems == ninefold.check(READABLE, **text) != ninefold.check(READABLE)


def test_the_callers_words_stay_as_they_are() -> None:
    assert ninefold.rate(PUZZLE, grades={"a=1, b..": (None, None)})["difficulty"] == "a=1, b.."
    Path("a --from-b.txt").write_text("There is no puzzle here.\n")
    with pytest.raises(ValueError, match=r"a --from-b\.txt"):
        ninefold.read("a --from-b.txt")


def test_a_time_limit_warns_and_keeps_what_there_is() -> None:
    with pytest.warns(UserWarning, match="time limit reached"):
        bank = ninefold.generate(10**15, seed=1, difficulty="easy", time_limit=0.1)
    assert bank == ninefold.generate(len(bank["index"]), seed=1, difficulty="easy")


@pytest.mark.parametrize(
    ("name", "arguments", "options", "error", "cause"),
    [
        ("solve", [5], {}, TypeError, "must be a string"),
        ("solve", [{"board": PUZZLE}], {}, TypeError, "not dict"),
        ("solve", [[PUZZLE, 5]], {}, TypeError, r"boards\[1\] is int"),
        ("solve", [np.zeros((2, 81))], {}, TypeError, "not float64"),
        ("solve", [np.zeros((2, 80), int)], {}, ValueError, r"shape \(2, 80\)"),
        ("solve", [np.zeros((2, 81), int)], {"size": 6}, ValueError, r"\(N, 36\)"),
        ("solve", [[[0] * 81, [0] * 80]], {}, ValueError, "not all of one length"),
        ("solve", [PUZZLE], {"threads": 0}, ValueError, "threads must be from 1"),
        ("solve", [PUZZLE], {"sise": 6}, TypeError, "no option 'sise'"),
        ("solve", [PUZZLE], {"size": 5}, ValueError, "the sizes are"),
        ("solve", [PUZZLE], {"variant": "killer"}, ValueError, "killer"),
        ("solve", [PUZZLE], {"variant": "jigsaw"}, ValueError, "needs regions"),
        ("solve", [PUZZLE], {"regions": PUZZLE}, ValueError, "only for variant"),
        ("solve", [[PUZZLE] * 2], {"variant": "jigsaw", "regions": [PUZZLE]}, ValueError, "regions has 1 items"),
        ("solve", [PUZZLE], {"variant": "diagonal", "stats": True}, ValueError, "stats is for classic"),
        ("count", [PUZZLE], {"limit": 0}, ValueError, "limit"),
        ("rate", [PUZZLE], {"max_rating": "high"}, ValueError, "max_rating"),
        ("rate", [PUZZLE], {"variant": "diagonal", "max_rating": 3}, ValueError, "grades= and max_rating= need"),
        ("rate", [PUZZLE], {"max_rating": 7.25}, ValueError, "max_rating: .* one decimal, not 7.25"),
        ("rate", [PUZZLE], {"max_rating": -0.1}, ValueError, "max_rating: .* from 0 to 20"),
        ("rate", [PUZZLE], {"max_rating": 20.1}, ValueError, "max_rating: .* from 0 to 20"),
        ("rate", [PUZZLE], {"max_rating": np.nan}, ValueError, "max_rating: .* from 0 to 20"),
        ("rate", [PUZZLE], {"grades": {}}, ValueError, "at least one grade"),
        ("rate", [PUZZLE], {"grades": {" ": 2}}, ValueError, "needs a name"),
        ("rate", [PUZZLE], {"grades": {"A": None}}, TypeError, "'A' must have a range"),
        ("rate", [PUZZLE], {"grades": {"A": (None, 3), "B": (3, None)}}, ValueError, "A and B both hold 3.0"),
        ("check", [PUZZLE], {"rating": (5, 4)}, ValueError, "rating: the range starts above its end"),
        ("check", [PUZZLE], {"clues": 24.5}, ValueError, "clues: .* whole number"),
        ("check", [PUZZLE], {"clues": (82, None)}, ValueError, "from 0 to 81"),
        ("check", [PUZZLE], {"size": 4, "rating": 2}, ValueError, "so rating=, max_rating= and grades= do not"),
        ("generate", [1], {"time_limit": -1}, ValueError, "time_limit: -1"),
        ("generate", [1], {"pattern": np.ones(80, bool)}, ValueError, "80 cells"),
        ("score", [[PUZZLE] * 2, [SOLUTION]], {}, ValueError, "answers has 1 items, and boards has 2"),
        ("morph", [[PUZZLE]], {"solutions": []}, ValueError, "solutions has 0 items"),
        ("morph", [PUZZLE, 2**62], {}, MemoryError, "no room"),
        ("generate", [2**62], {}, MemoryError, "no room"),
        ("generate", [-1], {}, ValueError, "n must be from 0"),
        ("generate", [1], {"difficulty": "tough"}, ValueError, "tough"),
        ("generate", [1], {"clues": (None, 16)}, ValueError, "17"),
        ("generate", [1], {"pattern": "x.x"}, ValueError, "3 cells"),
        ("generate", [1], {"dificulty": "easy"}, TypeError, "no option 'dificulty'"),
        ("minimize", [PUZZLE], {"symmetry": "round"}, ValueError, "symmetry"),
    ],
)
def test_refusals(name: str, arguments: list[Any], options: dict[str, Any], error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        getattr(ninefold, name)(*arguments, **options)
