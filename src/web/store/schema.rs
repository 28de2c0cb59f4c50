//! The schema's versions, and the way from each to the next.

use super::error::OpenError;
use rusqlite::{Connection, TransactionBehavior};
use std::path::Path;

/// A database at version N has run the first N. To change the schema, append one: a released one is never edited.
pub(super) const MIGRATIONS: &[&str] = &[include_str!("1.sql"), include_str!("2.sql")];

/// Marks the file as ours, in SQLite's header.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"9fld");

/// Checks the database, then brings it to the latest version, all or nothing.
pub(super) fn upgrade(connection: &mut Connection, path: &Path, migrations: &[&str]) -> Result<(), OpenError> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let pragma = |name| transaction.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    if pragma("application_id")? != APPLICATION_ID && path.metadata()?.len() > 0 {
        return Err(OpenError::Foreign);
    }
    let version = usize::try_from(pragma("user_version")?).map_err(|_| OpenError::Foreign)?;
    let (done, pending) =
        migrations.split_at_checked(version).ok_or(OpenError::Newer { version, known: migrations.len() })?;
    verify(&transaction, done)?;
    if !pending.is_empty() {
        transaction.execute_batch(&pending.concat())?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", migrations.len() as i64)?;
    }
    Ok(transaction.commit()?)
}

/// The pages are sound, and every column that these migrations make is there.
fn verify(connection: &Connection, migrations: &[&str]) -> Result<(), OpenError> {
    let finding: String = connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    if finding != "ok" {
        return Err(OpenError::Damaged(finding.lines().last().unwrap_or_default().to_owned()));
    }
    let model = Connection::open_in_memory()?;
    model.execute_batch(&migrations.concat())?;
    let present = columns(connection)?;
    match columns(&model)?.into_iter().find(|column| !present.contains(column)) {
        Some(column) => Err(OpenError::Damaged(format!("{column} is missing"))),
        None => Ok(()),
    }
}

fn columns(connection: &Connection) -> rusqlite::Result<Vec<String>> {
    let query =
        "SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'";
    connection.prepare(query)?.query_map([], |row| row.get(0))?.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_migration_keeps_the_data_and_a_failed_one_changes_nothing() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut connection = Connection::open(file.path()).unwrap();
        let first = "CREATE TABLE t (a); INSERT INTO t VALUES (7);";
        let second = "ALTER TABLE t ADD b DEFAULT 8;";
        upgrade(&mut connection, file.path(), &[first]).unwrap();

        let before = std::fs::read(file.path()).unwrap();
        upgrade(&mut connection, file.path(), &[first, second, "nonsense;"]).unwrap_err();
        assert_eq!(std::fs::read(file.path()).unwrap(), before);

        upgrade(&mut connection, file.path(), &[first, second]).unwrap();
        assert_eq!(connection.query_row("SELECT sum(a * b) FROM t", [], |row| row.get(0)), Ok(56));
        let older = upgrade(&mut connection, file.path(), &[first]);
        assert!(matches!(older, Err(OpenError::Newer { version: 2, known: 1 })));
    }
}
