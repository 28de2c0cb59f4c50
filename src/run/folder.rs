//! The files that a directory stands for.

use super::error::{Error, Result};
use super::input::Input;
use crate::record::{Kind, Value};
use crate::text::escape;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// With `.gz` or `.zst` after them or not.
const TEXT_EXTENSIONS: [&str; 13] =
    ["csv", "json", "jsonl", "ndjson", "opensudoku", "sdk", "sdm", "sdx", "ss", "sudoku", "tsv", "txt", "xml"];
const PARQUET_EXTENSIONS: [&str; 3] = ["parq", "parquet", "pq"];
/// What the folder of the rows with no value is called, after its `=`.
const NO_VALUE: &str = "__HIVE_DEFAULT_PARTITION__";

/// A path that was given, or a file under one.
pub struct Listed {
    pub path: PathBuf,
    pub is_from_folder: bool,
    /// The `name=value` folders on the way down to it.
    folders: Vec<(String, Kind, Value<'static>)>,
}

impl Listed {
    /// See [`Input::file`].
    pub fn input(&self) -> Result<Input> {
        let mut input = Input::file(&self.path)?;
        input.folders.clone_from(&self.folders);
        Ok(input)
    }
}

/// The files that some paths stand for, and how many more there were. A directory stands for those under it that have a
/// known extension, in sorted order, hidden ones aside.
pub fn files_of(paths: &[PathBuf]) -> Result<(Vec<Listed>, u64)> {
    let (mut files, mut passed_over) = (Vec::new(), 0);
    for path in paths {
        if path.as_os_str() == "-" || !path.is_dir() {
            files.push(Listed { path: path.clone(), is_from_folder: false, folders: Vec::new() });
            continue;
        }
        let mut found = walk(path)?;
        // Beside Parquet, `_SUCCESS`, `_metadata` and `_delta_log/` are the writer's own notes.
        let is_note = |file: &PathBuf| below(path, file).any(|name| name.starts_with('_') && !name.contains('='));
        if found.iter().any(|file| has_extension(file, &PARQUET_EXTENSIONS) && !is_note(file)) {
            found.retain(|file| !is_note(file));
            #[cfg(feature = "parquet")]
            leave_out_empty_parts(&mut found);
        }
        let count = found.len();
        found.retain(|file| has_extension(file, &TEXT_EXTENSIONS) || has_extension(file, &PARQUET_EXTENSIONS));
        if found.is_empty() {
            let known = [&TEXT_EXTENSIONS[..], &PARQUET_EXTENSIONS].concat().join(", .");
            return Err(Error::new(format_args!("cannot read {}: no file in it ends in .{known}", shown(path))));
        }
        passed_over += (count - found.len()) as u64;
        files.extend(with_folders(path, found));
    }
    Ok((files, passed_over))
}

/// A table that is all empty keeps one part, which has its columns.
#[cfg(feature = "parquet")]
fn leave_out_empty_parts(files: &mut Vec<PathBuf>) {
    let is_empty = |file: &mut PathBuf| has_extension(file, &PARQUET_EXTENSIONS) && crate::format::is_empty_part(file);
    let empty: Vec<PathBuf> = files.extract_if(.., is_empty).collect();
    if !files.iter().any(|file| has_extension(file, &PARQUET_EXTENSIONS)) {
        files.extend(empty.into_iter().max_by_key(|file| file.metadata().map_or(0, |about| about.len())));
    }
}

fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|error| {
            let cause = error.io_error().map_or("a link leads back to it".to_owned(), ToString::to_string);
            Error::new(format_args!("cannot read {}: {cause}", shown(error.path().unwrap_or(folder))))
        })?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

fn shown(path: &Path) -> String {
    escape::terminal(&path.to_string_lossy()).into_owned()
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let name = name.strip_suffix(".gz").or(name.strip_suffix(".zst")).unwrap_or(&name);
    name.rsplit_once('.').is_some_and(|(_, extension)| extensions.contains(&extension))
}

/// The names on the way from `folder` down to `path`.
fn below(folder: &Path, path: &Path) -> impl Iterator<Item = String> {
    path.iter().skip(folder.iter().count()).map(|name| name.to_string_lossy().into_owned())
}

/// A column of folders holds integers only if every one of its values is spelled as one: `7`, and not `007`.
fn with_folders(folder: &Path, files: Vec<PathBuf>) -> impl Iterator<Item = Listed> {
    let pairs = |file: &PathBuf| {
        let (mut pairs, mut names) = (Vec::new(), HashSet::new());
        for name in below(folder, file.parent().unwrap_or(folder)) {
            if let Some((name, value)) = name.split_once('=').filter(|(name, _)| !name.is_empty())
                && names.insert(name.to_owned())
            {
                pairs.push((unescaped(name), (value != NO_VALUE).then(|| unescaped(value))));
            }
        }
        pairs
    };
    let integer = |text: &str| text.parse().ok().filter(|number: &i64| number.to_string() == text);
    let all: Vec<_> = files.iter().map(pairs).collect();
    let texts = all.iter().flatten().filter(|(_, value)| value.as_deref().is_some_and(|text| integer(text).is_none()));
    let texts: HashSet<_> = texts.map(|(name, _)| name.clone()).collect();
    files.into_iter().zip(all).map(move |(path, pairs)| {
        let column = |(name, value): (String, Option<String>)| match texts.contains(&name) {
            true => (name, Kind::Text, value.into()),
            false => (name, Kind::Integer, value.as_deref().and_then(integer).into()),
        };
        Listed { path, is_from_folder: true, folders: pairs.into_iter().map(column).collect() }
    })
}

/// `very%20hard` is `very hard`.
fn unescaped(name: &str) -> String {
    let mut parts = name.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let digits = part.get(..2).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        match digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(part[2..].bytes())),
            None => bytes.extend([b'%'].into_iter().chain(part.bytes())),
        }
    }
    String::from_utf8(bytes).unwrap_or_else(|_| name.to_owned())
}
