//! As much of an input's start as is looked at, of which more may be yet to arrive.

use crate::format::read::options::ReadOptions;
use crate::format::read::rows::RowFormat;
use crate::format::read::text::{Line, first_line, is_void, tidy};
use crate::format::read::whole::DocumentFormat;
use crate::record::RecordError;

/// The most bytes and rows that are looked at.
const MAX_BYTES: usize = 4 << 20;
pub const MAX_ROWS: usize = 1000;

#[expect(clippy::large_enum_variant, reason = "there is one for each input")]
pub enum Format {
    Rows(RowFormat),
    Grids,
    Document(DocumentFormat),
}

/// Why there is no format.
pub enum Undecided {
    /// More has to arrive.
    Waiting,
    Refused(RecordError),
}

pub type Sniff<T> = Result<T, Undecided>;

impl From<RecordError> for Undecided {
    fn from(cause: RecordError) -> Self {
        Self::Refused(cause)
    }
}

pub struct Start<'a> {
    pub text: &'a [u8],
    /// Whether the input ends with the text, and whether no more would be looked at anyway.
    pub ended: bool,
    is_all: bool,
    pub options: &'a ReadOptions,
}

impl<'a> Start<'a> {
    pub fn new(text: &'a [u8], ended: bool, options: &'a ReadOptions) -> Self {
        let is_cut = text.len() > MAX_BYTES;
        Self { text: &text[..text.len().min(MAX_BYTES)], ended: ended && !is_cut, is_all: ended || is_cut, options }
    }

    /// For when the text has run out: there is nothing more to see, or else the answer has to wait.
    pub fn wait(&self) -> Sniff<()> {
        if self.is_all { Ok(()) } else { Err(Undecided::Waiting) }
    }

    /// The rows from `at` on, as `first` cuts them. After the last that has arrived, it waits.
    pub fn rows(
        &self,
        at: usize,
        first: impl Fn(&'a [u8], bool) -> Option<Line<'a>>,
    ) -> impl Iterator<Item = Sniff<Line<'a>>> {
        let mut rest = &self.text[at..];
        let next = move || {
            let Some(row) = first(rest, self.ended) else { return self.wait().err().map(Err) };
            rest = &rest[row.raw.len()..];
            Some(Ok(row))
        };
        std::iter::from_fn(next)
    }

    /// The lines from `at` on, less the empty ones and the comments after the first.
    pub fn lines(&self, at: usize) -> impl Iterator<Item = Sniff<Line<'a>>> {
        let is_passed =
            |(place, line): &(usize, Sniff<Line>)| *place > 0 && line.as_ref().is_ok_and(|it| is_void(&tidy(it.text)));
        self.rows(at, first_line).enumerate().filter(move |line| !is_passed(line)).map(|(_, line)| line).take(MAX_ROWS)
    }
}
