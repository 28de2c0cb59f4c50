//! Cutting one input into chunks.

use super::cells::line;
use super::chunk::{Above, Chunk, Content, ENTRY_BYTES, End, records_of};
use super::file::RegularFile;
use super::grids::Grids;
use super::json::ArrayCutter;
use super::options::{InputFormat, ReadOptions};
use super::preview::{Carrier, Columns, Preview};
use super::roles::unnamed;
use super::rows::{Batch, RowFormat};
use super::sniff::{Format, Sniffed, Undecided, sniff};
use super::source::Source;
use super::text::{is_void, refusal, refused, tidy, whole_lines};
use super::whole::{self, DocumentFormat, MAX_DOCUMENT, TOO_LARGE};
use crate::record::{Field, RecordError, Records, Role};
use crate::variant;
use std::collections::{HashMap, VecDeque};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

/// The largest chunk that can be asked for.
const MAX_TARGET: usize = 1 << 24;
/// How much of an input shows the keys of its rows.
const PREVIEWED: usize = 1 << 18;
/// How many records of a stream of grids may come between a puzzle and its solution.
const MAX_APART: usize = 10_000;
const TOO_FAR: &str = "this solution stands further from its puzzle than the limit of 10,000 records";

pub struct Reader {
    source: Source,
    options: ReadOptions,
    stage: Stage,
    max_text: u64,
    /// The chunks that were cut on the way to something else.
    ready: VecDeque<Chunk>,
    is_over: bool,
    preview: Option<Preview>,
    /// The record to give if the input has no other.
    fallback: Option<RecordError>,
}

enum Stage {
    Sniffing,
    Rows(Arc<RowFormat>, ArrayCutter),
    Grids(Box<Grids>),
    /// All of it has to arrive, and then its records are handed on.
    Document(DocumentFormat, Box<Grids>),
    Found(Box<Grids>),
    #[cfg(feature = "parquet")]
    Parquet(Box<super::parquet::Table>),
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
        if let Some(table) = super::parquet::Table::open(&file, options)? {
            let preview = Some(Preview { columns: table.columns(), carrier: Carrier::Parquet, ..Preview::default() });
            return Ok(Self { stage: Stage::Parquet(Box::new(table)), preview, ..Self::new(io::empty(), options) });
        }
        let file = RegularFile::new(file, about.len());
        Ok(Self::of_source(Source::of_file(file, options.may_map), options))
    }

    /// Reads a stream, such as standard input, or a `Cursor` over bytes in memory.
    pub fn new(input: impl Read + Send + 'static, options: &ReadOptions) -> Self {
        Self::of_source(Source::new(input), options)
    }

    fn of_source(source: Source, options: &ReadOptions) -> Self {
        Self {
            source,
            options: options.clone(),
            stage: Stage::Sniffing,
            max_text: u64::MAX,
            ready: VecDeque::new(),
            is_over: false,
            preview: None,
            fallback: None,
        }
    }

    /// Reads text that was given as a puzzle, so it has at least one record, if only a malformed one.
    pub fn of_puzzle(text: &str, options: &ReadOptions) -> Self {
        let fallback = Some(line::diagnose(&tidy(text.as_bytes()), options.notation));
        let options = ReadOptions { column: None, solution_column: None, ..options.clone() };
        Self { fallback, ..Self::new(io::Cursor::new(text.to_owned()), &options) }
    }

    /// Refuses an input that unpacks to more than `max_text` bytes.
    #[cfg(any(feature = "web", test))]
    pub fn limited(self, max_text: u64) -> Self {
        Self { max_text, ..self }
    }

    /// Reads a Parquet file, unless it unpacks to more than `max_text` bytes.
    #[cfg(feature = "web")]
    pub fn open_small_parquet(path: &Path, options: &ReadOptions, max_text: u64) -> io::Result<Self> {
        #[cfg(feature = "parquet")]
        if super::parquet::unpacks_to_more(File::open(path)?, max_text as usize)? {
            return Err(refusal(format_args!("it unpacks to more than the limit of {max_text} bytes")));
        }
        Ok(Self::open(path, options)?.limited(max_text))
    }

    /// The bytes taken from the input so far.
    pub fn consumed(&self) -> u64 {
        #[cfg(feature = "parquet")]
        if let Stage::Parquet(table) = &self.stage {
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

    /// Waits for the input's start, and loses nothing of it. Call it before the first chunk.
    pub fn preview(&mut self) -> io::Result<&Preview> {
        let preview = self.preview.take().map_or_else(|| self.look_ahead(), Ok)?;
        Ok(self.preview.insert(preview))
    }

    fn look_ahead(&mut self) -> io::Result<Preview> {
        while !self.is_over && self.has_to_look_further() {
            self.advance(PREVIEWED);
        }
        if let Some(Chunk { end: End::Failed(_), .. }) = self.ready.front()
            && let Some(Chunk { end: End::Failed(error), .. }) = self.ready.pop_front()
        {
            return Err(error);
        }
        let has_text =
            |bytes: &[u8]| bytes.split(|&byte| byte == b'\n' || byte == b'\r').any(|line| !is_void(&tidy(line)));
        let mut columns = Columns::default();
        let carrier = match &self.stage {
            Stage::Rows(format, _) => {
                format.header_fields().iter().for_each(|field| columns.add(field));
                format.carrier()
            }
            // Any grid may turn out to have a solution.
            Stage::Grids(grids) if !self.source.ended() || grids.lines > 0 || has_text(self.source.bytes()) => {
                let roles = [Role::Puzzle, Role::Solution]
                    .into_iter()
                    .chain(self.options.notation.has_regions().then_some(Role::Rules));
                roles.for_each(|role| columns.add(&Field::new(unnamed(0, role), "".into(), role)));
                Carrier::Document
            }
            Stage::Found(grids) if grids.scanner.pairing.records() as u64 + grids.scanner.skipped() > 0 => {
                Carrier::Document
            }
            _ => Carrier::Blank,
        };
        let kind = |board: &variant::Board| (board.rules(), board.symbols(), board.constraints().is_empty());
        let mut examples = HashMap::new();
        for records in self.ready.iter().filter_map(Self::sample) {
            for board in records.boards().variants() {
                examples.entry(kind(board)).or_insert_with(|| board.clone());
            }
            if !matches!(&self.stage, Stage::Rows(format, _) if matches!(**format, RowFormat::Csv(..))) {
                records.iter().flat_map(|record| record.fields()).for_each(|field| columns.add(&field));
            }
        }
        let examples = examples.into_values().collect();
        Ok(Preview { columns: columns.finish(), carrier, examples, has_bom: self.source.has_bom() })
    }

    /// A record that has begun to arrive belongs to the preview, as a last line with no line end does.
    fn has_to_look_further(&self) -> bool {
        let is_small = || self.ready.iter().map(Chunk::size).sum::<usize>() < PREVIEWED;
        match &self.stage {
            Stage::Sniffing | Stage::Document(..) => true,
            Stage::Rows(format, _) => {
                // A header does not show what rules its rows state.
                let header = format.header_fields();
                let has_links = matches!(&**format, RowFormat::Csv(_, roles) if roles.has_constraints());
                let needs_rows = header.is_empty() || has_links || header.iter().any(|field| field.role == Role::Rules);
                needs_rows && !self.source.bytes().is_empty() && is_small()
            }
            Stage::Found(_) => is_small(),
            _ => false,
        }
    }

    fn sample(chunk: &Chunk) -> Option<Records> {
        match &chunk.content {
            Content::Rows(format, text, members) => {
                let (boards, batch) = Batch::parse(Arc::clone(format), Arc::clone(text), members, false);
                Some(Records::new(boards, batch))
            }
            Content::Entries(entries, notation, _) => Some(records_of(entries.clone(), *notation)),
            _ => None,
        }
    }

    /// Cuts what has arrived, or reads more if that gets nowhere.
    fn advance(&mut self, target: usize) {
        let end = match self.cut(target) {
            Ok(true) => return,
            Ok(false) if self.source.ended() => End::Input(self.skipped(), self.fallback.take()),
            // What has to be seen whole is read in ever larger steps.
            Ok(false) => match self.source.fill(target.max(self.source.bytes().len())) {
                Err(error) => End::Failed(error),
                Ok(()) if self.source.produced() <= self.max_text => return,
                Ok(()) => {
                    End::Failed(refusal(format_args!("it unpacks to more than the limit of {} bytes", self.max_text)))
                }
            },
            Err(end) => end,
        };
        self.ready.push_back(Chunk { content: Content::Above(Above::default(), 0), end });
        self.is_over = true;
    }

    fn skipped(&self) -> u64 {
        if let Stage::Grids(grids) | Stage::Found(grids) = &self.stage { grids.scanner.skipped() } else { 0 }
    }

    /// Returns whether it got anywhere.
    fn cut(&mut self, target: usize) -> Result<bool, End> {
        let (bytes, ended, options) = (self.source.bytes(), self.source.ended(), &self.options);
        let content = match &mut self.stage {
            Stage::Sniffing => match sniff(bytes, ended, options) {
                Ok(sniffed) => return Ok(self.begin(sniffed)),
                Err(Undecided::Waiting) => return Ok(false),
                Err(Undecided::Refused(cause)) => return Err(End::Failed(refused(cause))),
            },
            Stage::Rows(format, array) => {
                let (members, length) = match &**format {
                    RowFormat::Json { is_array: true, .. } => array.cut(bytes, ended, target),
                    RowFormat::Csv(table, _) => table.cut(bytes, ended, target).map(|length| (Vec::new(), length)),
                    _ => whole_lines(bytes, ended, target).map(|length| (Vec::new(), length)),
                }
                .map_err(End::Limit)?;
                if length == 0 && members.is_empty() {
                    return Ok(false);
                }
                Content::Rows(Arc::clone(format), Arc::new(self.source.take(length)), members)
            }
            Stage::Grids(grids) => {
                let waits = options.wants_solutions;
                let length = match grids.scanner.pairing.settled(waits) {
                    0 => whole_lines(bytes, ended, target),
                    _ => Ok(0),
                };
                let is_stuck = length.is_err() || (length == Ok(0) && ended && bytes.is_empty());
                grids.take(&bytes[..length.unwrap_or(0)]);
                if is_stuck {
                    grids.scanner.close();
                }
                let pairing = &mut grids.scanner.pairing;

                let count = pairing.settled(waits && !is_stuck).min(target / ENTRY_BYTES + 1);
                if let Some(line) = pairing.too_late.filter(|_| waits) {
                    return Err(End::Failed(refusal(format_args!("line {line}: {TOO_FAR}"))));
                }
                if count == 0 && length.map_err(End::Limit)? == 0 {
                    return Ok(false);
                }
                self.source.skip(length.unwrap_or(0));
                Content::Entries(pairing.hand_on(count), options.notation, grids.lines)
            }
            Stage::Document(..) if bytes.len() > MAX_DOCUMENT => return Err(End::Failed(refusal(TOO_LARGE))),
            Stage::Document(..) if !ended => return Ok(false),
            Stage::Document(format, grids) => {
                whole::read(*format, bytes, options, grids).map_err(|cause| End::Failed(refused(cause)))?;
                self.stage = Stage::Found(std::mem::replace(grids, Box::new(Grids::new(options.notation))));
                self.source.skip(bytes.len());
                return Ok(true);
            }
            Stage::Found(grids) => match grids.scanner.pairing.settled(false).min(target / ENTRY_BYTES + 1) {
                0 => return Ok(false),
                count => Content::Entries(grids.scanner.pairing.hand_on(count), options.notation, grids.lines),
            },
            #[cfg(feature = "parquet")]
            Stage::Parquet(table) => {
                Content::Parquet(table.next_batch(target).map_err(End::Failed)?.ok_or(End::Input(0, None))?)
            }
        };
        self.ready.push_back(Chunk { content, end: End::More });
        Ok(true)
    }

    fn begin(&mut self, Sniffed { format, titles, prose }: Sniffed) -> bool {
        let mut grids = Box::new(Grids::new(self.options.notation));
        grids.scanner.pairing.needs_titles = self.options.from == Some(InputFormat::Grid);
        grids.scanner.pairing.are_answers = self.options.are_answers;
        let titles = self.source.take(titles).to_vec();
        self.stage = match format {
            Format::Grids => {
                grids.scanner.pairing.reach = Some(MAX_APART);
                Stage::Grids(grids)
            }
            Format::Document(format) => {
                grids.take(&titles);
                Stage::Document(format, grids)
            }
            Format::Rows(format) => {
                let header = if let RowFormat::Csv(table, _) = &format {
                    self.source.take(table.header.len()).to_vec()
                } else {
                    Vec::new()
                };
                for (text, is_header) in
                    [(titles, false), (header, true)].into_iter().filter(|(text, _)| !text.is_empty())
                {
                    let content = Content::Above(Above { text, is_header }, if is_header { 0 } else { prose });
                    self.ready.push_back(Chunk { content, end: End::More });
                }
                Stage::Rows(Arc::new(format), ArrayCutter::default())
            }
        };
        true
    }
}
