//! The four engines behind one interface.

mod level;
mod textbook;
mod verdict;

pub use level::VectorLevel;
pub(crate) use textbook::{Move, Strategy, Walk};
pub use verdict::{Count, Counters, Verdict};

use crate::board::{Grid, Puzzle};
use std::fmt;
use std::ops::ControlFlow;

/// A way to search. All four give the same verdict on every board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Hundreds of boards at once, one to a bit lane. Asked about one board, it is `Single`.
    #[default]
    Batch,
    /// One board at a time, tuned.
    Single,
    /// Textbook forward checking: the cell with the fewest candidates first.
    Forward,
    /// Textbook backtracking: the first empty cell, digits 1 to 9.
    Naive,
}

impl Engine {
    pub(crate) const ALL: [Self; 4] = [Self::Batch, Self::Single, Self::Forward, Self::Naive];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Batch => "batch",
            Self::Single => "single",
            Self::Forward => "forward",
            Self::Naive => "naive",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// An engine and its settings. It works on the calling thread, and keeps its memory from one call to the next.
#[derive(Debug)]
pub struct Solver {
    engine: Engine,
    level: VectorLevel,
    assume_unique: bool,
    max_nodes: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Engine::default())
    }
}

impl Solver {
    pub(crate) const DEFAULT_MAX_NODES: u64 = 100_000_000;

    /// A solver that proves uniqueness, on the widest vectors that the processor has.
    pub fn new(engine: Engine) -> Self {
        Self { engine, level: VectorLevel::default(), assume_unique: false, max_nodes: Self::DEFAULT_MAX_NODES }
    }

    /// Runs on these vector instructions.
    #[must_use]
    pub fn vector_level(self, level: VectorLevel) -> Self {
        Self { level, ..self }
    }

    /// Stops at the first solution, which is then [`Verdict::Solved`].
    #[must_use]
    pub fn assume_unique(self, assume_unique: bool) -> Self {
        Self { assume_unique, ..self }
    }

    /// The recursions that `Forward` and `Naive` may spend on a board before they give up: 100,000,000 unless set.
    #[must_use]
    pub fn max_nodes(self, max_nodes: u64) -> Self {
        Self { max_nodes, ..self }
    }

    /// Solves one puzzle.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Verdict {
        self.solve_counted(puzzle).0
    }

    /// Solves one puzzle, and measures the search.
    pub fn solve_counted(&mut self, puzzle: &Puzzle) -> (Verdict, Counters) {
        let (mut solutions, mut next) = ([Grid::EMPTY; 2], 0);
        let (count, counters) = self.walk(puzzle, if self.assume_unique { 1 } else { 2 }, |solution| {
            solutions[next] = *solution;
            next += 1;
            ControlFlow::Continue(())
        });
        let verdict = match count {
            Count::GaveUp(_) => Verdict::GaveUp,
            Count::Exactly(0) => puzzle.givens().conflict().map_or(Verdict::Unsolvable, Verdict::Conflict),
            Count::Exactly(_) => Verdict::Unique(solutions[0]),
            Count::AtLeast(1) => Verdict::Solved(solutions[0]),
            Count::AtLeast(_) => Verdict::Multiple(Box::new(solutions)),
        };
        (verdict, counters)
    }

    /// Solves each puzzle. The verdicts come in the same order.
    pub fn solve_many(&mut self, puzzles: &[Puzzle]) -> Vec<Verdict> {
        puzzles.iter().map(|puzzle| self.solve(puzzle)).collect()
    }

    /// Counts a puzzle's solutions, stopping at `limit`.
    pub fn count(&mut self, puzzle: &Puzzle, limit: u64) -> Count {
        self.list(puzzle, limit, |_| ControlFlow::Continue(()))
    }

    /// Counts the solutions of each puzzle, stopping at `limit` for each.
    pub fn count_many(&mut self, puzzles: &[Puzzle], limit: u64) -> Vec<Count> {
        puzzles.iter().map(|puzzle| self.count(puzzle, limit)).collect()
    }

    /// Hands each solution to `visit`, until `limit` is reached or `visit` breaks.
    pub fn list(&mut self, puzzle: &Puzzle, limit: u64, visit: impl FnMut(&Grid) -> ControlFlow<()>) -> Count {
        self.walk(puzzle, limit, visit).0
    }

    fn walk(&self, puzzle: &Puzzle, limit: u64, mut visit: impl FnMut(&Grid) -> ControlFlow<()>) -> (Count, Counters) {
        let strategy = if self.engine == Engine::Naive { Strategy::Naive } else { Strategy::Forward };
        let Some(mut walk) = Walk::new(strategy, puzzle) else { return (Count::Exactly(0), Counters::default()) };
        let mut found = 0;
        let count = loop {
            if let Some(solution) = walk.solution() {
                found += 1;
                if visit(solution).is_break() || found >= limit {
                    break Count::AtLeast(found);
                }
            }
            if walk.next().is_none() {
                break Count::Exactly(found);
            }
            if walk.counters().recursions > self.max_nodes {
                break Count::GaveUp(found);
            }
        };
        (count, walk.counters())
    }
}
