//! The cells that were read, and the rules that make a board of them.

use super::signs::{Mark, looks_full, max_slips};
use crate::board::{Candidates, Cell, Digit, DigitSet, Grid};
use crate::format::constraints::{self, Statement};
use crate::format::read::text::tidy;
use crate::record::{Advice, BoardBuf, RecordError};
use crate::variant::{Constraint, Notation, Size};

/// A value for each cell of a board, or 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    pub values: Vec<u8>,
    candidates: Option<Box<Candidates>>,
}

pub type Read = Result<Cells, RecordError>;

/// What a record says of its board beyond the givens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// Its own rules, in place of the input's.
    pub notation: Option<Notation>,
    /// A letter for each cell, with anything between them.
    pub regions: Option<String>,
    /// Texts in any of their forms, and the constraints of one that has been read already.
    pub constraints: Vec<String>,
    pub stated: Vec<Constraint>,
}

/// A puzzle, and what stands with it.
#[derive(Clone, Debug)]
pub struct Found {
    pub puzzle: Read,
    /// Whether the puzzle, even if it is damaged, cannot be told from a solution with a slip.
    pub is_full: bool,
    pub solution: Option<Read>,
    pub extras: Extras,
}

impl Cells {
    pub fn new(values: Vec<u8>) -> Self {
        Self { values, candidates: None }
    }

    /// Pencilmarks that say no more than their givens are an ordinary puzzle.
    pub fn of_candidates(candidates: Candidates) -> Self {
        let givens = candidates.givens();
        let candidates = (Candidates::from(givens) != candidates).then(|| Box::new(candidates));
        Self { values: givens.values().to_vec(), candidates }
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
        let has_other_than =
            |signs: &[u8]| marks.iter().any(|it| matches!(it, Mark::Empty(sign) if !signs.contains(sign)));
        if let Some(space) = marks.iter().position(|&mark| mark == Mark::Empty(b' ')).filter(|_| has_other_than(b" ")) {
            return Err(RecordError::new("a cell is missing").in_row(space / side));
        }
        // Up to size 9, files that mix dots and zeros are far commoner than digits that start at 0.
        let may_start_at_zero = marks.contains(&Mark::Empty(b'0')) && !marks.contains(&Mark::Digit(side as u8));
        if may_start_at_zero && has_other_than(if side > 9 { b"0" } else { b"0." }) {
            let cause = "0 could be an empty cell or the first of the digits, as another sign stands for empty too";
            return Err(RecordError::new(cause).advising(Advice::Symbols));
        }
        Ok(Self::new(marks.iter().map(|mark| mark.value()).collect()))
    }

    fn of_pencilmarks(marks: &[Mark], pencilled: Cell) -> Read {
        let mut candidates = Candidates::from(Grid::EMPTY);
        for (cell, &mark) in Cell::all().zip(marks) {
            candidates[cell] = match (mark, Digit::new(mark.value())) {
                (Mark::Candidates(digits), _) => digits,
                (_, Some(digit)) => digit.into(),
                _ => return Err(RecordError::new(format_args!("{pencilled} has several digits, yet {cell} is empty"))),
            };
        }
        Ok(Self::of_candidates(candidates))
    }

    pub fn empty_cells(&self) -> usize {
        self.values.iter().map(|&value| u16::from(value == 0)).sum::<u16>().into()
    }

    fn board(&self, notation: Notation, extras: &Extras) -> Result<BoardBuf, RecordError> {
        match &self.candidates {
            _ if extras.has_constraints() => self.constrained_board(notation, extras),
            Some(candidates) => extras.letters(notation).map(|_| BoardBuf::Classic((**candidates).into())),
            None => unconstrained(&self.values, notation, extras),
        }
    }

    fn constrained_board(&self, notation: Notation, extras: &Extras) -> Result<BoardBuf, RecordError> {
        let size = notation.rules.size;
        let mut puzzle =
            Statement { values: self.values.clone(), constraints: extras.stated.clone(), ..Statement::new(size) };
        for text in &extras.constraints {
            let stated = constraints::read(text, size).map_err(RecordError::new)?;
            if stated.size != size {
                return Err(RecordError::new(format!(
                    "the constraints are for {}, but the board is {size}",
                    stated.size
                )));
            }
            puzzle.constraints.extend(stated.constraints);
            for (cell, &value) in stated.values.iter().enumerate().filter(|(_, value)| **value != 0) {
                puzzle.restrict(cell, 1 << (value - 1));
            }
        }
        if let Some(candidates) = &self.candidates {
            for cell in Cell::all().filter(|&cell| candidates[cell] != DigitSet::ALL) {
                puzzle.restrict(cell.index(), candidates[cell].iter().map(|digit| 1 << digit.index()).sum());
            }
        }
        if puzzle.constraints.is_empty() {
            return unconstrained(&puzzle.values, notation, extras);
        }
        let board = notation.board(&puzzle.values, extras.letters(notation)?.as_deref());
        board.and_then(|board| board.with_constraints(puzzle.constraints)).map(Into::into).map_err(RecordError::new)
    }

    /// A stored solution has the rules of its puzzle, as far as they could be read.
    pub fn solution(&self, notation: Notation, extras: &Extras) -> Result<BoardBuf, RecordError> {
        unconstrained(&self.values, notation, extras)
            .or_else(|_| unconstrained(&self.values, notation.without_regions(), &Extras::default()))
    }
}

/// The board of these values, which count from 1.
#[cfg(feature = "internals")]
pub fn board_of_values(values: Vec<u8>, notation: Notation, extras: &Extras) -> Result<BoardBuf, RecordError> {
    Cells::new(values).board(notation, extras)
}

fn unconstrained(values: &[u8], notation: Notation, extras: &Extras) -> Result<BoardBuf, RecordError> {
    let letters = extras.letters(notation)?;
    match values.try_into().ok().and_then(Grid::new).filter(|_| notation.is_classic()) {
        Some(grid) => Ok(grid.into()),
        None => notation.board(values, letters.as_deref()).map(Into::into).map_err(RecordError::new),
    }
}

impl Extras {
    pub fn has_constraints(&self) -> bool {
        !self.constraints.is_empty() || !self.stated.is_empty()
    }

    /// Those of the regions, if the rules have any. A jigsaw that is read by other rules would pass for a classic board.
    fn letters(&self, notation: Notation) -> Result<Option<Vec<u8>>, RecordError> {
        let Some(regions) = &self.regions else { return Ok(None) };
        let (mut letters, size) = (tidy(regions.as_bytes()).into_owned().into_bytes(), notation.rules.size);
        letters
            .retain(|it| it.is_ascii_alphanumeric() || !(it.is_ascii_whitespace() || b",;:|/\"'[](){}".contains(it)));
        let first_like = |cell: usize| letters.iter().position(|&letter| letter == letters[cell]).unwrap_or(cell);
        let are_boxes = || (0..letters.len()).all(|cell| size.box_of(cell) == size.box_of(first_like(cell)));
        if !notation.has_regions() && are_regions(&letters, size) && !are_boxes() {
            return Err(RecordError::new("this looks like a jigsaw").advising(Advice::Jigsaw));
        }
        Ok(Some(letters).filter(|letters| notation.has_regions() && !letters.is_empty()))
    }
}

/// Whether the letters or digits draw regions. A solution has as many of each too, but never side by side.
pub fn are_regions(word: &[u8], size: Size) -> bool {
    let neighbours = || word.chunks(size.side()).flat_map(|row| row.windows(2)).filter(|pair| pair[0] == pair[1]);
    let fill_units = || {
        let mut counts = [0; 128];
        word.iter().for_each(|&letter| counts[usize::from(letter)] += 1);
        counts.iter().all(|&count| count == 0 || count == size.side() as u16)
    };
    word.len() == size.cells()
        && word.iter().all(u8::is_ascii_alphanumeric)
        && neighbours().count() >= size.side()
        && fill_units()
}

impl From<Read> for Found {
    fn from(puzzle: Read) -> Self {
        let is_full = puzzle.as_ref().is_ok_and(|cells| cells.empty_cells() <= max_slips(cells.values.len()));
        Self { puzzle, is_full, solution: None, extras: Extras::default() }
    }
}

impl Found {
    /// Only its text shows whether a damaged board was full.
    pub fn written_as(self, text: &str, notation: Notation) -> Self {
        Self { is_full: if self.puzzle.is_ok() { self.is_full } else { looks_full(text, notation) }, ..self }
    }

    pub fn board(&self, notation: Notation) -> Result<BoardBuf, RecordError> {
        self.puzzle.as_ref().map_err(Clone::clone)?.board(self.extras.notation.unwrap_or(notation), &self.extras)
    }

    pub fn stored_solution(&self, notation: Notation) -> Option<Result<BoardBuf, RecordError>> {
        let own = self.extras.notation.unwrap_or(notation);
        let read = |cells: Cells| match self.extras.has_constraints().then(|| self.board(notation)) {
            _ if cells.values.len() != own.cells() => Err(RecordError::count(cells.values.len(), "cell", own.cells())),
            Some(Ok(puzzle)) => Ok(puzzle.view().with_values(&cells.values)),
            _ => cells.solution(own, &self.extras),
        };
        Some(self.solution.clone()?.and_then(read))
    }
}
