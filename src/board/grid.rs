//! A board of digits, and its 81-character form.

use super::{Cell, Digit};
use fearless_simd::{Bytes, Level, dispatch, prelude::*, u8x16};
use std::fmt;
use std::str::FromStr;

/// 81 cells, each empty or holding a digit: a puzzle's givens, or a solution.
///
/// It parses from 81 characters, row by row, with `.` or `0` for an empty cell, and displays the same way with `.`.
///
/// ```
/// use ninefold::Grid;
///
/// let text = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let grid: Grid = text.parse()?;
/// assert_eq!(grid.clues(), 30);
/// assert_eq!(grid.to_string(), text);
/// assert_eq!(text[1..].parse::<Grid>().unwrap_err().to_string(), "80 cells, expected 81");
/// # Ok::<(), ninefold::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid([u8; 81]);

impl Grid {
    /// The grid with no digit in it.
    pub const EMPTY: Self = Self([0; 81]);

    /// The grid of these values, row by row with 0 for empty, if none is above 9.
    pub fn new(values: [u8; 81]) -> Option<Self> {
        (values.iter().fold(0, |highest, &value| value.max(highest)) <= 9).then_some(Self(values))
    }

    /// The values, row by row, with 0 for empty.
    pub const fn values(&self) -> &[u8; 81] {
        &self.0
    }

    /// The digit in `cell`, if it has one.
    pub const fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Fills or empties `cell`.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// How many cells hold a digit.
    pub fn clues(&self) -> usize {
        usize::from(self.0.iter().map(|&value| u8::from(value != 0)).fold(0, u8::wrapping_add))
    }

    /// For values that are known to be at most 9.
    pub(crate) fn from_values(values: [u8; 81]) -> Self {
        debug_assert!(Self::new(values).is_some());
        Self(values)
    }

    /// For writing values that are known to be at most 9.
    pub(crate) fn values_mut(&mut self) -> &mut [u8; 81] {
        &mut self.0
    }

    /// The filled cells, row by row.
    pub(crate) fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        Cell::all().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// Reads digits and dots.
    #[inline]
    pub(crate) fn from_ascii(text: &[u8; 81]) -> Option<Self> {
        are_plain_cells(text).then(|| Self::from_plain_cells(text))
    }

    /// Reads what has been found to be digits and dots. Anything else still gives some grid.
    #[inline]
    pub(crate) fn from_plain_cells(text: &[u8; 81]) -> Self {
        Self(std::array::from_fn(|cell| text[cell].saturating_sub(b'0').min(9)))
    }

    /// The digits as text, with `blank` for an empty cell.
    #[inline]
    pub(crate) fn to_ascii(self, blank: u8) -> [u8; 81] {
        let mut text = [0; 81];
        self.write_ascii(&mut text, blank);
        text
    }

    /// The same, in place. Bulk output comes through here, so it leaves the vectors no more to chance than input does.
    #[inline(always)]
    pub(crate) fn write_ascii(&self, text: &mut [u8; 81], blank: u8) {
        dispatch!(Level::baseline(), simd => {
            for start in [0, 16, 32, 48, 64, 65] {
                let values = u8x16::from_slice(simd, &self.0[start..start + 16]);
                let are_empty = values.simd_eq(0).to_vector().bitcast::<u8x16<_>>();
                ((values | b'0') ^ (are_empty & (blank ^ b'0'))).store_slice(&mut text[start..start + 16]);
            }
        })
    }
}

/// Whether 16 bytes or more are all digits and dots. Bulk input comes through here, and left to itself the compiler
/// does not always use vectors, which costs more than solving does.
#[inline(always)]
pub(crate) fn are_plain_cells<const N: usize>(text: &[u8; N]) -> bool {
    dispatch!(Level::baseline(), simd => {
        let mut highest = u8x16::splat(simd, 0);
        for run in 0..N.div_ceil(16) {
            let bytes = u8x16::from_slice(simd, &text[(run * 16).min(N - 16)..][..16]);
            highest = highest.max((bytes - b'0').min(bytes.simd_ne(b'.').to_vector().bitcast::<u8x16<_>>()));
        }
        highest.simd_le(9).all_true()
    })
}

/// Why a text is not a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseError {
    /// It has too few or too many cells.
    #[non_exhaustive]
    Length {
        /// How many it has.
        found: usize,
        /// How many it should have.
        expected: usize,
    },
    /// A character does not belong where it stands.
    #[non_exhaustive]
    Character {
        /// The character.
        found: char,
        /// Its place, from 1.
        column: usize,
    },
}

impl ParseError {
    /// Checks that `text` is `N` characters, each of which `fits` its place.
    pub(super) fn check<const N: usize>(text: &str, fits: impl Fn(usize, char) -> bool) -> Result<&[u8; N], Self> {
        match text.chars().enumerate().find(|&(place, found)| !fits(place, found)) {
            Some((place, found)) => Err(Self::Character { found, column: place + 1 }),
            None => text.as_bytes().try_into().map_err(|_| Self::Length { found: text.len(), expected: N }),
        }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Length { found: 1, expected } => write!(f, "1 cell, expected {expected}"),
            Self::Length { found, expected } => write!(f, "{found} cells, expected {expected}"),
            Self::Character { found, column } => write!(f, "{found:?} at column {column}"),
        }
    }
}

impl std::error::Error for ParseError {}

impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::check(text.trim(), |_, found| matches!(found, '.' | '0'..='9')).map(Self::from_plain_cells)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.to_ascii(b'.')))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_digits_and_dots_load_in_any_place() {
        for place in 0..81 {
            for byte in 0..=255u8 {
                let mut text = [b'.'; 81];
                text[place] = byte;
                let expected = if byte == b'.' { Some(0) } else { char::from(byte).to_digit(10) };
                assert_eq!(Grid::from_ascii(&text).map(|grid| u32::from(grid.0[place])), expected);
                assert_eq!(String::from_utf8_lossy(&text).parse().ok(), Grid::from_ascii(&text));
            }
        }
    }

    #[test]
    fn errors_name_the_cause() {
        let error = |text: String| text.parse::<Grid>().unwrap_err().to_string();
        assert_eq!(error(".".repeat(80)), "80 cells, expected 81");
        assert_eq!(error(".".repeat(16) + "q" + &".".repeat(64)), "'q' at column 17");
        assert_eq!(error("\u{1b}".into()), "'\\u{1b}' at column 1");
    }

    #[test]
    fn a_conflict_names_digit_unit_and_cells() {
        let conflict = |start: &str| format!("{start:.<81}").parse::<Grid>().unwrap().conflict().map(|c| c.to_string());
        assert_eq!(conflict("4.....4").unwrap(), "4 repeats in row 1, at r1c1 and r1c7");
        assert_eq!(conflict(".7........7").unwrap(), "7 repeats in column 2, at r1c2 and r2c2");
        assert_eq!(conflict("...2.........2").unwrap(), "2 repeats in box 2, at r1c4 and r2c5");
        assert_eq!(conflict("123456789"), None);
    }
}
