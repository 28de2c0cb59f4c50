//! Tests of reading and writing together. Each runs at 9×9, at 6×6 and as a jigsaw, and reads every input twice: whole,
//! and a few bytes at a time.

mod bytes;
mod documents;
mod grids;
mod lines;
mod programs;
mod properties;
mod solutions;
mod tables;

use super::{InputFormat, ReadOptions, probe};
use crate::record::BoardBuf;
use crate::variant::Notation;
use probe::Outcome;

/// Some rules, and boards to write in them.
#[derive(Clone)]
struct Kit {
    options: ReadOptions,
    /// `A` and its solution `S`; and `B`, whose first row and first column are empty.
    boards: [&'static str; 3],
    regions: &'static str,
}

/// The puzzle on Wikipedia's Sudoku page, with its solution.
const NINE: [&str; 3] = [
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179",
    "...........3.2.6...9.3.5..1..18.64.............67.82....26.95...8.2.3..9..5.1.3..",
];
const SIX: [&str; 3] = [
    "36..2.5..3.1.13..52..6...3..5.4.2..6",
    "361524524361613245245613136452452136",
    "........4.6..1.2.5.......36.5...21.6",
];
const REGIONS: &str = "AAAABBCCCAAABBBCCCAABBBBCCCDDDEEEFFFDDDEEEFFFDDDEEEFFFGGGHHHIIIGGGHHHIIIGGGHHHIII";

fn kits() -> [Kit; 3] {
    probe::notations().map(|notation| Kit {
        options: ReadOptions { notation, ..ReadOptions::default() },
        boards: if notation.side() == 9 { NINE } else { SIX },
        regions: if notation.has_regions() { REGIONS } else { "" },
    })
}

impl Kit {
    fn notation(&self) -> Notation {
        self.options.notation
    }

    fn side(&self) -> usize {
        self.notation().side()
    }

    fn column(&self, name: &str) -> Self {
        Self { options: ReadOptions { column: Some(name.to_owned()), ..self.options.clone() }, ..*self }
    }

    fn from(&self, format: InputFormat) -> Self {
        Self { options: ReadOptions { from: Some(format), ..self.options.clone() }, ..*self }
    }

    /// Fills in a template.
    ///
    /// | in it | becomes |
    /// |---|---|
    /// | `«A»`, `«S»`, `«B»` | That board. `«O»` and `«T»` are `A` and `S` with two digits exchanged. |
    /// | `«A zeros»`, `«A rows»` and so on | The same in another form. |
    /// | `«cells»`, `«side-1»` and so on | That number. |
    /// | `⟨ R⟩` | For a jigsaw, the text with its regions for `R`. Else nothing. |
    fn text(&self, template: &str) -> String {
        let replace = |text: &str, [open, close]: [char; 2], with: &dyn Fn(&str) -> String| {
            let part =
                |part: &str| part.split_once(close).map_or(part.to_owned(), |(inside, after)| with(inside) + after);
            text.split(open).map(part).collect::<String>()
        };
        let optional =
            |inside: &str| if self.regions.is_empty() { String::new() } else { inside.replace('R', self.regions) };
        replace(&replace(template, ['⟨', '⟩'], &optional), ['«', '»'], &|name| self.expand(name))
    }

    fn expand(&self, name: &str) -> String {
        let (name, form) = name.split_once(' ').unwrap_or((name, ""));
        let (side, cells, [a, solved, b]) = (self.side(), self.notation().cells(), self.boards);
        let renamed = |board: &str| board.replace('1', "!").replace('2', "1").replace('!', "2");
        let number = |base: usize, change: &str| (base as isize + change.parse().unwrap_or(0)).to_string();
        let board = match name {
            "A" => a.to_owned(),
            "S" => solved.to_owned(),
            "B" => b.to_owned(),
            "O" => renamed(a),
            "T" => renamed(solved),
            _ if name.starts_with("cells") => return number(cells, &name["cells".len()..]),
            _ => return number(side, name.strip_prefix("side").unwrap()),
        };
        let list = |cell: &str| format!("[{}]", vec![cell; side].join(","));
        match form {
            "" => board,
            "zeros" => board.replace('.', "0"),
            "short" => board[1..].to_owned(),
            "rows" => self.grid(&format!("{}\n", "?".repeat(side)).repeat(side), &board, "."),
            "fields" => fill(&vec!["?"; cells].join(","), &board, "0"),
            "nested" => fill(&list(&list("?")), &board, "0"),
            "nulls" => fill(&list(&list("?")), &board, "null"),
            "tall" => fill(&list(&list("?")), &board, "0").replace("],", "],\n"),
            "escaped" => self.expand(&format!("{name} rows")).replace('\n', "\\n"),
            // What a format that has no room for regions gives.
            "bare" if self.regions.is_empty() => board,
            "bare" => "a jigsaw needs its regions".to_owned(),
            _ => panic!("no form is called {form}"),
        }
    }

    /// [Fills](fill) a template of a grid, with a jigsaw's letters after each row.
    fn grid(&self, template: &str, board: &str, blank: &str) -> String {
        let mut letters = self.regions.as_bytes().chunks(self.side()).map(String::from_utf8_lossy);
        let line = |line: &str| match line.contains('?').then(|| letters.next()).flatten() {
            Some(letters) => format!("{}  {letters}\n", line.trim_end_matches('\n')),
            None => line.to_owned(),
        };
        fill(&template.split_inclusive('\n').map(line).collect::<String>(), board, blank)
    }

    fn read(&self, template: &str) -> Outcome {
        self.read_bytes(self.text(template).as_bytes())
    }

    fn read_bytes(&self, bytes: &[u8]) -> Outcome {
        probe::read_both_ways(bytes, &self.options, 7)
    }

    /// Asserts the records of an input. A cause need only begin with what is expected.
    #[track_caller]
    fn assert_reads(&self, template: &str, expected: &[&str]) -> Outcome {
        let (outcome, expected): (_, Vec<_>) = (self.read(template), expected.iter().map(|it| self.text(it)).collect());
        let found = said(&outcome);
        let agrees = found.len() == expected.len() && found.iter().zip(&expected).all(|(is, was)| is.starts_with(was));
        let (text, error) = (self.text(template), &outcome.error);
        assert!(
            agrees && error.is_none(),
            "{}\n{text}\ngave {found:#?}, {error:?}\nnot {expected:#?}",
            self.notation().rules
        );
        let has_its_regions = |board: &BoardBuf| board.view().regions().unwrap_or_default() == self.regions;
        assert!(outcome.puzzles().iter().flatten().all(has_its_regions), "{text}");
        outcome
    }

    /// Asserts each record's stored solution, or why it is none. It is empty where there is no such thing.
    #[track_caller]
    fn assert_solutions(&self, template: &str, puzzles: &[&str], expected: &[&str]) {
        let outcome = self.assert_reads(template, puzzles);
        assert_eq!(outcome.records.len(), expected.len());
        for (record, expected) in outcome.records.iter().zip(expected.iter().map(|it| self.text(it))) {
            let found = record.solution.clone().map(spelled).unwrap_or_default();
            let agrees = found.starts_with(&expected) && found.is_empty() == expected.is_empty();
            assert!(agrees, "{}\nhas the solution {found:?}, not {expected:?}", self.text(template));
        }
    }

    #[track_caller]
    fn assert_refused(&self, template: &str, cause: &str) {
        assert_failed(self.read(template), cause);
    }
}

/// Each record's puzzle, or the cause of its damage.
fn said(outcome: &Outcome) -> Vec<String> {
    outcome.puzzles().into_iter().map(spelled).collect()
}

fn spelled(board: Result<BoardBuf, String>) -> String {
    board.map_or_else(|cause| cause, |board| board.view().to_string())
}

#[track_caller]
fn assert_failed(outcome: Outcome, cause: &str) {
    assert!(outcome.error.as_ref().is_some_and(|error| error.contains(cause)), "no {cause:?} in {:?}", outcome.error);
}

/// Fills each `?` of `template` with the next cell of `board`, and writes `blank` for an empty one.
fn fill(template: &str, board: &str, blank: &str) -> String {
    let mut cells = board.chars().map(|cell| if cell == '.' { blank.to_owned() } else { cell.to_string() });
    let text = template.chars().map(|found| if found == '?' { cells.next().unwrap() } else { found.into() }).collect();
    assert_eq!(cells.next(), None);
    text
}
