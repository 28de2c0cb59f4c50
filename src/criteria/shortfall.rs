//! A criterion that a puzzle fails, and why.

use crate::board::Cell;
use crate::logic::{Assessment, Grade, Rating, TechniqueSet};
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// A criterion that a puzzle fails. It displays as what was found and what was expected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shortfall {
    /// The problem's name in a report, such as `wrong-clues`.
    pub name: &'static str,
    detail: String,
}

/// Why a board without exactly one solution fails a criterion that presumes one.
const IMPROPER: &str = "only a puzzle with one solution";

impl Shortfall {
    pub(super) fn clues(found: usize, expected: &RangeInclusive<usize>) -> Self {
        let plural = if found == 1 { "" } else { "s" };
        Self { name: "wrong-clues", detail: format!("{found} clue{plural}, expected {}", span(expected, 0, 81)) }
    }

    pub(super) fn asymmetric(clue: Cell, image: Cell) -> Self {
        Self { name: "asymmetric", detail: format!("{clue} is a clue, but its image {image} is empty") }
    }

    /// `spare` is `None` for a board that has not one solution.
    pub(super) fn not_minimal(spare: Option<Cell>) -> Self {
        let detail = spare.map_or(format!("{IMPROPER} can be minimal"), |cell| format!("the clue at {cell} can go"));
        Self { name: "not-minimal", detail }
    }

    pub(super) fn difficulty(found: Option<Assessment>, expected: &[Grade]) -> Self {
        let expected = alternatives(expected.iter().map(|grade| grade.name()));
        Self { name: "wrong-difficulty", detail: misrated(found, expected) }
    }

    pub(super) fn rating(found: Option<Assessment>, expected: &RangeInclusive<Rating>) -> Self {
        Self { name: "wrong-rating", detail: misrated(found, span(expected, Rating::MIN, Rating::MAX)) }
    }

    pub(super) fn technique(is_proper: bool, expected: TechniqueSet) -> Self {
        let name = TechniqueSet::names().find(|&(_, set)| set == expected).map(|(name, _)| name.to_owned());
        let name = name.unwrap_or_else(|| alternatives(expected.iter().map(|technique| technique.name())));
        let detail = if is_proper { format!("the rated path uses no {name}") } else { format!("{IMPROPER} has a rated path") };
        Self { name: "missing-technique", detail }
    }
}

impl Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

fn misrated(found: Option<Assessment>, expected: impl Display) -> String {
    match found {
        Some(found) if found.capped => format!("rated above {} ({}), expected {expected}", found.er, found.grade()),
        Some(found) => format!("rated {} ({}), expected {expected}", found.er, found.grade()),
        None => format!("{IMPROPER} has a rating"),
    }
}

fn alternatives(names: impl Iterator<Item = &'static str>) -> String {
    names.collect::<Vec<_>>().join(" or ")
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
