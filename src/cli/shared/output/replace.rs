//! Putting a finished file in the place of an old one, so that the same people may read and write it.

use super::name::shown;
use crate::cli::shared::signals::Temporary;
use crate::run::Error;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Gives `finished` the name `path`. Where a rename cannot stand in for the old file, its content is written over
/// instead: the old one is a mount point, say, or has an owner to whom we may not give a file.
pub fn put_in_place(finished: &Path, path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if old.is_file() => take_access(finished, path, &old)
            .and_then(|()| fs::rename(finished, path))
            .or_else(|_| write_over(finished, path)),
        _ => fs::rename(finished, path),
    }
}

/// Copies `finished` into the old file, which stays the same file.
pub fn write_over(finished: &Path, path: &Path) -> io::Result<()> {
    let (mut from, mut to) = (File::open(finished)?, File::options().write(true).open(path)?);
    let length = io::copy(&mut from, &mut to)?;
    to.set_len(length)?;
    sync(&to)
}

/// Keeps a result that could not take the name `path`, and says where it is.
pub fn keep_result(result: Temporary, path: &Path, cause: &io::Error) -> Error {
    let error = Error::io("write", shown(path), cause);
    if !result.path().exists() {
        return error;
    }
    let error = Error::new(format_args!("{error}; the result is kept in {}", shown(result.path())));
    result.keep();
    error
}

/// Waits until the file is on its disk, so that a power cut cannot leave an empty file in place of the old one.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // Some file systems have no such step.
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
        outcome => outcome,
    }
}

/// The mode for a file that will replace `old`. Until it does, it is open only to its owner.
#[cfg(unix)]
pub fn mode_meanwhile(old: Option<&Metadata>) -> u32 {
    use std::os::unix::fs::MetadataExt;
    old.map_or(0o666, |old| old.mode() & 0o600)
}

#[cfg(not(unix))]
pub fn mode_meanwhile(_: Option<&Metadata>) -> u32 {
    0o666
}

/// The mode comes last: before the group and the ACL, it would open the file to the wrong people.
fn take_access(new: &Path, _path: &Path, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        std::os::unix::fs::lchown(new, Some(old.uid()), Some(old.gid()))?;
    }
    #[cfg(target_os = "linux")]
    take_acl(new, _path)?;
    fs::set_permissions(new, old.permissions())
}

#[cfg(target_os = "linux")]
fn take_acl(new: &Path, old: &Path) -> rustix::io::Result<()> {
    use rustix::fs::{XattrFlags, getxattr, lremovexattr, lsetxattr};
    use rustix::io::Errno;
    const ACL: &str = "system.posix_acl_access";
    const LARGEST_ATTRIBUTE: usize = 64 << 10;

    let mut acl = vec![0; LARGEST_ATTRIBUTE];
    match getxattr(old, ACL, &mut acl[..]) {
        Ok(length) => lsetxattr(new, ACL, &acl[..length], XattrFlags::empty()),
        // The new file may have had one from its folder.
        Err(Errno::NODATA) => {
            lremovexattr(new, ACL).or_else(|error| if error == Errno::NODATA { Ok(()) } else { Err(error) })
        }
        Err(Errno::NOTSUP) => Ok(()),
        Err(error) => Err(error),
    }
}
