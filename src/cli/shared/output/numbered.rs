//! A file for each picture. They wait in a temporary folder, and take their names together when the run is sure.

use super::name::shown;
use super::replace;
use crate::cli::shared::pictures::{PLACEHOLDER, is_numbered};
use crate::cli::shared::signals::{self, Temporary};
use crate::run::{Error, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many as the largest index has.
const MAX_DIGITS: usize = 20;

/// Files whose names differ only in the index, so that no input can steer them.
pub struct NumberedFiles {
    folder: PathBuf,
    before: String,
    digits: usize,
    after: String,
    /// Tells the files that may not be replaced.
    pub is_input: Box<dyn Fn(&Path) -> bool + Send>,
    /// The temporary folder, once there is a picture.
    waiting: Option<Temporary>,
}

impl NumberedFiles {
    /// Reads `img/p{index}.png` or `img/p{index:04}.png`.
    pub fn new(path: &Path) -> Option<Self> {
        let folder = path.parent().filter(|folder| !is_numbered(folder))?.to_owned();
        let (before, rest) = path.file_name()?.to_str()?.split_once(PLACEHOLDER)?;
        let (width, after) = rest.split_once('}')?;
        let digits = if width.is_empty() { 0 } else { width.strip_prefix(':')?.parse().ok()? };
        if digits > MAX_DIGITS || [before, after].iter().any(|text| text.contains(['{', '}'])) {
            return None;
        }
        let (before, after) = (before.to_owned(), after.to_owned());
        Some(Self { folder, before, digits, after, is_input: Box::new(|_| false), waiting: None })
    }

    pub fn save(&mut self, index: u64, picture: &[u8]) -> Result<()> {
        let Self { before, digits, after, .. } = &*self;
        let name = format!("{before}{index:0digits$}{after}");
        self.save_as(&name, picture).map_err(|error| Error::io("write", shown(&self.folder.join(name)), &error))
    }

    fn save_as(&mut self, name: &str, picture: &[u8]) -> io::Result<()> {
        self.check_replaceable(&self.folder.join(name))?;
        let waiting = match &self.waiting {
            Some(waiting) => waiting,
            None => {
                fs::create_dir_all(&self.folder)?;
                self.waiting.insert(Temporary::folder_in(&self.folder)?)
            }
        };
        signals::uninterrupted(|| File::create_new(waiting.path().join(name)))?.write_all(picture)
    }

    fn check_replaceable(&self, path: &Path) -> io::Result<()> {
        match path.metadata() {
            Err(_) => Ok(()),
            Ok(old) if !old.is_file() => Err(io::Error::other("a picture can replace only a plain file")),
            Ok(_) if (self.is_input)(path) => Err(io::Error::other("a picture cannot replace an input")),
            // A rename would replace a read-only one.
            Ok(_) => File::options().append(true).open(path).map(drop),
        }
    }

    pub fn sync(&self) -> io::Result<()> {
        self.waiting.as_ref().map_or(Ok(()), |waiting| sync_files_in(waiting.path()))
    }

    pub fn take_names(&mut self) -> Result<()> {
        let Some(waiting) = self.waiting.take() else { return Ok(()) };
        let mut path = self.folder.clone();
        let named = fs::read_dir(waiting.path()).and_then(|pictures| {
            for picture in pictures {
                let picture = picture?;
                path = self.folder.join(picture.file_name());
                replace::put_in_place(&picture.path(), &path)?;
            }
            Ok(())
        });
        named.map_err(|cause| replace::keep_result(waiting, &path, &cause))
    }
}

/// One wait for the disk, where a wait for each file would take longer than drawing it.
#[cfg(target_os = "linux")]
fn sync_files_in(folder: &Path) -> io::Result<()> {
    Ok(rustix::fs::syncfs(File::open(folder)?)?)
}

#[cfg(not(target_os = "linux"))]
fn sync_files_in(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        replace::sync(&File::options().append(true).open(entry?.path())?)?;
    }
    Ok(())
}
