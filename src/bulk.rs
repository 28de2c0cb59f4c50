//! Files of any format in and out, and operations on them, as the command does it. Needs the `bulk` feature.
//!
//! ```
//! use ninefold::bulk::{Input, Job, Writer};
//! use ninefold::{Criteria, Grade};
//!
//! let table = "name,puzzle\n\
//!     classic,53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n\
//!     cut,53..7\n";
//! let input = || Input::reader("bank.csv", table.as_bytes());
//!
//! let mut seen = Vec::new();
//! let summary = Job::new([input()]).solve(|record, verdict| {
//!     seen.push((record.field("name").unwrap().into_owned(), verdict.is_some()));
//!     Ok(())
//! })?;
//! assert_eq!(seen, [("classic".to_owned(), true), ("cut".to_owned(), false)]);
//! assert_eq!((summary.records(), summary.malformed()), (2, 1));
//!
//! let mut writer = Writer::new(Vec::new(), "sdm")?;
//! Job::new([input()]).filter(&Criteria::new().difficulty([Grade::Easy]), |record| writer.write_record(record))?;
//! assert!(writer.finish()?.starts_with(b"530070000"));
//! # Ok::<(), ninefold::bulk::Error>(())
//! ```

pub use crate::pipeline::Cancel;
pub use crate::record::RecordError;
pub use crate::run::{Error, Input, Summary};

use crate::board::{Grid, Puzzle};
use crate::criteria::Criteria;
use crate::format::{Document, Entry, InputFormat, Piece, PuzzleFormat, PuzzleWriter, ReadOptions};
use crate::logic::{Assessment, Rating};
use crate::ops::{self, Operation, Search};
use crate::run::{self, Discard, Inputs};
use crate::solve::{Count, Verdict};
use crate::text::Named;
use crate::{record, text};
use std::borrow::Cow;
use std::io::Write;
use std::num::NonZeroUsize;

/// A run over some inputs, on every core and in flat memory.
///
/// Each way to run it calls `each` for the records in order, though not always on the calling thread. A malformed record
/// has no answer, and does not stop the run. An error from `each` does, and is returned.
pub struct Job {
    inputs: Inputs,
    job: run::Job,
}

impl Job {
    /// Reads these inputs in order, and tells the format of each from its content.
    pub fn new(inputs: impl IntoIterator<Item = Input>) -> Self {
        let options = ReadOptions {
            wants_solutions: true,
            wants_fields: true,
            fixes_size: true,
            fixes_variant: true,
            ..ReadOptions::default()
        };
        Self { inputs: Inputs::new(inputs, options), job: run::Job::default() }
    }

    /// Reads the inputs in this format, by the name that `--from` has for it.
    ///
    /// # Errors
    /// No format has that name.
    pub fn format(mut self, name: &str) -> Result<Self, Error> {
        self.inputs.options.from = Some(format_named::<InputFormat>(name)?);
        Ok(self)
    }

    /// Takes the puzzles from this column or key, by name or by number from 1.
    #[must_use]
    pub fn column(mut self, column: &str) -> Self {
        self.inputs.options.column = Some(column.to_owned());
        self
    }

    /// Uses at most this many threads.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.job.threads = Some(threads);
        self
    }

    /// Has the run end with [`Error::Cancelled`] once `cancel` is used, even in the middle of a search or a read.
    #[must_use]
    pub fn cancel(mut self, cancel: &Cancel) -> Self {
        self.job.cancel = cancel.clone();
        self
    }

    /// Only reads.
    pub fn read(self, mut each: impl FnMut(Record) -> Result<(), Error> + Send) -> Result<Summary, Error> {
        self.run(&ops::convert::Convert, |record, ()| each(record))
    }

    /// Solves each puzzle, and proves that its solution is the only one.
    pub fn solve(
        self,
        mut each: impl FnMut(Record, Option<Verdict>) -> Result<(), Error> + Send,
    ) -> Result<Summary, Error> {
        self.run(&ops::solve::Solve::default(), |record, solved| {
            each(record, if let ops::Solved::Classic(verdict) = solved { Some(verdict) } else { None })
        })
    }

    /// Counts each puzzle's solutions, stopping at `limit`.
    pub fn count(
        self,
        limit: u64,
        mut each: impl FnMut(Record, Option<Count>) -> Result<(), Error> + Send,
    ) -> Result<Summary, Error> {
        let operation = ops::count::CountSolutions { search: Search::default(), limit };
        self.run(&operation, |record, counted| each(record, counted.count))
    }

    /// Rates each puzzle that has exactly one solution, as far as `ceiling`.
    pub fn rate(
        self,
        ceiling: Rating,
        mut each: impl FnMut(Record, Option<Assessment>) -> Result<(), Error> + Send,
    ) -> Result<Summary, Error> {
        self.run(
            &ops::rate::Rate {
                search: Search::default(),
                ceiling,
                grades: Default::default(),
                is_chosen: false,
                is_timed: false,
            },
            |record, rated| each(record, rated.difficulty.and_then(|known| known.ratings)),
        )
    }

    /// Gives only the records that meet `criteria`.
    pub fn filter(
        self,
        criteria: &Criteria,
        mut each: impl FnMut(Record) -> Result<(), Error> + Send,
    ) -> Result<Summary, Error> {
        self.run(
            &ops::filter::Filter { search: Search::default(), criteria, statuses: &[], ceiling: Rating::MAX },
            |record, ()| each(record),
        )
    }

    fn run<O: Operation<Answer: 'static>>(
        self,
        operation: &O,
        mut each: impl FnMut(Record, O::Answer) -> Result<(), Error> + Send,
    ) -> Result<Summary, Error> {
        let each = |batch: &mut ops::Answered<_>, _: &mut _| {
            batch.drain().try_for_each(|(record, answer)| each(Record(record), answer))
        };
        self.job.in_order(self.inputs, operation, each, &mut Discard).map_err(Error::neutral)
    }
}

/// One record of an input.
#[derive(Clone, Copy)]
pub struct Record<'a>(record::Record<'a>);

impl<'a> Record<'a> {
    /// Its puzzle, or why it is malformed.
    pub fn puzzle(&self) -> Result<&'a Puzzle, &'a RecordError> {
        self.0.parsed()
    }

    /// The solution stored with the puzzle, right or wrong, or why what stands there is no grid.
    pub fn solution(&self) -> Option<Result<Grid, RecordError>> {
        let grid = |board: record::BoardBuf| Grid::from_values(std::array::from_fn(|cell| board.view().values()[cell]));
        self.0.solution().map(|solution| solution.map(grid))
    }

    /// Counts from 1 across all inputs.
    pub fn index(&self) -> u64 {
        self.0.index()
    }

    /// The name of its input.
    pub fn source(&self) -> &'a str {
        self.0.source()
    }

    /// The line where it begins, from 1.
    pub fn line(&self) -> u64 {
        self.0.line()
    }

    /// The text of another column or key, unless it is absent or null. Lists and objects are JSON.
    pub fn field(&self, name: &str) -> Option<Cow<'a, str>> {
        self.0.fields().into_iter().find(|field| field.name == name)?.value.into_text()
    }
}

/// Writes a file of puzzles. It does not buffer, so give it a `BufWriter` rather than a `File`.
pub struct Writer<W> {
    out: W,
    writer: PuzzleWriter,
    document: Document,
    piece: Piece,
    written: u64,
}

impl<W: Write> Writer<W> {
    /// Writes in this format, by the name that `convert -f` has for it: `line`, `grid`, `csv`, `jsonl`, `svg` and so on.
    ///
    /// # Errors
    /// No format has that name.
    pub fn new(out: W, format: &str) -> Result<Self, Error> {
        let writer = PuzzleWriter::new(format_named::<PuzzleFormat>(format)?, None);
        Ok(Self { out, document: writer.document(), writer, piece: Piece::default(), written: 0 })
    }

    /// Writes a puzzle; a table also gets its solution.
    ///
    /// # Errors
    /// The write failed, or the format has no room for pencilmarks.
    pub fn write(&mut self, puzzle: &Puzzle, solution: Option<&Grid>) -> Result<(), Error> {
        self.write_entry(Entry {
            index: self.written + 1,
            solution: solution.map(|&grid| grid.into()),
            ..puzzle.into()
        })
    }

    /// Writes a record's puzzle; a table also gets its place and its stored solution.
    ///
    /// # Errors
    /// As for [`Writer::write`]; or the record is malformed, or a table would lose a solution that is no grid.
    pub fn write_record(&mut self, Record(record): Record) -> Result<(), Error> {
        let puzzle = record.parsed().map_err(|error| Error::at(record, error))?;
        let solution = record.solution().filter(|_| self.writer.shows_solutions()).transpose();
        let solution = solution.map_err(|error| Error::at(record, format_args!("in the stored solution, {error}")))?;
        self.write_entry(self.writer.entry(record, puzzle, solution))
    }

    /// Ends the file, without which JSON, XML and pictures are not whole, and gives back what it was written to.
    ///
    /// # Errors
    /// The write failed.
    pub fn finish(mut self) -> Result<W, Error> {
        self.document.finish(&mut self.out).and_then(|()| self.out.flush()).map_err(write_failure)?;
        Ok(self.out)
    }

    fn write_entry(&mut self, entry: Entry) -> Result<(), Error> {
        self.piece.clear();
        self.writer.write(&mut self.piece, entry).map_err(Error::new)?;
        self.written += 1;
        self.document.write(&mut self.out, &self.piece).map_err(write_failure)
    }
}

fn write_failure(error: std::io::Error) -> Error {
    Error::io("write", "the puzzles", &error)
}

fn format_named<F: Named>(name: &str) -> Result<F, Error> {
    let names = || text::words::joined(", ", F::choices().iter().map(|choice| choice.name));
    F::named(name).ok_or_else(|| Error::new(format_args!("no format is called {name:?}; there are {}", names())))
}
