//! The filters, and the candidates that they work on.

use crate::variant::constraint::{CellSet, DIGITS};
use crate::variant::layout::Cells;

pub const ALL_DIGITS: u16 = (1 << DIGITS) - 1;
/// A cell's *slot* is its column times this, plus its row: a column is one vector.
pub const COLUMN: usize = 16;
pub const SLOTS: usize = DIGITS * COLUMN;
/// That of no cell.
pub const UNUSED_SLOT: usize = COLUMN - 1;

/// For each set of digits, another.
pub type Table = [u16; 1 << DIGITS];
/// A bit for each filter, or where there are more, for each few.
pub type Agenda = [u64; 4];

pub const fn slot(cell: usize, side: usize) -> usize {
    cell % side * COLUMN + cell / side
}

pub const fn cell_at(slot: usize, side: usize) -> usize {
    slot % COLUMN * side + slot / COLUMN
}

/// The candidates of a position, cell by cell.
#[derive(Clone)]
#[repr(align(32))]
pub struct Marks {
    /// For each slot, a bit for each digit. A filled cell keeps its own.
    pub digits: [u16; SLOTS],
    /// For each row, the cells that the filters have yet to see filled.
    pub empty: [u16; COLUMN],
    /// For each digit, the cells that they have seen filled with it.
    pub holders: [CellSet; DIGITS],
    /// The filters that have yet to see a change.
    pub agenda: Agenda,
}

#[derive(Clone)]
pub struct Filter {
    pub slots: Vec<u8>,
    pub test: Test,
}

#[derive(Clone)]
pub enum Test {
    /// Two cells. The tables, by number, give what each leaves to the other.
    Pair([usize; 2]),
    /// The cells hold the digits of one of these fillings, each once. Spare ones are 0.
    Set([u16; 16]),
    /// Counting each digit of a negative term as 10 less itself, the cells add up to `total`.
    Sum { terms: Vec<Term>, total: i32 },
    /// The first half of the cells holds the same digits as the second.
    Same,
}

/// A cell's part in a sum. The cells stand group by group, and no digit repeats within a group.
#[derive(Clone, Copy)]
pub struct Term {
    pub group: u8,
    /// Whether its group begins with it.
    pub is_first: bool,
    pub is_negative: bool,
}

/// What a board demands beyond its units.
pub struct Network {
    pub side: usize,
    pub filters: Vec<Filter>,
    pub tables: Vec<Table>,
    /// How many filters a bit of an agenda stands for.
    pub batch: usize,
    /// For each slot, the filters that it has a part in.
    pub watchers: Vec<Agenda>,
    /// For each slot, the cells that cannot hold the same digit, and the same for the vectors.
    pub peers: Vec<CellSet>,
    pub sight: Vec<Cells>,
    /// For each slot, the digits that are allowed there at all.
    pub allowed: [u16; SLOTS],
}

impl Network {
    /// The marks of an empty board, which no filter has seen.
    pub fn start(&self) -> Marks {
        let (mut empty, mut agenda) = ([0; COLUMN], Agenda::default());
        empty[..self.side].fill((1 << self.side) - 1);
        for bit in 0..self.filters.len().div_ceil(self.batch) {
            agenda[bit / 64] |= 1 << (bit % 64);
        }
        Marks { digits: self.allowed, empty, holders: [CellSet::NONE; DIGITS], agenda }
    }
}
