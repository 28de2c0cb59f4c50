//! The words of Sudoku: cells, digits and units, and the boards made of them.

mod bits;
mod candidates;
mod cell;
mod conflict;
mod digit;
mod grid;
mod name;
mod puzzle;
mod range;
mod symmetry;
mod unit;

pub(crate) use bits::ones;
pub use candidates::Candidates;
pub use cell::Cell;
pub use conflict::Conflict;
pub use digit::{Digit, DigitSet};
pub(crate) use grid::are_plain_cells;
pub use grid::{Grid, ParseError};
pub use name::UnknownName;
pub(crate) use name::{list_with, look_up};
pub use puzzle::Puzzle;
pub(crate) use range::parse_range;
pub use symmetry::Symmetry;
pub use unit::Unit;
