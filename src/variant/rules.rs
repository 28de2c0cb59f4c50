//! Sizes and variants, and which of them go together.

use crate::board::{Symmetry, list_with};
use std::fmt;
use std::str::FromStr;

/// How many rows a board has, and so how many columns and digits. It displays as `6x6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

impl Size {
    pub const NINE: Self = Self(9);
    pub const ALL: [Self; 6] = [Self(4), Self(6), Self(8), Self::NINE, Self(12), Self(16)];

    /// Fails with the reason.
    pub fn new(side: usize) -> Result<Self, String> {
        Self::ALL.into_iter().find(|size| size.side() == side).ok_or_else(Self::refusal)
    }

    fn refusal() -> String {
        format!("the sizes are {}", list_with("and", Self::ALL.map(Self::side)))
    }

    pub const fn side(self) -> usize {
        self.0 as usize
    }

    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The rows and the columns of a box.
    pub const fn box_shape(self) -> (usize, usize) {
        let rows = self.side().isqrt();
        (rows, self.side() / rows)
    }

    /// The box that holds `cell`. Both count in reading order, from 0.
    pub const fn box_of(self, cell: usize) -> usize {
        let (rows, columns) = self.box_shape();
        cell / self.side() / rows * rows + cell % self.side() / columns
    }

    pub const fn cell_name(self, cell: usize) -> CellName {
        CellName { row: (cell / self.side()) as u8, column: (cell % self.side()) as u8 }
    }

    /// The cell that lies so far from `cell`, if that is on the board.
    pub fn step(self, cell: usize, down: isize, right: isize) -> Option<usize> {
        let along = |line: usize, by| line.checked_add_signed(by).filter(|&line| line < self.side());
        Some(along(cell / self.side(), down)? * self.side() + along(cell % self.side(), right)?)
    }

    /// Whether two cells share a side.
    pub const fn are_neighbours(self, first: usize, second: usize) -> bool {
        let side = self.side();
        (first / side).abs_diff(second / side) + (first % side).abs_diff(second % side) == 1
    }

    /// Where `symmetry` takes `cell`.
    pub const fn image(self, symmetry: Symmetry, cell: usize) -> usize {
        let (row, column) = symmetry.image_within(self.side(), cell / self.side(), cell % self.side());
        row * self.side() + column
    }

    /// The cells that stand or go together with `cell`, itself first.
    pub fn orbit(self, symmetry: Symmetry, cell: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(cell), move |&last| Some(self.image(symmetry, last)).filter(|&next| next != cell))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{0}x{0}", self.0)
    }
}

impl FromStr for Size {
    type Err = String;

    /// `6`, or `6x6`.
    fn from_str(text: &str) -> Result<Self, String> {
        let is_named = |size: &Self| text == size.0.to_string() || text.eq_ignore_ascii_case(&size.to_string());
        Self::ALL.into_iter().find(is_named).ok_or_else(Self::refusal)
    }
}

/// What holds each digit once, besides the rows and the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// The boxes.
    Classic,
    /// The boxes and the two long diagonals.
    Diagonal,
    /// The boxes, and windows of the same shape that lie one cell apart.
    Windoku,
    /// Regions that each board brings with it, and no boxes.
    Jigsaw,
}

impl Variant {
    pub const ALL: [Self; 4] = [Self::Classic, Self::Diagonal, Self::Windoku, Self::Jigsaw];

    pub const fn name(self) -> &'static str {
        ["classic", "diagonal", "windoku", "jigsaw"][self as usize]
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A size and a variant that go together. It displays as `diagonal 9x9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    pub size: Size,
    pub variant: Variant,
}

impl Rules {
    /// The rules that [`Grid`](crate::Grid) and its faster engines serve.
    pub const CLASSIC: Self = Self { size: Size::NINE, variant: Variant::Classic };

    /// Fails with the reason.
    pub fn new(size: Size, variant: Variant) -> Result<Self, String> {
        match (variant, size.side()) {
            (Variant::Windoku, side) if side != 9 && side != 16 => {
                Err(format!("windoku has the sizes 9 and 16, not {side}"))
            }
            (Variant::Jigsaw, side @ 10..) => Err(format!("jigsaw has the sizes up to 9, not {side}")),
            _ => Ok(Self { size, variant }),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.variant, self.size)
    }
}

/// A cell's row and column, from 0. It displays as `r3c12`, counting from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellName {
    pub row: u8,
    pub column: u8,
}

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}
