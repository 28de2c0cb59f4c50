//! Solving and counting.

use super::board::{Board, Conflict};
use super::engine::{End, Engine, Model, Query};
use super::layout::Layout;
use crate::solve::{Count, Interrupt, VectorLevel};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// What a solver found out about a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Exactly one solution.
    Unique(Board),
    /// More than one solution; these are two of them.
    Multiple(Box<[Board; 2]>),
    /// No solution, though no given repeats.
    Unsolvable,
    Conflict(Conflict),
    /// A solution; the solver was told to assume that there is no other.
    Solved(Board),
    /// The node budget ran out first.
    GaveUp,
}

impl Verdict {
    /// A solution, if one was found.
    pub fn solution(&self) -> Option<&Board> {
        match self {
            Self::Unique(solution) | Self::Solved(solution) => Some(solution),
            Self::Multiple(solutions) => Some(&solutions[0]),
            Self::Unsolvable | Self::Conflict(_) | Self::GaveUp => None,
        }
    }
}

/// Solves boards of any rules. Keep one for many boards: it reuses its memory.
pub struct Solver {
    pub(super) engine: Engine,
    pub(super) max_nodes: u64,
    assume_unique: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self { engine: Engine::default(), max_nodes: crate::solve::Solver::DEFAULT_MAX_NODES, assume_unique: false }
    }
}

impl Solver {
    /// The nodes that it may spend on a board before it gives up.
    #[must_use]
    pub fn max_nodes(self, max_nodes: u64) -> Self {
        Self { max_nodes, ..self }
    }

    /// Stops at the first solution, and calls it [`Verdict::Solved`].
    #[must_use]
    pub fn assume_unique(self, assume_unique: bool) -> Self {
        Self { assume_unique, ..self }
    }

    /// Runs on these vector instructions.
    #[must_use]
    pub fn vector_level(mut self, level: VectorLevel) -> Self {
        self.engine.level = level;
        self
    }

    /// Gives up at once when `flag` is set.
    #[must_use]
    pub fn interrupted_by(mut self, flag: Arc<AtomicBool>) -> Self {
        self.engine.interrupt = Interrupt(Some(flag));
        self
    }

    pub fn solve(&mut self, board: &Board) -> Verdict {
        let (mut first, mut second, assume_unique) = (None, None, self.assume_unique);
        let end = self.search(board, |values| {
            let slot = if first.is_none() { &mut first } else { &mut second };
            *slot = Some(board.with_values(values));
            if assume_unique || second.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match (end, first, second) {
            (End::GaveUp, ..) => Verdict::GaveUp,
            (End::Conflict, ..) => board.conflict().map_or(Verdict::Unsolvable, Verdict::Conflict),
            (_, Some(first), Some(second)) => Verdict::Multiple([first, second].into()),
            (End::Stopped, Some(solution), _) => Verdict::Solved(solution),
            (_, Some(solution), _) => Verdict::Unique(solution),
            (_, None, _) => Verdict::Unsolvable,
        }
    }

    /// Counts solutions, up to `limit`.
    pub fn count(&mut self, board: &Board, limit: u64) -> Count {
        self.for_each_solution(board, limit, |_| ControlFlow::Continue(()))
    }

    /// Shows `visit` the values of each solution, until it breaks or has seen `limit` of them, and counts those.
    pub fn for_each_solution(
        &mut self,
        board: &Board,
        limit: u64,
        mut visit: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Count {
        if limit == 0 {
            return Count::AtLeast(0);
        }
        let mut found = 0;
        let end = self.search(board, |values| {
            found += 1;
            visit(values)?;
            if found < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        match end {
            End::Exhausted | End::Conflict => Count::Exactly(found),
            End::Stopped => Count::AtLeast(found),
            End::GaveUp => Count::GaveUp(found),
        }
    }

    fn search(&mut self, board: &Board, mut visit: impl FnMut(&[u8]) -> ControlFlow<()>) -> End {
        // The search would fail on a broken constraint too, but with a node, and not as a conflict.
        if !board.constraints().is_empty() && board.conflict().is_some() {
            return End::Conflict;
        }
        let (layout, mut nodes) = (Layout::of(board), self.max_nodes);
        self.engine.search(Query::new(&Model::of(board, &layout), board.values()), &mut nodes, &mut visit)
    }
}
