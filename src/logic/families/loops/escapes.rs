//! A loop, and the ways in which it leads to removals.

use crate::board::{Digit, DigitSet, Unit};
use crate::logic::evidence::Evidence;
use crate::logic::families::choose::Choice;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::Position;
use crate::logic::rating::Rating;
use crate::logic::sets::{CandidateSet, CellSet, count};
use crate::logic::technique::Technique::*;
use crate::logic::units::{members, picked, shared_units};
use crate::logic::words::{either, list};

#[derive(Clone, Copy, PartialEq)]
pub struct Loop {
    pub(super) pair: DigitSet,
    pub(super) cells: CellSet,
    pub(super) roof: CellSet,
}

/// How a loop leads to removals: the types 1 to 4 of the literature.
#[derive(Clone, Copy)]
pub enum Escape {
    OneRoof,
    OneExtra,
    /// The roof counts as one cell of extras, in a naked subset with `cells`.
    NakedSubset {
        unit: Unit,
        cells: CellSet,
        digits: DigitSet,
    },
    /// The roof counts as one place for the pair, in a hidden subset with `cells`.
    HiddenSubset {
        unit: Unit,
        cells: CellSet,
        digits: DigitSet,
    },
    /// `digit` has no place in `unit` outside the roof.
    Locked {
        unit: Unit,
        digit: Digit,
    },
}

/// The rating, whether the step misses the scale's rounding quirk, and the type. The lower the better.
pub(super) type Rank = (Rating, bool, usize);

/// No loop of this many cells or more rates lower.
pub(super) fn least_rating(cells: usize) -> Rating {
    Rating::from_tenths(match cells {
        ..=4 => 45,
        5..=6 => 46,
        7..=8 => 47,
        _ => 50,
    })
}

impl Loop {
    fn extras(&self, position: &Position) -> DigitSet {
        self.roof.into_iter().fold(DigitSet::EMPTY, |digits, cell| digits | position.digits(cell)) - self.pair
    }

    pub(super) fn weigh(self, escape: Escape, effect: Effect) -> (Rank, Finding<(Loop, Escape)>) {
        let (kind, surcharge) = match escape {
            Escape::OneRoof => (0, 0),
            Escape::OneExtra => (1, 0),
            Escape::NakedSubset { digits, .. } => (2, digits.len() - 1),
            Escape::HiddenSubset { digits, .. } => (2, digits.len() - 2),
            Escape::Locked { .. } => (3, 0),
        };
        let rectangles = [UniqueRectangleType1, UniqueRectangleType2, UniqueRectangleType3, UniqueRectangleType4];
        let loops = [UniqueLoopType1, UniqueLoopType2, UniqueLoopType3, UniqueLoopType4];
        let technique = if self.cells.len() == 4 { rectangles[kind] } else { loops[kind] };
        let tenths = least_rating(self.cells.len()).tenths();
        // The scale adds in floating point, where 4.6 + 0.1 and 4.6 + 0.3 fall just short of 4.7 and 4.9.
        let falls_short = tenths == 46 && surcharge % 2 == 1;
        let rating = Rating::from_tenths(tenths + surcharge as u8);
        ((rating, !falls_short, kind), Finding { technique, rating, effect, pattern: (self, escape) })
    }

    /// Offers each way to use the loop, with its removals, which may be none.
    pub(super) fn escapes(&self, position: &Position, offer: &mut impl FnMut(Escape, CandidateSet)) {
        let extras = self.extras(position);
        if !self.roof.has_several() {
            return offer(Escape::OneRoof, position.among(self.roof, self.pair));
        }
        if extras.single().is_some() {
            offer(Escape::OneExtra, position.among(self.roof.seen_by_all(), extras));
        } else {
            for size in extras.len()..=4 {
                for unit in shared_units(self.roof) {
                    self.naked_subsets(position, unit, size, offer);
                    self.hidden_subsets(position, unit, size, offer);
                }
            }
        }
        let locked = self.pair.iter().find_map(|digit| {
            let unit = shared_units(self.roof).find(|&unit| position.cells_for(unit, digit) == self.roof)?;
            Some((unit, digit))
        });
        if let Some((unit, digit)) = locked {
            offer(Escape::Locked { unit, digit }, position.among(self.roof, self.pair - digit.into()));
        }
    }

    fn naked_subsets(
        &self,
        position: &Position,
        unit: Unit,
        size: usize,
        offer: &mut impl FnMut(Escape, CandidateSet),
    ) {
        if count(position.empty_places(unit)) < 2 * size {
            return;
        }
        let in_both = self.roof.into_iter().fold(DigitSet::ALL, |digits, cell| digits & position.digits(cell));
        let masks = members(unit).map(|cell| if self.roof.contains(cell) { 0 } else { position.digits(cell).bits() });
        Choice { picks: size - 1, size, seed: self.extras(position).bits() }.find(&masks, |places, digits| {
            let (cells, digits): (CellSet, _) = (picked(unit, places).collect(), DigitSet::from_bits(digits));
            let in_others = cells.into_iter().fold(DigitSet::EMPTY, |digits, cell| digits | position.digits(cell));
            if (digits - in_others - in_both).is_empty() {
                let rest = CellSet::of(unit) - cells - self.roof;
                offer(Escape::NakedSubset { unit, cells, digits }, position.among(rest, digits));
            }
            None::<()>
        });
    }

    fn hidden_subsets(
        &self,
        position: &Position,
        unit: Unit,
        size: usize,
        offer: &mut impl FnMut(Escape, CandidateSet),
    ) {
        if count(position.empty_places(unit)) <= 2 * size {
            return;
        }
        let (taken, mut masks) = (self.extras(position) | self.pair, *position.masks.all_places(unit));
        let seed = self.pair.iter().fold(0, |places, digit| places | masks[digit.index()]);
        taken.iter().for_each(|digit| masks[digit.index()] = 0);
        // The two roof cells stand for one.
        Choice { picks: size - 2, size: size + 1, seed }.find(&masks, |digits, places| {
            let cells = picked(unit, places).collect::<CellSet>() - self.roof;
            let digits = DigitSet::from_bits(digits) | self.pair;
            offer(Escape::HiddenSubset { unit, cells, digits }, position.among(cells, DigitSet::ALL - digits));
            None::<()>
        });
    }

    pub fn evidence(&self, position: &Position, escape: Escape) -> Evidence {
        let (pair, roof, extras) = (list(self.pair.iter()), either(self.roof), either(self.extras(position).iter()));
        let mut candidates = position.among(self.cells, DigitSet::ALL);
        let (sequel, unit) = match escape {
            Escape::OneRoof | Escape::OneExtra => (String::new(), None),
            Escape::NakedSubset { unit, cells, digits } => {
                candidates = candidates | position.among(cells, digits);
                (format!(". With {} that uses up {} in {unit}", list(cells), list(digits.iter())), Some(unit))
            }
            Escape::HiddenSubset { unit, cells, digits } => {
                candidates = candidates | position.among(cells, digits);
                (format!(". Then {unit} needs {} for {}", list(cells), either(digits.iter())), Some(unit))
            }
            Escape::Locked { unit, digit } => (format!(". The other must be the {digit} of {unit}"), Some(unit)),
        };
        let reason = format!(
            "if {} held only {pair}, the two could swap for a second solution. Hence {roof} is {extras}{sequel}",
            list(self.cells)
        );
        Evidence::new(reason, unit, candidates)
    }
}
