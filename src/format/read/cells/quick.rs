//! The usual ways to write a puzzle, read quickly. Each gives only what the long way would give, and `None`
//! leaves the text to that.

use super::signs::{EMPTY_WORD, Mark};
use super::words::is_separator;
use crate::board::{Grid, are_plain_cells};
use crate::format::constraints::may_hold;
use crate::variant::Notation;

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
            let is_only_puzzle = match after.get(1..).and_then(<[u8]>::split_first_chunk).filter(|_| paired) {
                Some((solution, rest)) => {
                    rest.len() + 1 < BOARD_LENGTH
                        && rest.first().is_none_or(|&next| is_separator(next.into()))
                        && are_no_regions(solution)
                        && are_plain_cells(solution)
                        && !may_hold(rest)
                }
                None => (after.len() < BOARD_LENGTH || is_remark(after)) && !may_hold(after),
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

/// Whether a long text has too few cells for a board, and no word with room for regions or a killer.
fn is_remark(text: &[u8]) -> bool {
    let may_be_cell = |sign: &&u8| matches!(sign, b'*' | b'-'..=b'9' | b'?' | b'N' | b'X' | b'_' | b'n' | b'x' | 128..);
    text.iter().filter(may_be_cell).count() < 40
        && text.split(|&sign| sign == b' ').all(|word| word.len() < BOARD_LENGTH)
}

/// The two commonest rows need no search for their end: a puzzle whose `end` is the line's, and one whose `end` is a
/// delimiter before its solution. With the puzzle comes the row's length.
#[inline(always)]
pub fn in_bare_row(text: &[u8], end: u8) -> Option<(&[u8; 81], usize)> {
    let (puzzle, rest) =
        text.split_first_chunk().filter(|(it, rest)| rest.first() == Some(&end) && are_plain_cells(it))?;
    if end == b'\n' {
        return Some((puzzle, 82));
    }
    let (solution, [b'\n', ..]) = rest[1..].split_first_chunk()? else { return None };
    (are_plain_cells(solution) && is_open(puzzle) && are_no_regions(solution)).then_some((puzzle, 164))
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
pub fn in_fields(row: &[u8], delimiter: u8) -> Option<(Grid, &[u8])> {
    // If no field is empty, every second byte is a delimiter.
    if let Some((fields, rest)) = row.split_first_chunk::<161>()
        && let (pairs, &[last]) = fields.as_chunks::<2>()
        && pairs
            .iter()
            .fold(rest.first().is_none_or(|&next| next == delimiter), |all, pair| all & (pair[1] == delimiter))
    {
        return Some((
            Grid::from_ascii(&std::array::from_fn(|cell| pairs.get(cell).map_or(last, |pair| pair[0])))?,
            rest,
        ));
    }
    let (mut cells, mut rest) = ([b'.'; 81], row);
    for (place, cell) in cells.iter_mut().enumerate() {
        rest = if place > 0 { rest.strip_prefix(&[delimiter])? } else { rest };
        let is_filled = rest.first().is_some_and(|&byte| byte != delimiter);
        (*cell, rest) = (if is_filled { rest[0] } else { b'.' }, &rest[usize::from(is_filled)..]);
    }
    // Without a 9, the digits may start at 0.
    let is_sure = cells.contains(&b'9') && rest.first().is_none_or(|&next| next == delimiter);
    Some((Grid::from_ascii(&cells).filter(|_| is_sure)?, rest))
}

/// The cells of valid JSON that is a list of them, or of a list or a string for each row. A cell is `5`, `"5"`, `"."` or null.
pub fn in_array(json: &[u8], notation: Notation) -> Option<Vec<Mark>> {
    let (side, mut rest) = (notation.side(), json.strip_prefix(b"[")?.strip_suffix(b"]")?);
    let (mut marks, mut rows) = (Vec::with_capacity(side * side), 0);
    while let Some(&sign) = rest.split_off_first() {
        match sign {
            b',' | b'u' | b'l' | ..=b' ' => {}
            b'0'..=b'9'
                if usize::from(sign - b'0') <= side && rest.first().is_none_or(|&it| it <= b',' || it == b']') =>
            {
                marks.push(Mark { sign: if sign == b'0' { sign } else { 0 }, ..Mark::digit(sign - b'0') });
            }
            b'n' => marks.push(EMPTY_WORD),
            b'[' if marks.len() == rows * side && rows < side => rows += 1,
            b']' if marks.len() == rows * side => {}
            b'"' => {
                let length =
                    rest.iter().take(side + 1).position(|&byte| !is_cell(byte)).filter(|&end| rest[end] == b'"')?;
                let is_row = length == side && marks.len() == rows * side;
                for &sign in rest.split_off(..=length).filter(|_| is_row || length == 1)?.split_last()?.1 {
                    marks.push(Mark::of_sign(sign, notation)?);
                }
                rows += usize::from(is_row);
            }
            _ => return None,
        }
    }
    (marks.len() == side * side && [0, side].contains(&rows)).then_some(marks)
}

pub fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'.'
}

/// How a grid of digits and dots was laid out. The next is likely to differ only in its cells.
pub struct Pattern {
    pub bytes: Vec<u8>,
    /// All ones for a byte that has to be the same.
    fixed: Vec<u8>,
    places: [u16; 81],
    are_quoted: bool,
}

impl Pattern {
    /// `None` unless the digits and dots of the text are just these `values`, and it has no letter.
    pub fn of(text: &[u8], values: &[u8]) -> Option<Self> {
        let places = (0..u16::try_from(text.len()).ok()?).filter(|&place| is_cell(text[usize::from(place)]));
        let fixed = text.iter().map(|&byte| if is_cell(byte) { 0 } else { u8::MAX }).collect();
        let places = places.collect::<Vec<_>>().try_into().ok()?;
        let are_quoted = text.windows(2).all(|it| !is_cell(it[0]) || is_cell(it[1]) || b"\"'`".contains(&it[1]));
        let pattern = Self { bytes: text.to_vec(), fixed, places, are_quoted };
        (pattern.read(text)?.values()[..] == *values && !text.iter().any(u8::is_ascii_alphabetic)).then_some(pattern)
    }

    /// That of valid JSON which is a classic board's list.
    pub fn of_list(json: &[u8]) -> Option<Self> {
        Self::of(json, &in_array(json, Notation::CLASSIC)?.iter().map(|mark| mark.value).collect::<Vec<_>>())
    }

    /// The list at the text's start. In JSON, no cell is a bare dot.
    #[inline]
    pub fn read_list(&self, json: &[u8]) -> Option<Grid> {
        self.read(json).filter(|_| self.are_quoted || memchr::memchr(b'.', &json[..self.bytes.len()]).is_none())
    }

    /// Adds a list that is laid out so, with the cells of a text that fits an `other` pattern.
    pub fn write(&self, other: &Self, text: &[u8], out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&self.bytes);
        let list = &mut out[start..];
        for (&to, &from) in self.places.iter().zip(&other.places) {
            list[usize::from(to)] = text[usize::from(from)];
        }
    }

    /// The grid at the text's start.
    #[inline]
    pub fn read(&self, text: &[u8]) -> Option<Grid> {
        let text = text.get(..self.bytes.len()).filter(|text| text[0] == self.bytes[0] || text[0] <= b'9')?;
        let pairs = text.iter().zip(&self.bytes).zip(&self.fixed);
        let differs = pairs.fold(0, |any, ((is, was), fixed)| any | ((is ^ was) & fixed));
        Grid::from_ascii(&(differs == 0).then(|| self.places.map(|place| text[usize::from(place)]))?)
    }
}
