//! One input, of any format, as chunks.

use super::cells::line;
use super::chunk::{After, Chunk, Cutter, Parsed};
use super::cut_document::DocumentCutter;
use super::cut_rows::RowCutter;
use super::file::RegularFile;
use super::options::ReadOptions;
use super::preview::Preview;
use super::sniff::{Format, sniff};
use super::source::Source;
use super::text::{refusal, tidy};
use crate::record::RecordError;
use std::io::{self, Read};

/// The largest chunk that can be asked for.
const MAX_TARGET: usize = 1 << 24;

type Begun = io::Result<Box<dyn Cutter>>;

#[derive(Default)]
pub struct Reader {
    /// Finding the format takes a read, which may wait. So it is put off until something is asked.
    begin: Option<Box<dyn FnOnce() -> Begun + Send>>,
    cutter: Option<Box<dyn Cutter>>,
    preview: Option<Preview>,
    /// The record to give if the input has no other.
    fallback: Option<RecordError>,
    is_over: bool,
}

impl Reader {
    /// Reads a file, or a named pipe.
    pub fn open(path: &std::path::Path, options: &ReadOptions) -> io::Result<Self> {
        let file = std::fs::File::open(path)?;
        let about = file.metadata()?;
        // The files of `/proc` claim to be empty, and cannot seek.
        if !about.is_file() || about.len() == 0 {
            return Ok(Self::new(file, options));
        }
        let (file, options) = (RegularFile(file.into(), about.len()), options.clone());
        let begin = move || -> Begun {
            #[cfg(feature = "parquet")]
            if let Some(table) = super::parquet::Table::open(&file, &options)? {
                return Ok(Box::new(table));
            }
            cut_text(Source::new(Box::new(file.clone()), Some(file), &options)?, &options)
        };
        Ok(Self { begin: Some(Box::new(begin)), ..Self::default() })
    }

    /// Reads a stream, such as standard input, or a `Cursor` over bytes in memory.
    pub fn new(input: impl Read + Send + 'static, options: &ReadOptions) -> Self {
        let options = options.clone();
        let begin = move || cut_text(Source::new(Box::new(input), None, &options)?, &options);
        Self { begin: Some(Box::new(begin)), ..Self::default() }
    }

    /// Reads text that was given as a puzzle, so it has at least one record, if only a malformed one.
    pub fn of_puzzle(text: &str, options: &ReadOptions) -> Self {
        let fallback = Some(line::diagnose(&tidy(text.as_bytes()), options.notation));
        let options = ReadOptions { column: None, solution_column: None, ..options.clone() };
        Self { fallback, ..Self::new(io::Cursor::new(text.to_owned()), &options) }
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
        let next = self.cutter().map_err(After::Failed).and_then(|cutter| cutter.next(target.min(MAX_TARGET)));
        self.is_over = next.is_err();
        let fallback = self.fallback.take_if(|_| self.is_over);
        Some(next.unwrap_or_else(|end| Chunk::new(0, || Parsed::End(end, fallback))))
    }

    /// Waits for the input's start, and loses nothing of it. Call it before the first chunk.
    pub fn preview(&mut self) -> io::Result<&Preview> {
        let preview = self.preview.take().map_or_else(|| self.cutter()?.preview(), Ok)?;
        Ok(self.preview.insert(preview))
    }
}

fn cut_text(mut source: Source, options: &ReadOptions) -> Begun {
    loop {
        source.fill(0)?;
        return Ok(match sniff(&source.text, source.ended, options).transpose()? {
            Some((Format::Rows(format), titles)) => Box::new(RowCutter::new(source, *format, titles)),
            Some((Format::Document(format), titles)) => {
                Box::new(DocumentCutter::new(source, format, titles.bytes, options)?)
            }
            None => continue,
        });
    }
}
