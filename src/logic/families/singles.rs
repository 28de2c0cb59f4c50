//! Singles: a unit with one place left for a digit, or a cell with one candidate.

use crate::board::{Digit, Unit};
use crate::logic::evidence::Evidence;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::Position;
use crate::logic::sets::{Candidate, CandidateSet, CellSet};
use crate::logic::sheet::Sheet;
use crate::logic::technique::Technique;
use crate::logic::units::Kind;
use crate::logic::words;

/// Why a digit is placed.
#[derive(Clone, Copy)]
pub enum Single {
    LastValue(Unit),
    Hidden(Unit),
    Naked,
    Forced,
}

/// The search for last values and hidden singles.
#[derive(Default)]
pub struct HiddenSingles {
    /// For each digit, the last set of places in which no unit had just one.
    searched: CandidateSet,
}

impl HiddenSingles {
    /// The first unit with one empty cell; failing that, the first with one place for a digit.
    pub fn find(&self, sheet: &Sheet) -> Option<Finding<Single>> {
        if sheet.candidates == self.searched {
            return None;
        }
        last_value(sheet, Kind::Box)
            .or_else(|| last_value(sheet, Kind::Column))
            .or_else(|| last_value(sheet, Kind::Row))
            .or_else(|| hidden_single(sheet, Kind::Box, Technique::HiddenSingleBox))
            .or_else(|| hidden_single(sheet, Kind::Column, Technique::HiddenSingleLine))
            .or_else(|| hidden_single(sheet, Kind::Row, Technique::HiddenSingleLine))
    }

    /// Takes last values and hidden singles in boxes, and if `in_lines` in lines too, until there are none, and
    /// counts them. A single stays one until it is taken, so their order makes no difference to where they end.
    pub fn fill_all(&mut self, sheet: &mut Sheet, in_lines: bool) -> usize {
        let empty = sheet.empty;
        let (mut searched, mut before) = (self.searched, CellSet::EMPTY);
        while sheet.empty != before && !sheet.empty.is_empty() {
            before = sheet.empty;
            let last = if in_lines { CellSet::EMPTY } else { Kind::Column.alone(before) | Kind::Row.alone(before) };
            for digit in Digit::all() {
                let places = sheet.candidates[digit];
                if places == searched[digit] && !places.intersects(last) {
                    continue;
                }
                let singles =
                    if in_lines { Kind::alone_in_any(places) } else { Kind::Box.alone(places) | places & last };
                if singles.is_empty() {
                    searched[digit] = places;
                } else {
                    sheet.fill(singles, digit);
                }
            }
        }
        if in_lines {
            self.searched = searched;
        }
        (empty - sheet.empty).len()
    }
}

#[inline(always)]
fn last_value(sheet: &Sheet, kind: Kind) -> Option<Finding<Single>> {
    let (unit, cell) = kind.alone(sheet.empty).into_iter().map(|cell| (kind.around(cell), cell)).min()?;
    let digit = sheet.candidates.digits_in(cell).single()?;
    Some(Finding::new(Technique::LastValue, Effect::Place(Candidate { cell, digit }), Single::LastValue(unit)))
}

#[inline(always)]
fn hidden_single(sheet: &Sheet, kind: Kind, technique: Technique) -> Option<Finding<Single>> {
    let mut first = None;
    for digit in Digit::all() {
        for cell in kind.alone(sheet.candidates[digit]) {
            let single = (kind.around(cell), digit, cell);
            first = Some(single.min(first.unwrap_or(single)));
        }
    }
    let (unit, digit, cell) = first?;
    Some(Finding::new(technique, Effect::Place(Candidate { cell, digit }), Single::Hidden(unit)))
}

/// The first cell with one candidate.
pub fn find_naked(position: &Position) -> Option<Finding<Single>> {
    let cell = (position.candidates.cells() - position.bivalue - position.polyvalue).first()?;
    let digit = position.digits(cell).single()?;
    Some(Finding::new(Technique::NakedSingle, Effect::Place(Candidate { cell, digit }), Single::Naked))
}

/// The last resort, which lets every path end: the solution's digit for the first empty cell.
pub fn find_by_force(position: &Position) -> Option<Finding<Single>> {
    let candidate = (position.candidates & position.solution?).iter().next()?;
    Some(Finding::new(Technique::BruteForce, Effect::Place(candidate), Single::Forced))
}

impl Single {
    pub fn evidence(self, placed: Candidate) -> Evidence {
        let Candidate { cell, digit } = placed;
        let (reason, unit) = match self {
            Self::LastValue(unit) => (words::last_value(unit, digit, cell), Some(unit)),
            Self::Hidden(unit) => (words::hidden_single(unit, digit, cell), Some(unit)),
            Self::Naked => (words::naked_single(digit, cell), None),
            Self::Forced => (format!("no technique on the scale applies; a search shows that {cell} is {digit}"), None),
        };
        Evidence::new(reason, unit, [placed].into_iter().collect())
    }
}
