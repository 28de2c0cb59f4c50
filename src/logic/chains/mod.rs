//! The chain families: assume something, follow it, and see what comes of it.
//!
//! A *node* says that a candidate is true (on) or false (off). An on node turns its *rivals* off, the other
//! candidates of its cell and its digit in the peers: a weak link. An off node turns on the last candidate of its
//! cell, or the last place of its digit in a unit: a strong link.
//!
//! Unlike the other families, these weigh all their steps and take the least complex. `reach` (for static
//! chains) and `closure` (for dynamic ones) follow every assumption at once, to learn which can yield a step;
//! `propagate` follows one, and leaves a `trail`.

mod best;
mod bits;
mod branches;
mod closure;
mod cycles;
mod evidence;
mod graph;
mod lemmas;
mod method;
mod node;
mod proof;
mod propagate;
mod reach;
mod simple;
mod trail;

pub(super) use method::Family;
pub(super) use proof::Proof;

use super::finding::Finding;
use super::interrupt::Interrupt;
use super::position::{Changes, Position};
use super::sets::CandidateSet;
use crate::board::DigitSet;
use best::BestProofs;
use closure::Closure;
use method::Method;
use propagate::Trails;
use reach::Reach;

/// The memory that chain searches reuse.
#[derive(Default)]
pub(super) struct Chains {
    reach: Reach,
    closure: Closure,
    trails: Trails,
    best: BestProofs,
    /// For each digit, the last set of places that was found to hold no chain on that digit alone.
    chainless: CandidateSet,
    /// Whether other threads of the current rayon pool may follow assumptions that have chains inside them.
    pub shares_work: bool,
}

impl Chains {
    pub fn new(interrupt: Interrupt) -> Self {
        Self { trails: Trails::new(interrupt), ..Self::default() }
    }

    /// The family's best step.
    pub fn find(&mut self, position: &Position, changes: Changes, family: Family) -> Option<Finding<Proof>> {
        self.best.start_best();
        self.search(position, changes.digits, family);
        self.best.take().pop().map(Finding::from)
    }

    /// The family's best step for each conclusion, best first.
    pub fn find_all(&mut self, position: &Position, family: Family) -> Vec<Proof> {
        self.best.start_all();
        self.search(position, DigitSet::ALL, family);
        self.best.take()
    }

    fn search(&mut self, position: &Position, changed: DigitSet, family: Family) {
        self.trails.forget();
        match family {
            Family::Simple => self.simple_chains(position),
            Family::Nishio => self.nishio(position, changed),
            Family::Multiple => self.multiple_chains(position),
            Family::Dynamic(0) => self.dynamic_chains(position),
            Family::Dynamic(level) => self.chains_with_lemmas(position, Method::Dynamic(level)),
        }
    }
}
