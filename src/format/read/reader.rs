//! One input, of any format, as chunks.

use super::cells::line;
use super::chunk::{Chunk, Cutter, End};
use super::cut_document::DocumentCutter;
use super::cut_rows::RowCutter;
use super::mapping::RegularFile;
use super::options::ReadOptions;
use super::preview::Preview;
use super::sniff::{Format, sniff};
use super::source::Source;
use super::text::{refusal, refused, tidy};
use crate::record::RecordError;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The largest chunk that can be asked for.
const MAX_TARGET: usize = 1 << 24;

type Begin = Box<dyn FnOnce() -> io::Result<Box<dyn Cutter>> + Send>;

pub struct Reader {
    /// Finding the format takes a read, which may wait. So it is put off until something is asked.
    begin: Option<Begin>,
    cutter: Option<Box<dyn Cutter>>,
    preview: Option<Preview>,
    /// The record to give if the input has no other.
    fallback: Option<RecordError>,
    is_over: bool,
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
        let (file, options) = (RegularFile(file.into(), about.len()), options.clone());
        Ok(Self::beginning_with(Box::new(move || {
            #[cfg(feature = "parquet")]
            if let Some(table) = super::parquet::Table::open(&file, &options)? {
                return Ok(Box::new(table));
            }
            cut_text(Source::new(Box::new(file.clone()), Some(file), &options)?, &options)
        })))
    }

    /// Reads a stream, such as standard input, or a `Cursor` over bytes in memory.
    pub fn new(input: impl Read + Send + 'static, options: &ReadOptions) -> Self {
        let options = options.clone();
        Self::beginning_with(Box::new(move || cut_text(Source::new(Box::new(input), None, &options)?, &options)))
    }

    /// Reads text that was given as a puzzle, so it has at least one record, if only a malformed one.
    pub fn of_puzzle(text: &str, options: &ReadOptions) -> Self {
        let fallback = Some(line::diagnose(&tidy(text.as_bytes()), options.notation));
        let options = ReadOptions { column: None, solution_column: None, ..options.clone() };
        Self { fallback, ..Self::new(io::Cursor::new(text.to_owned()), &options) }
    }

    fn beginning_with(begin: Begin) -> Self {
        Self { begin: Some(begin), cutter: None, preview: None, fallback: None, is_over: false }
    }

    fn cutter(&mut self) -> io::Result<&mut Box<dyn Cutter>> {
        if let Some(begin) = self.begin.take() {
            self.cutter = Some(begin()?);
        }
        self.cutter.as_mut().ok_or_else(|| refusal("it could not be read"))
    }

    /// The bytes taken from the input so far.
    pub fn consumed(&self) -> u64 {
        self.cutter.as_ref().map_or(0, |cutter| cutter.consumed())
    }

    /// About `target` bytes, or less if no more has arrived. The last chunk tells how the input ended.
    pub fn next_chunk(&mut self, target: usize) -> Option<Chunk> {
        if self.is_over {
            return None;
        }
        let next = self.cutter().map_err(End::Failed).and_then(|cutter| cutter.next(target.min(MAX_TARGET)));
        self.is_over = next.is_err();
        Some(next.unwrap_or_else(|end| Chunk::last(end, self.fallback.take())))
    }

    /// Waits for the input's start, and loses nothing of it. Call it before the first chunk.
    pub fn preview(&mut self) -> io::Result<&Preview> {
        let preview = self.preview.take().map_or_else(|| self.cutter()?.preview(), Ok)?;
        Ok(self.preview.insert(preview))
    }
}

fn cut_text(mut source: Source, options: &ReadOptions) -> io::Result<Box<dyn Cutter>> {
    let (format, titles) = loop {
        source.fill(0)?;
        if let Some(sniffed) = sniff(source.bytes(), source.ended, options) {
            break sniffed.map_err(refused)?;
        }
    };
    Ok(match format {
        Format::Rows(format) => Box::new(RowCutter::new(source, *format, titles)),
        Format::Grids => Box::new(DocumentCutter::of_grids(source, options)),
        Format::Whole(format) => Box::new(DocumentCutter::of_whole(source, format, titles.bytes, options)?),
    })
}
