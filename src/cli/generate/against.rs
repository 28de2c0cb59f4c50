//! The puzzles that a bank must not have.

use crate::cli::shared::{InputFiles, Outputs};
use crate::format::ReadOptions;
use crate::ops::dedupe::{Classify, Seen};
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
    if let Some((_, name)) = written.into_iter().find_map(|path| files.replaced_by(path)) {
        return Err(Error::new(format_args!("the output cannot replace the --against file {name}")));
    }
    let mut seen = Seen::default();
    let read =
        job.in_order(inputs, &Classify, |batch, out| seen.sift(batch, &mut out.tally, |_, _, _| Ok(())), outputs)?;
    // The wrong file would otherwise look just like one with nothing to leave out.
    match read.without_puzzles().find(|input| input.skipped > 0) {
        Some(input) => Err(Error::new(format_args!("--against: {} has no puzzles", escape::terminal(&input.name)))),
        None => Ok(seen),
    }
}
