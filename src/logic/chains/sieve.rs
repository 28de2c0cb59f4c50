//! Quick tests that spare a pass of the simple family its graph. They rest on the solution: a true candidate turns only
//! false ones off, and those turn only true ones on.

use crate::board::Digit;
use crate::logic::position::Position;
use crate::logic::sets::CellSet;
use crate::logic::units::seats;

/// Whether some chain on one digit leads from a place being on to its being off. `truths` are the digit's true cells.
///
/// Such a chain has one weak link between two false places. From each end of that link, it runs through true places
/// to the victim, unless that end is the victim.
pub fn has_x_chain(places: CellSet, truths: CellSet) -> bool {
    #[derive(Clone, Copy, Default)]
    struct Truth {
        /// The places whose going off turns it on, and those that see any of them.
        partners: CellSet,
        beside_partners: CellSet,
        turns_off: CellSet,
    }
    let (mut all, mut count) = ([Truth::default(); 9], 0);
    for cell in places & truths {
        let turns_off = places & CellSet::peers(cell);
        let rests = seats(cell).iter().map(|seat| turns_off & CellSet::of(seat.unit));
        let partners = rests.fold(CellSet::EMPTY, |partners, rest| partners | rest.only_if(!rest.has_several()));
        all[count] = Truth { partners, beside_partners: partners.seen_by_any(), turns_off };
        count += usize::from(!partners.is_empty());
    }
    let linked = &mut all[..count];
    for via in 0..count {
        let Truth { partners, turns_off, .. } = linked[via];
        linked.iter_mut().for_each(|truth| truth.turns_off |= turns_off.only_if(truth.turns_off.intersects(partners)));
    }
    linked.iter().any(|one| {
        let beyond = |other: &Truth| other.turns_off.only_if(one.beside_partners.intersects(other.partners));
        one.turns_off.intersects(linked.iter().fold(one.beside_partners, |victims, other| victims | beyond(other)))
    })
}

/// The cells that may lie on a cycle of cells with two candidates. True and false candidates take turns on it, so each
/// sees one of the other kind.
pub fn cells_of_y_cycles(position: &Position) -> CellSet {
    let (mut cells, mut before) = (position.bivalue, CellSet::EMPTY);
    while cells != before {
        before = cells;
        for digit in Digit::all() {
            let (maybe_false, mut seen) = (cells & position.doubtful(digit), CellSet::EMPTY);
            for cell in cells & position.maybe_true(digit) {
                seen |= CellSet::peers(cell);
                cells -= CellSet::from(cell).only_if(!maybe_false.intersects(CellSet::peers(cell)));
            }
            cells -= maybe_false - seen;
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::chains::method::Method;
    use crate::logic::chains::reach::{Reach, Rows};
    use crate::logic::sets::CandidateSet;
    use crate::logic::tests::sketches::sketch;

    #[test]
    fn a_digit_has_a_chain_just_if_the_matrix_refutes_a_place() {
        let (mut reach, mut with_chain) = (Reach::default(), 0);
        for seed in 0..60 {
            let position = sketch(seed, 9, 10 + seed / 2);
            for digit in Digit::all() {
                let (places, mut is_refuted) = (position.candidates[digit], false);
                reach.start(&CandidateSet::product(places, digit.into()), Method::X.links(), Rows::Linked);
                while reach.deepen() {}
                reach.each_refuted(|_| is_refuted = true);
                assert_eq!(has_x_chain(places, position.maybe_true(digit)), is_refuted, "{seed} {digit}");
                with_chain += usize::from(is_refuted);
            }
        }
        assert!((20..520).contains(&with_chain), "{with_chain}");
    }
}
