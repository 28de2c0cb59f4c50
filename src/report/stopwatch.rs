//! Timing an engine fairly.

use super::machine::Machine;
use crate::board::Puzzle;
use crate::solve::{Counters, Engine, Solver, Verdict};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// How many of its slowest puzzles each solver keeps.
pub(crate) const SLOWEST: usize = 6;
/// Enough to fill the caches and bring the processor up to speed.
const WARM_UP: Duration = Duration::from_millis(20);
/// Beside a time as long as this, an interruption is small.
const LONG_NANOS: u64 = 100_000_000;

/// What some puzzles cost one engine.
#[derive(Debug)]
pub enum Timing {
    /// The batch engine works on many at once, so no one of them has a time.
    Together(Duration),
    Each(Vec<Sample>),
}

/// What one puzzle cost one engine.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub(super) nanos: u64,
    pub(super) counters: Counters,
    pub(super) gave_up: bool,
}

/// Times one solver, on one thread.
pub struct Stopwatch {
    engine: Engine,
    solver: Solver,
    timer_nanos: u64,
    is_warm: bool,
    /// The longest times so far, shortest first.
    longest: [u64; SLOWEST],
}

impl Stopwatch {
    pub(crate) fn new(engine: Engine, solver: Solver, machine: &Machine) -> Self {
        Self { engine, solver, timer_nanos: machine.timer_nanos, is_warm: false, longest: [0; SLOWEST] }
    }

    pub(crate) fn measure(&mut self, puzzles: &[Puzzle]) -> Timing {
        if self.engine == Engine::Batch {
            self.warm_up([puzzles].iter(), |solver, puzzles| drop(black_box(solver.solve_many(puzzles))));
            return Timing::Together(Duration::from_nanos(self.time(|solver| solver.solve_many(puzzles)).0));
        }
        // Backwards, so that the processor has not just learnt the branches of the puzzles that are timed first.
        self.warm_up(puzzles.iter().rev(), |solver, puzzle| drop(black_box(solver.solve(puzzle))));
        Timing::Each(puzzles.iter().map(|puzzle| self.sample(puzzle)).collect())
    }

    /// Only does the work, for a caller with its own clock.
    pub(crate) fn solve(&mut self, puzzles: &[Puzzle]) {
        black_box(self.solver.solve_many(puzzles));
    }

    /// Left alone, the list of the slowest puzzles would be a list of the times that the system took the thread away.
    /// So a time that is fit for that list is taken again. A second run is always a little quicker, and counts only
    /// if it takes under half as long.
    fn sample(&mut self, puzzle: &Puzzle) -> Sample {
        let (mut nanos, (verdict, counters)) = self.time(|solver| solver.solve_counted(puzzle));
        if (self.longest[0]..LONG_NANOS).contains(&nanos) {
            let again = self.time(|solver| solver.solve_counted(puzzle)).0;
            nanos = if again < nanos / 2 { again } else { nanos };
        }
        if nanos > self.longest[0] {
            self.longest[0] = nanos;
            self.longest.sort_unstable();
        }
        Sample { nanos, counters, gave_up: verdict == Verdict::GaveUp }
    }

    fn time<T>(&mut self, work: impl FnOnce(&mut Solver) -> T) -> (u64, T) {
        let start = Instant::now();
        let result = black_box(work(&mut self.solver));
        ((start.elapsed().as_nanos() as u64).saturating_sub(self.timer_nanos), result)
    }

    /// The first time that there is work, does it for a while without counting it.
    fn warm_up<T>(&mut self, items: impl Iterator<Item = T> + Clone, work: impl Fn(&mut Solver, T)) {
        let start = Instant::now();
        if !self.is_warm {
            for item in items.cycle().take_while(|_| start.elapsed() < WARM_UP) {
                work(&mut self.solver, item);
                self.is_warm = true;
            }
        }
    }
}
