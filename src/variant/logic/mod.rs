//! Solving a board with constraints as a person would.
//!
//! Every constraint becomes `clue`s, which answer one question: which candidates have a part in some way of filling
//! them? The techniques differ in what they let a clue know, and in what they draw from its answer. None of them knows
//! one kind of constraint from another, and none counts on there being only one solution.

mod clue;
mod combinations;
mod innies;
mod sheet;
mod techniques;
#[cfg(test)]
mod tests;
mod words;

pub use sheet::{Deduction, Sheet};
pub use techniques::{Finder, grade};
pub use words::{Account, Told, account};
