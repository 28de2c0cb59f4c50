//! Making puzzles: a random full grid loses clues, and is kept if what is left meets the criteria.
//!
//! `draw` does that for many places in the bank at once. Where a few hundred draws bring no luck, `climb` searches on
//! from the nearest of them. `driver` spreads the places over threads, for these puzzles and those of other rules.

mod carve;
mod cells;
mod climb;
mod clues;
mod draw;
mod driver;
mod generated;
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
mod worker;

pub(crate) use carve::{Carving, carve};
pub(crate) use driver::{Maker, Prepare, Run};
pub use generated::Generated;
pub use pattern::Pattern;
pub use refusal::Impossible;
pub(crate) use worker::Pace;

use crate::board::Grid;
use crate::criteria::{Criteria, Distance};
use crate::pipeline::StopFlag;
use crate::solve::VectorLevel;
use climb::Climb;
use draw::Slot;
use driver::{Done, Repeats};
use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::time::Duration;
use target::Target;
use worker::WorkerState;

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
    pace: Pace,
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
        Ok(Self { targets, pattern, seed, pace: Pace::default() })
    }

    /// Uses this many threads, the calling one included, and not one for each core.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { pace: Pace { threads: Some(threads), ..self.pace }, ..self }
    }

    /// Runs on these vector instructions.
    #[must_use]
    pub fn vector_level(self, level: VectorLevel) -> Self {
        Self { pace: Pace { level, ..self.pace }, ..self }
    }

    /// Gives up after this long. Some criteria are met so rarely that, without it, a call may never return.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { pace: Pace { time_limit: Some(time_limit), ..self.pace }, ..self }
    }

    /// Gives up once `flag` is set. Whatever is made from then on is to be thrown away.
    #[must_use]
    pub(crate) fn interrupted_by(self, flag: StopFlag) -> Self {
        Self { pace: Pace { interrupt: flag, ..self.pace }, ..self }
    }

    /// The puzzles at these places in the bank, counted from 0. If time runs out, the first of them, with no gap.
    pub fn generate(&self, places: Range<u64>) -> Vec<Generated> {
        let (mut bank, pace) = (Vec::new(), &Pace { halt: StopFlag::default(), ..self.pace.clone() });
        let prepare: Prepare<Generated, Vec<Generated>> = &|made| {
            let made: Vec<_> = made.collect();
            let bytes = size_of_val(&made[..]);
            (made, bytes)
        };
        let run = Run { maker: self, places, pace, is_excluded: &|_| false, label: &|_, made, _| made, prepare };
        run.deliver_to::<Infallible>(&mut |made| {
            bank.extend(made);
            ControlFlow::Continue(())
        });
        bank
    }
}

impl Maker for Generator {
    type Made = Generated;
    type Key = Option<Grid>;
    /// Lockstep pays only with a thousand puzzles or more.
    const STRETCH: usize = 16;
    const ATTEMPTS: u64 = u64::MAX;

    fn turns(&self) -> u64 {
        self.targets.len() as u64
    }

    /// Without a pattern, each puzzle has its own grid out of billions.
    fn repeats(&self) -> Repeats {
        if self.pattern.is_some() { Repeats::Often } else { Repeats::Never }
    }

    fn key(made: &Generated) -> Option<Grid> {
        made.puzzle.canonical().ok()
    }

    /// Each run of puzzles is handed on before any slow climb that follows it.
    fn fill(
        &self,
        places: Range<u64>,
        attempt: u64,
        worker: &mut WorkerState,
        done: Done<Generated>,
    ) -> ControlFlow<()> {
        let (turns, mut first) = (self.targets.len(), places.start);
        let targets = self.targets.iter().cycle().skip((first % turns as u64) as usize);
        if let Some(pattern) = self.pattern {
            for (place, target) in places.zip(targets) {
                let mut random = Slot::new(self.seed, place / turns as u64, 0).stream(target, attempt);
                let made = pattern.search(target, &mut random, worker)?;
                done(place, vec![made], worker)?;
            }
            return ControlFlow::Continue(());
        }
        let mut slots: Vec<_> = places.map(|place| Slot::new(self.seed, place / turns as u64, attempt)).collect();
        let drawn = targets.clone().take(turns).enumerate().try_for_each(|(turn, target)| {
            draw::draw(target, slots.iter_mut().skip(turn).step_by(turns).collect(), worker)
        });
        let mut made = Vec::with_capacity(slots.len());
        for (slot, target) in slots.iter().zip(targets) {
            let hit = match slot.nearest() {
                Some((Distance::HIT, hit)) => hit,
                nearest => {
                    let next = first + made.len() as u64;
                    done(first, std::mem::take(&mut made), worker)?;
                    first = next;
                    let (ControlFlow::Continue(()), Some(nearest)) = (drawn, nearest) else {
                        return ControlFlow::Break(());
                    };
                    Climb::new(target, slot.stream(target, target.draws())).run(nearest, worker)?
                }
            };
            made.push(hit);
        }
        done(first, made, worker)
    }
}
