//! The inputs that a command line names, and keeping outputs from destroying them.

use super::output::is_dash;
use super::signals;
use crate::format::ReadOptions;
use crate::run::{Error, Input, Inputs, Result, files_of};
use crate::text::escape;
use same_file::Handle;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf};

/// Which files some inputs are.
#[derive(Clone)]
pub struct InputFiles {
    files: Vec<InputFile>,
    /// The files that a directory would have stood for, were they not outputs.
    left_out: Vec<FileId>,
    pub has_stdin: bool,
    /// The files in directories that have no known extension.
    pub passed_over: u64,
}

#[derive(Clone)]
struct InputFile {
    name: String,
    /// Only a regular file has one.
    id: Option<FileId>,
    /// Whether a directory stood for it.
    is_from_folder: bool,
}

impl InputFiles {
    /// Checks every file, so that a wrong name is found before any work is done.
    pub fn open(puzzles: &[String], paths: &[PathBuf], options: ReadOptions) -> Result<(Self, Inputs)> {
        let (mut files, mut inputs) = (Vec::new(), Vec::new());
        for (text, number) in puzzles.iter().zip(1..) {
            let name = format!("puzzle-{number}");
            inputs.push(Input::puzzle(&name, text));
            files.push(InputFile { name, id: None, is_from_folder: false });
        }
        let (paths, passed_over) = files_of(paths)?;
        let stdout = FileId::of_stream(Handle::stdout()).map(|(file, _)| file);
        for listed in &paths {
            let path = &listed.path;
            let (name, file) = if is_dash(path) {
                let (file, size) = FileId::of_stream(Handle::stdin()).unzip();
                inputs.push(Input::reader("stdin", io::stdin()).sized(size));
                ("stdin".to_owned(), file)
            } else {
                inputs.push(listed.input()?);
                (escape::terminal(&path.to_string_lossy()).into_owned(), FileId::of_path(path))
            };
            // As after `> FILE` or `>> FILE`.
            if file.is_some() && file == stdout {
                if listed.is_from_folder {
                    inputs.pop();
                    continue;
                }
                return Err(Error::new(format_args!(
                    "cannot read {name}: it is also the output; use -o to replace it"
                )));
            }
            files.push(InputFile { name, id: file, is_from_folder: listed.is_from_folder });
        }
        let mut inputs = Inputs::new(inputs, ReadOptions { may_map: true, ..options });
        inputs.on_begin = signals::blame_shrinking_on;
        let has_stdin = paths.iter().any(|listed| is_dash(&listed.path));
        Ok((Self { files, left_out: Vec::new(), has_stdin, passed_over }, inputs))
    }

    /// A directory does not stand for a file that the run writes.
    pub fn leave_out(&mut self, output: Option<&Path>, inputs: &mut Inputs) {
        let Some(output) = output.filter(|path| !is_dash(path)).and_then(FileId::of_path) else { return };
        for number in (0..self.files.len()).rev() {
            if self.files[number].is_from_folder && self.files[number].id == Some(output) {
                self.files.remove(number);
                inputs.remove(number);
                self.left_out.push(output);
            }
        }
    }

    /// Whether this file was [left out](Self::leave_out), and is not named as an input either.
    pub(super) fn is_unread(&self, path: &Path) -> bool {
        FileId::of_path(path).is_some_and(|file| self.left_out.contains(&file))
            && self.replaced_by(Some(path)).is_none()
    }

    /// The number and the name of the input that a file written to `output` would replace.
    pub fn replaced_by(&self, output: Option<&Path>) -> Option<(usize, &str)> {
        let output = FileId::of_path(output.filter(|path| !is_dash(path))?)?;
        let number = self.files.iter().position(|file| file.id == Some(output))?;
        Some((number, &self.files[number].name))
    }

    /// Refuses a report that would take the place of an input.
    pub fn check_apart_from(&self, report: Option<&Path>) -> Result<()> {
        match self.replaced_by(report) {
            Some((_, name)) => Err(Error::new(format_args!("a report cannot replace the input {name}"))),
            None => Ok(()),
        }
    }
}

/// Whether two paths name one regular file.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    FileId::of_path(one).is_some_and(|file| Some(file) == FileId::of_path(other))
}

/// Which regular file a name or a stream stands for. It is a hash, since a `Handle` keeps its file open, and a run may
/// have more inputs than a process may open.
#[derive(Clone, Copy, PartialEq, Eq)]
struct FileId(u64);

impl FileId {
    fn of_path(path: &Path) -> Option<Self> {
        // Opening a named pipe would wait for its writer.
        if path.is_file() { Self::of(&Handle::from_path(path).ok()?) } else { None }
    }

    /// With its size.
    fn of_stream(stream: io::Result<Handle>) -> Option<(Self, u64)> {
        let stream = stream.ok()?;
        Some((Self::of(&stream)?, stream.as_file().metadata().ok()?.len()))
    }

    fn of(handle: &Handle) -> Option<Self> {
        let is_regular = handle.as_file().metadata().ok()?.is_file();
        is_regular.then(|| Self(BuildHasherDefault::<DefaultHasher>::new().hash_one(handle)))
    }
}
