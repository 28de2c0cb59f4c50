//! Opening the database.

use super::error::OpenError;
use super::schema;
use rusqlite::{Connection, OpenFlags};
use std::path::Path;
use std::{fs, io};

/// An open database, at the latest version. A write is on the disk when its method returns.
pub(crate) struct Store(pub(super) Connection);

impl Store {
    /// Opens the file, making it and its folder on first use. A file that is refused is left as it was.
    pub(crate) fn open(path: &Path) -> Result<Self, OpenError> {
        // To SQLite, some relative names mean a database that is never saved.
        let path = std::path::absolute(path)?;
        create_private(&path)?;
        let mut connection = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        // On macOS, a plain sync leaves the data in the drive's cache.
        connection.execute_batch("PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")?;
        schema::upgrade(&mut connection, &path, schema::MIGRATIONS)?;
        Ok(Self(connection))
    }
}

/// Makes an empty file if there is none. It will hold password hashes, so only its owner may read it.
fn create_private(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let is_file = options.read(true).append(true).create(true).open(path)?.metadata()?.is_file();
    if is_file { Ok(()) } else { Err(io::Error::other("not a regular file")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_is_flushed_through_the_drives_cache() {
        let folder = tempfile::tempdir().unwrap();
        let Store(connection) = Store::open(&folder.path().join("games.sqlite")).unwrap();
        let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0)).unwrap();
        assert_eq!([pragma("synchronous"), pragma("fullfsync")], [3, 1]);
    }
}
