//! Other sizes and rules: 4×4 to 16×16, with boxes, diagonals, windows or a jigsaw's regions.
//!
//! A board's rules are a list of units, each of which holds every digit once. Size and variant only build that list;
//! solving, grading and carving know nothing else of them. Up to 9×9 it may also have constraints, such as cages.

mod board;
mod canonical;
mod carve;
mod constraint;
mod engine;
mod explain;
mod layout;
mod logic;
mod morph;
mod notation;
mod path;
mod rules;
#[cfg(test)]
mod samples;
mod solver;
mod symbols;
mod unit;

pub use board::Board;
pub use carve::{Carver, GaveUp, Proof};
pub use constraint::{Arguments, CellSet, Constraint, Kind, MAX_CONSTRAINTS, Relation};
pub use engine::Model;
pub use explain::{Step, explain};
pub use layout::Layout;
pub use logic::grade;
pub use morph::Transformation;
pub use notation::Notation;
pub use path::{Graded, LADDER};
pub use rules::{CellName, Rules, Size, Variant};
pub use solver::{Solver, Verdict};
pub use symbols::Symbols;
