//! A batch of records. The boards lie side by side, as the engines want them; all else is worked out on request.

use super::board::{Board, BoardBuf};
use super::error::RecordError;
use super::stored::Stored;
use super::value::Field;
use crate::board::{Grid, Puzzle};
use crate::text::escape;
use crate::variant;
use std::borrow::Cow;
use std::fmt::{self, Display};
use std::sync::{Arc, LazyLock};

/// What an input knows of its records besides their boards. `place` counts a batch's records from 0.
pub trait Details: Send + Sync {
    /// The line where the record begins, or the number of its row, from 1.
    fn line(&self, place: usize) -> u64;

    /// The solution stored with the puzzle, or why what stands there is no grid.
    fn solution(&self, _place: usize) -> Option<Result<BoardBuf, RecordError>> {
        None
    }

    /// In an input of someone's answers, the text of this one. It counts, and not the record's board.
    fn answer(&self, _place: usize) -> Option<Cow<'_, [u8]>> {
        None
    }

    /// Every column or key, the puzzle's too, in the input's order.
    fn fields(&self, _place: usize) -> Vec<Field<'_>> {
        Vec::new()
    }

    /// The row just as Parquet has it, if it comes from there and its fields were asked for.
    fn stored(&self, _place: usize) -> Option<Stored<'_>> {
        None
    }

    /// The row as written, with its line end, which the last one of an input may lack. A member of a JSON array has
    /// the white space before it, and no comma.
    fn as_written(&self, _place: usize) -> Option<&[u8]> {
        None
    }

    /// The titles, comments and empty lines between this row and the one before. One place past the last row gives
    /// those at the batch's end, so a batch with no row may still have some.
    fn text_before(&self, _place: usize) -> &[u8] {
        &[]
    }

    /// Whether the batch has no row, and its text is a table's header.
    fn is_header(&self) -> bool {
        false
    }

    /// Whether the record is a line of free text, whose words beside the puzzle have no names.
    fn is_free_text(&self, _place: usize) -> bool {
        false
    }
}

/// The board or the error of each record of a batch. The classic boards lie apart from the others.
#[derive(Debug, Default)]
pub struct Boards {
    puzzles: Vec<Puzzle>,
    variants: Vec<variant::Board>,
    /// The place of each of those among all.
    variant_places: Vec<usize>,
    /// The malformed records, by their place among all.
    errors: Vec<(usize, RecordError)>,
}

impl Boards {
    pub fn with_capacity(records: usize) -> Self {
        Self { puzzles: Vec::with_capacity(records), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.puzzles.len() + self.variants.len() + self.errors.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn push(&mut self, board: Result<impl Into<BoardBuf>, RecordError>) {
        match board.map(Into::into) {
            Ok(BoardBuf::Classic(puzzle)) => self.puzzles.push(puzzle),
            Ok(BoardBuf::Variant(board)) => {
                self.variant_places.push(self.len());
                self.variants.push(board);
            }
            Err(error) => self.errors.push((self.len(), error)),
        }
    }

    /// Adds the puzzle of 81 digits and dots. Making room first lets it be built in place, which saves a slow copy.
    #[inline]
    pub fn push_plain(&mut self, cells: &[u8; 81]) {
        self.puzzles.extend(std::iter::once_with(|| Puzzle::Givens(Grid::from_plain_cells(cells))));
    }

    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    pub fn variants(&self) -> &[variant::Board] {
        &self.variants
    }
}

impl<B: Into<BoardBuf>> FromIterator<Result<B, RecordError>> for Boards {
    fn from_iter<I: IntoIterator<Item = Result<B, RecordError>>>(boards: I) -> Self {
        let boards = boards.into_iter();
        let mut all = Self::with_capacity(boards.size_hint().0);
        boards.for_each(|board| all.push(board));
        all
    }
}

/// Consecutive records of one input.
pub struct Records {
    boards: Boards,
    details: Box<dyn Details>,
    source: Arc<str>,
    first_index: u64,
}

impl Records {
    /// Records of an input with no name, counted from 1.
    pub fn new(boards: Boards, details: impl Details + 'static) -> Self {
        Self { boards, details: Box::new(details), source: Arc::default(), first_index: 1 }
    }

    /// Boards that come from memory, `before` others. The line of each is its index.
    pub fn of_boards(boards: Boards, before: u64) -> Self {
        struct Numbered(u64);
        impl Details for Numbered {
            fn line(&self, place: usize) -> u64 {
                self.0 + place as u64 + 1
            }
        }
        Self::new(boards, Numbered(before)).placed(Arc::default(), before)
    }

    /// Names their input, and says how many records of the run come before them.
    pub fn placed(self, source: Arc<str>, before: u64) -> Self {
        Self { source, first_index: before + 1, ..self }
    }

    /// The input's name.
    pub fn source(&self) -> &Arc<str> {
        &self.source
    }

    /// How many there are, malformed ones included.
    pub fn len(&self) -> usize {
        self.boards.len()
    }

    pub fn is_empty(&self) -> bool {
        self.boards.is_empty()
    }

    pub fn details(&self) -> &dyn Details {
        &*self.details
    }

    /// How many are malformed.
    pub fn malformed(&self) -> usize {
        self.boards.errors.len()
    }

    /// The boards of the records that are not malformed, in order.
    pub fn boards(&self) -> &Boards {
        &self.boards
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> {
        let Boards { errors, variant_places, puzzles, .. } = &self.boards;
        let (are_classic, mut malformed, mut variants) = (puzzles.len() == self.len(), 0, 0);
        (0..self.len()).map(move |place| {
            let slot = if are_classic {
                Slot::Classic(place)
            } else if errors.get(malformed).is_some_and(|&(at, _)| at == place) {
                malformed += 1;
                Slot::Malformed(malformed - 1)
            } else if variant_places.get(variants) == Some(&place) {
                variants += 1;
                Slot::Variant(variants - 1)
            } else {
                Slot::Classic(place - malformed - variants)
            };
            Record { records: self, place, slot }
        })
    }

    /// The record at `place`, from 0.
    #[inline]
    pub fn get(&self, place: usize) -> Record<'_> {
        let error = self.boards.errors.binary_search_by_key(&place, |&(place, _)| place);
        let slot = match (error, self.boards.variant_places.binary_search(&place)) {
            (Ok(nth), _) => Slot::Malformed(nth),
            (_, Ok(nth)) => Slot::Variant(nth),
            (Err(malformed), Err(variants)) => Slot::Classic(place - malformed - variants),
        };
        Record { records: self, place, slot }
    }

    /// Each record with its answer, given those for its classic [boards](Records::boards) and then those for the others.
    /// A malformed record has none.
    #[inline]
    pub fn beside<T>(&self, answers: impl IntoIterator<Item = T>) -> impl Iterator<Item = (Record<'_>, Option<T>)> {
        let mut classic: Vec<T> = answers.into_iter().collect();
        let mut variants = classic.split_off(self.boards.puzzles.len().min(classic.len())).into_iter();
        let mut classic = classic.into_iter();
        self.iter().map(move |record| match record.slot {
            Slot::Classic(_) => (record, classic.next()),
            Slot::Variant(_) => (record, variants.next()),
            Slot::Malformed(_) => (record, None),
        })
    }
}

/// A record's place among the classic boards, the other boards, or the errors.
#[derive(Clone, Copy)]
enum Slot {
    Classic(usize),
    Variant(usize),
    Malformed(usize),
}

/// One record of a batch.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    place: usize,
    slot: Slot,
}

impl<'a> Record<'a> {
    /// Its board, unless it is malformed.
    #[inline]
    pub fn board(&self) -> Option<Board<'a>> {
        match self.slot {
            Slot::Classic(nth) => Some(Board::from(&self.records.boards.puzzles[nth])),
            Slot::Variant(nth) => Some(Board::Variant(&self.records.boards.variants[nth])),
            Slot::Malformed(_) => None,
        }
    }

    /// Its board, if that is a classic one.
    #[inline]
    pub fn puzzle(&self) -> Option<&'a Puzzle> {
        if let Slot::Classic(nth) = self.slot { self.records.boards.puzzles.get(nth) } else { None }
    }

    /// Why it is malformed, if it is.
    #[inline]
    pub fn error(&self) -> Option<&'a RecordError> {
        if let Slot::Malformed(nth) = self.slot { Some(&self.records.boards.errors[nth].1) } else { None }
    }

    /// Its puzzle or its error, for a caller that reads only classic boards.
    pub fn parsed(&self) -> Result<&'a Puzzle, &'a RecordError> {
        static NOT_CLASSIC: LazyLock<RecordError> = LazyLock::new(|| {
            RecordError::new("it has another size or other rules, and only classic 9×9 is taken here")
        });
        self.puzzle().ok_or_else(|| self.error().unwrap_or(&NOT_CLASSIC))
    }

    /// Counts from 0 within its batch.
    pub fn place(&self) -> usize {
        self.place
    }

    /// Counts from 1 across all inputs.
    pub fn index(&self) -> u64 {
        self.records.first_index + self.place as u64
    }

    pub fn source(&self) -> &'a str {
        &self.records.source
    }

    /// See [`Details::line`].
    pub fn line(&self) -> u64 {
        self.records.details.line(self.place)
    }

    /// `FILE:LINE`, safe to show.
    pub fn location(&self) -> impl Display {
        fmt::from_fn(|f| write!(f, "{}:{}", escape::terminal(self.source()), self.line()))
    }

    /// See [`Details::solution`].
    pub fn solution(&self) -> Option<Result<BoardBuf, RecordError>> {
        self.records.details.solution(self.place)
    }

    /// See [`Details::answer`].
    pub fn answer(&self) -> Option<Cow<'a, [u8]>> {
        self.records.details.answer(self.place)
    }

    /// See [`Details::fields`].
    pub fn fields(&self) -> Vec<Field<'a>> {
        self.records.details.fields(self.place)
    }

    /// See [`Details::stored`].
    pub fn stored(&self) -> Option<Stored<'a>> {
        self.records.details.stored(self.place)
    }

    /// See [`Details::as_written`].
    pub fn as_written(&self) -> Option<&'a [u8]> {
        self.records.details.as_written(self.place)
    }

    /// Its line, if that [is free text](Details::is_free_text).
    pub fn free_text(&self) -> Option<&'a [u8]> {
        self.as_written().filter(|_| self.records.details.is_free_text(self.place))
    }
}
