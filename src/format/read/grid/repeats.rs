//! Boards that only show the puzzle before them again: its solution, or a player's progress.
//!
//! A full grid after a puzzle may as well be a record of its own, so the input has to say that it is not.

use crate::board::{Grid, Puzzle};
use crate::format::read::Damage;

/// The rule between the bands in QQWing's readable layout.
const QQWING_RULE: &str = "-------|-------|-------";

#[derive(Clone, Copy)]
enum Title {
    /// A SadMan file's `[State]`.
    State,
    Solution,
}

#[derive(Default)]
pub(super) struct Repeats {
    /// The last board, if it had empty cells.
    unsolved: Option<Grid>,
    /// What the last line of prose says of the next board.
    title: Option<Title>,
    /// Whether the input is QQWing's, which prints a solution below its puzzle with no title.
    pub(super) is_qqwing: bool,
}

impl Repeats {
    pub(super) fn see_prose(&mut self, prose: &str) {
        let prose = prose.trim().to_ascii_lowercase();
        let names_solution = ["solution", "solved", "answer"].iter().any(|word| prose.contains(word));
        self.title = if prose == "[state]" { Some(Title::State) } else { names_solution.then_some(Title::Solution) };
    }

    pub(super) fn see_rule(&mut self, rule: &str) {
        self.is_qqwing |= rule.trim() == QQWING_RULE;
    }

    /// Takes the next board, and says whether it is a repeat. A wrong solution is none, so that it is reported.
    pub(super) fn is_repeat(&mut self, board: &Result<Puzzle, Damage>) -> bool {
        let title = self.title.take();
        if matches!(title, Some(Title::State)) {
            return true;
        }
        let board = board.as_ref().ok().map(Puzzle::givens);
        let before = std::mem::replace(&mut self.unsolved, board.filter(|board| board.clues() < 81));
        (self.is_qqwing || title.is_some()) && board.zip(before).is_some_and(|(board, puzzle)| solves(&board, &puzzle))
    }
}

fn solves(board: &Grid, puzzle: &Grid) -> bool {
    board.clues() == 81
        && board.conflict().is_none()
        && puzzle.filled().all(|(cell, digit)| board.get(cell) == Some(digit))
}
