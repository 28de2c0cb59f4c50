//! `repair` and `minimize`, held against an engine that they do not use.

use crate::support::*;
use ninefold::{Engine, Solver};

fn solutions(board: &str) -> u64 {
    let mut solver = Solver::new(Engine::Single);
    board.parse().map_or(0, |puzzle| solver.count(&puzzle, 2).found())
}

fn with(board: &str, cell: usize, symbol: char) -> String {
    format!("{}{symbol}{}", &board[..cell], &board[cell + 1..])
}

fn givens(board: &str) -> impl Iterator<Item = usize> {
    board.match_indices(|symbol| symbol != '.').map(|(cell, _)| cell)
}

fn is_symmetric(board: &str) -> bool {
    givens(board).all(|cell| board.as_bytes()[80 - cell] != b'.')
}

#[test]
fn the_suspects_are_just_the_givens_whose_change_would_do() {
    let slip = |(turn, puzzle): (usize, &str)| {
        let cell = givens(puzzle).nth(turn % 20).unwrap();
        with(puzzle, cell, char::from(b'1' + (puzzle.as_bytes()[cell] - b'0' + turn as u8 % 8) % 9))
    };
    let slips: Vec<_> = bank().lines().take(40).enumerate().map(slip).filter(|board| solutions(board) != 1).collect();
    assert!(slips.len() > 30);
    let table = run("repair -f csv", slips.join("\n"));
    assert!(table.exits(0).starts_with("index,source,line,puzzle,status,repaired,changes,suspects,ambiguous\n"));
    let mends = column(&table.stdout, "repaired").into_iter().zip(column(&table.stdout, "suspects"));
    for (board, (repaired, suspects)) in slips.iter().zip(mends) {
        let would_do = |&cell: &usize| ".123456789".chars().any(|symbol| solutions(&with(board, cell, symbol)) == 1);
        let expected: Vec<_> =
            givens(board).filter(would_do).map(|cell| format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)).collect();
        assert_eq!((suspects, solutions(repaired)), (&*expected.join(" "), 1), "{board}");
        let changed = givens(board).filter(|&cell| board[cell..=cell] != repaired[cell..=cell]).count();
        assert_eq!(changed, usize::from(solutions(board) == 0), "{board}");
    }
}

#[test]
fn a_sound_puzzle_stays_and_a_hopeless_one_gets_its_status() {
    let hopeless = with(CONFLICT, 72, '9');
    let mended = run("repair", lines(&[PUZZLE, &hopeless, MALFORMED]));
    assert_eq!(mended.exits(1), lines(&[PUZZLE, "conflict", "malformed"]));
    assert_eq!(run("repair", MULTIPLE).exits(0).matches('.').count(), 3);
    assert!(run("solve", UNSOLVABLE).stderr.contains("repair") && run("check", UNSOLVABLE).stdout.contains("repair"));
}

#[test]
fn new_clues_keep_the_symmetry() {
    let draft = format!("{0}{1}{0}", ".".repeat(18), &PUZZLE[18..63]);
    for repaired in run("repair --symmetry rotate180", lines(&[&draft, &".".repeat(81)])).exits(0).lines() {
        assert!(is_symmetric(repaired) && solutions(repaired) == 1, "{repaired}");
    }
}

#[test]
fn a_minimized_puzzle_needs_every_clue() {
    let minimized = run("minimize --seed 1", lines(&[PUZZLE, SOLUTION, SOLUTION]));
    assert_eq!(minimized.exits(0).lines().count(), 3);
    for (puzzle, start) in minimized.stdout.lines().zip([PUZZLE, SOLUTION, SOLUTION]) {
        assert!(solutions(puzzle) == 1 && givens(puzzle).all(|cell| solutions(&with(puzzle, cell, '.')) == 2));
        assert!(givens(puzzle).all(|cell| puzzle[cell..=cell] == start[cell..=cell]));
    }
    assert_ne!(run("minimize --seed 1", SOLUTION).stdout, run("minimize --seed 2", SOLUTION).stdout);
    assert_eq!(run("minimize", MULTIPLE).exits(1), "");
}

#[test]
fn clues_go_with_their_images() {
    let puzzle = run("minimize --symmetry rotate180", SOLUTION).exits(0).trim().to_owned();
    assert!(is_symmetric(&puzzle) && solutions(&puzzle) == 1);
    assert!(givens(&puzzle).all(|cell| solutions(&with(&with(&puzzle, cell, '.'), 80 - cell, '.')) == 2));
}

#[test]
fn a_search_that_gives_up_proves_nothing() {
    let board = "2...7.....7.8.4......6.............7.3.4...5..4...89.2..7..2.............8....4..";
    let hurried = run("repair --variant diagonal --max-nodes 10 -f csv", board);
    assert_eq!(column(hurried.exits(1), "status"), ["gave-up"]);
    assert_eq!(column(run("repair --variant diagonal -f csv", board).exits(0), "changes"), ["r1c1=1"]);
}
