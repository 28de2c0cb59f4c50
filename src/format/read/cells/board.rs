//! The cells that were read, and the rules that make a board of them.

use super::signs::{Mark, look_full, marks_in};
use crate::board::{Candidates, Cell, Digit, DigitSet, Grid};
use crate::format::constraints::{self, Statement};
use crate::format::read::text::tidy;
use crate::record::{Advice, BoardBuf, RecordError};
use crate::variant::{Constraint, Kind, Notation, Rules, Size, Symbols};
use smallvec::SmallVec;

/// All that is known of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    /// One for each cell: its digit from 1, or 0. Up to 9×9, they need no allocation.
    pub values: SmallVec<[u8; 81]>,
    pub notation: Notation,
    /// What it has beyond its givens. Few boards have any, and a document holds all its boards at once.
    beyond: Option<Box<Beyond>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Beyond {
    candidates: Option<Box<Candidates>>,
    /// A letter for each cell, with anything between them.
    regions: Option<String>,
    constraints: Vec<Constraint>,
}

static NOTHING: Beyond = Beyond { candidates: None, regions: None, constraints: Vec::new() };

pub type Read = Result<Cells, RecordError>;
/// What a link holds besides its puzzle, such as its title.
pub type Labels = Vec<(&'static str, String)>;

/// What is said beside a board. The constraints are texts in any of their forms.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    pub regions: Option<String>,
    pub constraints: Vec<String>,
}

/// A puzzle, and the solution that stands with it.
#[derive(Clone, Debug)]
pub struct Found {
    pub puzzle: Read,
    /// Whether the puzzle, even if it is damaged, cannot be told from a solution with a slip.
    pub is_full: bool,
    pub solution: Option<Box<Read>>,
}

impl Cells {
    pub fn new(values: impl Into<SmallVec<[u8; 81]>>, notation: Notation) -> Self {
        Self { values: values.into(), notation, beyond: None }
    }

    pub fn of_grid(grid: Grid) -> Self {
        Self::new(*grid.values(), Notation::CLASSIC)
    }

    /// Pencilmarks that say no more than their givens are an ordinary puzzle.
    pub fn of_candidates(candidates: Candidates) -> Self {
        let givens = candidates.givens();
        let candidates = (Candidates::from(givens) != candidates).then(|| Box::new(candidates));
        Self::of_grid(givens).having(Beyond { candidates, ..Beyond::default() })
    }

    fn having(self, beyond: Beyond) -> Self {
        Self { beyond: (beyond != NOTHING).then(|| beyond.into()), ..self }
    }

    /// `marks` has one for each cell, unless that is the fault.
    pub fn of_marks(marks: &[Mark], notation: Notation) -> Read {
        let side = notation.side();
        if marks.len() != notation.cells() {
            return Err(RecordError::cells(marks.len(), notation));
        }
        // With one sign for all the empty cells, nothing is in doubt.
        let first = marks.iter().find(|mark| mark.is_empty()).map_or(0, |mark| mark.sign);
        let is_odd = |mark: &Mark| mark.candidates.is_some() | ((mark.sign != 0) & (mark.sign != first));
        let cells = Self { values: marks.iter().map(|mark| mark.value).collect(), notation, beyond: None };
        if !marks.iter().fold(false, |any, mark| any | is_odd(mark)) {
            return Ok(cells);
        }
        if let Some(pencilled) = marks.iter().position(|mark| mark.candidates.is_some()) {
            return Self::of_pencilmarks(marks, Cell::from_index(pencilled));
        }
        if let Some(space) = marks.iter().position(|mark| mark.sign == b' ') {
            return Err(RecordError::new("a cell is missing").in_row(space / side));
        }
        // Up to size 9, files that mix dots and zeros are far commoner than digits that start at 0.
        let may_start_at_zero = marks.contains(&Mark::empty(b'0')) && !marks.contains(&Mark::digit(side as u8));
        if may_start_at_zero && (side > 9 || marks.iter().any(|mark| ![0, b'0', b'.'].contains(&mark.sign))) {
            let cause = "0 could be an empty cell or the first of the digits, as another sign stands for empty too";
            return Err(RecordError::new(cause).advising(Advice::Symbols));
        }
        Ok(cells)
    }

    fn of_pencilmarks(marks: &[Mark], pencilled: Cell) -> Read {
        let mut candidates = Candidates::from(Grid::EMPTY);
        for (cell, &mark) in Cell::all().zip(marks) {
            let empty = || RecordError::new(format_args!("{pencilled} has several digits, yet {cell} is empty"));
            candidates[cell] = mark.candidates.or(Digit::new(mark.value).map(DigitSet::from)).ok_or_else(empty)?;
        }
        Ok(Self::of_candidates(candidates))
    }

    pub fn with(mut self, Extras { regions, constraints }: Extras) -> Read {
        if regions.is_some() {
            self.beyond.get_or_insert_default().regions = regions;
        }
        constraints.iter().try_fold(self, |cells, text| cells.constrained(text))
    }

    fn constrained(mut self, text: &str) -> Read {
        let Beyond { candidates, regions, constraints } = *self.beyond.take().unwrap_or_default();
        let size = self.notation.rules.size;
        let stated = constraints::read(text, size).map_err(RecordError::new)?;
        if stated.size != size {
            return Err(RecordError::new(format!("the constraints are for {}, but the board is {size}", stated.size)));
        }
        let constraints = [constraints, stated.constraints].concat();
        let mut puzzle = Statement { values: self.values.into_vec(), constraints, ..Statement::new(size) };
        for (cell, &value) in stated.values.iter().enumerate().filter(|(_, value)| **value != 0) {
            puzzle.restrict(cell, 1 << (value - 1));
        }
        let marked = Cell::all().filter_map(|cell| Some((cell, candidates.as_ref()?[cell])));
        for (cell, digits) in marked.filter(|&(_, digits)| digits != DigitSet::ALL) {
            puzzle.restrict(cell.index(), digits.iter().map(|digit| 1 << digit.index()).sum());
        }
        let beyond = Beyond { candidates: None, regions, constraints: puzzle.constraints };
        Ok(Self::new(puzzle.values, self.notation).having(beyond))
    }

    pub fn has_constraints(&self) -> bool {
        self.beyond.as_ref().is_some_and(|beyond| !beyond.constraints.is_empty())
    }

    pub fn board(&self) -> Result<BoardBuf, RecordError> {
        let Beyond { candidates, regions, constraints } = self.beyond.as_deref().unwrap_or(&NOTHING);
        let (letters, is_classic) = (self.letters(regions)?, self.notation.is_classic() && constraints.is_empty());
        let board = match (candidates, self.values.as_array().filter(|_| is_classic).and_then(|it| Grid::new(*it))) {
            (Some(candidates), _) => return Ok(BoardBuf::Classic((**candidates).into())),
            (_, Some(grid)) => return Ok(grid.into()),
            _ => self.notation.board(&self.values, letters.as_deref()).map_err(RecordError::new)?,
        };
        let board = if constraints.is_empty() { Ok(board) } else { board.with_constraints(constraints.clone()) };
        board.map(Into::into).map_err(RecordError::new)
    }

    /// Those of the regions, if the rules have any. A jigsaw that is read by other rules would pass for a classic board.
    fn letters(&self, regions: &Option<String>) -> Result<Option<Vec<u8>>, RecordError> {
        let Some(regions) = regions else { return Ok(None) };
        let (mut letters, size) = (tidy(regions.as_bytes()).into_owned().into_bytes(), self.notation.rules.size);
        letters.retain(|it| it.is_ascii_alphanumeric() || !b" \t\r\n,;:|/\"'[](){}".contains(it));
        let first_like = |cell: usize| letters.iter().position(|&letter| letter == letters[cell]).unwrap_or(cell);
        let are_boxes = || (0..letters.len()).all(|cell| size.box_of(cell) == size.box_of(first_like(cell)));
        if !self.notation.has_regions() && are_regions(&letters, size) && !are_boxes() {
            return Err(RecordError::new("this looks like a jigsaw").advising(Advice::Jigsaw));
        }
        Ok(Some(letters).filter(|letters| self.notation.has_regions() && !letters.is_empty()))
    }
}

/// Whether the letters or digits draw regions. A solution has as many of each too, but never side by side.
pub fn are_regions(word: &[u8], size: Size) -> bool {
    let neighbours = word.chunks(size.side()).flat_map(|row| row.windows(2)).filter(|pair| pair[0] == pair[1]);
    if word.len() != size.cells() || !word.iter().all(u8::is_ascii_alphanumeric) || neighbours.count() < size.side() {
        return false;
    }
    let mut counts = [0; 128];
    word.iter().for_each(|&letter| counts[usize::from(letter)] += 1);
    counts.iter().all(|&count| count == 0 || count == size.side() as u16)
}

/// The notations that a puzzle beside constraints may have, the given one first.
pub fn notations(given: Notation) -> impl Iterator<Item = Notation> {
    let sizes = Size::ALL.into_iter().rev().filter(move |&size| size <= given.rules.size);
    sizes.filter_map(move |size| resized(given, size).ok())
}

/// A puzzle's own size takes the place of 9, but not of one that was asked for.
pub fn resized(given: Notation, size: Size) -> Result<Notation, RecordError> {
    let rules = Rules::new(size, given.rules.variant).map_err(RecordError::new);
    match given.rules.size {
        same if same == size => Ok(given),
        Size::NINE => Ok(Notation { rules: rules?, symbols: Symbols::standard(size) }),
        other => Err(RecordError::new(format_args!("the puzzle says that it is {size}, but is read as {other}"))),
    }
}

impl From<Read> for Found {
    fn from(puzzle: Read) -> Self {
        let is_full = |it: &Cells| memchr::memchr_iter(0, &it.values).nth(it.values.len() / 27).is_none();
        Self { is_full: puzzle.as_ref().is_ok_and(is_full), puzzle, solution: None }
    }
}

impl Found {
    /// Only its text shows whether a damaged board was full.
    pub fn written_as(puzzle: Read, text: &str, notation: Notation) -> Self {
        let is_full = || look_full(&marks_in(&text.replace("null", "."), notation), notation);
        if puzzle.is_ok() { puzzle.into() } else { Self { is_full: is_full(), ..puzzle.into() } }
    }

    /// A text of constraints that is the whole puzzle.
    pub fn stated(text: &str, given: Notation) -> Result<(Self, Labels), RecordError> {
        let Statement { size, values, constraints, solution, fields } =
            constraints::read(text, given.rules.size).map_err(RecordError::new)?;
        let has_own_regions = constraints.iter().any(|item| item.kind == Kind::Jigsaw);
        let notation = resized(given, size).map(|it| if has_own_regions { it.without_regions() } else { it })?;
        let solution = solution.map(|values| Ok(Cells::new(values, notation)).into());
        let puzzle = Cells::new(values, notation).having(Beyond { constraints, ..Beyond::default() });
        Ok((Self { solution, ..Ok(puzzle).into() }, fields))
    }

    pub fn with(self, extras: Extras) -> Self {
        Self { puzzle: self.puzzle.and_then(|cells| cells.with(extras)), ..self }
    }

    /// Whether it is a whole board with an empty cell.
    pub fn is_open(&self) -> bool {
        self.puzzle.as_ref().is_ok_and(|cells| cells.values.contains(&0))
    }

    /// Whether it has no empty cell, and nearly all the givens of `other`. By chance, a board of side 9 keeps one given
    /// in nine, and too few givens prove nothing.
    pub fn solves(&self, other: &Self) -> bool {
        let (Ok(board), Ok(puzzle)) = (&self.puzzle, &other.puzzle) else { return false };
        let givens = puzzle.values.iter().zip(&board.values).filter(|&(&given, _)| given != 0);
        let (count, changed) = (givens.clone().count(), givens.filter(|(given, digit)| given != digit).count());
        !self.is_open() && changed * 3 <= count && count * 7 >= board.values.len()
    }

    pub fn board(&self) -> Result<BoardBuf, RecordError> {
        self.puzzle.as_ref().map_err(Clone::clone)?.board()
    }

    /// It has the rules of its puzzle, if that could be read.
    pub fn stored_solution(&self) -> Option<Result<BoardBuf, RecordError>> {
        Some(self.solution.as_deref()?.clone().and_then(|Cells { values, notation, .. }| match self.board() {
            Ok(puzzle) if puzzle.view().size().cells() == values.len() => Ok(puzzle.view().with_values(&values)),
            Ok(puzzle) => Err(RecordError::count(values.len(), "cell", puzzle.view().size().cells())),
            Err(_) => Cells::new(values, notation.without_regions()).board(),
        }))
    }
}
