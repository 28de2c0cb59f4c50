//! Making puzzles: a random full grid loses clues, and is kept if what is left meets the criteria.
//!
//! `draw` does that for many places in the bank at once. Where a few hundred draws bring no luck, `climb` searches on
//! from the nearest of them.

mod carve;
mod cells;
mod climb;
mod clues;
mod draw;
mod helpers;
mod pattern;
mod player;
mod refusal;
mod resistance;
mod singles;
mod solution;
mod target;
#[cfg(test)]
mod tests;
#[cfg(feature = "bulk")]
pub(crate) mod variant;

pub(crate) use carve::{Carving, carve};
pub use pattern::Pattern;
pub use refusal::Impossible;

use crate::board::{Cell, Grid};
use crate::criteria::{Criteria, Distance};
use crate::logic::Rater;
use crate::pipeline::{Outlet, Pipeline, StopFlag, usable_threads};
use crate::solve::{Solver, VectorLevel};
use climb::Climb;
use draw::{DRAWS, Slot};
use helpers::Helpers;
use std::cell::RefCell;
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use target::Target;

/// What a thread works with.
struct WorkerState<'a> {
    solver: Solver,
    rater: &'a mut Rater,
    is_over: &'a dyn Fn() -> bool,
    helpers: &'a Helpers,
}

impl WorkerState<'_> {
    /// Breaks once time is up, or no more puzzles are wanted.
    fn carry_on(&self) -> ControlFlow<()> {
        if (self.is_over)() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Lockstep pays only with a thousand puzzles or more, so chunks are reported as this many times their size, and the
/// pipeline makes them that much longer than its usual ones.
const STRETCH: usize = 16;

/// A puzzle, and its only solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Grid,
    /// The solution.
    pub solution: Grid,
}

impl Generated {
    /// With these cells given too.
    fn revealing(mut self, cells: impl Iterator<Item = Cell>) -> Self {
        cells.for_each(|cell| self.puzzle.set(cell, self.solution.get(cell)));
        self
    }
}

/// An endless bank of puzzles that meet some criteria. With several grades or levels, they take turns.
///
/// The puzzle at each place depends only on this crate's version, the criteria and the seed: not on the threads, the
/// processor, or which other places are asked for.
///
/// ```
/// use ninefold::{Criteria, Generator, Grade, Rater};
///
/// let generator = Generator::new(&Criteria::new().difficulty([Grade::Hard]), 42)?;
/// let bank = generator.generate(0..10);
/// assert_eq!(Rater::new().rate(&bank[0].puzzle.into())?.grade(), Grade::Hard);
/// assert_eq!(generator.generate(7..8), bank[7..8]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    targets: Vec<Target>,
    pattern: Option<Pattern>,
    seed: u64,
    level: VectorLevel,
    threads: Option<NonZeroUsize>,
    time_limit: Option<Duration>,
    interrupt: StopFlag,
}

impl Generator {
    /// The bank that `seed` names. Unless the criteria speak of clues or minimality, `Easy` puzzles have 36 to 45 clues,
    /// `Medium` ones 28 to 35, and the rest lose clues until no symmetric group of them can go. Quick
    /// levels have more.
    ///
    /// If they name a technique and set no other limit on difficulty, the puzzles need it and nothing harder.
    ///
    /// # Errors
    /// No puzzle can meet the criteria.
    pub fn new(criteria: &Criteria, seed: u64) -> Result<Self, Impossible> {
        Self::of_pattern(criteria, None, seed)
    }

    /// The same, with the clues on exactly the cells of any `pattern`. Then no two puzzles are equivalent.
    pub(crate) fn of_pattern(criteria: &Criteria, pattern: Option<Pattern>, seed: u64) -> Result<Self, Impossible> {
        let targets = Target::all(&pattern.map_or_else(|| Ok(criteria.clone()), |pattern| pattern.narrow(criteria))?);
        targets.iter().try_for_each(Target::check)?;
        Ok(Self {
            targets,
            pattern,
            seed,
            level: VectorLevel::default(),
            threads: None,
            time_limit: None,
            interrupt: StopFlag::default(),
        })
    }

    /// Uses this many threads, the calling one included, and not one for each core.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Runs on these vector instructions.
    #[must_use]
    pub fn vector_level(self, level: VectorLevel) -> Self {
        Self { level, ..self }
    }

    /// Gives up after this long. Some criteria are met so rarely that, without it, a call may never return.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit: Some(time_limit), ..self }
    }

    /// Gives up once `flag` is set. Whatever is made from then on is to be thrown away.
    #[must_use]
    pub(crate) fn interrupted_by(self, flag: StopFlag) -> Self {
        Self { interrupt: flag, ..self }
    }

    /// The puzzles at these places in the bank, counted from 0. If time runs out, the first of them, with no gap.
    pub fn generate(&self, places: Range<u64>) -> Vec<Generated> {
        let mut bank = Vec::new();
        let keep = |made: Vec<Generated>| -> ControlFlow<()> {
            bank.extend(made);
            ControlFlow::Continue(())
        };
        let _ = self.stream(places, |_, made, _| (made.to_vec(), size_of_val(made)), keep);
        bank
    }

    /// Makes the puzzles at `places`, until they are done, time is up, or `deliver` breaks with a reason.
    ///
    /// On a worker, `prepare` turns a run of puzzles, given with the place of the first, into a piece of output and its
    /// size in bytes. `deliver` gets the pieces in order, with no gap.
    pub(crate) fn stream<Piece: Send, Reason: Send>(
        &self,
        places: Range<u64>,
        prepare: impl Fn(u64, &[Generated], &mut Rater) -> (Piece, usize) + Sync,
        mut deliver: impl FnMut(Piece) -> ControlFlow<Reason> + Send,
    ) -> Option<Reason> {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let is_late =
            || self.interrupt.load(Ordering::Relaxed) || deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let Some(pattern) = self.pattern.filter(|_| !places.is_empty()) else {
            return self.run(places, &is_late, prepare, deliver);
        };
        // Whether a puzzle is new depends on all before it, so they are made even if they are not wanted.
        let (mut seen, mut rater, helpers) = (HashSet::new(), self.rater(), Helpers::new(1, 1, &self.interrupt));
        let keep_if_new = |(first, made): (u64, Vec<Generated>)| {
            let mut worker = self.worker(&mut rater, &is_late, &helpers);
            for (mut made, place) in made.into_iter().zip(first..) {
                let mut attempt = 0;
                while !seen.insert(made.puzzle.canonical().ok()) {
                    attempt += 1;
                    made = self.fit(pattern, place, attempt, &mut worker).map_break(|()| None)?;
                }
                if place >= places.start {
                    deliver(prepare(place, &[made], worker.rater).0).map_break(Some)?;
                }
            }
            ControlFlow::Continue(())
        };
        self.run(0..places.end, &is_late, |first, made, _| ((first, made.to_vec()), size_of_val(made)), keep_if_new)?
    }

    fn rater(&self) -> Rater {
        Rater::new().interrupted_by(self.interrupt.clone()).sharing_work()
    }

    fn worker<'a>(&self, rater: &'a mut Rater, is_over: &'a dyn Fn() -> bool, helpers: &'a Helpers) -> WorkerState<'a> {
        WorkerState { solver: Solver::default().vector_level(self.level), rater, is_over, helpers }
    }

    /// One try at the puzzle of a pattern for a place.
    fn fit(&self, pattern: Pattern, place: u64, attempt: u64, worker: &mut WorkerState) -> ControlFlow<(), Generated> {
        let grades = self.targets.len() as u64;
        let (target, slot) = (&self.targets[(place % grades) as usize], Slot::new(self.seed, place / grades));
        pattern.search(target, &mut slot.stream(target, attempt), worker)
    }

    /// As [`Self::stream`], but puzzles of a pattern may repeat.
    fn run<Piece: Send, Reason: Send>(
        &self,
        mut places: Range<u64>,
        is_late: &(dyn Fn() -> bool + Sync),
        prepare: impl Fn(u64, &[Generated], &mut Rater) -> (Piece, usize) + Sync,
        mut deliver: impl FnMut(Piece) -> ControlFlow<Reason> + Send,
    ) -> Option<Reason> {
        // One puzzle is seldom worth starting threads for. If it turns out to be, its search starts them.
        let threads = if places.clone().nth(1).is_none() { 1 } else { usable_threads(self.threads) };
        let helpers = &Helpers::new(threads, self.threads.map_or(usize::MAX, usize::from), &self.interrupt);
        let source = |wanted: usize| {
            // Chunks shrink towards the end, so that the threads finish together.
            let (left, wanted) = (places.end.saturating_sub(places.start), wanted as u64);
            let size = left.div_ceil(2 * threads as u64 - 1).clamp(wanted.div_ceil(4), wanted).min(left);
            places.start += size;
            (size > 0).then(|| (places.start - size..places.start, size as usize * STRETCH))
        };
        let prepare = &prepare;
        let new_worker = || {
            let mut rater = self.rater();
            move |chunk: Range<u64>, outlet: &mut Outlet<Option<Piece>>| {
                let outlet = RefCell::new(outlet);
                let is_over = || is_late() || outlet.borrow().is_stopped();
                let (mut worker, _busy) = (self.worker(&mut rater, &is_over, helpers), helpers.occupy());
                let flow = self.fill(chunk, &mut worker, |first, made, rater| {
                    let (piece, bytes) = prepare(first, made, rater);
                    outlet.borrow_mut().send(Some(piece), bytes);
                });
                if flow.is_break() {
                    outlet.borrow_mut().send(None, 0);
                }
            }
        };
        let deliver =
            |piece: Option<Piece>| piece.map_or(ControlFlow::Break(None), |piece| deliver(piece).map_break(Some));
        Pipeline { threads: NonZeroUsize::new(threads), chunk_size: 1..=4096 }
            .run(&StopFlag::default(), source, new_worker, deliver)
            .break_value()
            .flatten()
    }

    /// Fills the places of one chunk, and hands each run of puzzles to `done` before any slow climb that follows it.
    fn fill(
        &self,
        places: Range<u64>,
        worker: &mut WorkerState,
        mut done: impl FnMut(u64, &[Generated], &mut Rater),
    ) -> ControlFlow<()> {
        if let Some(pattern) = self.pattern {
            return places.into_iter().try_for_each(|place| {
                self.fit(pattern, place, 0, worker).map_continue(|made| done(place, &[made], worker.rater))
            });
        }
        let (grades, mut first) = (self.targets.len(), places.start);
        let mut slots: Vec<_> = places.map(|place| Slot::new(self.seed, place / grades as u64)).collect();
        let targets = self.targets.iter().cycle().skip((first % grades as u64) as usize);
        let drawn = targets.clone().take(grades).enumerate().try_for_each(|(turn, target)| {
            draw::draw(target, slots.iter_mut().skip(turn).step_by(grades).collect(), worker)
        });
        let mut made = Vec::with_capacity(slots.len());
        for (slot, target) in slots.iter().zip(targets) {
            let hit = match slot.nearest() {
                Some((Distance::HIT, hit)) => hit,
                nearest => {
                    done(first, &made, worker.rater);
                    first += made.len() as u64;
                    made.clear();
                    let (ControlFlow::Continue(()), Some(nearest)) = (drawn, nearest) else {
                        return ControlFlow::Break(());
                    };
                    Climb::new(target, slot.stream(target, DRAWS)).run(nearest, worker)?
                }
            };
            made.push(hit);
        }
        done(first, &made, worker.rater);
        ControlFlow::Continue(())
    }
}
