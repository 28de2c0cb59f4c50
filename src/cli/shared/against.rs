//! The files of `--against`, whose puzzles `dedupe` and `generate` leave out.

use super::files::InputFiles;
use super::outputs::Outputs;
use crate::ops::dedupe::{Classify, Seen};
use crate::run::{Error, Inputs, Job, Result, Summary};
use std::path::Path;

/// Refuses an output that would take the place of one of them.
pub fn check_kept(against: &InputFiles, output: Option<&Path>) -> Result<()> {
    match against.replaced_by(output) {
        Some((_, name)) => Err(Error::new(format_args!("the output cannot replace the --against file {name}"))),
        None => Ok(()),
    }
}

/// Adds their puzzles to `seen`. A bad record gets its note in `outputs`.
pub fn remember(against: Inputs, seen: &mut Seen, job: &Job, outputs: &mut Outputs) -> Result<Summary> {
    job.in_order(against, &Classify, |batch, out| seen.sift(batch, &mut out.tally, |_, _, _| Ok(())), outputs)
}
