//! The `single` engine: one board at a time, depth first, with no allocation.

mod board;
mod branch;
mod suspects;

use super::level::{Level, at_level};
use super::vectors::Vectors;
use super::{Count, Counters, Interrupt, Visit};
use crate::board::Candidates;
use board::{Board, Outcome};
use fearless_simd::Simd;
use std::ops::ControlFlow;
use suspects::{Choice, Suspects};

/// Unoptimised, all that is inlined has its own room on the stack: 100 KB for each guess, which would overflow it in a
/// program's debug build. There, the work between guesses is done in a frame that does not stay.
macro_rules! in_own_frame {
    ($vectors:expr, $work:expr) => {
        if cfg!(debug_assertions) {
            $vectors.vectorize(
                #[inline(always)]
                || $work,
            )
        } else {
            $work
        }
    };
}

/// Finds up to `limit` solutions, in an order that depends on the board alone.
pub(super) fn search(
    level: Level,
    interrupt: &Interrupt,
    start: &Candidates,
    limit: u64,
    visit: Option<Visit>,
) -> (Count, Counters) {
    if limit == 0 {
        return (Count::AtLeast(0), Counters::default());
    }
    let mut search =
        Search { limit, found: 0, visit, interrupt, suspects: Suspects::default(), counters: Counters::default() };
    let flow = match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Sse4_2(vectors) => at_level!(vectors => search.run(vectors, start)),
        _ => at_level!(level, vectors => search.run(vectors, start)),
    };
    let count = match flow {
        ControlFlow::Continue(()) => Count::Exactly,
        ControlFlow::Break(()) if interrupt.is_raised() => Count::GaveUp,
        ControlFlow::Break(()) => Count::AtLeast,
    };
    (count(search.found), search.counters)
}

/// The candidates that inference leaves, or `None` if it meets a contradiction.
pub(super) fn narrow(level: Level, start: &Candidates) -> Option<Candidates> {
    at_level!(level, vectors => {
        let mut board = Board::new(vectors.simd(), start);
        (!matches!(board.propagate(), Outcome::Dead)).then(|| board.candidates())
    })
}

struct Search<'a, 'b> {
    limit: u64,
    found: u64,
    visit: Option<Visit<'a>>,
    interrupt: &'b Interrupt,
    suspects: Suspects,
    counters: Counters,
}

impl Search<'_, '_> {
    #[inline(always)]
    fn run<V: Vectors>(&mut self, vectors: V, start: &Candidates) -> ControlFlow<()> {
        self.descend(vectors, &Board::new(vectors.simd(), start), Choice::default(), 0)
    }

    /// Recurses for a guess, at most 108 deep as each fixes a triad, and loops for its alternative.
    fn descend<V: Vectors>(
        &mut self,
        vectors: V,
        board: &Board<V::Simd>,
        cause: Choice,
        entry_depth: u64,
    ) -> ControlFlow<()> {
        vectors.vectorize(
            #[inline(always)]
            || {
                let (mut board, mut cause, mut depth) = (*board, cause, entry_depth);
                loop {
                    self.counters.recursions += 1;
                    self.counters.max_depth = self.counters.max_depth.max(depth);
                    match in_own_frame!(vectors, board.propagate()) {
                        Outcome::Dead => break self.suspects.blame(cause),
                        Outcome::Solved => break in_own_frame!(vectors, self.accept(&board))?,
                        Outcome::Open if self.interrupt.is_raised() => return ControlFlow::Break(()),
                        Outcome::Open => depth += 1,
                    }
                    self.counters.guesses += 1;
                    cause = in_own_frame!(vectors, board.choose(&self.suspects));
                    self.descend(vectors, &in_own_frame!(vectors, board.split(cause)), cause, depth)?;
                    self.counters.backtracks += 1;
                }
                self.counters.backtracks += depth - entry_depth;
                ControlFlow::Continue(())
            },
        )
    }

    #[inline(always)]
    fn accept<S: Simd>(&mut self, board: &Board<S>) -> ControlFlow<()> {
        self.found += 1;
        self.suspects.acquit();
        if let Some(visit) = &mut self.visit {
            visit(&board.solution())?;
        }
        if self.found < self.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
