//! A step as the search holds it: enough to apply it, and to work out its evidence if anyone asks.

use super::chains::Proof;
use super::families::{bug, exclusion, fish, intersections, loops, subsets, wings};
use super::rating::Rating;
use super::sets::{Candidate, CandidateSet};
use super::technique::Technique;
use crate::board::Unit;

/// What a step does to the sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Place(Candidate),
    Remove(CandidateSet),
}

impl Effect {
    /// A pattern that removes nothing is no step.
    pub fn removing(removals: CandidateSet) -> Option<Self> {
        (!removals.is_empty()).then_some(Self::Remove(removals))
    }
}

/// Why a step holds.
#[derive(Clone)]
pub(super) enum Pattern {
    LastValue(Unit),
    HiddenSingle(Unit),
    NakedSingle,
    Intersection(intersections::Intersection),
    Subset(subsets::Subset),
    Fish(fish::Fish),
    Wing(wings::Wing),
    Loop(loops::Loop, loops::Escape),
    Grave(bug::Escape),
    Exclusion(exclusion::Exclusion),
    Chain(Proof),
    BruteForce,
}

pub(super) struct Finding {
    pub technique: Technique,
    pub rating: Rating,
    pub effect: Effect,
    pub pattern: Pattern,
}

impl Finding {
    /// A step at its technique's lowest rating.
    pub fn new(technique: Technique, effect: Effect, pattern: Pattern) -> Self {
        Self { technique, rating: technique.base(), effect, pattern }
    }
}
