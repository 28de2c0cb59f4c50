//! The options that many commands take.
//!
//! These structs have plain comments, because clap would show a doc comment as the help of each command that uses them.

use super::{InputArgs, Status, output};
use crate::format::{Blank, RowFormat};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::num::NonZeroUsize;
use std::path::PathBuf;

const MAX_THREADS: i64 = 1024;

// For every command that makes results.
#[derive(Debug, clap::Args)]
pub struct RunArgs {
    /// Write to FILE, which takes its name only when the run finishes
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// How to write an empty cell [default: .]
    #[arg(long, value_name = "CHAR", help_heading = "Output")]
    pub blank: Option<Blank>,
    /// The threads to use [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl RunArgs {
    /// `None` stands for all cores.
    pub fn threads(&self) -> Option<NonZeroUsize> {
        NonZeroUsize::new(self.threads?.into())
    }

    /// The format that `-f` named, else the one that the output's extension names, else the default.
    pub fn format<F: ValueEnum + Default>(&self, named: Option<F>) -> F {
        named.or_else(|| self.format_by_extension()).unwrap_or_default()
    }

    pub(super) fn format_by_extension<F: ValueEnum>(&self) -> Option<F> {
        let extension = output::extension(self.output.as_ref()?)?;
        let names: &[&str] = match extension.as_str() {
            "ndjson" => &["jsonl"],
            "xml" => &["junit", "opensudoku"],
            name => &[name],
        };
        names.iter().find_map(|name| F::from_str(name, false).ok())
    }
}

// For every command that reads records.
#[derive(Debug, clap::Args)]
pub struct BatchArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub run: RunArgs,
    /// Carry the input table's other columns into CSV and JSON
    #[arg(long, help_heading = "Output")]
    pub keep_columns: bool,
    /// Accept records with these statuses too
    #[arg(long, value_name = "STATUS,...", value_delimiter = ',', ignore_case = true)]
    pub allow: Vec<Status>,
}

/// The formats of a command that gives a short answer for each record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum TableFormat {
    #[default]
    Line,
    Csv,
    Json,
    Jsonl,
}

impl TableFormat {
    pub fn rows(self) -> Option<RowFormat> {
        match self {
            Self::Line => None,
            Self::Csv => Some(RowFormat::Csv),
            Self::Json => Some(RowFormat::Json),
            Self::Jsonl => Some(RowFormat::Jsonl),
        }
    }
}

/// Parses one of a library type's values by name, as in `choice(&Engine::ALL, Engine::name)`.
pub fn choice<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |text| {
        all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&text)).ok_or("unknown name")
    })
}
