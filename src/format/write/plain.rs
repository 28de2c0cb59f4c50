//! The cells of CSV and TSV that need no escaping: counts, grids, words and nulls. Bulk output is nearly all such cells,
//! so room is made once for a whole row, and they are written straight into it.

use super::blank::Blank;
use crate::board::Grid;
use crate::record::{Board, Value};

/// The most bytes of a cell, with its delimiter. A text may have more, if there is room.
pub const CELL_BYTES: usize = 82;

/// What is left of the room. Each method writes a cell and its delimiter, or gives `None` if it is not that simple.
pub struct PlainCells<'a> {
    rest: &'a mut [u8],
    delimiter: u8,
    blank: Blank,
}

impl<'a> PlainCells<'a> {
    /// Appends the cells that `write` gives, within `room` bytes, or else nothing. Returns which.
    #[inline(always)]
    pub fn append(
        out: &mut Vec<u8>,
        room: usize,
        (delimiter, blank): (u8, Blank),
        write: impl FnOnce(&mut PlainCells) -> Option<()>,
    ) -> bool {
        let start = out.len();
        out.resize(start + room, delimiter);
        let mut cells = PlainCells { rest: &mut out[start..], delimiter, blank };
        let is_plain = write(&mut cells).is_some();
        let used = if is_plain { room - cells.rest.len() } else { 0 };
        out.truncate(start + used);
        is_plain
    }

    #[inline(always)]
    pub fn value(&mut self, value: &Value) -> Option<()> {
        match value {
            &Value::Integer(number) => self.count(number.try_into().ok()?),
            Value::Board(Board::Givens(grid)) => self.grid(grid),
            Value::Text(text) => self.word(text),
            Value::Null => self.cell(0).map(drop),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn count(&mut self, number: u64) -> Option<()> {
        if number < 100_000_000 {
            let four_digits = |number: u32| u64::from(FOUR_DIGITS[number as usize]);
            let digits = four_digits(number as u32 / 10_000) | four_digits(number as u32 % 10_000) << 32;
            let zeros = (digits | 1 << 56).trailing_zeros() / 8;
            *self.rest.first_chunk_mut()? = ((digits | in_each_byte(b'0')) >> (8 * zeros)).to_le_bytes();
            self.cell(8 - zeros as usize)?;
        } else {
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format(number).as_bytes();
            self.cell(digits.len())?.copy_from_slice(digits);
        }
        Some(())
    }

    #[inline(always)]
    pub fn grid(&mut self, grid: &Grid) -> Option<()> {
        let blank = self.blank.byte();
        grid.write_ascii(self.cell(81)?.first_chunk_mut()?, blank);
        Some(())
    }

    /// Letters, digits and `-./_`. Runs of bytes that overlap cover any length, with no loop over single ones.
    #[inline(always)]
    pub fn word(&mut self, text: &str) -> Option<()> {
        let (from, to) = (text.as_bytes(), self.cell(text.len())?);
        let is_plain = match from.len() {
            8.. => (0..from.len()).step_by(8).all(|start| are_plain(copy::<8>(from, to, start.min(from.len() - 8)))),
            4.. => are_plain(copy::<4>(from, to, 0) | copy::<4>(from, to, from.len() - 4) << 32),
            _ => (0..from.len()).all(|start| are_plain(in_each_byte(1) * copy::<1>(from, to, start))),
        };
        // A spreadsheet would take that for a formula.
        (is_plain && !text.starts_with('-')).then_some(())
    }

    /// The place for a cell of this length, with its delimiter written.
    #[inline(always)]
    fn cell(&mut self, length: usize) -> Option<&'a mut [u8]> {
        let (cell, rest) = std::mem::take(&mut self.rest).split_at_mut_checked(length)?;
        let (delimiter, rest) = rest.split_first_mut()?;
        (*delimiter, self.rest) = (self.delimiter, rest);
        Some(cell)
    }
}

const fn in_each_byte(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// Copies up to eight bytes, and returns them.
#[inline(always)]
fn copy<const N: usize>(from: &[u8], to: &mut [u8], start: usize) -> u64 {
    let mut bytes = [0; 8];
    bytes[..N].copy_from_slice(&from[start..start + N]);
    to[start..start + N].copy_from_slice(&bytes[..N]);
    u64::from_le_bytes(bytes)
}

/// Whether each of eight bytes may stand in a word. Adding to an ASCII byte sets its top bit if it reaches a bound.
#[inline(always)]
fn are_plain(bytes: u64) -> bool {
    let (tops, ascii) = (in_each_byte(0x80), bytes & in_each_byte(0x7f));
    let within =
        |bytes: u64, low: u8, high: u8| (bytes + in_each_byte(0x80 - low)) & !(bytes + in_each_byte(0x7f - high));
    let plain = within(ascii, b'-', b'9') | within(ascii | in_each_byte(0x20), b'a', b'z') | within(ascii, b'_', b'_');
    plain & !bytes & tops == tops
}

/// For each number, a digit in each byte, the first lowest.
static FOUR_DIGITS: [u32; 10_000] = {
    let (mut table, mut number) = ([0; 10_000], 0);
    while number < 10_000 {
        table[number as usize] =
            (number / 1000) | (number / 100 % 10) << 8 | (number / 10 % 10) << 16 | (number % 10) << 24;
        number += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::escape;

    /// The cell, if it is plain.
    fn written(value: Value) -> Option<String> {
        let mut out = b"x".to_vec();
        let is_plain = PlainCells::append(&mut out, CELL_BYTES, (b',', Blank::Dot), |cells| cells.value(&value));
        let cell = String::from_utf8(out).unwrap().strip_prefix('x').unwrap().to_owned();
        assert_eq!(is_plain, !cell.is_empty());
        is_plain.then_some(cell)
    }

    #[test]
    fn a_count_is_spelled_as_the_standard_library_does() {
        for number in (0..20_000i64).chain((0..100_000_000).rev().step_by(9973)).chain([100_000_000, i64::MAX]) {
            assert_eq!(written(number.into()), Some(format!("{number},")));
        }
        assert_eq!(written(Value::Integer(-1)), None);
    }

    #[test]
    fn a_word_is_plain_only_if_escaping_leaves_it_alone() {
        for (before, after) in (0..18).flat_map(|before| (0..10).map(move |after| (before, after))) {
            for odd in '\0'..='\u{ff}' {
                let text = format!("{}{odd}{}", &"abcdefghijklmnopqr"[..before], &"0123456789"[..after]);
                let is_plain = odd.is_ascii_alphanumeric() || "./_".contains(odd) || (odd == '-' && before > 0);
                let mut escaped = Vec::new();
                escape::delimited(&mut escaped, text.as_bytes(), b',');
                let expected = is_plain.then(|| String::from_utf8(escaped).unwrap() + ",");
                assert_eq!(written(text.into()), expected);
            }
        }
        assert_eq!(written("a".repeat(CELL_BYTES).into()), None);
    }
}
