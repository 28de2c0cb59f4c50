//! What a constraint becomes when its board is turned, or its digits are renamed.

use super::item::{Constraint, Kind};
use super::part::CellSet;
use crate::variant::rules::Size;

impl Constraint {
    /// Whether it says only which cells are equal, and which differ.
    pub fn allows_renaming(&self) -> bool {
        use Kind::*;
        match self.kind {
            Cage => self.number == 0,
            Palindrome | AntiKnight | AntiKing | Diagonal | Windoku | DisjointSets | Jigsaw | NoBoxes => true,
            _ => false,
        }
    }

    /// After a turn or a mirror of the square, which takes each cell to its `image`. Where the order of its cells does not
    /// count, they are in the one that sorts first.
    pub fn moved(&self, size: Size, image: &impl Fn(usize) -> usize) -> Self {
        use Kind::*;
        let Self { kind, mut number, .. } = *self;
        let mut cells: Vec<_> = self.cells.iter().map(|&cell| image(cell)).collect();
        match kind {
            Cage | WhiteDot | BlackDot | X | V => cells.sort_unstable(),
            Whisper | Palindrome | Renban | RegionSumLine if cells.iter().rev().lt(&cells) => cells.reverse(),
            // A line is drawn through its cells in order, so that counts.
            Whisper | Palindrome | Renban | RegionSumLine | Arrow | Thermo | GreaterThan | Candidates => {}
            LittleKiller => {
                let mut diagonal: Vec<_> = self.diagonal(size).into_iter().map(image).collect();
                diagonal.sort_unstable();
                let is_start = |&cell: &usize| {
                    let mut from_here = Self::new(kind, number, [cell]).diagonal(size);
                    from_here.sort_unstable();
                    from_here == diagonal
                };
                cells = diagonal.iter().copied().filter(is_start).take(1).collect();
            }
            Diagonal if ![0, size.cells() - 1].contains(&image(0)) => number = -number,
            Jigsaw => {
                let regions: Vec<CellSet> =
                    cells.chunks(size.side()).map(|region| region.iter().copied().collect()).collect();
                let starting_at = |cell| regions.iter().find(|region| region.first() == Some(cell));
                cells = (0..size.cells()).filter_map(starting_at).flat_map(|region| region.iter()).collect();
            }
            Diagonal | StrictKropki | StrictXv | AntiKnight | AntiKing | AntiConsecutive | Windoku | DisjointSets
            | NoBoxes => {}
        }
        Self { kind, number, cells }
    }
}
