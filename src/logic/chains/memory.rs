//! What the searches of all chain families work with.

use super::best::BestProofs;
use super::circuits::Circuits;
use super::closure::Closure;
use super::lemmas::Nested;
use super::propagate::Trails;
use super::reach::Reach;
use crate::logic::sets::CandidateSet;

/// The memory that chain searches reuse.
pub struct Chains {
    pub(super) reach: Reach,
    pub(super) circuits: Circuits,
    pub(super) closure: Closure,
    pub(super) trails: Trails,
    pub(super) best: BestProofs,
    /// For each digit, the last set of places that was found to hold no chain on that digit alone.
    pub(super) chainless: CandidateSet,
    /// The last candidates in cells of two that were found to hold no cycle, and what it would have had to remove.
    pub(super) cycleless: [CandidateSet; 2],
    /// Whether other threads of the current rayon pool may follow assumptions that have chains inside them.
    pub shares_work: bool,
}

impl Chains {
    pub(super) fn nesting(nested: Box<dyn Nested>) -> Self {
        Self {
            reach: Reach::default(),
            circuits: Circuits::default(),
            closure: Closure::default(),
            trails: Trails::new(nested),
            best: BestProofs::default(),
            chainless: CandidateSet::EMPTY,
            cycleless: [CandidateSet::EMPTY; 2],
            shares_work: false,
        }
    }
}
