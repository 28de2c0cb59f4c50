//! X-wing, swordfish and jellyfish: some lines hold a digit in only as many crossing lines.

use super::choose::Choice;
use crate::board::{Digit, DigitSet, Unit, ones};
use crate::logic::evidence::Evidence;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::{Changes, Position};
use crate::logic::sets::{CandidateSet, CellSet, count};
use crate::logic::technique::Technique;
use crate::logic::units::Kind;
use crate::logic::words::list;

/// The `bases` hold `digit` only in the `covers`; both are masks of lines. Fish order as the scale scans them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fish {
    base_kind: Kind,
    bases: u16,
    digit: Digit,
    covers: u16,
}

pub fn find(position: &Position, changes: Changes, size: usize) -> Option<Finding<Fish>> {
    let mut first: Option<Fish> = None;
    for_each(position, changes.digits, size, |found| first = Some(found.min(first.unwrap_or(found))));
    let first = first?;
    Some(Finding::new(first.technique(), Effect::Remove(first.removals(position)), first))
}

/// Visits, in no particular order, every fish on `digits` that removes something.
pub fn for_each(position: &Position, digits: DigitSet, size: usize, mut visit: impl FnMut(Fish)) {
    for digit in digits.iter() {
        for base_kind in [Kind::Column, Kind::Row] {
            let lines: [u16; 9] = std::array::from_fn(|nth| position.masks.places(base_kind.unit(nth), digit));
            // With fewer open lines, the other lines hold a smaller fish that does the same.
            if lines.iter().filter(|&&places| places != 0).count() < 2 * size {
                break;
            }
            Choice::tight(size).find(&lines, |bases, covers| {
                if ones(0o777 & !bases).any(|nth| lines[nth] & covers != 0) {
                    visit(Fish { base_kind, bases, digit, covers });
                }
                None::<()>
            });
        }
    }
}

/// `rows 2 and 7`.
pub(super) fn name_lines(kind: Kind, mask: u16) -> String {
    format!("{} {}", if kind == Kind::Row { "rows" } else { "columns" }, list(ones(mask).map(|nth| nth + 1)))
}

/// The cells of the lines in a mask.
pub(super) fn cells_of(kind: Kind, mask: u16) -> CellSet {
    lines(kind, mask).fold(CellSet::EMPTY, |cells, line| cells | CellSet::of(line))
}

pub(super) fn lines(kind: Kind, mask: u16) -> impl Iterator<Item = Unit> {
    ones(mask).map(move |nth| kind.unit(nth))
}

impl Fish {
    pub fn technique(&self) -> Technique {
        [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][count(self.bases) - 2]
    }

    /// The cells of the bases, and of the covers.
    fn cells(&self) -> [CellSet; 2] {
        [cells_of(self.base_kind, self.bases), cells_of(self.base_kind.crossing(), self.covers)]
    }

    pub fn removals(&self, position: &Position) -> CandidateSet {
        let [bases, covers] = self.cells();
        position.among(covers - bases, self.digit.into())
    }

    /// The candidates whose absence makes the pattern.
    pub fn gaps(&self) -> CandidateSet {
        let [bases, covers] = self.cells();
        CandidateSet::product(bases - covers, self.digit.into())
    }

    pub fn evidence(&self, position: &Position) -> Evidence {
        let (bases, covers) =
            (name_lines(self.base_kind, self.bases), name_lines(self.base_kind.crossing(), self.covers));
        let reason = format!("{bases} can hold their {}s only in {covers}", self.digit);
        Evidence::new(reason, lines(self.base_kind, self.bases), position.among(self.cells()[0], self.digit.into()))
    }
}
