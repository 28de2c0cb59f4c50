//! One search for all rules: draw every conclusion, guess where the search has failed most, and go back on a failure.
//! A search that takes long starts again, with what it has learnt and with all that the rules imply.

mod branch;
mod lanes;
mod model;
mod network;
mod pace;
mod position;
#[cfg(test)]
mod tests;

use crate::random::Random;
use crate::solve::{Interrupt, VectorLevel, Vectorized};
use branch::{Failures, guess};
use fearless_simd::Simd;
use lanes::LANES;
pub use model::Model;
use network::{Marks, Network, Weights};
use pace::Pace;
use position::{Kernel, Position};
use std::ops::ControlFlow;

/// The failures after which it is worth asking whether the layout has any grid at all.
const PATIENCE: u64 = 40;

/// What to search for.
pub struct Query<'a> {
    pub model: &'a Model<'a>,
    pub givens: &'a [u8],
    /// An empty cell, and a value that it may not take.
    pub ban: Option<(usize, u8)>,
    /// Makes the guesses random.
    pub random: Option<&'a mut Random>,
}

impl<'a> Query<'a> {
    pub fn new(model: &'a Model<'a>, givens: &'a [u8]) -> Self {
        Self { model, givens, ban: None, random: None }
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// It has shown every solution.
    Exhausted,
    /// No more solutions were wanted.
    Stopped,
    /// The nodes ran out, or it was interrupted.
    GaveUp,
    /// A given repeats.
    Conflict,
}

/// A search's memory, kept from one board to the next. Nothing in it affects the next result.
#[derive(Default)]
pub struct Engine {
    pub level: VectorLevel,
    pub interrupt: Interrupt,
    /// The position in hand, on top of one for each guess: what is left if that guess is wrong.
    stack: Vec<Position>,
    /// Under constraints, the marks of each position.
    marks: Vec<Marks>,
    /// The digit and the cell of each guess.
    guesses: Vec<(usize, usize)>,
    /// What steers the guesses under constraints. It is made afresh when the implied filters come in.
    weights: Option<Weights>,
    values: Vec<u8>,
    /// The first solution, which is not shown again after a restart.
    first: Vec<u8>,
}

type Visit<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

/// What lasts from one start of a search to the next.
struct Progress<'a, 'q, 'v> {
    query: Query<'q>,
    nodes: &'a mut u64,
    visit: Visit<'v>,
    found: u64,
    has_restarted: bool,
    pace: Pace,
    failures: Failures,
}

impl Engine {
    /// Shows `visit` the solutions, in an order that is the same on every machine. Each node takes one from `nodes`.
    pub fn search(&mut self, query: Query, nodes: &mut u64, visit: Visit) -> End {
        struct Start<'a, 'n, 'q, 'v>(&'a mut Engine, &'a mut Progress<'n, 'q, 'v>);
        impl Vectorized for Start<'_, '_, '_, '_> {
            type Output = Option<End>;

            #[inline(always)]
            fn run<S: Simd>(self, simd: S) -> Option<End> {
                let Self(engine, progress) = self;
                let model = progress.query.model;
                let (layout, network) = if progress.has_restarted { model.implied() } else { model.stated() };
                match layout.names.len() {
                    ..=LANES => engine.run(Kernel::<_, 1> { simd, layout }, network, progress),
                    _ => engine.run(Kernel::<_, 2> { simd, layout }, network, progress),
                }
            }
        }
        let pace = Pace::new(query.model.has_constraints(), query.model.has_implications());
        let mut progress =
            Progress { query, nodes, visit, found: 0, has_restarted: false, pace, failures: Failures::NONE };
        self.weights = None;
        loop {
            if let Some(end) = self.level.run(Start(self, &mut progress)) {
                return end;
            }
            if !progress.has_restarted {
                (progress.has_restarted, self.weights) = (true, None);
            }
        }
    }

    /// Searches from the givens. Returns `None` if it had better start again.
    #[inline(always)]
    fn run<S: Simd, const N: usize>(
        &mut self,
        kernel: Kernel<S, N>,
        network: Option<&Network>,
        progress: &mut Progress,
    ) -> Option<End> {
        let Self { stack, marks, guesses, weights, values, first, interrupt, .. } = self;
        let Progress { query, nodes, visit, found, has_restarted, pace, failures } = progress;
        let (layout, has_constraints) = (kernel.layout, query.model.has_constraints());
        query.givens.clone_into(values);
        if stack.is_empty() {
            stack.push(Position::BLANK);
        }
        if !kernel.start(&mut stack[0], query.givens) {
            return Some(End::Conflict);
        }
        if let Some((cell, value)) = query.ban {
            kernel.remove(&mut stack[0], usize::from(value) - 1, cell);
        }
        guesses.clear();
        marks.clear();
        if let Some(network) = network {
            network.restrict(kernel, &mut stack[0]);
            marks.push(network.start());
        }
        let mut weights =
            network.filter(|_| has_constraints).map(|network| weights.get_or_insert_with(|| Weights::new(network)));
        while **nodes > 0 && !interrupt.is_raised() {
            let depth = guesses.len();
            if pace.is_stuck(depth) && *found <= 1 {
                return None;
            }
            **nodes -= 1;
            let empty = marks.get(depth).map(|marks| marks.empty);
            let settled = match network {
                Some(network) => network.settle(kernel, &mut stack[depth], &mut marks[depth], values),
                None => kernel.settle(&mut stack[depth], values),
            };
            match settled {
                Ok(false) => {
                    let (digit, cell) = match (&weights, query.random.as_deref_mut()) {
                        (Some(weights), None) => weights.guess(layout, &stack[depth], &marks[depth]),
                        (_, random) => guess(layout, &stack[depth], kernel.tightest(&stack[depth], failures), random),
                    };
                    guesses.push((digit, cell));
                    if stack.len() == depth + 1 {
                        stack.push(Position::BLANK);
                    }
                    if network.is_some() {
                        marks.extend_from_within(depth..);
                    }
                    let (below, above) = stack.split_at_mut(depth + 1);
                    let (without, with) = (&mut below[depth], &mut above[0]);
                    kernel.copy(without, with);
                    kernel.remove(without, digit, cell);
                    kernel.place(with, digit, cell);
                    values[cell] = digit as u8 + 1;
                    continue;
                }
                Ok(true) if *has_restarted && *found > 0 && values == first => {}
                Ok(true) => {
                    if *found == 0 {
                        first.clone_from(values);
                    }
                    *found += 1;
                    if visit(values).is_break() {
                        return Some(End::Stopped);
                    }
                }
                Err(_) if failures.total == PATIENCE && layout.has_dead_cell() => return Some(End::Exhausted),
                Err(demand) => {
                    failures.note(demand, layout.side());
                    if let (Some(network), Some(weights), Some(empty)) = (network, &mut weights, &empty) {
                        weights.note(kernel.simd, network, demand, empty, &marks[depth]);
                    }
                }
            }
            let Some((digit, cell)) = guesses.pop() else { return Some(End::Exhausted) };
            marks.pop();
            if *has_restarted && *found == 0 && !has_constraints {
                kernel.remove_alike(&mut stack[depth - 1], digit, cell);
            }
        }
        Some(End::GaveUp)
    }
}
