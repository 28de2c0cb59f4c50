//! The puzzles that a bank must not have.

use crate::cli::shared::against::{check_kept, remember};
use crate::cli::shared::{InputFiles, Outputs};
use crate::format::ReadOptions;
use crate::ops::dedupe::Seen;
use crate::run::{Error, Job, Result};
use crate::text::escape;
use std::path::{Path, PathBuf};

/// Reads them from `paths`. A bad record gets its note in `outputs`, whose files are `written`.
pub fn read(
    paths: &[PathBuf],
    options: ReadOptions,
    written: [Option<&Path>; 2],
    job: &Job,
    outputs: &mut Outputs,
) -> Result<Seen> {
    let (files, inputs) = InputFiles::open(&[], paths, options)?;
    for output in written {
        check_kept(&files, output)?;
    }
    let mut seen = Seen::default();
    let read = remember(inputs, &mut seen, job, outputs)?;
    // The wrong file would otherwise look just like one with nothing to leave out.
    match read.without_puzzles().find(|input| input.skipped > 0) {
        Some(input) => Err(Error::new(format_args!("--against: {} has no puzzles", escape::terminal(&input.name)))),
        None => Ok(seen),
    }
}
