"""The command reads what pyarrow, polars and DuckDB write, and they read what it writes."""

import datetime as dt
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from common import CONFLICT, MIXED, MULTIPLE, PROPER, PUZZLE, SOLUTION, array_of, file_of, rows, run

import ninefold


def by_pyarrow(table: pa.Table, codec: str) -> None:
    pq.write_table(table, "in.parquet", compression=codec, row_group_size=700, write_page_checksum=True)


def by_pyarrow_plain(table: pa.Table, codec: str) -> None:
    pq.write_table(
        table, "in.parquet", compression=codec, use_dictionary=False, data_page_version="2.0", data_page_size=500
    )


def by_polars(table: pa.Table, codec: Any) -> None:
    pl.DataFrame(table).write_parquet(
        "in.parquet", compression=codec.replace("none", "uncompressed"), row_group_size=700
    )


def by_duckdb(table: pa.Table, codec: Any) -> None:
    duckdb.from_arrow(table).write_parquet("in.parquet", compression=codec.replace("none", "uncompressed"))


Writer = Callable[[pa.Table, str], None]
WRITERS = [by_pyarrow, by_pyarrow_plain, by_polars, by_duckdb]

TYPED = pa.table(
    {
        "id": pa.array([1, 2, None, 2**62], pa.int64()),
        "puzzle": [PUZZLE, MULTIPLE, PROPER[1], PUZZLE],
        "small": pa.array([-1, None, 3, 4], pa.int8()),
        "large": pa.array([2**64 - 1, 0, None, 1], pa.uint64()),
        "weight": pa.array([0.5, None, 1.25, -2], pa.float32()),
        "seen": [True, None, False, True],
        "name": pa.array(["é", "b", None, "é"]).dictionary_encode(),
        "raw": [b"\xff\x00", b"", None, b"a"],
        "day": [dt.date(2024, 2, 29), None, dt.date(1969, 1, 1), dt.date(2000, 1, 1)],
        "at": pa.array([dt.datetime(2024, 1, 2, 3, 4, 5, 6), None, dt.datetime(1960, 1, 1), None], pa.timestamp("us")),
        "price": pa.array([Decimal("1.50"), None, Decimal("-0.01"), Decimal(0)], pa.decimal128(20, 2)),
        "tags": [["a", None], None, [], ["b"]],
        "grid": [[[1], [], None], [[2, 3]], None, []],
        "meta": [{"by": "x", "marks": [1]}, None, {"by": None, "marks": None}, {"by": "y", "marks": []}],
        "map": pa.array([[("k", 1)], None, [], [("a", None), ("b", 2)]], pa.map_(pa.string(), pa.int32())),
    }
)


@pytest.mark.parametrize("codec", ["snappy", "zstd", "gzip", "none"])
@pytest.mark.parametrize("write", WRITERS)
def test_strings_with_nulls_in_any_codec(write: Writer, codec: str) -> None:
    write(pa.table({"id": range(2000), "puzzle": [PUZZLE, None, CONFLICT, PUZZLE] * 500}), codec)
    assert run("solve", "in.parquet").stdout.split() == [SOLUTION, "malformed", "conflict", SOLUTION] * 500


CELLS = array_of([PUZZLE])[0]


@pytest.mark.parametrize(
    "boards",
    [
        pa.array([CELLS.tolist(), None, [1, 2]], pa.list_(pa.int64())),
        pa.array([CELLS.tolist(), None, [10] * 81], pa.large_list(pa.uint8())),
        pa.array([CELLS.tolist(), [-1] * 80 + [256], [257] * 81], pa.list_(pa.int16(), 81)),
        pa.array([CELLS.reshape(9, 9).tolist(), None, []]),
        pa.array([CELLS.reshape(9, 9).tolist(), [[0] * 8, [0] * 10] + [[0] * 9] * 7, [[0] * 9] * 8]),
        pa.array([PUZZLE, None, ""]).dictionary_encode(),
        pa.array([PUZZLE.encode(), None, b"\xff" * 81]),
    ],
    ids=lambda boards: str(boards.type),
)
@pytest.mark.parametrize("write", WRITERS)
def test_boards_of_other_types(write: Writer, boards: pa.Array) -> None:
    write(pa.table({"question": boards}), "snappy")
    assert run("solve", "in.parquet").stdout.split() == [SOLUTION, "malformed", "malformed"]


def test_all_three_read_what_it_writes() -> None:
    run("rate", file_of(puzzle=MIXED), "-o", "out.parquet")
    expected = rows("rate", "boards.jsonl")
    kinds = dict.fromkeys(expected[0], "string") | dict.fromkeys(["index", "line", "clues", "steps", "level"], "int64")
    kinds |= dict.fromkeys(["er", "ep", "ed", "minutes"], "double") | {"capped": "bool"}
    tables = pq.read_table("out.parquet"), pl.read_parquet("out.parquet").to_arrow(), by_sql("out.parquet")
    for table in tables:
        assert table.to_pylist() == expected
        assert {field.name: str(field.type).removeprefix("large_") for field in table.schema} == kinds


def by_sql(path: str) -> pa.Table:
    return pa.table(duckdb.read_parquet(path))


@pytest.mark.parametrize(
    ("arguments", "kept"),
    [(["solve", "--keep-columns"], [0, 1, 2, 3]), (["filter", "--clues", "..60"], [0, 2, 3]), (["dedupe"], [0, 1, 2])],
    ids=["solve", "filter", "dedupe"],
)
@pytest.mark.parametrize("write", WRITERS)
def test_typed_and_nested_columns_pass_through(write: Writer, arguments: list[str], kept: list[int]) -> None:
    write(TYPED, "zstd")
    run(*arguments, "in.parquet", "-o", "out.parquet")
    names = TYPED.column_names
    assert pq.read_table("out.parquet").select(names).to_pylist() == TYPED.take(kept).to_pylist()
    before, after = by_sql("in.parquet"), by_sql("out.parquet").select(names)
    assert after.schema == before.schema and after.to_pylist() == [before.to_pylist()[row] for row in kept]
    # Arrow's note that a column was a dictionary is no part of Parquet's types.
    frames = [pl.read_parquet(name).select(names).cast({"name": pl.String}) for name in ("in.parquet", "out.parquet")]
    assert frames[1].schema == frames[0].schema and frames[1].equals(frames[0][kept])


def test_a_frame_comes_back_with_its_index_and_its_categories_in_order() -> None:
    levels = pd.Categorical(["hard", None, "easy"], ["easy", "medium", "hard"], ordered=True)
    times = pd.to_datetime([0, 1, 2], unit="s", utc=True).tz_convert("Europe/Rome")
    columns = {"puzzle": [PUZZLE, MULTIPLE, PUZZLE], "level": levels, "at": times, "took": times - times[0]}
    pd.DataFrame(columns, index=pd.Index(["x", "y", "z"], name="id")).to_parquet("in.parquet")
    frame = pd.read_parquet("in.parquet")
    said = run("solve", "--keep-columns", "in.parquet", "-o", "in.parquet", codes=(2,)).stderr
    assert "the time zone of 'at'" in said and "the order of categories of 'level'" in said
    run("dedupe", "in.parquet", "-o", "in.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet("in.parquet"), frame[:2])


def test_a_partitioned_folder_becomes_the_table_that_pyarrow_reads() -> None:
    took = pa.array([1, 2], pa.duration("s"))
    pq.write_to_dataset(pa.table({"puzzle": [PUZZLE, MULTIPLE], "took": took, "by": ["a/b", "c"]}), "set", ["by"])
    run("dedupe", "set", "-o", "out.parquet")
    assert pq.read_table("out.parquet").schema == pq.read_table("set").schema
    assert pl.read_parquet("out.parquet").to_dicts() == pq.read_table("set").to_pylist()


def test_lists_and_nulls_keep_their_rows_across_row_groups() -> None:
    rows = range(140_000)
    marks = [None if row % 7 == 0 else [row, None] * (900 if row % 5000 == 1 else row % 3) for row in rows]
    table = pa.table({"puzzle": [PUZZLE] * len(rows), "marks": marks})
    pq.write_table(table, "in.parquet")
    run("solve", "--keep-columns", "in.parquet", "-o", "out.parquet")
    assert pq.ParquetFile("out.parquet").num_row_groups > 1
    assert pq.read_table("out.parquet").select(table.column_names).equals(table)


def test_typed_columns_reach_python() -> None:
    by_pyarrow(TYPED, "snappy")
    table, names = (
        ninefold.read("in.parquet"),
        ["id", "puzzle", "small", "large", "weight", "seen", "name", "tags", "grid", "meta"],
    )
    assert {name: table[name] for name in names} == TYPED.select(names).to_pydict()
    assert (table["day"][0], table["price"][0]) == ("2024-02-29", 1.5)


def test_json_keys_become_typed_columns() -> None:
    fields: dict[str, Any] = {"count": [1, None], "share": [1, 0.5], "seen": [True, False], "by": ["a", None]}
    run("convert", "--keep-columns", file_of(puzzle=PROPER[:2], **fields), "-o", "out.parquet")
    assert pq.read_table("out.parquet").select(list(fields)).equals(pa.table(fields))


def test_a_table_with_no_rows() -> None:
    by_pyarrow(TYPED.slice(0, 0), "snappy")
    run("dedupe", "in.parquet", "-o", "out.parquet")
    assert pl.read_parquet("out.parquet").select(TYPED.column_names).shape == (0, TYPED.num_columns)


def test_what_cannot_be_read_is_named() -> None:
    by_pyarrow(TYPED, "brotli")
    assert "snappy, zstd, gzip or none" in run("solve", "in.parquet", codes=(2,)).stderr
    by_pyarrow(TYPED, "snappy")
    Path("cut.parquet").write_bytes(Path("in.parquet").read_bytes()[:-20])
    with pytest.raises(ValueError, match="cut.parquet.*cut short or damaged"):
        ninefold.read("cut.parquet")
