//! The options that many commands take.
//!
//! These structs have plain comments, because clap would show a doc comment as the help of each command that uses them.

use super::format::{by_extension, choice, named};
use crate::format::{Blank, InputFormat, ReadOptions};
use crate::generate::variant::{Genre, Theme};
use crate::ops::{Search, demands};
use crate::record::Status;
use crate::run::{Error, Result};
use crate::solve::Solver;
use crate::text::Named;
use crate::variant::{Notation, Size};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::num::NonZeroUsize;
use std::path::PathBuf;

const MAX_THREADS: i64 = 1024;

// For every command that makes results.
#[derive(Debug, clap::Args)]
pub struct RunArgs {
    /// Write to FILE, which is replaced only when the run finishes
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// How to write an empty cell [default: .]
    #[arg(long, value_name = "CHAR", value_parser = named::<Blank>(), help_heading = "Output")]
    pub blank: Option<Blank>,
    /// Write only these columns of a table, in this order
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = "Output")]
    pub columns: Option<Vec<String>>,
    /// The most threads to use [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl RunArgs {
    /// `None` stands for all cores.
    pub fn threads(&self) -> Option<NonZeroUsize> {
        NonZeroUsize::new(self.threads?.into())
    }

    /// The format that `-f` named, else the one that the output's extension names, else the default.
    pub fn format<F: Named + Default>(&self, named: Option<F>) -> F {
        named.or_else(|| by_extension(self.output.as_deref()?)).unwrap_or_default()
    }
}

// Where the puzzles come from.
#[derive(Debug, clap::Args)]
pub struct InputArgs {
    /// The files or directories to read, in order; - or none is standard input
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// A puzzle to read before any file; may be repeated
    #[arg(short, long = "puzzle", value_name = "TEXT", allow_hyphen_values = true, help_heading = "Input")]
    pub(super) puzzles: Vec<String>,
    /// The input's format [default: detected]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = named::<InputFormat>(), help_heading = "Input")]
    from: Option<InputFormat>,
    /// The column that holds the puzzles, or a path such as metadata.puzzle [default: detected]
    #[arg(long, value_name = "PATH", help_heading = "Input")]
    pub column: Option<String>,
    /// The column or path that holds the stored solutions [default: detected]
    #[arg(long, value_name = "PATH", help_heading = "Input")]
    solution_column: Option<String>,
}

// Other sizes and rules.
#[derive(Debug, clap::Args)]
pub struct RulesArgs {
    /// The side of the boards: 4, 6, 8, 9, 12 or 16 [default: each row's own, else 9]
    #[arg(long, value_name = "N", help_heading = "Rules")]
    pub(super) size: Option<Size>,
    /// What holds each digit once, besides rows and columns [default: each row's own, else classic]
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = "Rules")]
    #[arg(value_parser = plain_genres())]
    variant: Option<Genre>,
    /// The characters for the digits, such as 0123456789ABCDEF [default: 1 to 9, then A to G]
    #[arg(long, value_name = "TEXT", help_heading = "Rules")]
    symbols: Option<String>,
}

impl RulesArgs {
    /// `None` for classic 9×9.
    pub fn notation(&self) -> Result<Option<Notation>> {
        self.variant
            .unwrap_or_default()
            .notation(self.size.unwrap_or(Size::NINE), self.symbols.as_deref())
            .map_err(Error::new)
    }

    /// Only `generate` takes one.
    pub fn theme(&self) -> Option<Theme> {
        self.variant?.theme()
    }

    /// Lets `--variant` name a theme too.
    pub fn with_themes(variant: clap::Arg) -> clap::Arg {
        variant.value_parser(choice(&Genre::ALL, Genre::name)).help("The kind of puzzle [default: classic]")
    }

    /// Refuses `what`, if it `is_asked` for under other rules than the classic ones.
    pub fn only_classic(&self, is_asked: bool, what: &str) -> Result<()> {
        demands::only_classic(self.notation()?, is_asked, what).map_err(Error::new)
    }
}

/// A theme is known, so that it can be refused with its reason.
fn plain_genres() -> impl TypedValueParser<Value = Genre> {
    let names = Genre::ALL.map(|genre| PossibleValue::new(genre.name()).hide(genre.theme().is_some()));
    PossibleValuesParser::new(names)
        .try_map(|text| text.parse::<Genre>().map_err(|unknown| unknown.to_string())?.for_reading())
}

// For every command that reads records.
#[derive(Debug, clap::Args)]
pub struct BatchArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub run: RunArgs,
    /// Carry the input's other columns and keys into a table
    #[arg(long, help_heading = "Output")]
    pub keep_columns: bool,
    /// Accept records with these statuses too
    #[arg(long, value_name = "STATUS,...", value_delimiter = ',', ignore_case = true, value_parser = named::<Status>())]
    pub allow: Vec<Status>,
    #[command(flatten)]
    pub rules: RulesArgs,
    /// Give up on a board after N search nodes: with naive or forward, and for other sizes and rules
    #[arg(long, value_name = "N", default_value_t = Solver::DEFAULT_MAX_NODES, help_heading = "Engine")]
    max_nodes: u64,
}

impl BatchArgs {
    pub(super) fn options(&self) -> Result<ReadOptions> {
        let (InputArgs { from, column, solution_column, .. }, notation) = (&self.input, self.rules.notation()?);

        let (column, solution_column) = (column.clone(), solution_column.clone());
        let notation = notation.unwrap_or_default();
        let (fixes_size, fixes_variant) = (self.rules.size.is_some(), self.rules.variant.is_some());
        Ok(ReadOptions {
            from: *from,
            column,
            solution_column,
            notation,
            fixes_size,
            fixes_variant,
            ..ReadOptions::default()
        })
    }

    pub fn search(&self) -> Search {
        Search { max_nodes: self.max_nodes, ..Search::default() }
    }
}
