//! Boards that only show an earlier puzzle again: its solution, or a player's progress.
//!
//! A full grid after a puzzle may as well be a record of its own, so the input has to say that it is not. The puzzle
//! has been handed out by then, so a wrong solution becomes a malformed record of its own.

use super::Damage;
use super::scan::Scan;
use crate::board::{Grid, Puzzle};
use std::collections::VecDeque;

/// The rule between the bands in QQWing's readable layout.
const QQWING_RULE: &str = "-------|-------|-------";
/// How many puzzles are remembered for solutions that come after them all.
const MAX_WAITING: usize = 10_000;
/// Longer prose may speak of a solution without announcing one.
const MAX_TITLE_WORDS: usize = 4;

/// What the text above says of a board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Title {
    /// A SadMan file's `[State]`.
    State,
    /// It may be a solution.
    Mention,
    Solution,
    /// It is a solution, and so are the full boards after it.
    Solutions,
}

/// What a board turns out to be.
#[derive(PartialEq, Eq)]
pub(super) enum Sifted {
    Record,
    Repeat,
    WrongSolution,
}

#[derive(Default)]
pub(super) struct Repeats {
    /// The last board, if it had empty cells.
    last: Option<Grid>,
    /// The earlier ones that have had no solution, oldest first.
    waiting: VecDeque<Grid>,
    has_forgotten: bool,
    /// Whether a solution has come with no puzzle to wait for it. Then any may be that of the next puzzle.
    solutions_lead: bool,
    title: Option<Title>,
    /// Whether the input is QQWing's, which prints a solution below its puzzle with no title.
    pub(super) is_qqwing: bool,
}

impl Title {
    fn of(prose: &str) -> Option<Self> {
        let prose = prose.trim().to_ascii_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| prose.contains(word));
        let is_short = prose.split_whitespace().count() <= MAX_TITLE_WORDS;
        match () {
            _ if prose == "[state]" => Some(Self::State),
            _ if is_short && has(&["solutions", "answers"]) && !prose.contains(char::is_numeric) => {
                Some(Self::Solutions)
            }
            _ if is_short && has(&["solution", "answer"]) => Some(Self::Solution),
            _ => has(&["solution", "answer", "solved", "output", "expected"]).then_some(Self::Mention),
        }
    }

    fn names_solution(self) -> bool {
        matches!(self, Self::Solution | Self::Solutions)
    }
}

/// Whether a label says outright that its board is a solution.
pub(super) fn names_solution(label: &str) -> bool {
    Title::of(label).is_some_and(Title::names_solution)
}

/// The cause to give for [`Sifted::WrongSolution`].
pub(super) fn wrong_solution() -> Damage {
    Damage::new("it is called a solution, but solves no puzzle above it")
}

impl Repeats {
    pub(super) fn see_prose(&mut self, prose: &str) {
        if self.title != Some(Title::Solutions) {
            self.title = Title::of(prose);
        }
    }

    pub(super) fn see_rule(&mut self, rule: &str) {
        self.is_qqwing |= rule.trim() == QQWING_RULE;
    }

    /// Takes the next board.
    pub(super) fn sift(&mut self, board: &Result<Puzzle, Damage>) -> Sifted {
        let title = self.title.take();
        if title == Some(Title::State) {
            return Sifted::Repeat;
        }
        let board = board.as_ref().ok().map(Puzzle::givens);
        let is_called_solution = title.is_some_and(Title::names_solution);
        if !board.map_or(is_called_solution, |board| board.clues() == 81) {
            // A damaged puzzle waits as an empty one, so that its solution is not blamed as well.
            self.remember(board.unwrap_or(Grid::EMPTY));
            return Sifted::Record;
        }
        self.title = title.filter(|&title| title == Title::Solutions);
        match board {
            Some(board) if is_called_solution => self.sift_solution(&board),
            Some(board) if (self.is_qqwing || title.is_some()) && self.take_last_if_solved(&board) => Sifted::Repeat,
            _ => Sifted::Record,
        }
    }

    /// Takes what stands where only a solution can, and gives a malformed record if it is a wrong one.
    pub(super) fn verify(&mut self, solution: Result<Puzzle, Damage>, line: u64, scan: &mut Scan) {
        match solution.map(|board| board.givens()) {
            Ok(board) if board.clues() < 81 || self.sift_solution(&board) != Sifted::WrongSolution => {}
            Ok(_) => scan.push(line, Err(wrong_solution())),
            Err(damage) => scan.push(line, Err(Damage::new(format_args!("in a stored solution, {damage}")))),
        }
    }

    fn sift_solution(&mut self, board: &Grid) -> Sifted {
        if self.take_last_if_solved(board) {
            return Sifted::Repeat;
        }
        let is_sound = board.conflict().is_none();
        if let Some(place) = self.waiting.iter().position(|puzzle| is_sound && fills(board, puzzle)) {
            self.waiting.remove(place);
            return Sifted::Repeat;
        }
        if self.has_forgotten && self.waiting.is_empty() && is_sound {
            return Sifted::Repeat;
        }
        self.solutions_lead |= self.last.is_none() && self.waiting.is_empty() && !self.has_forgotten;
        if self.solutions_lead {
            return Sifted::Record;
        }
        // It takes the turn of the puzzle that has waited longest.
        self.waiting.pop_front().or_else(|| self.last.take());
        Sifted::WrongSolution
    }

    fn take_last_if_solved(&mut self, board: &Grid) -> bool {
        self.last.take_if(|puzzle| fills(board, puzzle) && board.conflict().is_none()).is_some()
    }

    fn remember(&mut self, puzzle: Grid) {
        let earlier = self.last.replace(puzzle);
        self.has_forgotten |= earlier.is_some() && self.waiting.len() == MAX_WAITING;
        self.waiting.extend(earlier.filter(|_| !self.has_forgotten));
    }
}

fn fills(board: &Grid, puzzle: &Grid) -> bool {
    puzzle.values().iter().zip(board.values()).all(|(&given, &digit)| given == 0 || given == digit)
}
