//! The cells that were read, and the rules that make a board of them.

use super::signs::{Mark, max_slips};
use crate::board::{Candidates, Cell, Digit, DigitSet, Grid};
use crate::format::constraints;
use crate::format::read::text::tidy;
use crate::record::{Advice, BoardBuf, RecordError};
use crate::variant::{self, Constraint, Notation, Size};

/// A value for each cell of a board, or 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    pub values: Vec<u8>,
    candidates: Option<Box<Candidates>>,
    /// Those of a text that is the whole puzzle.
    constraints: Vec<Constraint>,
}

pub type Read = Result<Cells, RecordError>;

/// What a record says of its board beyond the givens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// Its own rules, in place of the input's.
    pub notation: Option<Notation>,
    /// A letter for each cell, with anything between them.
    pub regions: Option<Box<str>>,
    /// A text in any of their forms.
    pub constraints: Option<Box<str>>,
}

/// A puzzle, and what stands with it.
#[derive(Clone, Debug)]
pub struct Found {
    pub puzzle: Read,
    pub solution: Option<Read>,
    pub extras: Extras,
}

impl Cells {
    pub fn new(values: Vec<u8>) -> Self {
        Self::constrained(values, Vec::new())
    }

    pub fn constrained(values: Vec<u8>, constraints: Vec<Constraint>) -> Self {
        Self { values, candidates: None, constraints }
    }

    pub fn has_constraints(&self) -> bool {
        !self.constraints.is_empty()
    }

    /// Pencilmarks that say no more than their givens are an ordinary puzzle.
    pub fn of_candidates(candidates: Candidates) -> Self {
        let givens = candidates.givens();
        let candidates = (Candidates::from(givens) != candidates).then(|| Box::new(candidates));
        Self { candidates, ..Self::new(givens.values().to_vec()) }
    }

    /// `marks` has one for each cell, unless that is the fault.
    pub fn of_marks(marks: &[Mark], notation: Notation) -> Read {
        let side = notation.side();
        if marks.len() != notation.cells() {
            return Err(RecordError::cells(marks.len(), notation));
        }
        if let Some(pencilled) = marks.iter().position(|mark| matches!(mark, Mark::Candidates(_))) {
            return Self::of_pencilmarks(marks, Cell::from_index(pencilled));
        }
        let has = |sign: u8| marks.contains(&Mark::Empty(sign));
        let has_other_than =
            |signs: &[u8]| marks.iter().any(|mark| mark.empty_sign().is_some_and(|it| !signs.contains(&it)));
        if let Some(space) = marks.iter().position(|&mark| mark == Mark::Empty(b' ')).filter(|_| has_other_than(b" ")) {
            return Err(RecordError::new("a cell is missing").in_row(space / side));
        }
        // Up to size 9, files that mix dots and zeros are far commoner than digits that start at 0.
        if has(b'0') && !marks.contains(&Mark::Digit(side as u8)) && has_other_than(if side > 9 { b"0" } else { b"0." })
        {
            let cause = "0 could be an empty cell or the first of the digits, as another sign stands for empty too";
            return Err(RecordError::new(cause).advising(Advice::Symbols));
        }
        Ok(Self::new(marks.iter().map(|mark| mark.value()).collect()))
    }

    fn of_pencilmarks(marks: &[Mark], pencilled: Cell) -> Read {
        let mut candidates = Candidates::from(Grid::EMPTY);
        for (cell, &mark) in Cell::all().zip(marks) {
            candidates[cell] = match mark {
                Mark::Candidates(digits) => digits,
                Mark::Digit(value) => Digit::new(value).map_or(DigitSet::EMPTY, DigitSet::from),
                Mark::Empty(_) => {
                    return Err(RecordError::new(format_args!("{pencilled} has several digits, yet {cell} is empty")));
                }
            };
        }
        Ok(Self::of_candidates(candidates))
    }

    pub fn empty_cells(&self) -> usize {
        self.values.iter().map(|&value| u16::from(value == 0)).sum::<u16>().into()
    }

    /// Whether it has too few empty cells to be told from a solution with a slip.
    pub fn is_nearly_full(&self, notation: Notation) -> bool {
        self.empty_cells() <= max_slips(notation)
    }

    pub fn board(&self, notation: Notation, extras: &Extras) -> Result<BoardBuf, RecordError> {
        match &self.candidates {
            _ if self.has_constraints() || extras.constraints.is_some() => self.constrained_board(notation, extras),
            Some(candidates) => {
                extras.check_unused(notation.rules.size).map(|()| BoardBuf::Classic((**candidates).into()))
            }
            None => unconstrained(&self.values, notation, extras),
        }
    }

    fn constrained_board(&self, notation: Notation, extras: &Extras) -> Result<BoardBuf, RecordError> {
        let size = notation.rules.size;
        let beside = extras.constraints.as_deref().map(|text| constraints::read(text, size));
        let beside = beside.transpose().map_err(RecordError::new)?.unwrap_or_else(|| constraints::Statement::new(size));
        if beside.size != size {
            return Err(RecordError::new(format_args!(
                "the constraints are for {}, but the board is {size}",
                beside.size
            )));
        }
        let mut puzzle =
            constraints::Statement { values: self.values.clone(), constraints: self.constraints.clone(), ..beside };
        puzzle.constraints.extend(beside.constraints);
        for (cell, &value) in beside.values.iter().enumerate().filter(|(_, value)| **value != 0) {
            puzzle.restrict(cell, 1 << (value - 1));
        }
        if let Some(candidates) = &self.candidates {
            for cell in Cell::all().filter(|&cell| candidates[cell] != DigitSet::ALL) {
                puzzle.restrict(cell.index(), candidates[cell].iter().map(|digit| 1 << digit.index()).sum());
            }
        }
        let board = match unconstrained(&puzzle.values, notation, extras)? {
            board if puzzle.constraints.is_empty() => return Ok(board),
            BoardBuf::Variant(board) => Ok(board),
            BoardBuf::Classic(_) => notation.board(&puzzle.values, None),
        };
        let constrain = |board: variant::Board| board.with_constraints(puzzle.constraints);
        board.and_then(constrain).map(Into::into).map_err(RecordError::new)
    }

    /// A stored solution has the rules of its puzzle, as far as they could be read.
    pub fn into_solution(self, notation: Notation, extras: &Extras) -> Result<BoardBuf, RecordError> {
        unconstrained(&self.values, notation, extras)
            .or_else(|_| unconstrained(&self.values, notation.without_regions(), &Extras::default()))
    }
}

/// The board of these values, which count from 1.
#[cfg(feature = "internals")]
pub fn board_of_values(values: &[u8], notation: Notation, extras: &Extras) -> Result<BoardBuf, RecordError> {
    match extras.constraints {
        Some(_) => Cells::new(values.into()).constrained_board(notation, extras),
        None => unconstrained(values, notation, extras),
    }
}

fn unconstrained(values: &[u8], notation: Notation, extras: &Extras) -> Result<BoardBuf, RecordError> {
    if !notation.has_regions() {
        extras.check_unused(notation.rules.size)?;
    }
    if let Some(grid) = values.try_into().ok().and_then(Grid::new).filter(|_| notation.is_classic()) {
        return Ok(grid.into());
    }
    let letters = extras.letters().filter(|letters| notation.has_regions() && !letters.is_empty());
    notation.board(values, letters.as_deref()).map(Into::into).map_err(RecordError::new)
}

impl Extras {
    pub fn add_constraints(&mut self, text: &str) {
        self.constraints = Some([self.constraints.as_deref().unwrap_or_default(), text].concat().into());
    }

    fn letters(&self) -> Option<Vec<u8>> {
        let is_letter = |byte: &u8| !byte.is_ascii_whitespace() && !b",;:|/\"'[](){}".contains(byte);
        Some(tidy(self.regions.as_ref()?.as_bytes()).bytes().filter(is_letter).collect())
    }

    /// A jigsaw that is read by other rules would pass for a classic board.
    fn check_unused(&self, size: Size) -> Result<(), RecordError> {
        let Some(letters) = self.letters().filter(|letters| are_regions(letters, size)) else { return Ok(()) };
        let first_like = |cell: usize| letters.iter().position(|&letter| letter == letters[cell]).unwrap_or(cell);
        match (0..letters.len()).all(|cell| size.box_of(cell) == size.box_of(first_like(cell))) {
            true => Ok(()),
            false => Err(RecordError::new("this looks like a jigsaw").advising(Advice::Jigsaw)),
        }
    }
}

/// Whether the letters or digits draw regions. A solution has as many of each too, but never side by side.
pub fn are_regions(word: &[u8], size: Size) -> bool {
    let neighbours = || word.chunks(size.side()).flat_map(|row| row.windows(2)).filter(|pair| pair[0] == pair[1]);
    let fills_a_unit = |letter: &u8| word.iter().filter(|&other| other == letter).count() == size.side();
    word.len() == size.cells()
        && word.iter().all(u8::is_ascii_alphanumeric)
        && neighbours().count() >= size.side()
        && word.iter().all(fills_a_unit)
}

impl From<Read> for Found {
    fn from(puzzle: Read) -> Self {
        Self { puzzle, solution: None, extras: Extras::default() }
    }
}

impl Found {
    pub fn board(&self, notation: Notation) -> Result<BoardBuf, RecordError> {
        self.puzzle.as_ref().map_err(Clone::clone)?.board(self.extras.notation.unwrap_or(notation), &self.extras)
    }

    pub fn stored_solution(&self, notation: Notation) -> Option<Result<BoardBuf, RecordError>> {
        if let (Ok(cells), Some(Ok(solution))) = (&self.puzzle, &self.solution)
            && (cells.has_constraints() || self.extras.constraints.is_some())
            && let Ok(puzzle) = self.board(notation)
        {
            return Some(Ok(puzzle.view().with_values(&solution.values)));
        }
        Some(
            self.solution
                .clone()?
                .and_then(|cells| cells.into_solution(self.extras.notation.unwrap_or(notation), &self.extras)),
        )
    }
}
