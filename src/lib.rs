//! Sudoku in bulk: solve, count, rate and generate puzzles.
//!
//! ```
//! use ninefold::{Criteria, Generator, Grade, Grid, Puzzle, Rater, Verdict};
//!
//! let grid: Grid = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! assert!(matches!(ninefold::solve(grid), Verdict::Unique(_)));
//!
//! let bank = Generator::new(&Criteria::new().difficulty([Grade::Expert]), 1)?.generate(0..3);
//! assert_eq!(Rater::new().rate(&Puzzle::from(bank[2].puzzle))?.grade(), Grade::Expert);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | hold a board | [`Grid`], or [`Candidates`] for pencilmarks; a [`Puzzle`] is either |
//! | solve or count | [`solve()`], [`solve_many`], [`solve_grids`] and [`count`]; a [`Solver`] to choose the engine |
//! | rate, explain, or tell how long a player takes | [`Rater`] |
//! | generate | [`Generator`], with [`Criteria`] |
//! | tell equivalent puzzles | [`Grid::canonical`] |
//! | read and write files of any format, and run over them with a cancel | the module `bulk` |
//!
//! Only the last needs a feature, `bulk`. The default ones, `cli`, `parquet` and `web`, add the `ninefold` command and its server.

#![cfg_attr(
    not(feature = "web"),
    allow(dead_code, unused_imports, reason = "some of the core serves only the command or the server")
)]
#![cfg_attr(
    feature = "internals",
    allow(missing_docs, private_interfaces, reason = "what only that feature exports is no interface")
)]

mod board;
#[cfg(feature = "cli")]
mod book;
#[cfg(feature = "bulk")]
pub mod bulk;
mod canonical;
#[cfg(feature = "cli")]
mod cli;
mod criteria;
#[cfg(feature = "bulk")]
mod format;
mod generate;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod logic;
#[cfg(feature = "bulk")]
mod ops;
#[cfg(feature = "bulk")]
mod picture;
mod pipeline;
mod random;
#[cfg(feature = "bulk")]
mod record;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "bulk")]
mod run;
mod solve;
mod text;
#[cfg(feature = "bulk")]
mod variant;
#[cfg(feature = "web")]
mod web;

pub use board::{Candidates, Cell, Conflict, Digit, DigitSet, Grid, ParseError, Puzzle, Symmetry, Unit, UnknownName};
pub use criteria::Criteria;
pub use generate::{Generated, Generator, Impossible};
pub use logic::{
    Assessment, Grade, Level, Link, Minutes, NotUnique, ParsePlaytimeError, ParseRatingError, Playtime, Rater, Rating,
    SolvePath, Step, Steps, Technique, TechniqueSet, Work,
};
pub use solve::{Count, Counters, Engine, Solver, VectorLevel, Verdict, count, solve, solve_grids, solve_many};

/// The entry point of the `ninefold` binary, and no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as cli_main;
