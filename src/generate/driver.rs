//! The one way in which a bank is made: places go to threads in chunks, and their puzzles come back in order.
//!
//! A puzzle that is excluded, or that repeats an earlier one, is drawn again for the same place. So the others keep
//! their places, and grades their turns.

use super::helpers::Helpers;
use super::worker::{Pace, WorkerState};
use crate::logic::Rater;
use crate::pipeline::{Outlet, Pipeline, StopFlag, usable_threads};
use std::collections::HashSet;
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering::Relaxed;

/// What draws the puzzles of a bank.
pub(crate) trait Maker: Sync {
    type Made: Send;
    /// Equal for equivalent puzzles.
    type Key: Eq + Hash + Send;
    /// How many times longer than the pipeline's usual ones its chunks should be.
    const STRETCH: usize;
    /// After so many draws in a row for one place have brought nothing new, its turn has run out of puzzles.
    const ATTEMPTS: u64;

    /// How many kinds of puzzle take turns.
    fn turns(&self) -> u64;

    fn repeats(&self) -> Repeats;

    fn key(made: &Self::Made) -> Self::Key;

    /// Makes one attempt at each of some places, and hands the puzzles to `done` in order. They depend on nothing but
    /// the place and the attempt. It breaks if it cannot go on, or `done` does.
    fn fill(
        &self,
        places: Range<u64>,
        attempt: u64,
        worker: &mut WorkerState,
        done: Done<Self::Made>,
    ) -> ControlFlow<()>;
}

/// Takes a run of puzzles, with the place of the first.
pub(crate) type Done<'a, Made> = &'a mut dyn FnMut(u64, Vec<Made>, &mut WorkerState) -> ControlFlow<()>;

/// How often two draws are equivalent, and so what it takes to keep a bank distinct.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeats {
    Never,
    /// The puzzles of one run are compared.
    Seldom,
    /// All those before it are too, and so are made even if they are not wanted.
    Often,
}

/// Turns some puzzles into a piece of output and its size in bytes, on any thread.
pub(crate) type Prepare<'a, Item, Piece> = &'a (dyn Fn(&mut dyn Iterator<Item = Item>) -> (Piece, usize) + Sync);

/// Some places of a bank, and what is to become of their puzzles.
pub(crate) struct Run<'a, M: Maker, Item, Piece> {
    pub maker: &'a M,
    pub places: Range<u64>,
    pub pace: &'a Pace,
    pub is_excluded: &'a (dyn Fn(&M::Made) -> bool + Sync),
    /// Adds what is to be known of the puzzle at a place, on any thread.
    pub label: &'a (dyn Fn(u64, M::Made, &mut Rater) -> Item + Sync),
    pub prepare: Prepare<'a, Item, Piece>,
}

/// How a run ended.
pub(crate) struct Ending<Reason> {
    /// What `deliver` broke with.
    pub reason: Option<Reason>,
    /// The first place that has had to repeat a puzzle.
    pub first_repeat: Option<u64>,
}

/// What a worker sends.
enum Sent<Key, Item, Piece> {
    Ready(Piece),
    /// Puzzles that may repeat earlier ones, from a place on. Those before the run's own places have only a key.
    Unsifted(u64, Vec<(Key, Option<Item>)>),
    /// The next place stays empty, which ends the run.
    Gap,
}

/// The puzzles so far.
struct Distinct<Key> {
    seen: HashSet<Key>,
    /// The turns that have run out.
    exhausted: HashSet<u64>,
    first_repeat: Option<u64>,
}

impl<M: Maker, Item: Send, Piece: Send> Run<'_, M, Item, Piece> {
    /// Gives `deliver` the pieces in order and with no gap, until it breaks, time is up, or a place cannot be filled.
    pub fn deliver_to<Reason: Send>(
        &self,
        deliver: &mut (dyn FnMut(Piece) -> ControlFlow<Reason> + Send),
    ) -> Ending<Reason> {
        let (pace, mut places) = (self.pace, self.places.clone());
        if self.maker.repeats() == Repeats::Often && !places.is_empty() {
            places.start = 0;
        }
        // One puzzle is seldom worth starting threads for. If it turns out to be, its search starts them.
        let threads = if places.clone().nth(1).is_none() { 1 } else { usable_threads(pace.threads) };
        let helpers = &Helpers::new(threads, pace.threads.map_or(usize::MAX, usize::from), &pace.interrupt);
        let source = |wanted: usize| {
            // Chunks shrink towards the end, so that the threads finish together.
            let (left, wanted) = (places.end.saturating_sub(places.start), wanted as u64);
            let size = left.div_ceil(2 * threads as u64 - 1).clamp(wanted.div_ceil(4), wanted).min(left);
            places.start += size;
            (size > 0).then(|| (places.start - size..places.start, size as usize * M::STRETCH))
        };
        let new_worker = || {
            let mut rater = helpers.rater();
            move |chunk: Range<u64>, outlet: &mut Outlet<Sent<M::Key, Item, Piece>>| {
                let _busy = helpers.occupy();
                let mut worker = WorkerState::new(pace, &mut rater, helpers);
                let flow = self.maker.fill(chunk, 0, &mut worker, &mut |first, mut made, worker| {
                    let flow = self.replace_excluded(first, &mut made, worker);
                    let (sent, bytes) = self.pack(first, made, worker.rater);
                    outlet.send(sent, bytes);
                    flow
                });
                if flow.is_break() {
                    outlet.send(Sent::Gap, 0);
                }
            }
        };
        let (alone, mut rater) = (Helpers::new(1, 1, &pace.interrupt), None);
        let mut distinct = Distinct { seen: HashSet::new(), exhausted: HashSet::new(), first_repeat: None };
        let mut take = |sent| match sent {
            Sent::Ready(piece) => deliver(piece).map_break(Some),
            Sent::Unsifted(first, draws) => {
                let mut worker = WorkerState::new(pace, rater.get_or_insert_with(|| alone.rater()), &alone);
                let mut items = Vec::new();
                let flow = self.sift(first, draws, &mut distinct, &mut worker, &mut items);
                deliver((self.prepare)(&mut items.into_iter()).0).map_break(Some)?;
                flow.map_break(|()| None)
            }
            Sent::Gap => ControlFlow::Break(None),
        };
        let take_or_halt = |sent| {
            let flow = take(sent);
            pace.halt.fetch_or(flow.is_break(), Relaxed);
            flow
        };
        let pipeline = Pipeline { threads: NonZeroUsize::new(threads), chunk_size: 1..=4096 };
        let flow = pace.timed(|| pipeline.run(&StopFlag::default(), source, new_worker, take_or_halt));
        Ending { reason: flow.break_value().flatten(), first_repeat: distinct.first_repeat }
    }

    /// If one cannot be replaced, it breaks, and leaves only those before it.
    fn replace_excluded(&self, first: u64, made: &mut Vec<M::Made>, worker: &mut WorkerState) -> ControlFlow<()> {
        for (nth, place) in (0..made.len()).zip(first..) {
            if (self.is_excluded)(&made[nth]) {
                let ControlFlow::Continue(Some(other)) = self.redraw(place, worker, |_| true) else {
                    made.truncate(nth);
                    return ControlFlow::Break(());
                };
                made[nth] = other;
            }
        }
        ControlFlow::Continue(())
    }

    fn pack(&self, first: u64, made: Vec<M::Made>, rater: &mut Rater) -> (Sent<M::Key, Item, Piece>, usize) {
        let placed = made.into_iter().zip(first..);
        if self.maker.repeats() == Repeats::Never {
            let (piece, bytes) = (self.prepare)(&mut placed.map(|(made, place)| (self.label)(place, made, rater)));
            return (Sent::Ready(piece), bytes);
        }
        let draws: Vec<_> = placed.map(|(made, place)| (M::key(&made), self.item(place, made, rater))).collect();
        let bytes = size_of_val(&draws[..]);
        (Sent::Unsifted(first, draws), bytes)
    }

    fn item(&self, place: u64, made: M::Made, rater: &mut Rater) -> Option<Item> {
        self.places.contains(&place).then(|| (self.label)(place, made, rater))
    }

    /// Adds the puzzles to `items`, each drawn again if it repeats an earlier one and anything new is left.
    fn sift(
        &self,
        first: u64,
        draws: Vec<(M::Key, Option<Item>)>,
        Distinct { seen, exhausted, first_repeat }: &mut Distinct<M::Key>,
        worker: &mut WorkerState,
        items: &mut Vec<Item>,
    ) -> ControlFlow<()> {
        for ((key, mut item), place) in draws.into_iter().zip(first..) {
            let turn = place % self.maker.turns();
            if !seen.insert(key) && !exhausted.contains(&turn) {
                match self.redraw(place, worker, |made| seen.insert(M::key(made)))? {
                    Some(other) => item = self.item(place, other, worker.rater),
                    None => {
                        exhausted.insert(turn);
                        first_repeat.get_or_insert(place);
                    }
                }
            }
            items.extend(item);
        }
        ControlFlow::Continue(())
    }

    /// The first of the later attempts at a place that is not excluded, and `is_new`.
    fn redraw(
        &self,
        place: u64,
        worker: &mut WorkerState,
        mut is_new: impl FnMut(&M::Made) -> bool,
    ) -> ControlFlow<(), Option<M::Made>> {
        for attempt in 1..=M::ATTEMPTS {
            let mut drawn = Vec::new();
            self.maker.fill(place..place + 1, attempt, worker, &mut |_, made, _| {
                drawn.extend(made);
                ControlFlow::Continue(())
            })?;
            if let Some(made) = drawn.pop().filter(|made| !(self.is_excluded)(made) && is_new(made)) {
                return ControlFlow::Continue(Some(made));
            }
        }
        ControlFlow::Continue(None)
    }
}
