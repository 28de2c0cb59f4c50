//! What a thread that makes puzzles works with, and when it stops.

use super::helpers::Helpers;
use crate::logic::Rater;
use crate::pipeline::StopFlag;
use crate::solve::{Solver, VectorLevel};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::Duration;

/// How one run makes its puzzles, which has no bearing on what they are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pace {
    pub threads: Option<NonZeroUsize>,
    pub level: VectorLevel,
    pub time_limit: Option<Duration>,
    /// Set from outside. It cuts ratings short too, so whatever is made from then on is to be thrown away.
    pub interrupt: StopFlag,
    /// Set once time is up, or no more puzzles are wanted. Those that are made by then are good.
    pub halt: StopFlag,
}

impl Pace {
    /// Runs `work`, and sets `halt` if it outlasts the time limit.
    pub(super) fn timed<T>(&self, work: impl FnOnce() -> T) -> T {
        std::thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            match self.time_limit {
                Some(Duration::ZERO) => self.halt.store(true, Relaxed),
                Some(limit) => _ = scope.spawn(move || self.halt.store(ended.recv_timeout(limit).is_err(), Relaxed)),
                None => {}
            }
            work()
        })
    }
}

pub(crate) struct WorkerState<'a> {
    pub(super) pace: &'a Pace,
    pub(super) solver: Solver,
    pub(super) rater: &'a mut Rater,
    pub(super) helpers: &'a Helpers,
}

impl<'a> WorkerState<'a> {
    pub(super) fn new(pace: &'a Pace, rater: &'a mut Rater, helpers: &'a Helpers) -> Self {
        Self { pace, solver: Solver::default().vector_level(pace.level), rater, helpers }
    }

    /// Breaks once time is up, or no more puzzles are wanted.
    pub(super) fn carry_on(&self) -> ControlFlow<()> {
        let is_over = self.pace.halt.load(Relaxed) || self.pace.interrupt.load(Relaxed);
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
