//! `generate` with cages, lines, dots and the moves of chess pieces.

use crate::support::*;
use std::collections::BTreeSet;

const THEMES: [&str; 6] = ["killer", "thermo", "arrow", "kropki", "anti-knight", "anti-king"];

/// A row and a column, from 0.
type Cell = (usize, usize);

/// The name, the number if it has one, and the cells of each item in a text.
fn items(text: &str) -> Vec<(&str, Option<usize>, Vec<Cell>)> {
    let cell = |word: &str| {
        let (row, column) = word.strip_prefix('R')?.split_once('C')?;
        Some((row.parse::<usize>().unwrap() - 1, column.parse::<usize>().unwrap() - 1))
    };
    let words = text.split('.').skip(1).map(|item| item.split('~'));
    words
        .map(|mut words| {
            (words.next().unwrap(), words.clone().find_map(|it| it.parse().ok()), words.filter_map(cell).collect())
        })
        .collect()
}

fn all_cells(side: usize) -> Vec<Cell> {
    (0..side * side).map(|cell| (cell / side, cell % side)).collect()
}

fn distance(one: Cell, other: Cell) -> (usize, usize) {
    let (down, across) = (one.0.abs_diff(other.0), one.1.abs_diff(other.1));
    (down.min(across), down.max(across))
}

/// The rules, said a second way.
fn obeys(side: usize, text: &str, grid: &str) -> bool {
    let (items, digit) = (items(text), |(row, column): Cell| usize::from(grid.as_bytes()[row * side + column] - b'0'));
    let never = |apart, is_barred: &dyn Fn(Cell, Cell) -> bool| {
        let cells = all_cells(side);
        cells.iter().all(|&one| cells.iter().all(|&other| distance(one, other) != apart || !is_barred(one, other)))
    };
    let lacks_dot = |one, other| {
        (digit(one) + 1 == digit(other) || 2 * digit(one) == digit(other))
            && !items.iter().any(|item| item.2.contains(&one) && item.2.contains(&other))
    };
    items.iter().all(|(name, number, cells)| {
        let digits: Vec<_> = cells.iter().map(|&cell| digit(cell)).collect();
        let is_line = cells.windows(2).all(|step| distance(step[0], step[1]).1 == 1);
        match *name {
            "Cage" => *number == Some(digits.iter().sum()) && BTreeSet::from_iter(&digits).len() == cells.len(),
            "Thermo" => is_line && digits.is_sorted_by(|one, next| one < next),
            "Arrow" => is_line && digits[0] == digits[1..].iter().sum::<usize>(),
            "WhiteDot" => digits[0].abs_diff(digits[1]) == 1,
            "BlackDot" => digits[0] == 2 * digits[1] || digits[1] == 2 * digits[0],
            "StrictKropki" => never((0, 1), &lacks_dot),
            "AntiKnight" => never((1, 2), &|one, other| digit(one) == digit(other)),
            "AntiKing" => never((1, 1), &|one, other| digit(one) == digit(other)),
            _ => panic!("no theme has {name}"),
        }
    })
}

#[test]
fn each_puzzle_keeps_its_rule_and_needs_it() {
    for (theme, side) in THEMES.into_iter().flat_map(|theme| [(theme, 6), (theme, 9)]) {
        let bank = run(&format!("generate --variant {theme} --size {side} -d easy,medium --seed 1 -f csv"), "");
        let bank = bank.exits(0);
        assert_eq!(column(bank, "difficulty"), ["easy", "medium"]);
        for (text, solution) in column(bank, "constraints").into_iter().zip(column(bank, "solution")) {
            assert!(!text.is_empty() && obeys(side, text, solution), "{text} {solution}");
        }
        run("check --labels --require-solutions --distinct --expect 2", bank).exits(0);
        let alone = run(&format!("solve --size {side} -f csv"), lines(&column(bank, "puzzle")));
        assert_eq!(column(&alone.stdout, "status"), ["multiple"; 2], "{theme}");
    }
}

#[test]
fn the_steps_solve_every_grade_below_expert() {
    for (theme, side) in THEMES.into_iter().zip([9, 6, 6, 6, 6, 6]) {
        let bank = run(&format!("generate --variant {theme} --size {side} -d easy,medium,hard --seed 2 -f csv"), "");
        let bank = bank.exits(0);
        assert_eq!(column(&run("rate -f csv", bank).stdout, "difficulty"), ["easy", "medium", "hard"]);
        let empty: usize = column(bank, "puzzle").iter().map(|puzzle| puzzle.matches('.').count()).sum();
        let steps = run("explain -f csv --columns effect", bank);
        assert_eq!(steps.exits(0).lines().filter(|effect| effect.contains('=')).count(), empty, "{theme}");
    }
}

#[test]
fn killers_have_the_cages_of_a_newspaper() {
    type Image = fn(Cell, usize) -> Cell;
    let symmetries: [(&str, Image); 4] = [
        ("none", |cell, _| cell),
        ("rotate180", |(row, column), last| (last - row, last - column)),
        ("rotate90", |(row, column), last| (column, last - row)),
        ("mirror", |(row, column), last| (row, last - column)),
    ];
    for ((symmetry, image), side) in symmetries.into_iter().flat_map(|symmetry| [(symmetry, 6), (symmetry, 9)]) {
        let words =
            format!("generate --variant killer --size {side} --symmetry {symmetry} -d medium -n 2 --seed 3 -f csv");
        let bank = run(&words, "");
        assert_eq!(column(bank.exits(0), "clues"), ["0"; 2]);
        for text in column(&bank.stdout, "constraints") {
            let cages: Vec<BTreeSet<Cell>> = items(text).into_iter().map(|item| item.2.into_iter().collect()).collect();
            let mut covered: Vec<_> = cages.iter().flatten().copied().collect();
            covered.sort_unstable();
            assert_eq!(covered, all_cells(side));
            assert!(cages.iter().filter(|cage| !(2..=5).contains(&cage.len())).count() <= 2, "{text}");
            for cage in &cages {
                let mut reached: BTreeSet<_> = cage.first().into_iter().collect();
                for cell in cage.iter().cycle().take(cage.len().pow(2)) {
                    reached.extend(reached.iter().any(|&&old| distance(old, *cell) == (0, 1)).then_some(cell));
                }
                assert_eq!(reached.len(), cage.len(), "{text}");
                assert!(cages.contains(&cage.iter().map(|&cell| image(cell, side - 1)).collect()), "{text}");
            }
        }
    }
}

#[test]
fn a_seed_gives_one_bank_on_any_threads_and_in_shards() {
    for rules in ["killer -d medium", "kropki --size 6", "anti-king --size 6 -d easy"] {
        let bank = |more: &str| run(&format!("generate --variant {rules} -n 6 --seed 4 -f csv {more}"), "").stdout;
        let whole = bank("-j 1");
        assert_eq!(whole.lines().count(), 7);
        assert_eq!(bank("-j 3 --simd scalar"), whole);
        assert_eq!(bank("--shard 1/2") + &bank("--shard 2/2"), whole);
    }
}

#[test]
fn a_technique_of_constraints_can_be_asked_for() {
    let bank = run("generate --variant killer --technique innies-outies -d medium --seed 5 -f csv", "");
    assert!(run("explain -f csv", bank.exits(0)).stdout.contains("innies-outies"));
}

#[test]
fn what_cannot_be_made_is_refused_with_the_reason() {
    for (options, reason) in [
        ("killer --size 4", "sizes 6 and 9"),
        ("killer -d extreme", "end at expert"),
        ("killer -d hard --clues 5", "no clues but its cages"),
        ("killer -d easy --minimal", "an easy killer"),
        ("thermo --technique innies-outies", "no thermo puzzle uses innies-outies"),
        ("anti-knight --size 6 -d expert", "too rare"),
        ("anti-king --clues 7", "fewer than 8 clues"),
        ("arrow --clues 79", "without its arrow rule"),
        ("kropki -f opensudoku", "opensudoku"),
    ] {
        run(&format!("generate --variant {options}"), "").fails_with(reason);
    }
    run("solve --variant killer", "").fails_with("states its own constraints");
}
