"""Other sizes and rules, as strings and as arrays."""

from pathlib import Path
from typing import Any

import numpy as np
import pytest
from common import array_of, columns_of, flags, rows, run

import ninefold

RULES: list[dict[str, Any]] = [
    {"size": 4},
    {"size": 6, "variant": "jigsaw"},
    {"variant": "diagonal"},
    {"variant": "windoku"},
    {"symbols": "ABCDEFGHI"},
    {"size": 16, "symbols": "0123456789ABCDEF"},
]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_functions_agree_with_the_command(rules: dict[str, Any]) -> None:
    grade = "easy" if rules.get("size") == 4 else "medium"
    run("generate", "-n", 3, "--seed", 1, "-d", grade, *flags(rules), "-o", "bank.csv")
    bank, table = (
        ninefold.generate(3, seed=1, difficulty=grade, **rules),
        rows("generate", "-n", 3, "--seed", 1, "-d", grade, *flags(rules)),
    )
    assert bank == columns_of(table, table[0])
    read = ninefold.read("bank.csv", **rules)
    assert all(read.get(name) == bank.get(name) for name in ("puzzle", "solution", "regions"))

    puzzles, options = bank["puzzle"], rules | {"regions": bank.get("regions")}
    for name in ("solve", "count", "rate", "repair", "minimize")[: 4 if rules.get("size") == 16 else 5]:
        result = getattr(ninefold, name)(puzzles, **options)
        assert result.pop("status") == ["unique"] * 3
        assert result == columns_of(rows(name, "bank.csv", *flags(rules)), result)
    steps = [step["text"] for steps in ninefold.explain(puzzles, **options)["steps"] for step in steps]
    assert steps == [row["text"] for row in rows("explain", "bank.csv", *flags(rules))]
    assert ninefold.check(puzzles, solutions=bank["solution"], difficulty=grade, **options)["problem"] == []
    answers = [bank["solution"][0], bank["solution"][0], puzzles[2]]
    assert ninefold.score(puzzles, answers, **options)["correct"] == [True, False, False]
    against = {"against": puzzles[1:2], "against_regions": bank["regions"][1:2] if "regions" in bank else None}
    assert ninefold.dedupe(puzzles, **against, **options)["keep"].tolist() == [True, False, True]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_arrays_hold_values_whatever_the_symbols(rules: dict[str, Any]) -> None:
    side, symbols = rules.get("size", 9), rules.get("symbols", "123456789")
    texts, bank = (ninefold.generate(2, seed=1, difficulty="easy", arrays=arrays, **rules) for arrays in (False, True))
    assert np.array_equal(bank["puzzle"], array_of(texts["puzzle"], side * side, symbols))
    squares, options = bank["puzzle"].reshape(2, side, side), rules | {"regions": bank.get("regions")}
    solutions = ninefold.solve(squares, **options)["solution"]
    assert np.array_equal(solutions, bank["solution"].reshape(2, side, side))
    assert ninefold.score(squares, solutions, **options)["correct"].all()
    step = ninefold.explain(squares, **options)["steps"][0][0]
    row, column = (int(number) - 1 for number in step["placement"]["cell"][1:].split("c"))
    assert step["placement"]["digit"] == solutions[0, row, column]
    assert step["candidates"][row, column, solutions[0, row, column] - 1]
    squares[0, 0, 0] = side + 1
    assert ninefold.solve(squares, **options)["status"].tolist() == ["malformed", "unique"]


def test_the_empty_4x4_board_has_288_solutions() -> None:
    assert ninefold.count(np.zeros((4, 4), int), size=4)["solutions"] == 288
    with pytest.warns(UserWarning, match="only 288 full grids"):
        ninefold.generate(289, size=4, seed=1)


def test_regions_may_be_shared_or_numbers() -> None:
    boxes = np.array([[0, 0, 1, 1], [0, 0, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]])
    for regions in ("AABBAABBCCDDCCDD", boxes, [boxes + 1, boxes]):
        assert ninefold.count(["." * 16] * 2, size=4, variant="jigsaw", regions=regions)["solutions"] == [288, 288]
    # With its rows for regions, a jigsaw is a Latin square.
    regions = ["AAAABBBBCCCCDDDD", "AAAAABBBCCCCDDDD", None]
    counted = ninefold.count(["." * 16] * 3, size=4, variant="jigsaw", regions=regions)
    assert (counted["solutions"], counted["status"][1:]) == ([576, None, None], ["malformed"] * 2)


def test_morph_keeps_the_size() -> None:
    run("generate", "--size", 6, "--seed", 1, "-o", "bank.csv")
    bank = ninefold.read("bank.csv", size=6)
    copies = ninefold.morph(bank["puzzle"], 2, solutions=bank["solution"], seed=2, size=6)
    del copies["index"]
    assert copies == columns_of(rows("morph", "--size", 6, "-n", 2, "--seed", 2, "bank.csv"), copies)


def test_a_board_that_outlasts_max_nodes_is_given_up() -> None:
    assert ninefold.solve("." * 256, size=16, max_nodes=1)["status"] == "gave-up"
    assert ninefold.check("." * 256, size=16, max_nodes=1)["detail"] == ["no verdict within max_nodes="]


@pytest.mark.parametrize("variant", ["classic", "diagonal", "jigsaw"])
def test_copies_keep_their_rules_and_their_form(variant: str) -> None:
    bank = ninefold.generate(3, size=6, variant=variant, seed=1)
    copies = ninefold.morph(bank["puzzle"], 8, seed=1, size=6, variant=variant, regions=bank.get("regions"))
    rules: dict[str, Any] = {"size": 6, "variant": variant, "regions": copies.get("regions")}
    assert set(ninefold.rate(copies["puzzle"], **rules)["status"]) == {"unique"}
    assert len(set(ninefold.canonical(copies["puzzle"], **rules)["canonical"])) == 3
    assert ninefold.dedupe(copies["puzzle"], **rules)["keep"].sum() == 3


def test_a_table_is_read_by_the_rules_of_each_row(tmp_path: Path) -> None:
    small, path = "...2.1.....4.4..", tmp_path / "mixed.csv"
    path.write_text(f"puzzle,size,variant\n{'.' * 81},9,classic\n{small},4,classic\n")
    table = ninefold.read(path)
    assert (table["size"], table["variant"], table["status"]) == ([9, 4], ["classic"] * 2, ["multiple", "unique"])
    with pytest.raises(ValueError, match="several sizes"):
        ninefold.read(path, arrays=True)
    path.write_text(f"puzzle,size,variant\n12,4,classic\n{small},4,classic\n")
    assert ninefold.read(path, arrays=True)["puzzle"].shape == (2, 16)


@pytest.mark.parametrize("variant", ["killer", "thermo", "arrow", "kropki", "anti-knight", "anti-king"])
def test_puzzles_with_constraints_are_made_as_by_the_command(variant: str) -> None:
    bank = ninefold.generate(2, seed=1, difficulty="medium", size=6, variant=variant)
    table = rows("generate", "-n", 2, "--seed", 1, "-d", "medium", "--size", 6, "--variant", variant)
    assert bank == columns_of(table, table[0])
    assert ninefold.solve(bank["puzzle"], size=6, constraints=bank["constraints"])["solution"] == bank["solution"]
    assert ninefold.solve(bank["puzzle"], size=6)["status"] == ["multiple"] * 2
