//! What a user may ask for, and under which rules. Every front end puts its options together here.

use crate::board::Symmetry;
use crate::criteria::Criteria;
use crate::logic::{Grades, Level, Minutes, Rating, TechniqueSet};
use crate::text::Message;
use crate::variant::Notation;
use std::ops::RangeInclusive;
use std::time::Duration;

/// Criteria as they were given, each read apart from the others.
pub struct Demands<'a> {
    /// Names from `grades`.
    pub difficulty: &'a [String],
    pub grades: Grades,
    pub ratings: Option<RangeInclusive<Rating>>,
    pub clues: Option<RangeInclusive<usize>>,
    pub techniques: Vec<TechniqueSet>,
    pub without: Vec<TechniqueSet>,
    pub levels: Vec<Level>,
    pub minutes: Option<RangeInclusive<Minutes>>,
    pub minimal: bool,
    pub symmetry: Symmetry,
}

impl Demands<'_> {
    /// Other sizes and rules refuse a `ceiling`, as they do every demand that needs a rating.
    pub fn criteria(self, notation: Option<Notation>, ceiling: Rating) -> Result<Criteria, Message> {
        let Self { difficulty, grades, ratings, clues, techniques, without, levels, minutes, minimal, symmetry } = self;
        let criteria = Criteria { ratings, clues, minutes, minimal, symmetry, ..Criteria::new() }.level(levels);
        let criteria = techniques.into_iter().fold(criteria, Criteria::technique);
        let criteria = (without.into_iter().fold(criteria, Criteria::without))
            .on_cells(notation.map_or(81, |notation| notation.rules.size.cells()))?
            .difficulty_by_name(&grades, difficulty)?;
        criteria.check_applies_to(notation, ceiling)?;
        Ok(criteria)
    }
}

/// Refuses `what`, if it `is_asked` for under other rules than the classic ones.
pub fn only_classic(notation: Option<Notation>, is_asked: bool, what: impl Into<Message>) -> Result<(), Message> {
    match notation.filter(|_| is_asked) {
        Some(Notation::CLASSIC) => Err(what.into().then(" is not for a puzzle with constraints")),
        Some(Notation { rules, symbols }) => {
            Err(what.into().then(format_args!(" is for classic 9x9 in the digits 1 to 9, not {rules} in {symbols}")))
        }
        None => Ok(()),
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 60 or 0.5")
}
