//! Cages, lines, dots and the other rules that a board may have besides its variant's.
//!
//! A [`Constraint`] keeps what a puzzle's text says. The table in `kind` turns it into [`Part`]s, which are all that
//! checking, solving and grading know of it.

mod item;
mod kind;
mod list;
mod moved;
mod part;

pub use item::{Constraint, Kind};
pub use kind::Arguments;
pub use list::{Constraints, MAX_CONSTRAINTS};
pub use part::{CellSet, DIGITS, Filling, Part, Relation, digit_sum};
