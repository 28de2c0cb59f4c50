//! Reading: bytes to records, in five stages that go one way.
//!
//! | stage | job | on |
//! |---|---|---|
//! | [`source`] | Bytes, unpacked and decoded. | the [`Reader`] |
//! | [`sniff`] | The dialect, from the first lines. | the [`Reader`] |
//! | [`lines`], [`grid`], [`json`], [`xml`] | Cutting chunks, and then finding the records in each. | the [`Reader`], then any worker |
//! | [`board_text`] | Text to boards. | any worker |
//! | [`pairing`] | Solutions that stand apart, to their puzzles. | the [`Joiner`], in order |
//!
//! [`described`] has the last three for other sizes and variants, and for answers. Parquet is no text, and needs none.
//!
//! A stage takes only what it can judge whatever comes next, so no result depends on how the input arrives.

mod board_text;
mod chunk;
mod columns;
mod described;
mod file;
mod grid;
mod item;
mod json;
mod layout;
mod lines;
mod options;
mod pairing;
#[cfg(feature = "parquet")]
mod parquet;
mod qqwing;
mod quoting;
mod sniff;
mod source;
mod table;
mod text;
mod xml;

pub use board_text::{last_full_board, parse_board_in};
pub use chunk::{After, Joiner};
pub use described::NO_TEXT;
pub use file::SHRANK;
pub use options::{Carrier, InputFormat, Layout, Preview, ReadOptions};
#[cfg(feature = "parquet")]
pub use parquet::is_panic_expected;
#[cfg(feature = "internals")]
pub use {board_text::variant::board as board_of_values, described::push_answer};

use crate::record::RecordError;
use chunk::{Chunk, Content, End, Joining};
use described::Described;
use file::RegularFile;
use sniff::{Dialect, Sniffed, Sniffer};
use source::Source;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use text::{refusal, whole_lines};

/// The largest chunk that can be asked for.
const MAX_TARGET: usize = 1 << 24;

/// Cuts one input into chunks.
pub struct Reader {
    source: Source,
    options: ReadOptions,
    sniffer: Sniffer,
    dialect: Option<Dialect>,
    json: Option<json::Cutter>,
    #[cfg(feature = "parquet")]
    parquet: Option<parquet::Table>,
    max_text: u64,
    /// The chunks that were cut on the way to something else.
    ready: VecDeque<Chunk>,
    is_over: bool,
    layout: Option<Layout>,
    /// The record to give if the input has no other.
    fallback: Option<RecordError>,
}

impl Reader {
    /// Reads a file, or a named pipe.
    pub fn open(path: &Path, options: &ReadOptions) -> io::Result<Self> {
        let file = File::open(path)?;
        let about = file.metadata()?;
        // The files of `/proc` claim to be empty, and cannot seek.
        if !about.is_file() || about.len() == 0 {
            return Ok(Self::new(file, options));
        }
        #[cfg(feature = "parquet")]
        if let Some(table) = parquet::Table::open(&file, options)? {
            let layout =
                Some(Layout { columns: table.columns(), is_typed: true, has_schema: true, ..Layout::default() });
            return Ok(Self { parquet: Some(table), layout, ..Self::new(io::empty(), options) });
        }
        let file = RegularFile::new(file, about.len());
        Ok(Self::of_source(Source::new(file.clone(), Some(file)), options))
    }

    /// Reads a stream, such as standard input, or a `Cursor` over bytes in memory.
    pub fn new(input: impl Read + Send + 'static, options: &ReadOptions) -> Self {
        Self::of_source(Source::new(input, None), options)
    }

    fn of_source(source: Source, options: &ReadOptions) -> Self {
        Self {
            source,
            options: options.clone(),
            sniffer: Sniffer::new(options),
            dialect: None,
            json: None,
            #[cfg(feature = "parquet")]
            parquet: None,
            max_text: u64::MAX,
            ready: VecDeque::new(),
            is_over: false,
            layout: None,
            fallback: None,
        }
    }

    /// Reads text that was given as a puzzle, so it has at least one record, if only a malformed one.
    pub fn of_puzzle(text: &str, options: &ReadOptions) -> Self {
        let fallback = match options.notation {
            Some(_) => parse_board_in(text, options.notation, None).err(),
            None => Some(board_text::line::diagnose(&text::tidy(text.as_bytes()))),
        };
        Self {
            fallback,
            ..Self::new(io::Cursor::new(text.to_owned()), &ReadOptions { column: None, ..options.clone() })
        }
    }

    /// Refuses an input that unpacks to more than `max_text` bytes.
    #[cfg(any(feature = "web", test))]
    pub fn limited(self, max_text: u64) -> Self {
        Self { max_text, ..self }
    }

    /// The bytes taken from the input so far.
    pub fn consumed(&self) -> u64 {
        #[cfg(feature = "parquet")]
        if let Some(table) = &self.parquet {
            return table.consumed();
        }
        self.source.consumed()
    }

    /// About `target` bytes, or less if no more has arrived. The last chunk tells how the input ended.
    pub fn next_chunk(&mut self, target: usize) -> Option<Chunk> {
        while self.ready.is_empty() && !self.is_over {
            self.advance(target.min(MAX_TARGET));
        }
        self.ready.pop_front()
    }

    /// Cuts what has arrived, or reads more if that gets nowhere.
    fn advance(&mut self, target: usize) {
        #[cfg(feature = "parquet")]
        if let Some(table) = &mut self.parquet {
            let (content, end) = match table.next_batch(target) {
                Ok(Some(batch)) => (Content::Parquet(batch), End::More),
                Ok(None) => (Content::Nothing, End::Input(None, 0)),
                Err(error) => (Content::Nothing, End::Failed(error)),
            };
            self.is_over = !matches!(end, End::More);
            return self.push(0, content, end);
        }
        let end = match self.cut(target) {
            Ok(true) => return,
            Ok(false) if self.source.ended() => {
                // Code and XML are not counted line by line, yet with no puzzle they are not an empty input.
                End::Input(self.fallback.take(), u64::from(matches!(self.dialect, Some(Dialect::Code | Dialect::Xml))))
            }
            Ok(false) => match self.source.fill(target) {
                Err(error) => End::Failed(error),
                Ok(()) if self.source.produced() <= self.max_text => return,
                Ok(()) => {
                    End::Failed(refusal(format_args!("it unpacks to more than the limit of {} bytes", self.max_text)))
                }
            },
            Err(end) => end,
        };
        self.push(0, Content::Nothing, end);
        self.is_over = true;
    }

    /// Returns whether it has found a chunk or the dialect.
    fn cut(&mut self, target: usize) -> Result<bool, End> {
        let (bytes, ended) = (self.source.bytes(), self.source.ended());
        let cut = match (&self.dialect, &mut self.json) {
            (None, _) if self.options.notation.is_some() || self.options.are_answers => return self.sniff_described(),
            (None, _) => return self.sniff(),
            (Some(Dialect::Described(format)), json) => match json {
                Some(json) => json.cut(bytes, ended, target).map(|(length, values)| (length, Some(values))),
                None => format.cut(bytes, ended, target).map(|length| (length, None)),
            }
            .map(|(length, values)| (length, Content::Described(Arc::clone(format), values))),
            (_, Some(json)) => json.cut(bytes, ended, target).map(|(length, values)| (length, Content::Json(values))),
            (Some(Dialect::Lines(format)), _) => {
                format.cut(bytes, ended, target).map(|length| (length, Content::Lines(Arc::clone(format))))
            }
            (Some(Dialect::Labelled), _) => whole_lines(bytes, ended, target).map(|length| (length, Content::Labelled)),
            (Some(Dialect::Xml), _) => xml::cut(bytes, ended, target).map(|length| (length, Content::Xml)),
            (Some(_), _) => whole_lines(bytes, ended, target).map(|length| (length, Content::Grids)),
        };
        let (length, content) = cut.map_err(End::Limit)?;
        if length > 0 {
            self.push(length, content, End::More);
        }
        Ok(length > 0)
    }

    /// What stands before the dialect's first line is read as prose, among which there may be grids.
    fn sniff(&mut self) -> Result<bool, End> {
        match self
            .sniffer
            .sniff(self.source.bytes(), self.source.ended())
            .map_err(|cause| End::Failed(refusal(cause)))?
        {
            Sniffed::Prose(0) => return Ok(false),
            Sniffed::Prose(length) => self.push(length, Content::Grids, End::More),
            Sniffed::Count(length) => self.push(length, Content::Nothing, End::More),
            Sniffed::Known(length, dialect) => {
                if length > 0 || (self.sniffer.has_text && !matches!(dialect, Dialect::Grids)) {
                    self.push(
                        length,
                        Content::Grids,
                        if matches!(dialect, Dialect::Grids) { End::More } else { End::Titles },
                    );
                }
                if matches!(dialect, Dialect::Json | Dialect::Code) {
                    self.json = Some(json::Cutter::new(matches!(dialect, Dialect::Code), &self.options));
                }
                self.dialect = Some(dialect);
            }
        }
        Ok(true)
    }

    fn sniff_described(&mut self) -> Result<bool, End> {
        let sniffed = Described::sniff(self.source.bytes(), self.source.ended(), &self.options);
        let Some((format, titles, header)) = sniffed.map_err(|cause| End::Failed(refusal(cause)))? else {
            return Ok(false);
        };
        self.push(titles, Content::Described(Arc::new(Described::lines(&self.options)), None), End::More);
        self.push(header, Content::Nothing, End::More);
        self.json = format.is_json().then(|| json::Cutter::new(false, &ReadOptions::default()));
        self.dialect = Some(Dialect::Described(Arc::new(format)));
        Ok(true)
    }

    fn joining(&self) -> Joining {
        let ReadOptions { wants_solutions: may_wait, from, notation, are_answers, .. } = self.options;
        Joining { may_wait, need_titles: from == Some(InputFormat::Grid), notation, are_answers }
    }

    fn push(&mut self, length: usize, content: Content, end: End) {
        self.ready.push_back(Chunk { text: Arc::new(self.source.take(length)), content, end, joining: self.joining() });
    }
}
