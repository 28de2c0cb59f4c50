//! Strings and arrays, as records.

use crate::rules::Rules;
use ninefold::bulk::RecordError;
use ninefold::internals::{
    Board, BoardBuf, Boards, Cells, Details, Extras, Notation, Records, are_plain_cells, parse_board_with, record_error,
};
use ninefold::{Grid, Puzzle};
use pyo3::pybacked::PyBackedStr;
use std::borrow::Cow;
use std::ops::Range;

/// Boards that any thread may read, without Python's lock.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub len: usize,
    pub name: &'a str,
    /// Whether these are only a partition of the caller's boards.
    pub is_part: bool,
    pub rules: Rules,
    /// Those of each board, if they differ.
    pub rows_rules: &'a [Rules],
    pub items: Items<'a>,
    /// With their number, which is 1 if all boards share them.
    pub regions: Option<(usize, Items<'a>)>,
    /// A text for each board, or one for all.
    pub constraints: &'a [Option<PyBackedStr>],
}

#[derive(Clone, Copy)]
pub enum Items<'a> {
    Texts(&'a [Option<PyBackedStr>]),
    /// Little-endian integers, and the bytes that each takes.
    Numbers(&'a [u8], usize),
}

impl<'a> View<'a> {
    /// The records of a range, each with the solution at its place in `solutions`.
    pub fn records(self, range: Range<usize>, solutions: Option<Self>) -> Records {
        let boards = self.boards(range.clone(), |index, boards| boards.push(self.board(index)));
        let solution = |all: Self, index: usize| {
            let puzzle = if boards.variants().is_empty() { None } else { self.board(index).ok() };
            all.solution(index, puzzle.as_ref().map(BoardBuf::view), self.notation_of(index).without_regions())
        };
        let solutions = solutions.map(|all| range.clone().map(|index| solution(all, index)).collect());
        let details = Beside { first: range.start as u64, solutions: solutions.unwrap_or_default() };
        Records::new(boards, details).placed(self.name.into(), range.start as u64)
    }

    /// The same for someone's answers, in which a string may be any text.
    pub fn answers(self, range: Range<usize>) -> Records {
        let notation = self.rules.notation.unwrap_or_default().without_regions();
        let mut replies = vec![None; range.len()];
        let boards = self.boards(range.clone(), |index, boards| match self.items {
            Items::Texts(texts) => {
                replies[index - range.start] = texts[index].as_deref().map(Box::from);
                boards.push(Ok(Grid::EMPTY));
            }
            Items::Numbers(..) => boards.push(self.board_in(notation, index)),
        });
        Records::new(boards, Replies(replies))
    }

    /// Whether there are at most so many, and all are soon solved. Pencilmarks and other rules may be far harder.
    pub fn are_few(self, most: usize) -> bool {
        let are_soon_solved = |boards: Boards| {
            boards.variants().is_empty() && boards.puzzles().iter().all(|puzzle| matches!(puzzle, Puzzle::Givens(_)))
        };
        self.len <= most && are_soon_solved(self.boards(0..self.len, |index, boards| boards.push(self.board(index))))
    }

    /// Takes the boards that are as simple as 81 digits and dots, and leaves the others to `push_other`.
    fn boards(self, range: Range<usize>, mut push_other: impl FnMut(usize, &mut Boards)) -> Boards {
        /// So many rows of an array become digits in one sweep, which is far quicker than a row at a time.
        const BLOCK: usize = 64;
        let mut boards = Boards::with_capacity(range.len());
        let mut push = |index, cells: Option<&[u8; 81]>| match cells.filter(|cells| are_plain_cells(cells)) {
            Some(cells) => boards.push_plain(cells),
            None => push_other(index, &mut boards),
        };
        let are_classic = self.rules.notation.is_none()
            && self.rows_rules.is_empty()
            && self.constraints.is_empty()
            && self.regions.is_none();
        match self.items {
            _ if !are_classic => range.for_each(|index| push(index, None)),
            Items::Texts(texts) => {
                range.for_each(|index| push(index, texts[index].as_ref().and_then(|text| text.as_bytes().as_array())));
            }
            Items::Numbers(bytes, width) => {
                let mut block = vec![[0; 81]; range.len().min(BLOCK)];
                for first in range.clone().step_by(BLOCK) {
                    let block = &mut block[..BLOCK.min(range.end - first)];
                    narrow(&bytes[first * 81 * width..], width, b'0', block.as_flattened_mut());
                    block.iter().zip(first..).for_each(|(cells, index)| push(index, Some(cells)));
                }
            }
        }
        boards
    }

    fn board(self, index: usize) -> Result<BoardBuf, RecordError> {
        self.board_in(self.notation_of(index), index)
    }

    fn notation_of(self, index: usize) -> Notation {
        self.rows_rules.get(index).unwrap_or(&self.rules).notation.unwrap_or_default()
    }

    fn board_in(self, notation: Notation, index: usize) -> Result<BoardBuf, RecordError> {
        let constraints = self.constraints.get(if self.constraints.len() == 1 { 0 } else { index });
        let constraints = constraints.and_then(Option::as_deref).filter(|text| !text.trim().is_empty()).map(Into::into);
        let (regions, constraints) = (self.regions_of(index).map(Into::into), Vec::from_iter::<Option<_>>(constraints));
        let extras = Extras { regions, constraints };
        let side = self.rules.side();
        let values = match self.items {
            Items::Texts(texts) => {
                let text = texts[index].as_deref().ok_or_else(|| record_error("it is missing"))?;
                return parse_board_with(text, notation, extras);
            }
            Items::Numbers(bytes, width) => self.values(bytes, width, index),
        };
        if let Some(cell) = values.iter().position(|&value| usize::from(value) > side) {
            let (row, column) = (cell / side + 1, cell % side + 1);
            return Err(record_error(format_args!("r{row}c{column} is not a number from 0 to {side}")));
        }
        Cells::new(values, notation).with(extras)?.board()
    }

    /// A letter for each cell. In an array, the regions are numbered from 0 or from 1.
    fn regions_of(self, index: usize) -> Option<Cow<'a, str>> {
        let (count, items) = self.regions?;
        let index = if count == 1 { 0 } else { Some(index).filter(|&index| index < count)? };
        let name = |number: u8| char::from_digit(number.into(), 36).unwrap_or('?');
        match items {
            Items::Texts(texts) => texts[index].as_deref().map(Cow::Borrowed),
            Items::Numbers(bytes, width) => Some(self.values(bytes, width, index).into_iter().map(name).collect()),
        }
    }

    /// `None`, and an array's zeros, stand for no solution, as they do in results. It has the rules of its `puzzle`, or
    /// else the `usual` ones.
    fn solution(self, index: usize, puzzle: Option<Board>, usual: Notation) -> Option<Result<BoardBuf, RecordError>> {
        let notation = puzzle.map_or(usual, |puzzle| puzzle.notation().without_regions());
        match (self.items, self.board_in(notation, index), puzzle) {
            (Items::Texts(texts), ..) if texts[index].as_deref().is_none_or(str::is_empty) => None,
            (Items::Numbers(..), Ok(board), _) if board.view().clues() == 0 => None,
            (_, Ok(board), _) if board.view().size() != notation.rules.size => {
                Some(Err(record_error("it is not of its puzzle's size")))
            }
            (_, Ok(board), Some(puzzle)) => Some(Ok(puzzle.with_values(&board.view().values()))),
            (_, Ok(BoardBuf::Classic(marks)), None) => Some(Ok(marks.givens().into())),
            (_, solution, _) => Some(solution),
        }
    }

    fn values(self, bytes: &[u8], width: usize, index: usize) -> Vec<u8> {
        let mut values = vec![0; self.rules.cells()];
        narrow(&bytes[index * values.len() * width..], width, 0, &mut values);
        values
    }
}

/// Fills `values` with the first numbers of `bytes`, each plus `base`. Those beyond a byte, the negative ones among them,
/// become 255 and so never wrap into range.
fn narrow(bytes: &[u8], width: usize, base: u8, values: &mut [u8]) {
    fn each<const WIDTH: usize, T: TryInto<u8>>(
        bytes: &[u8],
        base: u8,
        values: &mut [u8],
        read: impl Fn([u8; WIDTH]) -> T,
    ) {
        for (value, &number) in values.iter_mut().zip(bytes.as_chunks().0) {
            *value = read(number).try_into().unwrap_or(u8::MAX).saturating_add(base);
        }
    }
    match width {
        1 => each(bytes, base, values, u8::from_le_bytes),
        2 => each(bytes, base, values, u16::from_le_bytes),
        4 => each(bytes, base, values, u32::from_le_bytes),
        _ => each(bytes, base, values, u64::from_le_bytes),
    }
}

/// What goes with some boards. The line of each is its index as Python counts, from 0.
struct Beside {
    first: u64,
    solutions: Vec<Option<Result<BoardBuf, RecordError>>>,
}

impl Details for Beside {
    fn line(&self, place: usize) -> u64 {
        self.first + place as u64
    }

    fn solution(&self, place: usize) -> Option<Result<BoardBuf, RecordError>> {
        self.solutions.get(place)?.clone()
    }
}

/// The text of each answer that is more than a plain board.
struct Replies(Vec<Option<Box<str>>>);

impl Details for Replies {
    fn line(&self, place: usize) -> u64 {
        place as u64
    }

    fn answer(&self, place: usize) -> Option<Cow<'_, [u8]>> {
        Some(self.0[place].as_ref()?.as_bytes().into())
    }
}
