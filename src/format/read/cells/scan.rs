//! The boards of a document as they were met, each with what the text calls it.

use super::board::Found;
use crate::record::Field;
use std::sync::Arc;

/// Longer prose may speak of a solution without announcing one.
const MAX_TITLE_WORDS: usize = 4;

pub type Fields = Arc<dyn Fn() -> Vec<Field<'static>> + Send + Sync>;

#[derive(Default)]
pub struct Scan {
    pub entries: Vec<Entry>,
    /// That of the next board.
    pub title: Option<Title>,
    /// How many lines it has taken, and how many of them were prose.
    pub lines: u64,
    pub skipped: u64,
}

#[derive(Clone)]
pub struct Entry {
    pub line: u64,
    /// How many rows it has, if it is a grid.
    pub rows: usize,
    pub title: Option<Title>,
    pub found: Found,
    /// Works out its object's keys, if it has one and they are wanted.
    pub fields: Option<Fields>,
}

/// What the text above a board calls it. The number is the first in it, as in `Solution 12`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Title {
    Puzzle(Option<u32>),
    /// A SadMan file's `[State]`: a player's progress.
    Progress,
    Solution(Option<u32>),
    /// The next board is a solution, and so are the full boards after it.
    Solutions,
}

impl Title {
    pub fn of(prose: &str) -> Self {
        let prose = prose.trim().trim_start_matches(['#', '/', ' ']);
        let has = |word: &[u8]| prose.as_bytes().windows(word.len()).any(|found| found.eq_ignore_ascii_case(word));
        let is_solution = (has(b"solution") || has(b"answer")) && prose.split_whitespace().count() <= MAX_TITLE_WORDS;
        let is_other = |found: char| !found.is_ascii_digit();
        match prose.trim_start_matches(is_other).split(is_other).next().and_then(|digits| digits.parse().ok()) {
            None if prose.eq_ignore_ascii_case("[state]") => Self::Progress,
            None if is_solution && (has(b"solutions") || has(b"answers")) => Self::Solutions,
            number if is_solution => Self::Solution(number),
            number => Self::Puzzle(number),
        }
    }

    /// That of a key or a variable, which may hold one board or many.
    pub fn of_name(name: &str, is_one: bool) -> Self {
        Some(Self::of(name)).filter(|title| is_one || !title.is_solution()).unwrap_or(Self::Solutions)
    }

    /// A later title takes the place of an earlier one, but does not end a list of solutions.
    pub fn after(earlier: Option<Self>, later: Option<Self>) -> Option<Self> {
        if earlier == Some(Self::Solutions) { earlier } else { later.or(earlier) }
    }

    pub fn is_solution(self) -> bool {
        matches!(self, Self::Solution(_) | Self::Solutions)
    }
}

impl Scan {
    pub fn see(&mut self, title: Option<Title>) {
        self.title = Title::after(self.title, title);
    }

    pub fn push(&mut self, line: u64, rows: usize, found: Found) {
        self.entries.push(Entry { line, rows, title: self.title.take(), found, fields: None });
    }
}
