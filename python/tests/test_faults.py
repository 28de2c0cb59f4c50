"""What would be a wrong result in silence is right, or is a warning or an error."""

import warnings
from pathlib import Path
from typing import Any

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from common import MALFORMED, PROPER, PUZZLE, SOLUTION, array_of

import ninefold
from ninefold import cluster

SIX = ninefold.generate(2, size=6, difficulty="expert", seed=1)
WITHOUT_STATUS = ["canonical", "dedupe", "morph", "score"]
WITH_STATUS = ["solve", "count", "rate", "explain", "minimize", "repair", "check"]


def call(name: str, boards: Any) -> Any:
    return ninefold.score(boards, boards) if name == "score" else getattr(ninefold, name)(boards)


@pytest.mark.parametrize("name", WITHOUT_STATUS + WITH_STATUS)
def test_no_readable_board_is_refused(name: str) -> None:
    for boards in ([None, *SIX["puzzle"]], SIX["puzzle"][0], array_of(SIX["puzzle"], 36)):
        with pytest.raises(ValueError, match="size=6"):
            call(name, boards)
    with pytest.raises(ValueError, match=r"no readable board; boards\[0\]: 80 cells"):
        call(name, [MALFORMED, None])


@pytest.mark.parametrize("name", WITHOUT_STATUS + WITH_STATUS)
def test_an_unreadable_board_has_a_status_or_a_warning(name: str) -> None:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        call(name, [PUZZLE, MALFORMED, None])
    told = [("2 of 3" in str(it.message), "boards[1]" in str(it.message), it.filename) for it in caught]
    assert told == [(True, True, __file__)] * (name in WITHOUT_STATUS)


def test_other_arguments_are_held_to_the_same() -> None:
    with pytest.raises(ValueError, match="against holds no readable board"):
        ninefold.dedupe(PROPER, against="absent.csv")
    with pytest.raises(ValueError, match="solutions holds no readable board"):
        ninefold.morph([PUZZLE] * 2, solutions=["yes", None])
    with pytest.warns(UserWarning, match=r"solutions\[1\]"):
        ninefold.morph([PUZZLE] * 2, solutions=[SOLUTION, "yes"])
    # A model may well answer nothing.
    assert ninefold.score([PUZZLE] * 2, ["No idea", None])["answered"] == [False, False]


@pytest.mark.parametrize("against", ["test.csv", Path("test.csv"), ["test.csv"]], ids=repr)
def test_against_may_be_a_path(against: Any) -> None:
    pd.DataFrame({"puzzle": ninefold.morph(PROPER[1:3], seed=1)["puzzle"]}).to_csv("test.csv")
    assert ninefold.dedupe(PROPER[:4], against=against)["twin"] == [None, 0, 1, None]
    frame = dd.from_pandas(pd.DataFrame({"board": PROPER[:4]}), npartitions=2)
    assert cluster.dedupe(frame, "board", against).compute(scheduler="synchronous").index.tolist() == [0, 3]


def test_a_score_cannot_be_gamed() -> None:
    nearly = SOLUTION.replace("4", ".", 1)
    replies = [
        f"<think>{SOLUTION}</think>None",
        f"<answer>{nearly}</answer>{SOLUTION}",
        PUZZLE,
        f"\\boxed{{{SOLUTION}}}",
    ]
    marks = ninefold.score([PUZZLE] * 4, replies)
    assert (marks["cell_accuracy"], marks["blank_accuracy"]) == ([0, 80 / 81, 0, 1], [0, 50 / 51, 0, 1])
    marks = ninefold.score([PUZZLE] * 3, array_of([nearly, PUZZLE, None]))
    assert (marks["answered"], marks["cell_accuracy"]) == ([True, False, False], [80 / 81, 0, 0])


def test_a_masked_cell_is_empty() -> None:
    masked = np.ma.masked_array(array_of([SOLUTION]), array_of([PUZZLE]) == 0)
    for boards in (masked, list(masked), masked.reshape(1, 9, 9)):
        assert ninefold.rate(boards)["clues"].tolist() == [30]


@pytest.mark.parametrize("missing", [None, np.nan, np.float32("nan"), pd.NA], ids=repr)
def test_a_missing_board_among_lists(missing: Any) -> None:
    square = array_of([PUZZLE]).reshape(9, 9).tolist()
    from_parquet = pa.array([square]).to_pandas()[0]
    for board in (square, from_parquet, PUZZLE):
        assert list(ninefold.solve(pd.Series([missing, board], dtype=object))["status"]) == ["malformed", "unique"]


def test_read_keeps_large_integers_and_takes_the_solutions_column() -> None:
    hashes = [1, 2**64 - 1]
    pq.write_table(pa.table({"puzzle": [PUZZLE] * 2, "hash": pa.array(hashes, pa.uint64())}), "u.parquet")
    assert ninefold.read("u.parquet", arrays=True)["hash"].tolist() == hashes
    Path("two.csv").write_text(f"puzzle,a,b\n{PUZZLE},{SOLUTION[::-1]},{SOLUTION}\n")
    assert ninefold.read("two.csv", solution_column="b")["solution"] == [SOLUTION]


def test_a_generator_gives_each_call_a_seed_of_its_own() -> None:
    one, same = np.random.default_rng(1), np.random.default_rng(1)
    copies = [ninefold.morph(PUZZLE, seed=one)["puzzle"] for _ in range(5)]
    assert len(set(copies)) == 5 and copies == [ninefold.morph(PUZZLE, seed=same)["puzzle"] for _ in range(5)]


def test_steps_that_stop_short_are_capped() -> None:
    assert ninefold.explain([*SIX["puzzle"], SIX["solution"][0]], size=6)["capped"] == [True, True, False]


def test_a_cluster_keeps_lists_and_dicts() -> None:
    rows = pd.DataFrame({"board": [PUZZLE] * 2, "tags": [[1, 2], [3]], "about": [{"a": 1}, {"a": 2}]})
    with dask.config.set({"dataframe.convert-string": False}):
        frame = dd.from_pandas(rows, npartitions=2)
    kept = cluster.dedupe(frame, "board").compute(scheduler="synchronous")
    assert kept.to_dict("records") == [{"board": PUZZLE, "tags": [1, 2], "about": {"a": 1}}]


@pytest.mark.parametrize("number", [int, float])
def test_a_cluster_refuses_boards_that_were_read_as_numbers(number: Any) -> None:
    boards = pd.Series([number(board.replace(".", "0")) for board in PROPER], dtype=object)
    with pytest.raises(ValueError, match="dtype=str"):
        cluster.dedupe(dd.from_pandas(boards.to_frame("board"), npartitions=1), "board").compute(
            scheduler="synchronous"
        )


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_cluster_refuses_a_column_with_no_board() -> None:
    frame = dd.from_pandas(pd.DataFrame({"name": ["Ann", "Bob", "Cy"]}), npartitions=3)
    with pytest.raises(ValueError, match="no readable board"):
        cluster.dedupe(frame, "name").compute(scheduler="synchronous")
