//! Sudoku in bulk: solve, count, rate and generate puzzles.

mod board;
#[cfg(feature = "cli")]
mod book;
mod canonical;
#[cfg(feature = "cli")]
mod cli;
mod criteria;
#[cfg(feature = "cli")]
mod format;
mod generate;
mod logic;
mod pipeline;
mod random;
#[cfg(feature = "cli")]
mod report;
mod solve;
#[cfg(feature = "web")]
mod web;

pub use board::{Candidates, Cell, Conflict, Digit, DigitSet, Grid, ParseError, Puzzle, Symmetry, Unit};
pub use criteria::Criteria;
pub use generate::{Generated, Generator, Impossible};
pub use logic::{
    Assessment, Grade, Link, NotUnique, ParseRatingError, Rater, Rating, Step, Steps, Technique, TechniqueSet,
    UnknownName,
};
pub use solve::{Count, Counters, Engine, Solver, VectorLevel, Verdict, count, solve, solve_many};

/// The entry point of the `ninefold` binary, and no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as cli_main;
