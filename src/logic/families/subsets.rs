//! Naked and hidden subsets: some cells of a unit and as many digits belong to each other.

use super::choose::Choice;
use crate::board::{Digit, DigitSet, Unit};
use crate::logic::evidence::Evidence;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::{Changes, Position};
use crate::logic::sets::{Candidate, CandidateSet, CellSet, count};
use crate::logic::technique::Technique::{self, *};
use crate::logic::units::{members, picked, units_touching};
use crate::logic::words;

/// Naked: the cells have no other digits. Hidden: the digits have no other places in the unit.
#[derive(Clone, Copy)]
pub struct Subset {
    is_naked: bool,
    unit: Unit,
    places: u16,
    digits: DigitSet,
}

pub fn find_naked(position: &Position, changes: Changes, size: usize) -> Option<Finding<Subset>> {
    scan_naked(position, changes, size, |subset| subset.finding(position))
}

pub fn find_hidden(position: &Position, changes: Changes, size: usize) -> Option<Finding<Subset>> {
    scan_hidden(position, changes, size, 2 * size, |subset| subset.finding(position))
}

/// The first hidden subset whose removals would leave a hidden single. The single is placed; nothing is removed.
pub fn find_direct(position: &Position, changes: Changes, size: usize) -> Option<Finding<Subset>> {
    scan_hidden(position, changes, size, size, |subset| {
        let outside = |digit| position.masks.places(subset.unit, digit) & !subset.places;
        let digit = Digit::all().find(|&digit| outside(digit).is_power_of_two())?;
        let cell = picked(subset.unit, outside(digit)).next()?;
        let technique = if size == 2 { DirectHiddenPair } else { DirectHiddenTriplet };
        Some(Finding::new(technique, Effect::Place(Candidate { cell, digit }), subset))
    })
}

/// Offers `accept` the naked subsets in scan order, until it gives something.
pub fn scan_naked<T>(
    position: &Position,
    changes: Changes,
    size: usize,
    mut accept: impl FnMut(Subset) -> Option<T>,
) -> Option<T> {
    units_touching(changes.cells).filter(|&unit| count(position.empty_places(unit)) >= 2 * size).find_map(|unit| {
        Choice::tight(size).find(&members(unit).map(|cell| position.digits(cell).bits()), |places, digits| {
            accept(Subset { is_naked: true, unit, places, digits: DigitSet::from_bits(digits) })
        })
    })
}

/// Offers `accept` the hidden subsets of the units with more than `empty` empty cells, until it gives something.
pub fn scan_hidden<T>(
    position: &Position,
    changes: Changes,
    size: usize,
    empty: usize,
    mut accept: impl FnMut(Subset) -> Option<T>,
) -> Option<T> {
    units_touching(changes.cells).filter(|&unit| count(position.empty_places(unit)) > empty).find_map(|unit| {
        Choice::tight(size).find(position.masks.all_places(unit), |digits, places| {
            accept(Subset { is_naked: false, unit, places, digits: DigitSet::from_bits(digits) })
        })
    })
}

impl Subset {
    pub fn technique(&self) -> Technique {
        let by_size =
            if self.is_naked { [NakedPair, NakedTriplet, NakedQuad] } else { [HiddenPair, HiddenTriplet, HiddenQuad] };
        by_size[count(self.places) - 2]
    }

    fn cells(&self) -> CellSet {
        picked(self.unit, self.places).collect()
    }

    /// Whether the unit has a candidate that is in the subset's cells or of its digits, but not both.
    pub fn is_useful(&self, position: &Position) -> bool {
        let strays = |(digit, places): (Digit, &u16)| {
            places & if self.digits.contains(digit) { !self.places } else { self.places }
        };
        Digit::all().zip(position.masks.all_places(self.unit)).map(strays).fold(0, |all, strays| all | strays) != 0
    }

    /// The subset's digits in the unit's other cells, and the other digits in the subset's cells.
    fn sides(&self) -> [CandidateSet; 2] {
        let cells = self.cells();
        [
            CandidateSet::product(CellSet::of(self.unit) - cells, self.digits),
            CandidateSet::product(cells, DigitSet::ALL - self.digits),
        ]
    }

    pub fn removals(&self, position: &Position) -> CandidateSet {
        position.candidates & self.sides()[usize::from(!self.is_naked)]
    }

    /// The candidates whose absence makes the pattern.
    pub fn gaps(&self) -> CandidateSet {
        self.sides()[usize::from(self.is_naked)]
    }

    fn finding(self, position: &Position) -> Option<Finding<Subset>> {
        let finding = || Finding::new(self.technique(), Effect::Remove(self.removals(position)), self);
        self.is_useful(position).then(finding)
    }

    pub fn evidence(&self, position: &Position, placed: Option<Candidate>) -> Evidence {
        let mut reason = words::subset(self.is_naked, self.unit, self.cells(), self.digits.iter());
        if let Some(Candidate { cell, digit }) = placed {
            reason += &format!(", which leaves one place for {digit}: {cell}");
        }
        Evidence::new(reason, [self.unit], position.among(self.cells(), self.digits))
    }
}
