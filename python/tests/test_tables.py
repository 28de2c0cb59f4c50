"""A table says its own rules, constraints among them."""

from typing import Any

import dask
import dask.dataframe as dd
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from common import PUZZLE, SOLUTION, array_of, file_of

import ninefold
from ninefold import cluster

EMPTY = "." * 16
# Of the 288 grids of this size, these cages allow only the one below.
CAGES = (
    ".Cage~3~R1C4~R2C4.Cage~5~R1C1~R1C2.Cage~9~R1C3~R2C3~R3C3.Cage~4~R2C1~R3C1.Cage~7~R2C2~R3C2~R4C2.Cage~7~R3C4~R4C4"
)
FILLED = "2341143231244213"
# Empty boards that only their rules tell apart. A thermometer along a row leaves 1 in 4! of the classic grids, 48 of
# them are diagonal, and there are 576 Latin squares.
TABLE: dict[str, list[Any]] = {
    "puzzle": [PUZZLE, EMPTY, EMPTY, EMPTY, EMPTY, EMPTY],
    "size": [9, 4, 4, 4, 4, 4],
    "variant": ["classic", "classic", "diagonal", "jigsaw", "classic", "classic"],
    "regions": [None, None, None, "AAAABBBBCCCCDDDD", None, None],
    "constraints": [None, None, None, None, ".Thermo~R1C1~R1C2~R1C3~R1C4", CAGES],
}
COUNTS = [1, 288, 48, 576, 12, 1]


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_each_row_has_its_own_rules(kind: Any) -> None:
    assert ninefold.count(kind(TABLE))["solutions"] == COUNTS


def test_results_say_their_rules() -> None:
    assert ninefold.count(ninefold.read(file_of(**TABLE)))["solutions"] == COUNTS
    copies = ninefold.morph(TABLE, 8, seed=1)
    assert ninefold.count(copies)["solutions"] == [count for count in COUNTS for _ in range(8)]
    assert len(set(copies["constraints"])) > 3
    assert ninefold.solve(ninefold.repair(TABLE))["status"] == ["unique"] * 6
    assert ninefold.solve(ninefold.minimize(FILLED, constraints=CAGES))["solution"] == FILLED
    assert "size" not in ninefold.morph([PUZZLE])


def test_rows_are_compared_with_their_rules() -> None:
    copies = ninefold.morph(TABLE, seed=1)
    assert ninefold.dedupe(TABLE)["keep"].all()
    for against in (copies, file_of(**copies)):
        assert ninefold.dedupe(TABLE, against=against)["twin"] == list(range(6))
    with pytest.raises(ValueError, match="against must be a table"):
        ninefold.dedupe(TABLE, against=copies["puzzle"])


def test_rules_that_only_against_says_give_a_warning() -> None:
    path = file_of(puzzle=[PUZZLE], variant=["jigsaw"], regions=["".join(letter * 9 for letter in "ABCDEFGHI")])
    with pytest.warns(UserWarning, match="classic 9x9 puzzles are held against jigsaw 9x9 ones"):
        ninefold.dedupe([PUZZLE], against=path)


def test_solutions_and_answers_have_the_rules_of_their_puzzle() -> None:
    puzzles, other = [PUZZLE, ".Shape~4x4" + CAGES], "1234341221434321"
    assert ninefold.check(puzzles, solutions=[SOLUTION, FILLED])["problem"] == []
    for wrong in (other, SOLUTION, FILLED + SOLUTION[16:]):
        assert ninefold.check(puzzles, solutions=[SOLUTION, wrong])["problem"] == ["wrong-solution"]
        assert ninefold.score(puzzles, [SOLUTION, wrong])["correct"] == [True, False]
    assert ninefold.score(puzzles, [SOLUTION, FILLED])["correct"] == [True, True]


def test_arrays_take_constraints() -> None:
    table = ninefold.read(file_of(puzzle=[EMPTY], constraints=[CAGES]), arrays=True)
    assert ninefold.solve(table)["solution"].tolist() == array_of([FILLED], 16).tolist()


def test_other_words_are_no_rules() -> None:
    table = {"puzzle": [PUZZLE], "size": [4], "variant": ["daily"], "constraints": ["none"], "regions": [3]}
    assert ninefold.solve(table)["solution"] == [SOLUTION]


def test_what_does_not_apply_is_refused() -> None:
    with pytest.raises(ValueError, match="says size=4, not size=9"):
        ninefold.solve(TABLE, size=9)
    with pytest.raises(ValueError, match="constraints"):
        ninefold.solve(PUZZLE, constraints=".AntiKing", stats=True)
    assert "'Between' is not supported" in ninefold.check(PUZZLE, constraints=".Between~R1C1~R1C2")["detail"][0]


@pytest.mark.parametrize("partitions", [1, 6])
def test_a_cluster_follows_each_row(partitions: int) -> None:
    rows = pd.concat([pd.DataFrame(TABLE), pd.DataFrame(ninefold.morph(TABLE, seed=1))[list(TABLE)]], ignore_index=True)
    frame = dd.from_pandas(rows, npartitions=partitions)
    with dask.config.set(scheduler="synchronous"):
        statuses = cluster.solve(frame, "puzzle").compute()["status"].tolist()
        assert statuses == ["unique" if count == 1 else "multiple" for count in COUNTS] * 2
        assert cluster.dedupe(frame, "puzzle").compute().index.tolist() == list(range(6))
        for against in (rows[4:7], dd.from_pandas(rows[4:7], npartitions=3)):
            assert cluster.dedupe(frame, "puzzle", against).compute().index.tolist() == [1, 2, 3]
    with pytest.raises(ValueError, match="against must be a frame"):
        cluster.dedupe(frame, "puzzle", [EMPTY])
