//! The usual ways to write a classic puzzle, read quickly. Each gives only what the long way would give, and `None`
//! leaves the text to that.

use super::words::is_separator;
use crate::board::{Grid, are_plain_cells};
use crate::format::constraints::may_hold;

/// Shorter than this, no text holds a board.
const BOARD_LENGTH: usize = 60;

/// Digits and dots near a line's start. `paired` says that the input has puzzles first and solutions second, so the rest
/// of a line needs no look unless it has room for a third board.
#[inline]
pub fn on_line(line: &[u8], paired: bool) -> Option<&[u8; 81]> {
    let mut start = 0;
    loop {
        let (cells, after) = line[start..].split_first_chunk()?;
        if are_plain_cells(cells) {
            let is_only_puzzle = match after {
                _ if after.len() < BOARD_LENGTH => !may_hold(after),
                [_, after @ ..] if paired && let Some((solution, rest)) = after.split_first_chunk() => {
                    rest.len() + 1 < BOARD_LENGTH
                        && rest.first().is_none_or(|&next| is_separator(next.into()))
                        && are_no_regions(solution)
                        && are_plain_cells(solution)
                        && !may_hold(rest)
                }
                _ => false,
            };
            let stands_alone = after.first().is_none_or(|&next| is_separator(next.into()));
            return (stands_alone && is_only_puzzle && (start == 0 || (is_open(cells) && !may_hold(&line[..start]))))
                .then_some(cells);
        }
        start += 1 + cells.iter().position(|&byte| is_separator(byte.into()))?;
        if start >= BOARD_LENGTH || !(line[0].is_ascii_alphanumeric() || line.starts_with(b"\"") && start == 1) {
            return None;
        }
    }
}

/// The puzzle of a line that is nothing but that, a delimiter and its solution.
#[inline]
pub fn in_pair(line: &[u8; 164], delimiter: u8) -> Option<&[u8; 81]> {
    let ((puzzle, _), (_, solution)) = (line.split_first_chunk()?, line[..163].split_last_chunk::<81>()?);
    let is_pair = line[81] == delimiter && line[163] == b'\n' && are_plain_cells(puzzle) && are_plain_cells(solution);
    (is_pair && is_open(puzzle) && are_no_regions(solution)).then_some(puzzle)
}

/// A jigsaw's first cell has a neighbour in its region. In a solution, neighbours differ.
#[inline]
fn are_no_regions(cells: &[u8; 81]) -> bool {
    cells[0] > b'0' && cells[0] != cells[1] && cells[0] != cells[9]
}

/// Whether these digits and dots have more empty cells than a solution with a slip.
#[inline]
pub fn is_open(cells: &[u8; 81]) -> bool {
    cells.iter().map(|&byte| u8::from(byte <= b'0')).sum::<u8>() > 3
}

/// 81 fields at the start of a row, each a digit, a dot or empty. With them comes the rest of the row.
#[inline]
pub fn in_fields(mut row: &[u8], delimiter: u8) -> Option<(Grid, &[u8])> {
    if let Some((fields, rest)) = row.split_first_chunk()
        && rest.first().is_none_or(|&next| next == delimiter)
        && let Some(grid) = in_filled_fields(fields, delimiter)
    {
        return Some((grid, rest));
    }
    let (mut values, mut signs) = ([0; 81], 0u16);
    for (place, value) in values.iter_mut().enumerate() {
        if place > 0 {
            row = row.strip_prefix(&[delimiter])?;
        }
        if let [cell @ (b'0'..=b'9' | b'.'), rest @ ..] = row {
            (*value, row, signs) = (cell.saturating_sub(b'0'), rest, signs | 1 << (cell - b'.'));
        }
    }
    // Without a 9, the digits may start at 0.
    let has_nine = signs >> (b'9' - b'.') == 1;
    (has_nine && row.first().is_none_or(|&next| next == delimiter)).then(|| (Grid::from_values(values), row))
}

/// The same with no field empty, and so with no branch.
#[inline]
fn in_filled_fields(fields: &[u8; 161], delimiter: u8) -> Option<Grid> {
    let (mut cells, mut strays) = ([fields[160]; 81], 0);
    for (cell, &pair) in cells.iter_mut().zip(fields.as_chunks().0) {
        let pair = u16::from_le_bytes(pair);
        (*cell, strays) = (pair as u8, strays | (pair >> 8 ^ u16::from(delimiter)));
    }
    Grid::from_ascii(&cells).filter(|_| strays == 0)
}

/// The JSON value at the start, and its length: a string of 81 cells, an array of 81 digits, or nine arrays of nine.
#[inline]
pub fn in_json(json: &[u8]) -> Option<(Grid, usize)> {
    match json.first_chunk::<83>()? {
        [b'"', cells @ .., b'"'] => Some((Grid::from_ascii(cells)?, 83)),
        [b'[', rest @ ..] => in_array(json, rest.trim_ascii_start().first() == Some(&b'[')),
        _ => None,
    }
}

fn in_array(json: &[u8], is_nested: bool) -> Option<(Grid, usize)> {
    let (mut signs, mut count, mut length) = ([0; 256], 0, 0);
    while count < if is_nested { 181 } else { 163 } {
        let byte = *json.get(length)?;
        signs[count] = byte;
        (count, length) = (count + usize::from(!matches!(byte, b' ' | b'\n' | b'\r' | b'\t')), length + 1);
    }
    let is_list = |list: &[u8]| {
        list[0] == b'['
            && list[list.len() - 1] == b']'
            && list[2..list.len() - 1].iter().step_by(2).all(|&it| it == b',')
    };
    let mut values = [0; 81];
    if is_nested {
        for (place, (row, cells)) in
            signs[..180].as_chunks::<20>().0.iter().zip(values.as_chunks_mut::<9>().0).enumerate()
        {
            *cells = std::array::from_fn(|cell| row[2 + 2 * cell].wrapping_sub(b'0'));
            ((place == 0 || row[0] == b',') && is_list(&row[1..]) && signs[180] == b']').then_some(())?;
        }
    } else {
        values = std::array::from_fn(|cell| signs[1 + 2 * cell].wrapping_sub(b'0'));
        is_list(&signs[..163]).then_some(())?;
    }
    (values.iter().fold(0, |highest, &value| value.max(highest)) <= 9).then(|| (Grid::from_values(values), length))
}
