//! A step as the search holds it: enough to apply it, and to work out its evidence if anyone asks.

use super::rating::Rating;
use super::sets::{Candidate, CandidateSet};
use super::technique::Technique;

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

pub(super) struct Finding<Pattern> {
    pub technique: Technique,
    pub rating: Rating,
    pub effect: Effect,
    /// Why it holds, in its family's own terms.
    pub pattern: Pattern,
}

impl<Pattern> Finding<Pattern> {
    /// A step at its technique's lowest rating.
    pub fn new(technique: Technique, effect: Effect, pattern: Pattern) -> Self {
        Self { technique, rating: technique.base(), effect, pattern }
    }

    /// The same step, with its pattern as one among those of all families.
    pub fn widen<Any: From<Pattern>>(self) -> Finding<Any> {
        let Self { technique, rating, effect, pattern } = self;
        Finding { technique, rating, effect, pattern: pattern.into() }
    }
}
