//! Sets of cells and of candidates, as bits.

use crate::board::{Cell, Digit, DigitSet, Grid, Unit};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Index, IndexMut, Sub, SubAssign};

/// How many of a mask's nine bits are set. A table is faster than counting on a baseline x86-64.
pub(super) fn count(mask: u16) -> usize {
    static COUNTS: [u8; 512] = {
        let (mut counts, mut mask) = ([0; 512], 0);
        while mask < 512 {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    usize::from(COUNTS[usize::from(mask) % 512])
}

/// A set of cells: bit `9 * row + column`. It iterates row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct CellSet(pub u128);

static UNIT_CELLS: [CellSet; 27] = {
    let (mut table, mut index) = ([CellSet::EMPTY; 27], 0);
    while index < 81 {
        let [row, column, boxed] = Cell::from_index(index).units();
        table[row.index()].0 |= 1 << index;
        table[column.index()].0 |= 1 << index;
        table[boxed.index()].0 |= 1 << index;
        index += 1;
    }
    table
};

/// For each cell: itself, its peers, and its peers split into box mates, the rest of the row and of the column.
static AROUND: [(CellSet, CellSet, [CellSet; 3]); 81] = {
    let (mut table, mut index) = ([(CellSet::EMPTY, CellSet::EMPTY, [CellSet::EMPTY; 3]); 81], 0);
    while index < 81 {
        let [row, column, boxed] = Cell::from_index(index).units();
        let (cell, boxed) = (1 << index, CellSet::of(boxed).0);
        let (mates, row, column) = (boxed & !cell, CellSet::of(row).0 & !boxed, CellSet::of(column).0 & !boxed);
        table[index] = (CellSet(cell), CellSet(mates | row | column), [CellSet(mates), CellSet(row), CellSet(column)]);
        index += 1;
    }
    table
};

impl CellSet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self((1 << 81) - 1);

    pub const fn of(unit: Unit) -> Self {
        UNIT_CELLS[unit.index()]
    }

    /// The cells of the unit with this [index](Unit::index).
    pub fn of_index(unit: usize) -> Self {
        UNIT_CELLS[unit]
    }

    pub fn peers(cell: Cell) -> Self {
        AROUND[cell.index()].1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.intersects(cell.into())
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// These cells or none, with no branch to mispredict.
    pub fn only_if(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self::EMPTY)
    }

    pub fn first(self) -> Option<Cell> {
        (!self.is_empty()).then(|| Cell::from_index(self.0.trailing_zeros() as usize))
    }

    pub fn single(self) -> Option<Cell> {
        self.first().filter(|_| !self.has_several())
    }

    /// The cells that come before `cell`, row by row.
    pub fn before(cell: Cell) -> Self {
        Self(Self::from(cell).0 - 1)
    }

    /// The cells that see every one of these.
    pub fn seen_by_all(self) -> Self {
        self.into_iter().fold(Self::ALL, |seen, cell| seen & Self::peers(cell))
    }

    /// The cells that see at least one of these.
    pub fn seen_by_any(self) -> Self {
        self.into_iter().fold(Self::EMPTY, |seen, cell| seen | Self::peers(cell))
    }

    /// The cells that see at least two of these.
    pub fn seen_by_several(self) -> Self {
        let add = |(once, twice), cell| (once | Self::peers(cell), twice | once & Self::peers(cell));
        self.into_iter().fold((Self::EMPTY, Self::EMPTY), add).1
    }

    /// Those of these cells that `cell` sees: its box mates, then the rest of its row, then the rest of its column.
    pub fn in_peer_order(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        AROUND[cell.index()].2.iter().flat_map(move |&part| self & part)
    }
}

impl From<Cell> for CellSet {
    fn from(cell: Cell) -> Self {
        AROUND[cell.index()].0
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | cell.into())
    }
}

#[derive(Clone)]
pub(super) struct Cells(CellSet);

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let first = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(first)
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    fn into_iter(self) -> Cells {
        Cells(self)
    }
}

/// Gives both kinds of set an operator, from what it does to two words of bits.
macro_rules! operator {
    ($trait:ident $method:ident $(, $assign:ident $assign_method:ident)?: |$a:ident, $b:ident| $bits:expr) => {
        impl $trait for CellSet {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl $trait for CandidateSet {
            type Output = Self;
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|digit| self.0[digit].$method(other.0[digit])))
            }
        }

        $(impl $assign for CellSet {
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign: |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign: |a, b| a | b);
operator!(Sub sub, SubAssign sub_assign: |a, b| a & !b);
operator!(BitXor bitxor: |a, b| a ^ b);

/// A digit that a cell may hold. Candidates order by cell, then by digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub cell: Cell,
    pub digit: Digit,
}

impl Candidate {
    pub fn new(cell: Cell, digit: Digit) -> Self {
        Self { cell, digit }
    }

    /// The candidate's place among all 729.
    pub fn index(self) -> usize {
        self.cell.index() * 9 + self.digit.index()
    }
}

/// A set of candidates: the cells for each digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct CandidateSet(pub [CellSet; 9]);

impl CandidateSet {
    pub const EMPTY: Self = Self([CellSet::EMPTY; 9]);

    /// Each of `digits` in each of `cells`.
    pub fn product(cells: CellSet, digits: DigitSet) -> Self {
        Self::from_fn(|digit| if digits.contains(digit) { cells } else { CellSet::EMPTY })
    }

    pub fn from_fn(mut cells: impl FnMut(Digit) -> CellSet) -> Self {
        Self(std::array::from_fn(|digit| cells(Digit::from_index(digit))))
    }

    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub fn contains(&self, candidate: Candidate) -> bool {
        self[candidate.digit].contains(candidate.cell)
    }

    pub fn insert(&mut self, candidate: Candidate) {
        self[candidate.digit] |= candidate.cell.into();
    }

    /// The cells that have a candidate in the set.
    pub fn cells(&self) -> CellSet {
        self.0.iter().fold(CellSet::EMPTY, |all, &cells| all | cells)
    }

    pub fn digits_in(&self, cell: Cell) -> DigitSet {
        let bit = |digit: usize| u16::from(self.0[digit].contains(cell)) << digit;
        DigitSet::from_bits((0..9).map(bit).sum())
    }

    /// Visits the candidates digit by digit, which is quicker than [`CandidateSet::iter`].
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Candidate)) {
        for digit in Digit::all() {
            self[digit].into_iter().for_each(|cell| visit(Candidate { cell, digit }));
        }
    }

    /// The candidates in order: by cell, then by digit.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> + use<> {
        let set = *self;
        set.cells()
            .into_iter()
            .flat_map(move |cell| set.digits_in(cell).iter().map(move |digit| Candidate { cell, digit }))
    }
}

impl From<&Grid> for CandidateSet {
    fn from(grid: &Grid) -> Self {
        let mut by_value = [CellSet::EMPTY; 10];
        for (cell, &value) in Cell::all().zip(grid.values()) {
            by_value[usize::from(value)] |= cell.into();
        }
        Self::from_fn(|digit| by_value[usize::from(digit.get())])
    }
}

impl FromIterator<Candidate> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut set = Self::EMPTY;
        candidates.into_iter().for_each(|candidate| set.insert(candidate));
        set
    }
}

impl Index<Digit> for CandidateSet {
    type Output = CellSet;
    fn index(&self, digit: Digit) -> &CellSet {
        &self.0[digit.index()]
    }
}

impl IndexMut<Digit> for CandidateSet {
    fn index_mut(&mut self, digit: Digit) -> &mut CellSet {
        &mut self.0[digit.index()]
    }
}
