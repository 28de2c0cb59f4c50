//! One input of a run.

use super::error::{Error, Result};
use super::stream::{Open, Stream};
use crate::format::{ReadOptions, Reader};
use crate::pipeline::StopFlag;
use crate::record::{Kind, Value};
use crate::text::escape;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file, a stream or a text that holds puzzles in any format. A file is opened only when its turn comes, so a run
/// may have any number.
pub struct Input {
    pub(super) name: Arc<str>,
    /// Its bytes, if they are known.
    pub(super) size: Option<u64>,
    origin: Origin,
    reader: Option<Reader>,
    /// See [`ReadOptions::folders`].
    pub(super) folders: Vec<(String, Kind, Value<'static>)>,
}

enum Origin {
    File(PathBuf),
    Puzzle(String),
    /// It can be read only once. `None` when that has begun.
    Stream(Option<Open>),
}

impl Input {
    /// A file or a named pipe.
    ///
    /// # Errors
    /// It does not exist, or may not be read.
    pub fn file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let name = path.to_string_lossy().into();
        let failure = |error| failure(&name, &error);
        let about = fs::metadata(&path).map_err(failure)?;
        let origin = if about.is_file() {
            File::open(&path).map_err(failure)?;
            Origin::File(path)
        } else if about.is_dir() {
            return Err(failure(io::ErrorKind::IsADirectory.into()));
        } else {
            // A named pipe is not opened to check it: that would wait for its writer, and then hang up on it.
            Origin::Stream(Some(Box::new(|| Ok(Box::new(File::open(path)?)))))
        };
        Ok(Self { name, size: about.is_file().then_some(about.len()), origin, reader: None, folders: Vec::new() })
    }

    /// Any stream, such as standard input or a `Cursor` over bytes. `name` stands in messages and as the source of its
    /// records.
    pub fn reader(name: &str, reader: impl Read + Send + 'static) -> Self {
        let origin = Origin::Stream(Some(Box::new(|| Ok(Box::new(reader)))));
        Self { name: name.into(), size: None, origin, reader: None, folders: Vec::new() }
    }

    /// Says that a stream is a regular file of this size, and so never keeps its reader waiting.
    pub(crate) fn sized(self, size: Option<u64>) -> Self {
        Self { size, ..self }
    }

    /// Text that was given as a puzzle, so it has at least one record, if only a malformed one.
    pub(crate) fn puzzle(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            size: Some(text.len() as u64),
            origin: Origin::Puzzle(text.into()),
            reader: None,
            folders: Vec::new(),
        }
    }

    /// Its reader, which is opened by the first call.
    pub(super) fn open(&mut self, options: &ReadOptions, stop: &StopFlag) -> io::Result<&mut Reader> {
        let reader = match (self.reader.take(), &mut self.origin) {
            (Some(reader), _) => reader,
            (None, Origin::File(path)) => {
                Reader::open(path, &ReadOptions { folders: self.folders.clone(), ..options.clone() })?
            }
            (None, Origin::Puzzle(text)) => Reader::of_puzzle(text, options),
            (None, Origin::Stream(open)) => match open.take().ok_or(io::ErrorKind::BrokenPipe)? {
                open if self.size.is_some() => Reader::new(open()?, options),
                open => Reader::new(Stream::start(open, Arc::clone(stop))?, options),
            },
        };
        Ok(self.reader.insert(reader))
    }

    pub(super) fn is_open(&self) -> bool {
        self.reader.is_some()
    }

    pub(super) fn is_stream(&self) -> bool {
        matches!(self.origin, Origin::Stream(_))
    }

    /// Closes a file before its turn, which then starts from its beginning. A stream has to stay open.
    pub(super) fn close_for_now(&mut self) {
        self.reader.take_if(|_| !matches!(self.origin, Origin::Stream(_)));
    }
}

pub(super) fn failure(name: &Arc<str>, error: &io::Error) -> Error {
    Error::io("read", escape::terminal(name), error)
}
