//! A criterion that a puzzle fails, and why.

use crate::board::list_with;
use crate::logic::{Assessment, GradeBand, Grades, Level, Minutes, Playtime, Rating, SolvePath, TechniqueSet};
use crate::text::{Message, Setting};
use std::fmt::Display;
use std::ops::RangeInclusive;

#[cfg(feature = "bulk")]
pub(super) const NO_PLAYER: &str =
    "only classic 9x9 puzzles have minutes, a level and the player's patterns, or can be tried without a technique";

/// A criterion that a puzzle fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shortfall {
    /// The problem's name in a report, such as `wrong-clues`.
    pub name: &'static str,
    /// Whether it fails only because the board does not have exactly one solution.
    pub is_for_status: bool,
    /// What was found, and what was expected.
    pub detail: Message,
}

impl Shortfall {
    /// The name of a criterion that is neither met nor failed, because rating stopped at its ceiling.
    pub const UNDECIDED: &str = "undecided";

    /// Without a `detail`, it is for the board's status.
    fn new(name: &'static str, detail: Option<impl Into<Message>>) -> Self {
        let is_for_status = detail.is_none();
        Self {
            name,
            is_for_status,
            detail: detail.map_or_else(|| "the board does not have exactly one solution".into(), Into::into),
        }
    }

    pub(super) fn clues(found: usize, expected: &RangeInclusive<usize>, cells: usize) -> Self {
        let plural = if found == 1 { "" } else { "s" };
        let expected = span(&(*expected.start()..=cells.min(*expected.end())), 0, cells);
        Self::new("wrong-clues", Some(format!("{found} clue{plural}, expected {expected}")))
    }

    pub(super) fn asymmetric(clue: impl Display, image: impl Display) -> Self {
        Self::new("asymmetric", Some(format!("{clue} is a clue, but its image {image} is empty")))
    }

    pub(super) fn asymmetric_cage(cage: impl Display) -> Self {
        Self::new("asymmetric", Some(format!("the image of {cage} is no cage")))
    }

    pub(super) fn not_minimal(spare: Option<impl Display>) -> Self {
        Self::new("not-minimal", spare.map(|cell| format!("the clue at {cell} can go")))
    }

    pub(super) fn difficulty(found: Option<String>, expected: &[GradeBand]) -> Self {
        let expected = expected.iter().map(|grade| &*grade.name).collect::<Vec<_>>().join(" or ");
        Self::new("wrong-difficulty", found.map(|found| format!("{found}, expected {expected}")))
    }

    pub(super) fn rating(found: Option<Assessment>, scale: &Grades, expected: &RangeInclusive<Rating>) -> Self {
        let expected = span(expected, Rating::MIN, Rating::MAX);
        Self::new("wrong-rating", found.map(|found| format!("{}, expected {expected}", scale.describe(&found))))
    }

    pub(super) fn technique(has_path: bool, expected: TechniqueSet) -> Self {
        let detail = || format!("{} uses no {}", SolvePath::knowing(expected).in_words(), expected.name());
        Self::new("missing-technique", has_path.then(detail))
    }

    pub(super) fn needed(has_path: bool, barred: TechniqueSet) -> Self {
        Self::new("needs-technique", has_path.then(|| format!("without {} it takes harder steps", barred.name())))
    }

    pub(super) fn level(found: Option<Playtime>, expected: &[Level]) -> Self {
        let detail = |found: Playtime| format!("level {}, expected {}", found.level, list_with("or", expected));
        Self::new("wrong-level", found.map(detail))
    }

    pub(super) fn minutes(found: Option<Playtime>, expected: &RangeInclusive<Minutes>) -> Self {
        let expected = span(expected, Minutes::MIN, Minutes::MAX);
        Self::new("wrong-minutes", found.map(|found| format!("{} minutes, expected {expected}", found.minutes)))
    }

    #[cfg(feature = "bulk")]
    pub(super) fn no_player() -> Self {
        Self::new(Self::UNDECIDED, Some(NO_PLAYER))
    }

    #[cfg(feature = "bulk")]
    pub(super) fn unrated(name: &'static str) -> Self {
        Self::new(name, Some("a puzzle with constraints has no rating"))
    }

    #[cfg(feature = "bulk")]
    pub(super) fn out_of_nodes() -> Self {
        let detail = Message::from("no proof within ").then(Setting::MaxNodes).then(" of whether a clue can go");
        Self::new(Self::UNDECIDED, Some(detail))
    }

    pub(super) fn undecided(ceiling: Rating, subject: &str) -> Self {
        Self::new(Self::UNDECIDED, Some(format!("rated above {ceiling} and no further, which leaves {subject} open")))
    }
}

/// A range in words, on a scale from `least` to `most`.
fn span<T: Display + PartialEq>(range: &RangeInclusive<T>, least: T, most: T) -> String {
    match (range.start(), range.end()) {
        (start, end) if start == end => start.to_string(),
        (start, end) if *start == least => format!("at most {end}"),
        (start, end) if *end == most => format!("at least {start}"),
        (start, end) => format!("{start} to {end}"),
    }
}
