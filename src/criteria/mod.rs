//! Demands on a puzzle. They mean the same whether puzzles are being made, filtered or checked.

#[cfg(feature = "cli")]
mod examiner;
#[cfg(feature = "cli")]
mod minimal;
#[cfg(feature = "cli")]
mod shortfall;

#[cfg(feature = "cli")]
pub(crate) use {examiner::Examiner, shortfall::Shortfall};

use crate::board::Symmetry;
use crate::logic::{Grade, Rating, TechniqueSet};
use std::ops::{Bound, RangeBounds, RangeInclusive};

/// What a puzzle must be like. [`Criteria::new`] demands nothing, and each method adds a demand.
///
/// ```
/// use ninefold::{Criteria, Grade, Symmetry, Technique};
///
/// let criteria = Criteria::new()
///     .difficulty([Grade::Hard])
///     .technique(Technique::XWing)
///     .clues(..=28)
///     .symmetry(Symmetry::Rotate180);
/// assert_ne!(criteria, Criteria::new());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Criteria {
    /// In the order given, each once. Empty stands for any.
    pub(crate) grades: Vec<Grade>,
    pub(crate) ratings: Option<RangeInclusive<Rating>>,
    pub(crate) clues: Option<RangeInclusive<usize>>,
    /// The path must use a technique from each of these.
    pub(crate) techniques: Vec<TechniqueSet>,
    pub(crate) minimal: bool,
    pub(crate) symmetry: Symmetry,
}

impl Criteria {
    /// Criteria that every puzzle meets.
    pub fn new() -> Self {
        Self::default()
    }

    /// The grade is one of these.
    #[must_use]
    pub fn difficulty(mut self, grades: impl IntoIterator<Item = Grade>) -> Self {
        self.grades.clear();
        for grade in grades {
            if !self.grades.contains(&grade) {
                self.grades.push(grade);
            }
        }
        self
    }

    /// The rating of the hardest step lies in this range.
    #[must_use]
    pub fn rating(self, ratings: impl RangeBounds<Rating>) -> Self {
        let tenths = |bound: Bound<&Rating>| bound.map(|rating| usize::from(rating.tenths()));
        let range = closed((tenths(ratings.start_bound()), tenths(ratings.end_bound())), Rating::MAX.tenths().into());
        let rating = |tenths: &usize| Rating::from_tenths(*tenths as u8);
        Self { ratings: Some(rating(range.start())..=rating(range.end())), ..self }
    }

    /// The number of clues lies in this range.
    #[must_use]
    pub fn clues(self, clues: impl RangeBounds<usize>) -> Self {
        Self { clues: Some(closed(clues, 81)), ..self }
    }

    /// The rated path uses this technique, or one of this set. Each call adds a demand.
    #[must_use]
    pub fn technique(mut self, technique: impl Into<TechniqueSet>) -> Self {
        self.techniques.push(technique.into());
        self
    }

    /// No single clue can go without letting in a second solution.
    #[must_use]
    pub fn minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }

    /// The positions of the clues have this symmetry.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }
}

/// The numbers up to `most` that `range` holds, with both ends included. If there are none, the start is past the end.
fn closed(range: impl RangeBounds<usize>, most: usize) -> RangeInclusive<usize> {
    let mut held = (0..=most).filter(|number| range.contains(number));
    held.next().map_or(most..=0, |first| first..=held.next_back().unwrap_or(first))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_kind_of_range_is_closed() {
        assert_eq!(
            [closed(.., 81), closed(17..20, 81), closed(30.., 81), closed(..=99, 81)],
            [0..=81, 17..=19, 30..=81, 0..=81]
        );
        assert_eq!(closed(17..=17, 81), 17..=17);
        assert!(closed(..0, 81).is_empty() && closed(82.., 81).is_empty());
    }
}
