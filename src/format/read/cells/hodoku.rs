//! HoDoKu's library lines: `:technique:digits:grid:deleted candidates:` and more.

use super::board::{Cells, Read};
use crate::board::{Candidates, Cell, Digit, DigitSet, Grid};
use crate::record::RecordError;

/// `None` if the line is of another kind.
pub fn parse(line: &str) -> Option<Read> {
    let mut fields = line.trim_start().strip_prefix(':')?.split(':');
    Some(position(fields.nth(2).filter(|grid| grid.len() > 40)?, fields.next()))
}

fn position(grid: &str, deleted: Option<&str>) -> Read {
    let deleted = deleted.ok_or_else(|| RecordError::new("a HoDoKu line that ends before its deleted candidates"))?;
    // A plus marks a digit that the player placed.
    let grid: Grid = grid.trim().replace('+', "").parse().map_err(RecordError::new)?;
    let mut candidates = Candidates::from(grid);
    let mut remove = |cell: Cell, digit: Digit| {
        candidates[cell] = candidates[cell] - if grid.get(cell).is_none() { digit.into() } else { DigitSet::EMPTY };
    };
    for (cell, digit) in grid.filled() {
        cell.peers().iter().for_each(|&peer| remove(peer, digit));
    }
    for entry in deleted.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = entry.as_bytes() else {
            return Err(RecordError::new("a deleted candidate is not three digits: itself, its row and its column"));
        };
        let [digit, row, column] = [digit, row, column].map(|byte| usize::from(byte - b'1'));
        remove(Cell::at(row, column), Digit::from_index(digit));
    }
    Ok(Cells::of_candidates(candidates))
}
