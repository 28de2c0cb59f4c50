//! The usual ways in which text fails to be a board.

use crate::record::{Advice, RecordError};
use crate::variant::Notation;

/// The sides of the boards that people have.
pub const SIDES: [usize; 7] = [4, 6, 8, 9, 12, 16, 25];

impl RecordError {
    /// As in `8 rows, expected 9`.
    pub(crate) fn count(found: usize, noun: &str, expected: usize) -> Self {
        Self::new(format_args!("{found} {noun}{}, expected {expected}", if found == 1 { "" } else { "s" }))
    }

    /// A wrong number of cells, which may be the right one for a board of another size.
    pub(crate) fn cells(found: usize, notation: Notation) -> Self {
        let error = Self::count(found, "cell", notation.cells());
        let side = SIDES.into_iter().find(|side| side * side == found);
        side.map(|side| Self::other_size(side).reworded(|hint| format!("{error}; {hint}"))).unwrap_or(error)
    }

    pub(crate) fn other_size(side: usize) -> Self {
        let error =
            Self::new(format_args!("this looks like {} {side}×{side} board", if side == 8 { "an" } else { "a" }));
        if side <= 16 { error.advising(Advice::Size(side)) } else { error.hint("the sizes end at 16") }
    }

    /// Quotes the start of what stands where a cell should.
    pub(crate) fn not_a_cell(text: &str, notation: Notation) -> Self {
        Self::new(format_args!("'{text:.20}' is not a cell")).naming_digits(notation)
    }

    /// Names the digits, unless they are 1 to 9.
    pub(crate) fn naming_digits(self, Notation { symbols, .. }: Notation) -> Self {
        if symbols == Notation::CLASSIC.symbols { self } else { self.hint(&format!("the digits are {symbols}")) }
    }

    /// Adds the likely cause.
    pub(crate) fn hint(self, hint: &str) -> Self {
        self.reworded(|cause| format!("{cause}; {hint}"))
    }

    /// Says which row of the board, counted from 0, is at fault.
    pub(crate) fn in_row(self, row: usize) -> Self {
        self.reworded(|cause| format!("row {}: {cause}", row + 1))
    }

    pub(crate) fn broken_array() -> Self {
        Self::new("this array has a stray sign, or lacks a cell, a quote or a bracket")
    }

    pub(crate) fn joined() -> Self {
        Self::new("more than one puzzle on this line; a line end may be missing")
    }
}
