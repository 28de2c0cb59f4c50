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
    let mut strings: Vec<(Kind, [Cell; 2])> = Vec::with_capacity(27);
    for digit in digits.iter() {
        strings.clear();
        for &kind in kinds {
            strings.extend((0..9).filter_map(|nth| Some((kind, position.two_places(kind.unit(nth), digit)?))));
        }
        for (place, &(kind, [one, two])) in strings.iter().enumerate() {
            for &(other_kind, [three, four]) in &strings[..place] {
                for [a, b, c, d] in
                    [[one, two, three, four], [one, two, four, three], [two, one, three, four], [two, one, four, three]]
                {
                    let victims = CellSet::peers(a) & CellSet::peers(d) & position.candidates[digit];
                    if victims.is_empty() || !CellSet::peers(b).contains(c) || a == c || a == d || b == d {
                        continue;
                    }
                    let has_shape = match technique {
                        Skyscraper => kind == other_kind && kind.crossing().around(b) == kind.crossing().around(c),
                        TwoStringKite => kind != other_kind && b.box_index() == c.box_index(),
                        _ => true,
                    };
                    let pincers = || Pincers([a, b, c, d].map(|cell| Candidate { cell, digit }).into());
                    if has_shape && let Some(taken) = pincers().finding(position, technique).and_then(&mut accept) {
                        return Some(taken);
                    }
                }
            }
        }
    }
    None
}
