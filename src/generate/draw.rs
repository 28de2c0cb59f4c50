//! Drawing puzzles at random until one suits.
//!
//! Each place in the bank has its own numbered draws, and takes the first that suits. Later draws are often carved
//! ahead of need, to fill the batch engine's lanes, and that changes nothing but the time.

use super::Generated;
use super::carve::carve;
use super::singles::Singles;
use super::solution::random_solution;
use super::target::Target;
use super::worker::WorkerState;
use crate::board::Puzzle;
use crate::criteria::Distance;
use crate::random::Random;
use std::ops::{ControlFlow, Range};

/// Puzzles in lockstep, beyond which more gain nothing.
const LARGEST_WAVE: u64 = 4096;
/// What a wave costs beyond its puzzles, in lanes that stay empty: about as much as carving this many more.
const WAVE_OVERHEAD: u64 = 400;

/// One place in the bank.
pub(super) struct Slot {
    seed: u64,
    /// Its number among those of its grade.
    number: u64,
    /// How many puzzles have been turned down for this place.
    attempt: u64,
    nearest: Option<(Distance, Generated)>,
}

impl Slot {
    pub(super) fn new(seed: u64, number: u64, attempt: u64) -> Self {
        Self { seed, number, attempt, nearest: None }
    }

    pub(super) fn stream(&self, target: &Target, draw: u64) -> Random {
        let path = [target.stream(), self.number, draw, self.attempt];
        Random::new(self.seed, if self.attempt == 0 { &path[..3] } else { &path })
    }

    pub(super) fn nearest(&self) -> Option<(Distance, Generated)> {
        self.nearest
    }

    fn is_filled(&self) -> bool {
        matches!(self.nearest, Some((Distance::HIT, _)))
    }

    fn consider(&mut self, made: Generated, distance: Distance) {
        if self.nearest.is_none_or(|(nearest, _)| distance < nearest) {
            self.nearest = Some((distance, made));
        }
    }
}

/// Draws for each slot until it is filled or has had all its draws.
pub(super) fn draw(target: &Target, slots: Vec<&mut Slot>, worker: &mut WorkerState) -> ControlFlow<()> {
    let Some(singles) = target.idle_singles() else { return draw_with(target, None, slots, worker).map_continue(drop) };
    let mut unfilled = draw_with(target, Some(singles), slots, worker)?;
    // A puzzle that needs only those singles has seemed easier than it is. Where one might be the nearest, the climb
    // has to start from the true distances.
    let least_gap = target.ratings.start().tenths().saturating_sub(singles.rating().tenths());
    unfilled.retain(|slot| slot.nearest.is_some_and(|(nearest, _)| nearest.layout == 0 && nearest.path >= least_gap));
    unfilled.iter_mut().for_each(|slot| slot.nearest = None);
    draw_with(target, None, unfilled, worker).map_continue(drop)
}

/// Draws in waves, fills in `singles` before it rates a puzzle, and returns the slots that are left unfilled.
fn draw_with<'a>(
    target: &Target,
    singles: Option<Singles>,
    mut open: Vec<&'a mut Slot>,
    worker: &mut WorkerState,
) -> ControlFlow<(), Vec<&'a mut Slot>> {
    let (places, mut drawn, mut tried) = (open.len(), 0, 0);
    while !open.is_empty() && drawn < target.draws() {
        let draws_per_hit = tried / (places - open.len()).max(1) as u64;
        let ahead = draws_ahead(open.len() as u64, draws_per_hit).min(1 + drawn).min(target.draws() - drawn);
        wave(target, singles, &mut open, drawn..drawn + ahead, worker)?;
        (drawn, tried) = (drawn + ahead, tried + ahead * open.len() as u64);
        open.retain(|slot| !slot.is_filled());
    }
    ControlFlow::Continue(open)
}

/// How many draws each of the `open` slots gets in a wave. More at once spread the wave's overhead, but those that
/// follow a hit are wasted, and this number makes the sum of the two least.
fn draws_ahead(open: u64, draws_per_hit: u64) -> u64 {
    (2 * WAVE_OVERHEAD * draws_per_hit / open).isqrt().clamp(1, (LARGEST_WAVE / open).max(1))
}

fn wave(
    target: &Target,
    singles: Option<Singles>,
    slots: &mut [&mut Slot],
    draws: Range<u64>,
    worker: &mut WorkerState,
) -> ControlFlow<()> {
    let start = |slot: &Slot, draw| {
        let mut random = slot.stream(target, draw);
        let solution = random_solution(&mut random);
        target.carving(Generated { puzzle: solution, solution }, &mut random)
    };
    let each = draws.clone().count();
    let mut carvings = Vec::with_capacity(slots.len() * each);
    slots.iter().for_each(|slot| carvings.extend(draws.clone().map(|draw| start(slot, draw))));
    let carved = carve(&mut worker.solver, carvings);
    let is_trivial = match target.needs_search() {
        true => worker.solver.sweeps_solve(&carved.iter().map(|made| Puzzle::from(made.puzzle)).collect::<Vec<_>>()),
        false => vec![false; carved.len()],
    };
    let starts = singles.map(|singles| singles.fill(&carved));
    for (index, (made, is_trivial)) in carved.into_iter().zip(is_trivial).enumerate() {
        let slot = &mut *slots[index / each];
        if slot.is_filled() {
            continue;
        }
        let distance = if is_trivial {
            Distance::unrated(target.criteria.clue_gap(made.puzzle.clues()))
        } else {
            worker.carry_on()?;
            target.distance(
                &worker.solver,
                worker.rater,
                &made,
                starts.as_ref().map_or(&made.puzzle, |starts| &starts[index]),
            )
        };
        slot.consider(made, distance);
    }
    ControlFlow::Continue(())
}
