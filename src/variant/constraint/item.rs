//! A constraint, as a puzzle's text has it.

use crate::variant::rules::Size;
use crate::variant::unit::Regions;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Candidates,
    Cage,
    Arrow,
    LittleKiller,
    RegionSumLine,
    Thermo,
    Whisper,
    Palindrome,
    Renban,
    WhiteDot,
    BlackDot,
    X,
    V,
    GreaterThan,
    StrictKropki,
    StrictXv,
    AntiKnight,
    AntiKing,
    AntiConsecutive,
    Diagonal,
    Windoku,
    DisjointSets,
    Jigsaw,
    NoBoxes,
}

/// One item of a puzzle's text. What its number and cells mean is told by [`Kind::arguments`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Constraint {
    pub kind: Kind,
    /// 0 for a kind that has none.
    pub number: i32,
    /// Counted row by row from 0, in the text's order.
    pub cells: Vec<usize>,
}

impl Constraint {
    /// The odd digits, as the number of [`Kind::Candidates`] has them.
    pub const ODD: i32 = 0x5555;

    pub fn new(kind: Kind, number: i32, cells: impl IntoIterator<Item = usize>) -> Self {
        Self { kind, number, cells: cells.into_iter().collect() }
    }

    /// A kind that has neither number nor cells.
    pub fn bare(kind: Kind) -> Self {
        Self::new(kind, 0, [])
    }

    /// A jigsaw, from a letter or a digit for each cell. Fails with the cause.
    pub fn jigsaw(size: Size, letters: &[u8]) -> Result<Self, String> {
        let numbers = &Regions::new(size.side(), letters)?.numbers;
        let cells_of = |region: usize| (0..size.cells()).filter(move |&cell| usize::from(numbers[cell]) == region);
        Ok(Self::new(Kind::Jigsaw, 0, (0..size.side()).flat_map(cells_of)))
    }

    /// For each cell, the number of its region in a board's jigsaw, from 0.
    pub fn region_numbers(&self, size: Size) -> Vec<u8> {
        let mut numbers = vec![0; size.cells()];
        for (nth, &cell) in self.cells.iter().enumerate() {
            numbers[cell] = (nth / size.side()) as u8;
        }
        numbers
    }

    /// Its candidates, from 1.
    pub fn digits(&self, size: Size) -> impl Iterator<Item = usize> {
        (1..=size.side()).filter(|digit| self.number >> (digit - 1) & 1 == 1)
    }

    /// Whether its candidates are the odd digits, if they are just those or just the even ones.
    pub fn parity(&self, size: Size) -> Option<bool> {
        let all = (1 << size.side()) - 1;
        [Self::ODD & all, !Self::ODD & all].contains(&self.number).then_some(self.number & 1 == 1)
    }

    /// The cells that a little killer adds up, from its own on. None, unless that is on the edge.
    pub fn diagonal(&self, size: Size) -> Vec<usize> {
        let (side, last) = (size.side(), size.side() - 1);
        let start = self.cells.first().map(|cell| (cell / side, cell % side));
        let (down, right) = match start {
            Some((row, 0)) if row < last => (1, 1),
            Some((row, column)) if row == last && column < last => (-1, 1),
            Some((row, column)) if column == last && row > 0 => (-1, -1),
            Some((0, _)) => (1, -1),
            _ => return Vec::new(),
        };
        std::iter::successors(self.cells.first().copied(), |&cell| size.step(cell, down, right)).collect()
    }

    /// Every two of its cells that share a side, the earlier first: where its dots or signs stand.
    pub fn neighbours(&self, size: Size) -> impl Iterator<Item = [usize; 2]> {
        let later = |(nth, &first)| self.cells[nth + 1..].iter().map(move |&second| [first, second]);
        self.cells.iter().enumerate().flat_map(later).filter(move |&[first, second]| size.are_neighbours(first, second))
    }
}
