"""Every function agrees with the command on the same input."""

import csv
from itertools import pairwise
from pathlib import Path
from typing import Any

import pytest
from common import (
    MALFORMED,
    MIXED,
    MULTIPLE,
    PENCILMARKS,
    PROPER,
    PUZZLE,
    READABLE,
    SOLUTION,
    columns_of,
    file_of,
    flags,
    rows,
    run,
)

import ninefold

Options = dict[str, Any]
RATED = "status clues difficulty er ep ed technique steps capped minutes level"


def test_the_command_is_whole_and_has_the_packages_version() -> None:
    assert run("--version").stdout.split()[:2] == ["ninefold", ninefold.__version__]
    assert run("solve", "-p", PUZZLE, codes=(0,)).stdout == SOLUTION + "\n"
    assert "multiple" in run("check", "-p", MULTIPLE, codes=(1,)).stdout
    assert "absent.txt" in run("solve", "absent.txt", codes=(2,)).stderr
    assert "--port" in run("serve", "--help", codes=(0,)).stdout
    run("book", "-p", PUZZLE, "-o", "book.pdf", codes=(0,))
    assert Path("book.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("name", "options", "columns"),
    [
        ("solve", {}, "status solution"),
        ("solve", {"assume_unique": True}, "status solution"),
        ("count", {}, "status solutions capped"),
        ("count", {"limit": 2}, "status solutions capped"),
        ("rate", {}, RATED),
        ("rate", {"max_rating": 3.4}, RATED),
        ("rate", {"grades": "Gentle=..2,Tough=2.1.."}, RATED),
        ("canonical", {}, "canonical"),
        ("repair", {}, "status repaired changes suspects ambiguous"),
        ("repair", {"symmetry": "rotate180"}, "status repaired changes suspects ambiguous"),
    ],
)
def test_a_row_for_each_board(name: str, options: Options, columns: str) -> None:
    boards = [*MIXED, PENCILMARKS]
    result = getattr(ninefold, name)(boards, **options)
    assert list(result) == columns.split()
    assert result == columns_of(rows(name, file_of(puzzle=boards), *flags(options)), result)


@pytest.mark.parametrize("threads", [1, 2, None])
def test_many_boards_keep_their_order(threads: int | None) -> None:
    boards = ninefold.morph(READABLE, 500, seed=1)["puzzle"]
    boards[::997] = [MALFORMED] * len(boards[::997])
    result = ninefold.count(boards, limit=5, threads=threads)
    assert result == columns_of(rows("count", "--limit", 5, file_of(puzzle=boards)), result)


def test_stats() -> None:
    result = ninefold.solve(MIXED, stats=True)
    table = list(csv.DictReader(run("solve", file_of(puzzle=MIXED), "--stats", "-").stdout.splitlines()))
    for name in ("recursions", "guesses", "backtracks", "max_depth"):
        assert result[name] == [int(row[name]) if row[name] else None for row in table]
    assert [nanos is None for nanos in result["nanos"]] == [board == MALFORMED for board in MIXED]


@pytest.mark.parametrize("options", [{}, {"seed": 3}, {"symmetry": "rotate180"}])
def test_minimize(options: Options) -> None:
    result = ninefold.minimize(MIXED, **options)
    expected = {row["index"]: row["puzzle"] for row in rows("minimize", file_of(puzzle=MIXED), *flags(options))}
    assert result["puzzle"] == [expected.get(index + 1) for index in range(len(MIXED))]
    assert result["status"] == ninefold.solve(MIXED)["status"]


EVIDENCE = ("effect", "units", "cells", "candidates", "chains")


def evidence_of(step: dict[str, Any]) -> list[str]:
    """A step's lists, as the command's table writes them."""

    def written(candidates: list[dict[str, Any]], sign: str) -> str:
        return ",".join(f"{it['cell']}{'=' if it.get('holds') else sign}{it['digit']}" for it in candidates)

    effect = written([step["placement"]], "=") if step["placement"] else written(step["removals"], "<>")
    chains = ";".join(written(chain, "<>") for chain in step["chains"])
    return [effect, ",".join(step["units"]), ",".join(step["cells"]), written(step["pattern"], "#"), chains]


@pytest.mark.parametrize("options", [{}, {"max_rating": 2.6}, {"path": "player"}, {"at": "locked-candidates"}])
def test_explain(options: Options) -> None:
    result, table = ninefold.explain(MIXED, **options), rows("explain", file_of(puzzle=MIXED), *flags(options))
    names = ("step", "technique", "rating", "text", "reasoning", "effect")
    for index, steps in enumerate(result["steps"]):
        own = [row for row in table if row["index"] == index + 1]
        expected = [row for row in own if row["step"]]
        assert columns_of(steps, names) == columns_of(expected, names)
        assert [evidence_of(step) for step in steps] == [[row[name] for name in EVIDENCE] for row in expected]
        assert (result["status"][index], result["capped"][index]) == (own[-1]["status"], own[-1]["capped"])


def test_each_step_leads_to_the_board_and_candidates_of_the_next() -> None:
    def place(candidate: dict[str, Any]) -> int:
        return (int(candidate["cell"][1]) - 1) * 9 + int(candidate["cell"][3]) - 1

    steps = ninefold.explain(PROPER[-1])["steps"]
    assert steps[0]["board"] == PROPER[-1] and any(step["removals"] for step in steps)
    for step, after in pairwise(steps):
        board = list(step["board"])
        if placed := step["placement"]:
            board[place(placed)] = str(placed["digit"])
        assert "".join(board) == after["board"]
        for removed in step["removals"]:
            mark = place(removed) * 9 + removed["digit"] - 1
            assert (step["candidates"][mark], after["candidates"][mark]) == (str(removed["digit"]), ".")
    hint = ninefold.explain(PROPER[-1], next_only=True, path="rated")["steps"]
    assert hint == steps[: 1 + next(place for place, step in enumerate(steps) if step["placement"])]


def test_a_lesson_is_hinted_and_told_link_by_link() -> None:
    lesson = ninefold.generate(1, technique="skyscraper", seed=1)["puzzle"][0]
    [step] = ninefold.explain(lesson, at="skyscraper")["steps"]
    assert ninefold.explain(step["candidates"], next_only=True)["steps"][0]["effect"] == step["effect"]
    [chain] = step["chains"]
    assert [link["premises"] for link in chain] == [[], [0], [1], [2]]
    assert all(link["text"] in step["reasoning"] for link in chain)


def test_minutes_can_be_left_out() -> None:
    timed = ninefold.rate(MIXED)
    assert ninefold.rate(MIXED, minutes=False) == {name: timed[name] for name in RATED.split()[:-2]}


def test_a_bank_is_made_against_boards_or_a_file() -> None:
    old = ninefold.generate(3, level=2, seed=5)["puzzle"]
    disguised = ninefold.morph(old[:2], seed=1)["puzzle"]
    new = ninefold.generate(3, level=2, seed=5, against=disguised)["puzzle"]
    assert new[2] == old[2] and not set(new[:2]) & set(old)
    assert ninefold.generate(3, level=[2], seed=5, against=Path(file_of(puzzle=disguised)))["puzzle"] == new


@pytest.mark.parametrize(
    "options",
    [
        {"max_rating": 7.5},
        {"difficulty": ["easy", "hard"], "symmetry": "rotate180"},
        {"rating": "2..3", "clues": "..26", "minimal": True},
        {"technique": "x-wing", "max_rating": 4},
        {"grades": "Gentle=..2,Tough=2.1..4", "difficulty": "Tough"},
        {"pattern": PUZZLE},
        {"level": "2,6", "without": "uniqueness"},
        {"minutes": "5..6.5"},
    ],
)
def test_generate(options: Options) -> None:
    bank, table = ninefold.generate(3, seed=5, **options), rows("generate", "-n", 3, "--seed", 5, *flags(options))
    assert bank == columns_of(table, table[0])
    later = ninefold.generate(1, seed=5, start=1, labels=False, **options)
    assert later == columns_of(table[1 : 1 + len(table) // 3], ["index", "puzzle", "solution", "clues"])


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"distinct": True, "expect": 3},
        {"difficulty": "easy", "minimal": True},
        {"level": 2, "minutes": "..5", "without": "chains"},
        {"solved": True, "require_solutions": True},
    ],
)
def test_check(options: Options) -> None:
    boards = [*MIXED, PUZZLE]
    solutions = [SOLUTION, SOLUTION, *[None] * (len(boards) - 2)]
    result = ninefold.check(boards, solutions=solutions, **options)
    table = rows("check", file_of(puzzle=boards, solution=solutions), *flags(options))
    assert result["index"] == [row["index"] and row["index"] - 1 for row in table]
    assert result["problem"] == [row["problem"] for row in table]
    assert result["detail"] == [row["detail"].replace("boards.jsonl:1", "boards:0") for row in table]


def test_score() -> None:
    answers = [SOLUTION, f"So: {SOLUTION[:79]}97.", SOLUTION[:80], PUZZLE, None]
    result = ninefold.score([PUZZLE] * 5, answers)
    assert result["answered"] == [True, True, False, False, False]
    name = file_of(puzzle=[PUZZLE] * 5, reply=answers, number=range(5))
    table = rows("score", name, "--answer-column", "reply", "--by", "number")[:-1]
    assert result == columns_of(table, result)


def test_score_pairs_many_answers_with_their_boards() -> None:
    copies = ninefold.morph(PUZZLE, 10_000, solutions=SOLUTION, seed=1)
    answers = [SOLUTION if place % 7 == 0 else right for place, right in enumerate(copies["solution"])]
    assert ninefold.score(copies["puzzle"], answers)["correct"] == [place % 7 != 0 for place in range(10_000)]


def test_morph() -> None:
    solutions = ninefold.solve(MIXED)["solution"]
    result = ninefold.morph(MIXED, 3, solutions=solutions, seed=9)
    table = rows("morph", "-n", 3, "--seed", 9, file_of(puzzle=MIXED, solution=solutions))
    made = [row for row in zip(*result.values(), strict=True) if row[1]]
    assert made == [(row["index"] - 1, row["puzzle"], row["solution"]) for row in table]
    assert len(result["index"]) == 3 * len(MIXED)


def test_dedupe() -> None:
    boards, others = MIXED + ninefold.morph(PROPER[:6], seed=1)["puzzle"], ninefold.morph(PROPER[4:8], seed=2)["puzzle"]
    result = ninefold.dedupe(boards, against=others)
    against = file_of("against.jsonl", puzzle=others)
    kept = rows("dedupe", file_of(puzzle=boards), "--against", against, "--duplicates", "twins.csv")
    assert [board for board, keep in zip(boards, result["keep"], strict=True) if keep] == [
        row["puzzle"] for row in kept
    ]
    twins = {
        int(row["line"]) - 1: (row["twin_source"].removesuffix(".jsonl"), int(row["twin_line"]) - 1)
        for row in csv.DictReader(Path("twins.csv").read_text().splitlines())
    }
    found = list(zip(result["twin_source"], result["twin"], strict=True))
    assert len(twins) == 10 and found == [twins.get(index, (None, None)) for index in range(len(boards))]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json", "a.parquet", "a.sdk", "a.opensudoku"])
def test_read(name: str) -> None:
    run("convert", file_of(puzzle=READABLE), "-o", name)
    table = ninefold.read(Path(name))
    assert (table["puzzle"], table["status"]) == (READABLE, [row["status"] for row in rows("solve", name)])


def test_read_gives_stored_solutions_and_other_fields() -> None:
    Path("set").mkdir()
    file_of("set/1.jsonl", puzzle=[PUZZLE, MALFORMED], solution=[SOLUTION, None], status=[1, 2], tags=[["a"], None])
    file_of("set/2.jsonl", puzzle=[MULTIPLE], weight=[0.5])
    assert ninefold.read("set") == {
        "status": ["unique", "malformed", "multiple"],
        "puzzle": [PUZZLE, None, MULTIPLE],
        "solution": [SOLUTION, None, None],
        "input_status": [1, 2, None],
        "tags": [["a"], None, None],
        "weight": [None, None, 0.5],
    }
    Path("prose.txt").write_text("There is no puzzle here.\n")
    with pytest.raises(ValueError, match="prose.txt: no puzzles found"):
        ninefold.read("prose.txt")
    with pytest.raises(FileNotFoundError):
        ninefold.read("absent.txt")
