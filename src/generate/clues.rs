//! The clues of a puzzle whose solution is known, and what can be told of one of them without a search.
//!
//! A clue that has just gone was spare if the others put it straight back, as a single. It was needed if it was the
//! last clue of an *unavoidable set*: cells whose digits can be rearranged into a second solution. The sets of two
//! digits are quick to find, and account for two needed clues in five. In the smallest, 1 and 2 change places:
//!
//! ```text
//!   1 . . | 2 . .
//!   2 . . | 1 . .
//! ```

use super::Generated;
use super::cells::{Cells, covered_by, location, pop};
use crate::board::{Cell, Digit, DigitSet};

/// What the other clues tell of one that has just gone.
pub(super) enum Need {
    Spare,
    Needed,
    /// It was needed if there is a solution with one of these digits in this cell.
    Depends(Cell, DigitSet),
}

/// Part of a full grid.
pub(super) struct Clues {
    made: Generated,
    given: Cells,
    count: usize,
    /// For each digit, the units in which it is given, as bits of the 27.
    given_in: [u32; 9],
    /// For each digit, where the solution has it.
    places: [Cells; 9],
}

impl Clues {
    pub(super) fn new(start: &Generated) -> Self {
        let made = Generated { puzzle: start.solution, ..*start };
        let mut clues = Self { made, given: (1 << 81) - 1, count: 81, given_in: [(1 << 27) - 1; 9], places: [0; 9] };
        Cell::all().for_each(|cell| clues.places[clues.digit_index(cell)] |= location(cell).itself);
        if start.puzzle != start.solution {
            Cell::all().filter(|&cell| start.puzzle.get(cell).is_none()).for_each(|cell| clues.remove(cell));
        }
        clues
    }

    pub(super) fn made(&self) -> &Generated {
        &self.made
    }

    pub(super) fn given(&self) -> Cells {
        self.given
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    fn digit_index(&self, cell: Cell) -> usize {
        usize::from(self.made.solution.values()[cell.index()]) - 1
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, clue: Cell) {
        self.toggle(clue);
        self.count -= 1;
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, empty: Cell) {
        self.toggle(empty);
        self.count += 1;
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell) {
        self.given ^= location(cell).itself;
        self.given_in[self.digit_index(cell)] ^= location(cell).unit_bits;
        self.made.puzzle.values_mut()[cell.index()] ^= self.made.solution.values()[cell.index()];
    }

    /// Whether the clue that has just left a cell was needed: whether some solution has another digit there.
    #[inline(always)]
    pub(super) fn need(&self, empty: Cell) -> Need {
        let (digit, here) = (self.digit_index(empty), location(empty));
        // The peers that could take the digit instead.
        let rivals = here.peers & !(self.given | covered_by(self.given_in[digit]));
        let is_hidden_single = here.units.iter().fold(false, |is_alone, unit| is_alone | (unit & rivals == 0));
        if is_hidden_single {
            return Need::Spare;
        }
        let is_candidate = |other: usize| u16::from(self.given_in[other] & here.unit_bits == 0) << other;
        let others = DigitSet::from_bits((0..9).map(is_candidate).sum::<u16>() ^ 1 << digit);
        if others.is_empty() {
            return Need::Spare;
        }
        // A digit can change places with this one only if each peer that holds it is a rival.
        let is_partner = |other: usize| u16::from(self.places[other] & here.peers & !rivals == 0) << other;
        let partners = DigitSet::from_bits((0..9).map(is_partner).sum()) & others;
        for other in partners.iter() {
            if self.can_swap(empty, self.places[digit] | self.places[other.index()]) {
                return Need::Needed;
            }
        }
        // Where a unit has just one rival, that is where the digit must go instead, and one trial is enough.
        let lone = |unit: &Cells| Some(unit & rivals).filter(|rivals| rivals & (rivals - 1) == 0).unwrap_or(0);
        match pop(&mut here.units.iter().map(lone).fold(0, |all, rival| all | rival)) {
            Some(rival) => Need::Depends(rival, Digit::from_index(digit).into()),
            None => Need::Depends(empty, others),
        }
    }

    /// Whether the two digits that fill `both` can change places, starting at an empty cell, and disturb no clue. Each
    /// cell that changes forces its peers among them to change too.
    #[inline(always)]
    fn can_swap(&self, empty: Cell, both: Cells) -> bool {
        let mut waiting = both & location(empty).peers;
        let mut unchanged = both ^ waiting ^ location(empty).itself;
        while waiting & self.given == 0 {
            let Some(cell) = pop(&mut waiting) else { return true };
            let forced = location(cell).peers & unchanged;
            (unchanged, waiting) = (unchanged ^ forced, waiting | forced);
        }
        false
    }
}
