//! What an output's name promises, and refusing a name that the command cannot live up to.

use super::compress::Codec;
use crate::cli::shared::pictures::is_numbered;
use crate::run::{Error, Result};
use crate::text::escape;
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// Formats that no `-f` names. Our text under such a name would pass for a damaged file.
const FOREIGN: &str = "7z arrow avro bmp br bz2 db doc docx duckdb eps epub feather gif gz h5 hdf5 ipc jpeg jpg lz4 mat \
    npy npz ods odt orc pdf pickle pkl png ps pt pth rar rds rtf safetensors sqlite sqlite3 tar tgz tif tiff webp xls \
    xlsb xlsm xlsx xz zip zst";
/// Formats that some commands write and others do not.
const OURS: &str = "csv htm html json jsonl ndjson opensudoku sdk sdm ss svg tsv xml";
const TABLES: &[&str] = &["csv", "tsv", "json", "jsonl"];

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The extension that says what a file holds, in lower case: `csv` for `a.CSV`, `a.csv.gz` and `a.csv.zst`.
pub fn extension(path: &Path) -> Option<String> {
    let name = if Codec::named_by(path).is_some() { Path::new(path.file_stem()?) } else { path };
    Some(name.extension()?.to_str()?.to_ascii_lowercase())
}

/// The names of the formats that an extension can stand for.
pub fn formats_of(extension: &str) -> Vec<&str> {
    match extension {
        "htm" => vec!["html"],
        "ndjson" => vec!["jsonl"],
        "parq" | "pq" => vec!["parquet"],
        "xml" => vec!["junit", "opensudoku"],
        name => vec![name],
    }
}

pub(super) fn promises_parquet(path: &Path) -> bool {
    extension(path).is_some_and(|extension| formats_of(&extension) == ["parquet"])
}

/// Refuses a name such as `a.xlsx`. `offered` has those of such formats that the command does write.
pub(super) fn check(path: &Path, offered: &[&str]) -> Result<()> {
    if is_numbered(path) {
        let rule = "{index} is for pictures of boards: a name ending in .svg or .png, in convert, generate or solve";
        return Err(refusal(path, rule));
    }
    if let Some(codec) = Codec::named_by(path).filter(|_| promises_parquet(path)) {
        return Err(refusal(path, format_args!("Parquet is compressed already; leave off .{}", codec.extension())));
    }
    check_among(FOREIGN, path, offered)
}

/// Refuses a name such as `repair -o a.svg`: that of a format which the command's `-f` does not list.
pub fn check_extensions(command: &clap::Command, given: &clap::ArgMatches) -> Result<()> {
    let option = command.get_arguments().find(|option| option.get_id() == "format");
    let values = option.map(clap::Arg::get_possible_values).unwrap_or_default();
    let formats: Vec<_> = values.iter().map(|value| value.get_name()).collect();
    let outputs =
        [("output", &formats[..]), ("stats", TABLES), ("duplicates", TABLES), ("wrong", TABLES), ("html", &["html"])];
    for (option, offered) in outputs {
        if let Ok(Some(path)) = given.try_get_one::<PathBuf>(option)
            && !is_numbered(path)
        {
            check_among(OURS, path, offered)?;
        }
    }
    Ok(())
}

fn check_among(known: &str, path: &Path, offered: &[&str]) -> Result<()> {
    match extension(path).filter(|extension| known.split(' ').any(|known| known == extension)) {
        Some(extension) if !formats_of(&extension).iter().any(|format| offered.contains(format)) => {
            Err(refusal(path, format_args!("this command makes no .{extension} files; its --help lists the formats")))
        }
        _ => Ok(()),
    }
}

/// As it may be shown on a terminal.
pub(super) fn shown(path: &Path) -> String {
    escape::terminal(&path.to_string_lossy()).into_owned()
}

pub(super) fn refusal(path: &Path, why: impl Display) -> Error {
    Error::new(format_args!("cannot write {}: {why}", shown(path)))
}
