//! Pointing and claiming: all of one unit's places for a digit lie in a second unit, so the rest of that loses it.

use crate::board::{Cell, Digit, DigitSet, Unit};
use crate::logic::evidence::Evidence;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::{Changes, Position};
use crate::logic::sets::{Candidate, CandidateSet, CellSet};
use crate::logic::technique::Technique;
use crate::logic::units::Kind;
use crate::logic::words;

/// `base` has `digit` only where it crosses `cover`. Intersections order as the scale scans them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Intersection {
    base_kind: Kind,
    cover_kind: Kind,
    base: Unit,
    cover: Unit,
    digit: Digit,
}

pub fn find(position: &Position, changes: Changes) -> Option<Finding<Intersection>> {
    let mut first: Option<Intersection> = None;
    for_each(position, changes.digits, |found| first = Some(found.min(first.unwrap_or(found))));
    let first = first?;
    Some(Finding::new(first.technique(), Effect::Remove(first.removals(position)), first))
}

/// The first intersection whose removals would leave a hidden single. The single is placed; nothing is removed.
pub fn find_direct(position: &Position, changes: Changes) -> Option<Finding<Intersection>> {
    let mut first: Option<(Intersection, Cell)> = None;
    for_each(position, changes.digits, |found| {
        if first.is_none_or(|(first, _)| found < first) {
            first = found.single_left(position).map(|cell| (found, cell)).or(first);
        }
    });
    let (first, cell) = first?;
    let technique = if first.base_kind == Kind::Box { Technique::DirectPointing } else { Technique::DirectClaiming };
    Some(Finding::new(technique, Effect::Place(Candidate::new(cell, first.digit)), first))
}

/// Visits, in no particular order, every intersection on `digits` that removes something.
pub fn for_each(position: &Position, digits: DigitSet, mut visit: impl FnMut(Intersection)) {
    for digit in digits.iter() {
        along(Kind::Column, position, digit, &mut visit);
        along(Kind::Row, position, digit, &mut visit);
    }
}

#[inline(always)]
fn along(line: Kind, position: &Position, digit: Digit, visit: &mut impl FnMut(Intersection)) {
    const TOP_ROWS: u128 = 0o777 | 0o777 << 27 | 0o777 << 54;
    const LEFT_COLUMNS: u128 = CellSet::ALL.0 / 7;
    // The three cells where a box and a line cross are folded into the first of them.
    let (step, first_cells) = if line == Kind::Row { (1, LEFT_COLUMNS) } else { (9, TOP_ROWS) };
    let places = position.candidates[digit].0;
    let crossings = CellSet((places | places >> step | places >> (2 * step)) & first_cells);
    let (only_in_box, only_in_line) = (Kind::Box.alone(crossings), line.alone(crossings));
    for cell in only_in_box ^ only_in_line {
        let (base_kind, cover_kind) = if only_in_box.contains(cell) { (Kind::Box, line) } else { (line, Kind::Box) };
        visit(Intersection {
            base_kind,
            cover_kind,
            base: base_kind.around(cell),
            cover: cover_kind.around(cell),
            digit,
        });
    }
}

impl Intersection {
    pub fn technique(&self) -> Technique {
        if self.base_kind == Kind::Box { Technique::Pointing } else { Technique::Claiming }
    }

    pub fn removals(&self, position: &Position) -> CandidateSet {
        position.among(CellSet::of(self.cover) - CellSet::of(self.base), self.digit.into())
    }

    /// The candidates whose absence makes the pattern.
    pub fn gaps(&self) -> CandidateSet {
        CandidateSet::product(CellSet::of(self.base) - CellSet::of(self.cover), self.digit.into())
    }

    /// The digit's one place outside the cover, in the first other unit of the base's kind that has just one.
    fn single_left(&self, position: &Position) -> Option<Cell> {
        let losing = position.cells_for(self.cover, self.digit) - CellSet::of(self.base);
        let left = |unit| Some((unit, (position.cells_for(unit, self.digit) - losing).single()?));
        losing.into_iter().filter_map(|cell| left(self.base_kind.around(cell))).min().map(|(_, cell)| cell)
    }

    pub fn evidence(&self, position: &Position, placed: Option<Candidate>) -> Evidence {
        let Self { base, cover, digit, .. } = *self;
        let reason = words::intersection(base, digit, cover);
        let mut evidence = Evidence::new(reason, [base, cover], position.among(CellSet::of(base), digit.into()));
        if let Some(Candidate { cell, .. }) = placed {
            let unit = self.base_kind.around(cell);
            evidence.reason += &format!(", so {}", words::hidden_single(unit, digit, cell));
            evidence.units.push(unit);
        }
        evidence
    }
}
