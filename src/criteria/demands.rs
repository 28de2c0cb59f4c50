//! The demands, and the methods that add them.

use crate::board::{Symmetry, parse_range};
use crate::logic::{Grade, GradeBand, Grades, Level, Minutes, Rating, SolvePath, TechniqueSet};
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
    pub(crate) grades: Vec<GradeBand>,
    /// The grades that those are among, and that a shortfall speaks in.
    pub(crate) scale: Grades,
    pub(crate) ratings: Option<RangeInclusive<Rating>>,
    pub(crate) clues: Option<RangeInclusive<usize>>,
    /// The rated path must use a technique from each of these.
    pub(crate) techniques: Vec<TechniqueSet>,
    /// And the player's path from each of these.
    pub(crate) patterns: Vec<TechniqueSet>,
    pub(crate) without: TechniqueSet,
    /// In the order given, each once. Empty stands for any.
    pub(crate) levels: Vec<Level>,
    pub(crate) minutes: Option<RangeInclusive<Minutes>>,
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
    pub fn difficulty(self, grades: impl IntoIterator<Item = Grade>) -> Self {
        Self { scale: Grades::default(), ..self }.in_bands(grades.into_iter().map(GradeBand::from))
    }

    /// The grade is one of those of `scale` with these names, if there are any.
    pub(crate) fn difficulty_by_name(self, scale: &Grades, names: &[impl AsRef<str>]) -> Result<Self, String> {
        let bands = names.iter().map(|name| scale.named(name.as_ref()).cloned()).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { scale: scale.clone(), ..self }.in_bands(bands))
    }

    pub(crate) fn in_bands(mut self, grades: impl IntoIterator<Item = GradeBand>) -> Self {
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

    /// The rating is also no higher than `ceiling`.
    pub(crate) fn up_to(self, ceiling: Rating) -> Self {
        let (least, most) = self.ratings_in(None).into_inner();
        if ceiling < most { Self { ratings: Some(least..=ceiling), ..self } } else { self }
    }

    /// The number of clues lies in this range.
    #[must_use]
    pub fn clues(self, clues: impl RangeBounds<usize>) -> Self {
        Self { clues: Some(closed(clues, 81)), ..self }
    }

    /// Reads `17`, `24..28`, `..21` or `30..`, for a board of any size.
    pub(crate) fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, String> {
        let count = |end: &str| end.parse().ok().filter(|&count| count <= 256);
        parse_range(text, 0..=256, |end| {
            count(end).ok_or("a number of clues is from 0 to 81, or to a larger board's cells")
        })
    }

    /// Closes the range of clues at a board's number of cells. Fails if it starts beyond that.
    pub(crate) fn on_cells(self, cells: usize) -> Result<Self, String> {
        match self.clues.clone().map(RangeInclusive::into_inner) {
            Some((least, _)) if least > cells => Err(format!("a number of clues is from 0 to {cells}")),
            clues => Ok(Self { clues: clues.map(|(least, most)| least..=most.min(cells)), ..self }),
        }
    }

    /// The path uses this technique, or one of this set: the rated path, unless only the player's knows one of them.
    /// Each call adds a demand.
    #[must_use]
    pub fn technique(mut self, technique: impl Into<TechniqueSet>) -> Self {
        let technique = technique.into();
        match SolvePath::knowing(technique) {
            SolvePath::Rated => self.techniques.push(technique),
            SolvePath::Player => self.patterns.push(technique),
        }
        self
    }

    /// It can be solved without this technique, or any of this set, and is no harder for that. Each call adds to them.
    #[must_use]
    pub fn without(self, technique: impl Into<TechniqueSet>) -> Self {
        Self { without: self.without.with(technique.into()), ..self }
    }

    /// The level is one of these.
    #[must_use]
    pub fn level(mut self, levels: impl IntoIterator<Item = Level>) -> Self {
        self.levels.clear();
        for level in levels {
            if !self.levels.contains(&level) {
                self.levels.push(level);
            }
        }
        self
    }

    /// The time that a typical player takes lies in this range.
    #[must_use]
    pub fn minutes(self, minutes: impl RangeBounds<Minutes>) -> Self {
        let tenths = |bound: Bound<&Minutes>| bound.map(|minutes| usize::from(minutes.tenths()));
        let range = closed((tenths(minutes.start_bound()), tenths(minutes.end_bound())), Minutes::MAX.tenths().into());
        let minutes = |tenths: &usize| Minutes::from_tenths(*tenths as u16);
        Self { minutes: Some(minutes(range.start())..=minutes(range.end())), ..self }
    }

    /// How many kinds of puzzle take turns in a bank: one for each grade and level.
    pub(crate) fn turns(&self) -> usize {
        self.grades.len().max(1) * self.levels.len().max(1)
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

    pub(crate) fn demands_nothing(&self) -> bool {
        *self == Self { scale: self.scale.clone(), ..Self::new() }
    }
}

/// The numbers up to `most` that `range` holds, with both ends included. If there are none, the start is past the end.
pub(super) fn closed(range: impl RangeBounds<usize>, most: usize) -> RangeInclusive<usize> {
    let mut held = (0..=most).filter(|number| range.contains(number));
    held.next().map_or(most..=0, |first| first..=held.next_back().unwrap_or(first))
}
