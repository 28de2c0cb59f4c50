//! The batch engine's planes, for other work that keeps one board in each bit lane.

use super::Solver;
pub(crate) use super::band::{any, several};
pub(crate) use super::batch::plane::Plane;
pub(crate) use super::batch::transpose::{Nibbles, spells, to_board, to_planes, transpose};
use super::level::{Level, at_level};
pub(crate) use super::vectors::Vectors;

/// Work that is to be compiled for each width of plane. Its `run` must be `#[inline(always)]`.
pub(crate) trait LaneWork {
    type Output;

    fn run<V: Vectors>(self, vectors: V, solver: &Solver) -> Self::Output;
}

impl Solver {
    /// Runs `work` on this solver's vectors.
    pub(crate) fn in_lanes<Work: LaneWork>(&self, work: Work) -> Work::Output {
        at_level!(self.level.level, vectors => work.run(vectors, self))
    }
}
