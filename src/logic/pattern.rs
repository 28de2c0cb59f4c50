//! The patterns of all the families, as one type.

use super::chains::{Chains, Proof};
use super::evidence::Evidence;
use super::families::*;
use super::finding::{Effect, Finding};
use super::position::Position;

macro_rules! patterns {
    ($($variant:ident($pattern:ty))*) => {
        /// Why a step holds.
        pub(super) enum Pattern {
            $($variant($pattern),)*
        }

        $(impl From<$pattern> for Pattern {
            fn from(pattern: $pattern) -> Self {
                Self::$variant(pattern)
            }
        })*
    };
}

patterns! {
    Single(singles::Single)
    Intersection(intersections::Intersection)
    Subset(subsets::Subset)
    Fish(fish::Fish)
    FinnedFish(finned::FinnedFish)
    Wing(wings::Wing)
    Pincers(pincers::Pincers)
    EmptyRectangle(empty_rectangle::EmptyRectangle)
    Colouring(colouring::Colouring)
    Loop((loops::Loop, loops::Escape))
    HiddenRectangle(hidden_rectangle::HiddenRectangle)
    Grave(bug::Escape)
    Exclusion(exclusion::Exclusion)
    AlmostLocked(almost_locked::LinkedSets)
    Chain(Proof)
}

impl Finding<Pattern> {
    /// The evidence for a step that was found in `position`.
    pub fn evidence(&self, position: &Position, chains: &mut Chains) -> Evidence {
        let placed = if let Effect::Place(candidate) = self.effect { Some(candidate) } else { None };
        match &self.pattern {
            Pattern::Single(single) => placed.map(|placed| single.evidence(placed)).unwrap_or_default(),
            Pattern::Intersection(intersection) => intersection.evidence(position, placed),
            Pattern::Subset(subset) => subset.evidence(position, placed),
            Pattern::Fish(fish) => fish.evidence(position),
            Pattern::FinnedFish(fish) => fish.evidence(position),
            Pattern::Wing(wing) => wing.evidence(position),
            Pattern::Pincers(pincers) => pincers.evidence(position, self.technique),
            Pattern::EmptyRectangle(rectangle) => rectangle.evidence(position),
            Pattern::Colouring(colouring) => colouring.evidence(position),
            Pattern::Loop((cells, escape)) => cells.evidence(position, *escape),
            Pattern::HiddenRectangle(rectangle) => rectangle.evidence(position),
            Pattern::Grave(escape) => bug::evidence(position, *escape),
            Pattern::Exclusion(exclusion) => exclusion.evidence(position),
            Pattern::AlmostLocked(sets) => sets.evidence(position),
            Pattern::Chain(proof) => chains.evidence(position, proof),
        }
    }
}
