//! Puzzles and candidates, as the API reads and writes them.

use crate::board::{Cell, Digit, Puzzle};
use crate::web::failure::Failure;

pub(super) fn parse_puzzle(text: &str) -> Result<Puzzle, Failure> {
    text.parse().map_err(|error| Failure::invalid(format!("puzzle: {error}")))
}

/// A digit in a cell, as the API writes it: `[cell, digit]`.
pub(super) type Pair = (usize, u8);

pub(super) fn pair((cell, digit): (Cell, Digit)) -> Pair {
    (cell.index(), digit.get())
}
