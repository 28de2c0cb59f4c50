//! A sheet, indexed for the search for patterns.

use super::sets::{Candidate, CandidateSet, CellSet, count};
use super::sheet::Sheet;
use super::units::{members, seats};
use crate::board::{Cell, Digit, DigitSet, Unit};

/// The candidates as masks of nine bits: by cell, and by unit and digit.
#[derive(Clone, Copy)]
pub(super) struct Masks {
    digits: [u16; 81],
    places: [[u16; 9]; 27],
}

impl Masks {
    /// The candidates of `cell`.
    pub fn digits(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.digits[cell.index()])
    }

    /// Which of a unit's nine cells have `digit` as a candidate.
    pub fn places(&self, unit: Unit, digit: Digit) -> u16 {
        self.places[unit.index()][digit.index()]
    }

    /// The places of each digit in a unit.
    pub fn all_places(&self, unit: Unit) -> &[u16; 9] {
        &self.places[unit.index()]
    }

    /// Adds a candidate that is absent, or removes one that is present.
    #[inline(always)]
    pub fn toggle(&mut self, Candidate { cell, digit }: Candidate) {
        self.digits[cell.index()] ^= 1 << digit.index();
        for seat in seats(cell) {
            self.places[seat.unit.index()][digit.index()] ^= seat.bit;
        }
    }
}

impl Default for Masks {
    fn default() -> Self {
        Self { digits: [0; 81], places: [[0; 9]; 27] }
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

    /// The cells where `digit` is a candidate that a step might remove.
    pub fn doubtful(&self, digit: Digit) -> CellSet {
        self.candidates[digit] - self.solution.as_ref().map_or(CellSet::EMPTY, |solution| solution[digit])
    }
}
