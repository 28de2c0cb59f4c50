//! A file that takes its name only when it is whole.

use super::replace;
use crate::cli::shared::signals::Temporary;
use crate::run::Result;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

/// Dropped, it leaves any old file as it was.
pub struct Pending {
    file: File,
    temporary: Temporary,
    /// The name that it is to take, with no link left in it.
    pub path: PathBuf,
}

impl Pending {
    pub fn sync(&self) -> io::Result<()> {
        replace::sync(&self.file)
    }

    pub fn is_same_as_old(&self) -> io::Result<bool> {
        let (mut old, mut new) =
            (BufReader::new(File::open(&self.path)?), BufReader::new(File::open(self.temporary.path())?));
        loop {
            let (old_part, new_part) = (old.fill_buf()?, new.fill_buf()?);
            let length = old_part.len().min(new_part.len());
            if length == 0 || old_part[..length] != new_part[..length] {
                return Ok(old_part == new_part);
            }
            old.consume(length);
            new.consume(length);
        }
    }

    pub fn take_name(self) -> Result<()> {
        let Self { file, temporary, path } = self;
        drop(file);
        let is_beside = temporary.path().parent() == path.parent();
        let replace = if is_beside { replace::put_in_place } else { replace::write_over };
        replace(temporary.path(), &path).map_err(|cause| replace::keep_result(temporary, &path, &cause))
    }
}

/// The file to write to for `path`. A device, a pipe or a descriptor is written directly, and has nothing pending.
pub fn open(path: &Path) -> io::Result<(File, Option<Pending>)> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        old => Some(old?),
    };
    let links: Vec<_> = std::iter::successors(Some(path.to_owned()), |link| follow(link)).take(64).collect();
    // `/dev/stdout` and its kin stand for an open file, which must stay the same file.
    let is_descriptor = links.iter().any(|link| link.starts_with("/proc") || link.starts_with("/dev/fd"));
    if let Some(old) = &old {
        // For a plain file this only asks whether we may write to it: a rename would replace a read-only one.
        let file = File::options().append(true).open(path)?;
        if is_descriptor || !old.is_file() {
            return Ok((file, None));
        }
    }
    let target = std::path::absolute(&links[links.len() - 1])?;
    let (Some(folder), Some(name)) = (target.parent(), target.file_name()) else {
        return Err(ErrorKind::IsADirectory.into());
    };
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(ErrorKind::IsADirectory.into());
    }
    let (folder, mode) = (folder.canonicalize()?, replace::mode_meanwhile(old.as_ref()));
    let is_shut =
        |error: &io::Error| matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem);
    let (file, temporary) = match Temporary::file_in(&folder, mode) {
        // We may write the file but not its folder, as when it is mounted into a read-only container.
        Err(error) if old.is_some() && is_shut(&error) => Temporary::file_in(&std::env::temp_dir(), mode)?,
        made => made?,
    };
    Ok((file.try_clone()?, Some(Pending { file, temporary, path: folder.join(name) })))
}

/// Where a symbolic link points, whether or not anything is there.
fn follow(link: &Path) -> Option<PathBuf> {
    Some(link.parent()?.join(fs::read_link(link).ok()?))
}
