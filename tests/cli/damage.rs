//! One record of a file is damaged, anywhere in its board: `check` fails, and no other record changes.

use crate::support::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use std::sync::LazyLock;

const RECORDS: usize = 4;

/// A file, and for each record where its cells stand.
struct Sample {
    text: String,
    cells: Vec<Vec<usize>>,
}

/// Each record has its digits renamed in its own way, so that no answer can pass for its neighbour's.
fn renamed(board: &str, place: usize) -> String {
    let rename =
        |cell: char| cell.to_digit(10).map_or(cell, |digit| char::from(b'1' + (digit as usize + place) as u8 % 9));
    board.chars().map(rename).collect()
}

fn puzzles() -> Vec<&'static str> {
    static PUZZLES: LazyLock<Vec<String>> =
        LazyLock::new(|| bank().lines().zip(0..RECORDS).map(|(puzzle, place)| renamed(puzzle, place)).collect());
    PUZZLES.iter().map(String::as_str).collect()
}

/// The first puzzles of the bank in every format that is written, and in layouts that are only read.
static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let formats = ["line", "grid", "compact", "csv", "json", "jsonl", "sdm", "sdk", "ss", "opensudoku"];
    let written = formats.map(|format| ninefold(&["convert", "-f", format], lines(&puzzles())).stdout);
    let each = |between: &str, write: &dyn Fn(usize, &str) -> String| {
        puzzles().into_iter().enumerate().map(|(place, puzzle)| write(place, puzzle)).collect::<Vec<_>>().join(between)
    };
    let spread = |puzzle: &str| puzzle.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(",");
    let rows = |puzzle: &str| (0..9).map(|row| format!("[{}]", spread(&puzzle[row * 9..][..9]))).collect::<Vec<_>>();
    let others = [
        each("\n", &|place, puzzle| format!("{puzzle},{}", renamed(SOLUTION, place))),
        each("\n", &|_, puzzle| spread(puzzle)),
        format!("[{}]", each(",", &|_, puzzle| format!("[{}]", rows(puzzle).join(",")))),
        format!("{{{}}}", each(",\n", &|place, puzzle| format!(r#""day{place}": "{puzzle}""#))),
        format!(r#"{{"puzzle": [{}]}}"#, each(", ", &|_, puzzle| format!(r#""{puzzle}""#))),
        format!("BOARDS = [\n{}\n]", each(",\n", &|_, puzzle| format!("  [{}]", rows(puzzle).join(",\n   ")))),
    ];
    written.into_iter().chain(others).map(locate).collect()
});

fn locate(text: String) -> Sample {
    let marks: Vec<_> = text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_digit() || *byte == b'.').collect();
    let cells_of = |puzzle: &str| {
        let is_it = |run: &&[(usize, u8)]| run.iter().map(|mark| mark.1.max(b'0')).eq(puzzle.replace('.', "0").bytes());
        marks.windows(81).find(is_it).unwrap().iter().map(|&(place, _)| place).collect()
    };
    Sample { cells: puzzles().into_iter().map(cells_of).collect(), text }
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(text).is_ok()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn check_fails_and_the_other_records_stay(victim in 0..RECORDS, cell: Index, slip in select(&["q", "77", "é", "\u{1}"][..])) {
        for Sample { text, cells } in &*SAMPLES {
            let at = *cell.get(&cells[victim]);
            let damaged = [&text[..at], slip, &text[at + 1..]].concat();
            prop_assert_eq!(ninefold(&["check"], &damaged).code, 1, "{}", damaged);
            let answer = |place| if place == victim { "malformed\n".into() } else { renamed(SOLUTION, place) + "\n" };
            let (expected, answers): (String, _) = ((0..RECORDS).map(answer).collect(), ninefold(&["solve"], &damaged));
            // A syntax error in a document of JSON is its only record.
            let is_unparsed = text.starts_with("{\"") && is_json(text) && !is_json(&damaged);
            prop_assert_eq!(answers.stdout, if is_unparsed { "malformed\n" } else { &expected }, "{}", damaged);
        }
    }
}
