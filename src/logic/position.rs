//! A sheet, indexed for the search for patterns.

use super::sets::{Candidate, CandidateSet, CellSet, count};
use super::sheet::Sheet;
use super::units::{members, seats};
use crate::board::{Cell, Digit, DigitSet, Unit};
use std::ops::{Index, IndexMut};

/// The candidates as masks of nine bits: nine rows of cells, and then each unit's digits.
#[derive(Clone, Copy)]
pub(super) struct Masks([[u16; 9]; 9 + 27]);

/// A candidate's bit in one of the [`Masks`].
#[derive(Clone, Copy)]
pub(super) struct Slot {
    mask: u16,
    pub bit: u16,
}

/// A candidate's slots in its cell, its box, its row and its column.
#[inline(always)]
pub(super) fn slots(candidate: Candidate) -> &'static [Slot; 4] {
    static SLOTS: [[[Slot; 4]; 9]; 81] = {
        let (mut table, mut index) = ([[[Slot { mask: 0, bit: 0 }; 4]; 9]; 81], 0);
        while index < 729 * 4 {
            let (cell, digit, nth) = (index / 36, index / 4 % 9, index % 4);
            table[cell][digit][nth] = if nth == 0 {
                Slot { mask: cell as u16, bit: 1 << digit }
            } else {
                let seat = seats(Cell::from_index(cell))[nth - 1];
                Slot { mask: (81 + 9 * seat.unit.index() + digit) as u16, bit: seat.bit }
            };
            index += 1;
        }
        table
    };
    &SLOTS[candidate.cell.index()][candidate.digit.index()]
}

impl Masks {
    /// The same mask for each cell, and another for each digit of each unit.
    pub fn uniform(in_cells: u16, in_units: u16) -> Self {
        let mut masks = Self([[in_units; 9]; _]);
        masks.0[..9].fill([in_cells; 9]);
        masks
    }

    /// The candidates of `cell`.
    pub fn digits(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.0.as_flattened()[cell.index()])
    }

    /// Which of a unit's nine cells have `digit` as a candidate.
    pub fn places(&self, unit: Unit, digit: Digit) -> u16 {
        self.all_places(unit)[digit.index()]
    }

    /// The places of each digit in a unit.
    pub fn all_places(&self, unit: Unit) -> &[u16; 9] {
        &self.0[9 + unit.index()]
    }

    /// Adds a candidate that is absent, or removes one that is present.
    #[inline(always)]
    pub fn toggle(&mut self, candidate: Candidate) {
        for &slot in slots(candidate) {
            self[slot] ^= slot.bit;
        }
    }
}

impl Index<Slot> for Masks {
    type Output = u16;
    #[inline(always)]
    fn index(&self, slot: Slot) -> &u16 {
        &self.0.as_flattened()[usize::from(slot.mask)]
    }
}

impl IndexMut<Slot> for Masks {
    #[inline(always)]
    fn index_mut(&mut self, slot: Slot) -> &mut u16 {
        &mut self.0.as_flattened_mut()[usize::from(slot.mask)]
    }
}

impl Default for Masks {
    fn default() -> Self {
        Self::uniform(0, 0)
    }
}

/// The cells and digits whose candidates have changed. A family that found nothing before need only look there.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub cells: CellSet,
    pub digits: DigitSet,
}

impl Changes {
    pub fn add(&mut self, other: Self) {
        self.cells |= other.cells;
        self.digits = self.digits | other.digits;
    }
}

impl From<&CandidateSet> for Changes {
    fn from(changed: &CandidateSet) -> Self {
        Self { cells: changed.cells(), digits: Digit::all().filter(|&digit| !changed[digit].is_empty()).collect() }
    }
}

/// What the families read: the candidates of a [`Sheet`] in every form that makes a scan quick.
#[derive(Clone, Default)]
pub(super) struct Position {
    pub candidates: CandidateSet,
    pub masks: Masks,
    /// The cells with two candidates.
    pub bivalue: CellSet,
    /// The cells with three candidates.
    pub trivalue: CellSet,
    /// The cells with three candidates or more.
    pub polyvalue: CellSet,
    /// A solution that the candidates allow, if one is known. It only ever saves work: no step can contradict it.
    pub solution: Option<CandidateSet>,
}

impl Position {
    /// Takes on the candidates of `sheet`, at a cost in proportion to what changed.
    pub fn follow(&mut self, sheet: &Sheet) -> Changes {
        let changed = self.candidates ^ sheet.candidates;
        changed.for_each(|candidate| self.masks.toggle(candidate));
        self.candidates = sheet.candidates;
        self.count_candidates();
        Changes::from(&changed)
    }

    /// Sorts the cells by how many candidates they have.
    pub fn count_candidates(&mut self) {
        let [mut one, mut two, mut three, mut four] = [CellSet::EMPTY; 4];
        for cells in self.candidates.0 {
            four |= three & cells;
            three |= two & cells;
            two |= one & cells;
            one |= cells;
        }
        (self.bivalue, self.trivalue, self.polyvalue) = (two - three, three - four, three);
    }

    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.masks.digits(cell)
    }

    /// The cells of `unit` that have `digit` as a candidate.
    pub fn cells_for(&self, unit: Unit, digit: Digit) -> CellSet {
        self.candidates[digit] & CellSet::of(unit)
    }

    /// The two places of `digit` in `unit`, if it has just two.
    pub fn two_places(&self, unit: Unit, digit: Digit) -> Option<[Cell; 2]> {
        let places = self.masks.places(unit, digit);
        (count(places) == 2).then(|| [places.trailing_zeros(), places.ilog2()].map(|nth| members(unit)[nth as usize]))
    }

    /// The cells that would lose `digit` if it went into any of its places among `cells`.
    pub fn rivals(&self, cells: CellSet, digit: Digit) -> CellSet {
        (cells & self.candidates[digit]).seen_by_all() & self.candidates[digit]
    }

    /// A mask of the unit's empty cells.
    pub fn empty_places(&self, unit: Unit) -> u16 {
        self.masks.all_places(unit).iter().fold(0, |all, places| all | places)
    }

    /// The candidates that `cells` have among `digits`.
    pub fn among(&self, cells: CellSet, digits: DigitSet) -> CandidateSet {
        self.candidates & CandidateSet::product(cells, digits)
    }

    /// The candidates of the cells that have several. Any other has no rivals left by the time chains are sought.
    pub fn undecided(&self) -> CandidateSet {
        self.among(self.bivalue | self.polyvalue, DigitSet::ALL)
    }

    /// The cells where `digit` is a candidate that is not known to be false.
    pub fn maybe_true(&self, digit: Digit) -> CellSet {
        self.candidates[digit] & self.solution.as_ref().map_or(CellSet::ALL, |solution| solution[digit])
    }

    /// The cells where `digit` is a candidate that a step might remove.
    pub fn doubtful(&self, digit: Digit) -> CellSet {
        self.candidates[digit] - self.solution.as_ref().map_or(CellSet::EMPTY, |solution| solution[digit])
    }
}
