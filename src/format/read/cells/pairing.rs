//! Attaches a solution that stands apart to its puzzle.
//!
//! A full board is a solution if the input calls it one, right or wrong, or if it directly follows a puzzle and keeps
//! nearly all its givens. Every other board is a record.

use super::board::Found;
use crate::format::read::options::{InputFormat, ReadOptions};
use crate::record::{Field, RecordError};
use std::collections::VecDeque;

/// Longer prose may speak of a solution without announcing one.
const MAX_TITLE_WORDS: usize = 4;
/// How many of the waiting puzzles are searched for a solution's number.
const MAX_SEARCH: usize = 256;

/// A record of a document.
#[derive(Clone)]
pub struct Entry {
    pub line: u64,
    pub found: Found,
    /// Its object's keys, if it has one and they are wanted.
    pub fields: Vec<Field<'static>>,
}

impl Entry {
    pub fn new(line: u64, found: Found) -> Self {
        Self { line, found, fields: Vec::new() }
    }
}

/// What the text above a board calls it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Title {
    subject: Subject,
    /// The first number in it, as in `Solution 12`.
    number: Option<u32>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Subject {
    #[default]
    Puzzle,
    /// A SadMan file's `[State]`: a player's progress.
    Progress,
    Solution,
    /// The next board is a solution, and so are the full boards after it.
    Solutions,
}

impl Title {
    pub fn of(prose: &str) -> Self {
        let prose = prose.trim().trim_start_matches(['#', '/', ' ']);
        let has = |word: &[u8]| prose.as_bytes().windows(word.len()).any(|found| found.eq_ignore_ascii_case(word));
        let number = prose.split(|found: char| !found.is_ascii_digit()).find_map(|digits| digits.parse().ok());
        let subject = if prose.eq_ignore_ascii_case("[state]") {
            Subject::Progress
        } else if !(has(b"solution") || has(b"answer")) || prose.split_whitespace().count() > MAX_TITLE_WORDS {
            Subject::Puzzle
        } else if (has(b"solutions") || has(b"answers")) && number.is_none() {
            Subject::Solutions
        } else {
            Subject::Solution
        };
        Self { subject, number }
    }

    pub fn is_solution(self) -> bool {
        matches!(self.subject, Subject::Solution | Subject::Solutions)
    }

    /// The same title, above a list of boards.
    pub fn plural(self) -> Self {
        if self.is_solution() { Self { subject: Subject::Solutions, number: None } } else { self }
    }
}

/// A puzzle that has had no solution.
struct Waiting {
    /// Its place among the input's records.
    index: usize,
    number: Option<u32>,
    /// Empty if it is damaged, so that its solution is not blamed as well.
    givens: Vec<u8>,
}

#[derive(Default)]
pub struct Pairing {
    /// The records that have not been handed on, and how many came before them.
    pub held: VecDeque<Entry>,
    handed_on: usize,
    /// Whether no record has come yet.
    pub is_first: bool,
    /// That of the next board.
    pub title: Title,
    /// Oldest first.
    waiting: VecDeque<Waiting>,
    /// Whether the last board was the last of those.
    follows_puzzle: bool,
    /// How many records may come between a puzzle and its solution, and how many puzzles have waited longer.
    reach: usize,
    forgotten: usize,
    /// The line of the first solution that came for one of them.
    pub too_late: Option<u64>,
    /// Whether a full board is a solution only where the input calls it one.
    needs_titles: bool,
    /// In a field, a solution with no puzzle is a board like any other, and a few rows are none.
    pub is_field: bool,
    /// Whether the boards are someone's answers, and so each a record.
    pub are_answers: bool,
    /// The lines that were no part of a record.
    pub skipped: u64,
}

impl Pairing {
    pub fn new(options: &ReadOptions, reach: usize) -> Self {
        let needs_titles = options.from == Some(InputFormat::Grid);
        Self { is_first: true, reach, needs_titles, are_answers: options.are_answers, ..Self::default() }
    }

    pub fn in_field() -> Self {
        Self { is_first: true, reach: usize::MAX, is_field: true, ..Self::default() }
    }

    pub fn records(&self) -> usize {
        self.handed_on + self.held.len()
    }

    /// Takes the title of the next board, which does not end a list of solutions.
    pub fn see(&mut self, title: Title) {
        if self.title.subject != Subject::Solutions {
            self.title = title;
        }
    }

    /// Takes a board of so many lines, which may be a record or another's solution.
    pub fn take(&mut self, mut entry: Entry, height: usize) {
        let (title, index, reach) = (std::mem::take(&mut self.title), self.records(), self.reach);
        while self.waiting.pop_front_if(|puzzle| index - puzzle.index > reach).is_some() {
            self.forgotten += 1;
        }
        if title.subject == Subject::Progress {
            self.skipped += height as u64;
            return;
        }
        let is_alone = entry.found.solution.is_none() && !self.are_answers;
        let follows_puzzle = std::mem::replace(&mut self.follows_puzzle, is_alone && !entry.found.is_full);
        if self.follows_puzzle {
            let givens = entry.found.puzzle.as_ref().map(|cells| cells.values.clone()).unwrap_or_default();
            self.waiting.push_back(Waiting { index, number: title.number, givens });
        } else if is_alone {
            self.title = if title.subject == Subject::Solutions { title } else { self.title };
            if let Some(puzzle) = self.puzzle_of(&entry, title, follows_puzzle).and_then(|it| self.waiting.remove(it)) {
                if let Some(held) = puzzle.index.checked_sub(self.handed_on).and_then(|at| self.held.get_mut(at)) {
                    held.found.solution = Some(entry.found.puzzle);
                }
                self.skipped += height as u64;
                return;
            } else if title.is_solution() && self.forgotten > 0 {
                (self.forgotten, self.too_late) = (self.forgotten - 1, self.too_late.or(Some(entry.line)));
                self.skipped += height as u64;
                return;
            } else if title.is_solution() && !self.is_field {
                entry.found.puzzle = Err(RecordError::new("it is called a solution, but no puzzle above it lacks one"));
            }
        }
        self.held.push_back(entry);
        self.is_first = false;
    }

    /// Whether `later`, which began with nothing known, has found only puzzles, and just those that this one would.
    pub fn leads_to(&self, later: &Self) -> bool {
        !self.is_first && self.title == Title::default() && (1..=later.waiting.len()).contains(&later.held.len())
    }

    /// Takes over its state, and hands on its records. With them come the puzzles that stop waiting, to be dropped.
    pub fn go_on_as(&mut self, later: Self) -> (Vec<Entry>, impl Send + use<>) {
        let before = self.records();
        self.waiting.extend(later.waiting.into_iter().map(|puzzle| Waiting { index: before + puzzle.index, ..puzzle }));
        self.handed_on += later.held.len();
        (self.title, self.follows_puzzle, self.skipped) = (later.title, true, self.skipped + later.skipped);
        let expired = self.waiting.partition_point(|puzzle| self.handed_on - puzzle.index > self.reach);
        self.forgotten += expired;
        (later.held.into(), self.waiting.drain(..expired).collect::<Vec<_>>())
    }

    /// The place of the waiting puzzle whose solution a full board is, right or wrong.
    fn puzzle_of(&self, entry: &Entry, title: Title, follows_puzzle: bool) -> Option<usize> {
        let board = entry.found.puzzle.as_ref().map_or(&[][..], |cells| &cells.values);
        let last = Some(self.waiting.len().checked_sub(1)?).filter(|_| follows_puzzle);
        let first = (self.forgotten == 0).then_some(0);
        // By chance, a board of side 9 keeps one given in nine. Too few givens prove nothing.
        let fits = |place: usize| {
            let givens = || self.waiting[place].givens.iter().zip(board).filter(|&(&given, _)| given != 0);
            let (count, changed) = (givens().count(), givens().filter(|(given, digit)| given != digit).count());
            changed * 3 <= count && count * 7 >= board.len() && count > 0
        };
        let has_number = |&place: &usize| title.number.is_some() && self.waiting[place].number == title.number;
        let numbered = last.into_iter().chain(0..self.waiting.len().min(MAX_SEARCH)).find(has_number);
        match title.subject {
            Subject::Solutions => first,
            Subject::Solution => numbered.or(last.filter(|&last| fits(last) || !fits(0))).or(first),
            _ => last.filter(|&last| !self.needs_titles && !board.contains(&0) && fits(last)),
        }
    }

    /// How many records are settled. Unless puzzles `may_wait` for their solutions, those are all.
    pub fn settled(&self, may_wait: bool) -> usize {
        let oldest = self.waiting.front().filter(|_| may_wait);
        oldest.map_or(self.held.len(), |puzzle| puzzle.index.saturating_sub(self.handed_on))
    }

    /// Hands on the first records.
    pub fn hand_on(&mut self, count: usize) -> Vec<Entry> {
        self.handed_on += count;
        self.held.drain(..count).collect()
    }
}
