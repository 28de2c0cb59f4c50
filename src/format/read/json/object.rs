//! Which of an object's members are puzzles.

use super::Dialect;
use super::value::Value;
use crate::board::{Grid, Puzzle};
use crate::format::read::Damage;
use crate::format::read::scan::Parsed;
use crate::format::read::text::Role;

/// A puzzle's object has two boards. One with more is a map from names to puzzles.
const MAX_BOARDS: usize = 2;

#[derive(Default)]
pub(super) struct Object {
    /// The boards under keys that mean a puzzle.
    named: Vec<Parsed>,
    /// The boards under other keys.
    others: Vec<Parsed>,
    /// Why a key that means a puzzle has none.
    lack: Option<Damage>,
    solution: Option<Result<Grid, Damage>>,
    is_map: bool,
}

impl Object {
    pub(super) fn has_puzzle(&self) -> bool {
        !self.named.is_empty()
    }

    /// Whether all that is called a puzzle is full, and so may be the solution of a board under another key.
    fn has_only_full(&self) -> bool {
        self.named.iter().all(is_full)
    }

    /// Adds a member, and returns the records that need not wait for the object's end.
    pub(super) fn add(&mut self, role: Role, line: u64, value: Value, dialect: Dialect) -> Vec<Parsed> {
        let parsed = |puzzle: Box<_>| Parsed { line, puzzle: *puzzle, solution: None };
        match (role, value) {
            (_, Value::Spent) => {}
            (Role::Puzzle, Value::Board(puzzle)) => self.named.push(parsed(puzzle)),
            (Role::Other, Value::Board(puzzle))
                if !self.has_puzzle() || (self.has_only_full() && self.others.len() < MAX_BOARDS) =>
            {
                self.others.push(parsed(puzzle));
            }
            // In a program, a name and a colon may declare a variable.
            (Role::Puzzle, Value::Word(_) | Value::Barren) if dialect == Dialect::Code => {}
            (Role::Puzzle, value) => self.lack = value.into_puzzle().err(),
            (Role::Solution, value @ (Value::Board(_) | Value::String(_) | Value::Row(1.., _))) => {
                self.solution = Some(value.into_puzzle().map(|solution| solution.givens()));
            }
            _ => {}
        }
        self.is_map |= self.named.len().max(self.others.len()) > MAX_BOARDS;
        if self.is_map { self.others.drain(..).chain(self.named.drain(..)).collect() } else { Vec::new() }
    }

    /// The records of the object that began on `line`. `is_spent` says that it has given some from deeper down.
    pub(super) fn close(mut self, line: u64, is_spent: bool, only_named: bool) -> Vec<Parsed> {
        if self.named.len() == 1 && self.has_only_full() && !only_named {
            let open = self.others.iter().position(|board| board.puzzle.is_ok() && !is_full(board));
            self.named.extend(open.map(|place| self.others.remove(place)));
        }
        let has_puzzle = self.has_puzzle();
        let mut boards = if has_puzzle || only_named { self.named } else { self.others };
        let mut solution = self.solution;
        if let [first, second] = &boards[..] {
            if is_full(first) != is_full(second) {
                let full = boards.remove(usize::from(is_full(second)));
                solution = solution.or(Some(full.puzzle.as_ref().map(Puzzle::givens).map_err(Damage::clone)));
            } else if has_puzzle {
                if first.puzzle != second.puzzle {
                    boards[0].puzzle =
                        Err(Damage::new("two keys could each hold the puzzle; choose one with --column"));
                }
                boards.truncate(1);
            }
        }
        match (&mut boards[..], self.lack) {
            ([only], _) => (only.line, only.solution) = (line, solution),
            ([], Some(damage)) if !is_spent => boards.push(Parsed { line, puzzle: Err(damage), solution }),
            _ => {}
        }
        boards
    }
}

fn is_full(board: &Parsed) -> bool {
    board.puzzle.as_ref().is_ok_and(|puzzle| puzzle.givens().clues() == 81)
}
