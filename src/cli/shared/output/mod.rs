//! Where results go: standard output, a device or pipe, or a file that takes its name only when it is whole.

mod compress;
mod name;
mod numbered;
mod pending;
mod replace;

pub use name::{check_extensions, extension, formats_of, is_dash};

use super::pictures::{self, Pictures};
use super::signals;
use crate::format::{Document, Piece};
use crate::run::{Error, Result};
use compress::{Codec, Compressed};
use numbered::NumberedFiles;
use pending::Pending;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// An output of a run. It is not buffered: write a chunk at a time.
/// Dropped uncommitted, it leaves any old file as it was.
pub struct Output {
    name: String,
    target: Target,
    document: Document,
    pending: Option<Pending>,
    /// The refusal to replace the old file with other bytes, if it must not be.
    if_different: Option<Error>,
    /// Whether its name ends in `.parquet`.
    promises_parquet: bool,
    /// The format that it takes pictures in.
    pictures: Option<Pictures>,
    /// Whether no piece has come yet. A document's header and end are no pieces.
    is_empty: bool,
}

enum Target {
    Stdout {
        is_terminal: bool,
    },
    File(File),
    /// A file for each picture.
    Numbered(NumberedFiles),
    /// A pipe whose reader has gone.
    Closed,
    Compressed(Compressed<File>),
}

impl Output {
    /// Opens `path`; `None` and `-` are standard output. A name that ends in `.gz` or `.zst` is compressed.
    /// `offered` has the extensions of the binary formats that the command can write.
    pub fn create(path: Option<&Path>, offered: &[&str]) -> Result<Self> {
        let Some(path) = path.filter(|path| !is_dash(path)) else {
            return Ok(Self::new("standard output".into(), Target::Stdout { is_terminal: io::stdout().is_terminal() }));
        };
        name::check(path, offered)?;
        let name = name::shown(path);
        let (file, pending) = pending::open(path).map_err(|error| Error::io("write", &name, &error))?;
        let target = match Codec::named_by(path) {
            Some(codec) => Target::Compressed(Compressed::new(file, codec)),
            None => Target::File(file),
        };
        Ok(Self { pending, promises_parquet: name::promises_parquet(path), ..Self::new(name, target) })
    }

    /// The same for a command that can draw its boards. `format` is the name that `-f` gave.
    pub fn create_for_boards(path: Option<&Path>, offered: &[&str], format: Option<&str>) -> Result<Self> {
        let Some((path, pictures)) = path.zip(path.and_then(Pictures::named_by)) else {
            return Self::create(path, offered);
        };
        let refusal = |why: &str| name::refusal(path, why);
        if let Some(format) = format.filter(|&format| (format, pictures) != ("svg", Pictures::Svg)) {
            return Err(refusal(&format!("the name asks for pictures, and -f for {format}")));
        }
        let output = if pictures::is_numbered(path) {
            let rule = "the file's own name takes one {index}, or {index:04} for 0001, and no other braces";
            Self::new(name::shown(path), Target::Numbered(NumberedFiles::new(path).ok_or_else(|| refusal(rule))?))
        } else {
            Self::create(Some(path), &["png"])?
        };
        Ok(Self { pictures: Some(pictures), ..output })
    }

    fn new(name: String, target: Target) -> Self {
        Self {
            name,
            target,
            document: Document::default(),
            pending: None,
            if_different: None,
            promises_parquet: false,
            pictures: None,
            is_empty: true,
        }
    }

    /// If it takes pictures, this draws its pieces.
    pub fn pictures(&self) -> Option<Pictures> {
        self.pictures
    }

    /// Keeps numbered files from replacing those that `is_input` knows.
    pub(super) fn spare(&mut self, is_input: impl Fn(&Path) -> bool + Send + 'static) {
        if let Target::Numbered(files) = &mut self.target {
            files.is_input = Box::new(is_input);
        }
    }

    /// Has the run end with this refusal unless the old file holds just what is written.
    pub(super) fn replace_only_same(&mut self, refusal: Error) {
        self.if_different = Some(refusal);
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// The name of the old file that it would replace.
    pub(super) fn replaces(&self) -> Option<&str> {
        self.pending.as_ref().filter(|pending| pending.path.exists()).map(|_| self.name.as_str())
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.target, Target::Stdout { .. })
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.target, Target::Closed)
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.target, Target::Stdout { is_terminal: true })
    }

    /// Refuses two outputs of which one would replace or garble the other.
    pub fn check_apart_from(&self, other: &Self) -> Result<()> {
        let same_file = matches!((&self.pending, &other.pending), (Some(one), Some(two)) if one.path == two.path);
        if same_file || (self.is_stdout() && other.is_stdout()) {
            return Err(Error::new(format_args!("two outputs cannot both go to {}", self.name)));
        }
        Ok(())
    }

    /// Says what goes before, between and after the pieces that will be written: a header, say. Pictures have none.
    pub fn set_document(&mut self, document: Document) {
        self.document = if self.pictures.is_some() { Document::default() } else { document };
    }

    /// Writes a piece of the document.
    pub fn write(&mut self, piece: &Piece) -> Result<()> {
        if self.pictures.is_some() {
            return Pictures::split(piece).try_for_each(|(index, file)| self.write_picture(index, file));
        }
        self.check_format()?;
        self.is_empty &= piece.is_empty();
        let written = self.document.write(&mut self.target, piece);
        self.settle(written)
    }

    /// Text must not pass for Parquet, nor Parquet garble a terminal.
    fn check_format(&self) -> Result<()> {
        let why = match self.document.is_parquet() {
            true if self.is_terminal() => "Parquet cannot be shown on a terminal; name a file with -o",
            false if self.promises_parquet => "this output is no Parquet; the command's --help lists its formats",
            _ => return Ok(()),
        };
        Err(Error::new(format_args!("cannot write {}: {why}", self.name)))
    }

    fn write_picture(&mut self, index: u64, file: &[u8]) -> Result<()> {
        let is_first = std::mem::replace(&mut self.is_empty, false);
        let written = match &mut self.target {
            Target::Numbered(files) => return files.save(index, file),
            target if is_first => target.write_all(file),
            _ => Err(io::Error::other("a PNG holds one board; for more, put {index} in its name")),
        };
        self.settle(written)
    }

    /// Ends the documents, and gives the files their names. None takes its name unless all could be written.
    /// Returns whether any output is still open.
    pub(super) fn commit_all(outputs: impl IntoIterator<Item = Self>) -> Result<bool> {
        let mut outputs: Vec<_> = outputs.into_iter().collect();
        for output in &mut outputs {
            output.check_format()?;
            let ended = output.end();
            output.settle(ended)?;
            if let (Some(refusal), Some(pending)) = (output.if_different.take(), &output.pending)
                && !pending.is_same_as_old().map_err(|error| Error::io("read", &output.name, &error))?
            {
                return Err(refusal);
            }
        }
        // One that cannot take its name is no reason to throw the others away.
        let named: Vec<_> = signals::uninterrupted(|| outputs.iter_mut().map(Self::take_name).collect());
        let failures: Vec<_> = named.iter().filter_map(|named| Some(named.as_ref().err()?.to_string())).collect();
        if !failures.is_empty() {
            return Err(Error::new(failures.join("\n")));
        }
        Ok(!outputs.iter().all(Self::is_closed))
    }

    fn take_name(&mut self) -> Result<()> {
        match (self.pending.take(), &mut self.target) {
            (Some(pending), _) => pending.take_name(),
            (None, Target::Numbered(files)) => files.take_names(),
            (None, _) => Ok(()),
        }
    }

    fn end(&mut self) -> io::Result<()> {
        // An empty file is no picture.
        if self.pictures.is_some() && self.is_empty {
            self.pending = None;
        }
        std::mem::take(&mut self.document).finish(&mut self.target)?;
        match &mut self.target {
            Target::Compressed(file) => file.finish()?,
            Target::Numbered(files) => files.sync()?,
            _ => {}
        }
        self.pending.as_ref().map_or(Ok(()), Pending::sync)
    }

    /// A reader that has seen enough, as `head` does, is no failure.
    fn settle(&mut self, outcome: io::Result<()>) -> Result<()> {
        match outcome {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.target = Target::Closed,
            outcome => outcome.map_err(|error| Error::io("write", &self.name, &error))?,
        }
        Ok(())
    }
}

/// Each write goes straight out, except to a compressed file.
impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout { .. } => {
                io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()).map(|()| bytes.len())
            }
            Self::File(file) => file.write(bytes),
            Self::Numbered(_) => Err(io::ErrorKind::Unsupported.into()),
            Self::Closed => Ok(bytes.len()),
            Self::Compressed(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
