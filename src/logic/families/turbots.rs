//! Turbot fish: two units have two places each for a digit, and a place of one sees a place of the other.
//!
//! ```text
//!   skyscraper             two-string kite
//!   b . . | A . .          . b . | . A .
//!   . . . | . . .          c . . | . . .        b and c cannot both hold the digit,
//!   ------+------          ------+------        so A or D does, and no x can.
//!   . . . | x . .          D . . | . x .
//!   c . . | . D .          . . . | . . .
//! ```

use super::pincers::Pincers;
use crate::board::{Cell, DigitSet};
use crate::logic::finding::Finding;
use crate::logic::position::{Changes, Position};
use crate::logic::sets::{Candidate, CellSet};
use crate::logic::technique::Technique::{self, Skyscraper, TurbotFish, TwoStringKite};
use crate::logic::units::Kind;

pub fn find(position: &Position, changes: Changes, technique: Technique) -> Option<Finding<Pincers>> {
    scan(position, changes.digits, technique, Some)
}

/// Offers `accept` each step of this shape, until it gives something. Any shape is a turbot fish.
pub fn scan<T>(
    position: &Position,
    digits: DigitSet,
    technique: Technique,
    mut accept: impl FnMut(Finding<Pincers>) -> Option<T>,
) -> Option<T> {
    let kinds = if technique == TurbotFish { &Kind::ALL[..] } else { &[Kind::Column, Kind::Row] };
    for digit in digits.iter() {
        // For each kind, the places of the units so far that have two.
        let (places, mut ends) = (position.candidates[digit], [CellSet::EMPTY; 3]);
        for (nth, &kind) in kinds.iter().enumerate() {
            for [one, two] in (0..9).filter_map(|unit| position.two_places(kind.unit(unit), digit)) {
                let own = CellSet::from(one) | two.into();
                for [a, b] in [[one, two], [two, one]] {
                    for (&other, &ends) in kinds[..=nth].iter().zip(&ends) {
                        for c in (ends & joints(technique, b, [kind, other])) - own {
                            let far = (places & CellSet::of(other.around(c))) - c.into() - own;
                            let Some(d) = far.first() else { continue };
                            if !places.intersects(CellSet::peers(a) & CellSet::peers(d)) {
                                continue;
                            }
                            let pincers = Pincers([a, b, c, d].map(|cell| Candidate { cell, digit }).into());
                            if let Some(taken) = pincers.finding(position, technique).and_then(&mut accept) {
                                return Some(taken);
                            }
                        }
                    }
                }
                ends[nth] |= own;
            }
        }
    }
    None
}

/// Where this shape lets `c` be, given `b` and the kinds of their two units.
fn joints(technique: Technique, b: Cell, [kind, other]: [Kind; 2]) -> CellSet {
    match technique {
        Skyscraper if kind == other => CellSet::of(kind.crossing().around(b)),
        TwoStringKite if kind != other => CellSet::of(Kind::Box.around(b)),
        TurbotFish => CellSet::peers(b),
        _ => CellSet::EMPTY,
    }
}
