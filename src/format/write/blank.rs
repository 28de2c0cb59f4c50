//! Boards on one line.

use crate::board::Grid;
use crate::format::constraints;
use crate::record::Board;
use crate::text::{Choice, Named};

/// How an empty cell is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blank {
    #[default]
    Dot,
    Zero,
}

impl Named for Blank {
    fn choices() -> Vec<Choice<Self>> {
        vec![Choice::new(Self::Dot, ".", "").aliases(&["dot"]), Choice::new(Self::Zero, "0", "").aliases(&["zero"])]
    }
}

impl Blank {
    pub const fn byte(self) -> u8 {
        match self {
            Self::Dot => b'.',
            Self::Zero => b'0',
        }
    }

    /// Appends the board's characters. Where `0` is a digit, an empty cell stays a dot.
    #[inline]
    pub fn write<'a>(self, out: &mut Vec<u8>, board: impl Into<Board<'a>>) {
        match board.into() {
            Board::Givens(grid) => {
                let start = out.len();
                out.extend_from_slice(&[0; 81]);
                grid.write_ascii(out[start..].first_chunk_mut().expect("it has just been added"), self.byte());
            }
            Board::Pencilmarks(candidates) => out.extend_from_slice(&candidates.to_ascii(self.byte())),
            Board::Variant(board) => out.extend(board.values().iter().map(|&value| self.symbol(board, value))),
        }
    }

    /// Appends a grid's characters and one more, straight from its values. Bulk output comes through here.
    #[inline(always)]
    pub fn write_grid(self, out: &mut Vec<u8>, grid: &Grid, end: u8) {
        let start = out.len();
        out.extend_from_slice(&[end; 82]);
        grid.write_ascii(out[start..].first_chunk_mut().expect("it has just been added"), self.byte());
    }

    pub(super) fn symbol(self, board: &crate::variant::Board, value: u8) -> u8 {
        let symbols = board.symbols();
        if value == 0 && symbols.value(self.byte()).is_none() { self.byte() } else { symbols.symbol(value) as u8 }
    }

    /// The same, and then a jigsaw's regions and any constraints, as a word each.
    #[inline]
    pub fn write_puzzle<'a>(self, out: &mut Vec<u8>, board: impl Into<Board<'a>>) {
        let board = board.into();
        self.write(out, board);
        if let Some(regions) = board.regions() {
            out.push(b' ');
            out.extend_from_slice(regions.as_bytes());
        }
        if let Some(board) = board.constrained() {
            out.push(b' ');
            out.extend_from_slice(constraints::text_of(board).as_bytes());
        }
    }

    /// The same, and a line end.
    #[inline]
    pub fn write_line<'a>(self, out: &mut Vec<u8>, board: impl Into<Board<'a>>) {
        self.write_puzzle(out, board);
        out.push(b'\n');
    }
}
