//! Where a run's results arrive in order: its output files, its notes and its progress bar.

use super::console::{Console, Exit, STRONG, status_style};
use super::output::Output;
use super::progress::Progress;
use super::spelling::as_flag;
use crate::format::Piece;
use crate::ops::{MAX_NOTES, Note, Tally};
use crate::record::Statuses;
use crate::run::{Error, Result, Sink};
use crate::text::words::{grouped, joined};

pub struct Outputs {
    pub console: Console,
    pub main: Output,
    /// It takes its name together with the main one.
    pub side: Option<Output>,
    /// So does this one, which its command has written itself.
    pub extra: Option<Output>,
    pub progress: Progress,
    pub tally: Tally,
}

impl Outputs {
    pub fn new(console: Console, main: Output) -> Self {
        Self {
            console,
            main,
            side: None,
            extra: None,
            progress: Progress::hidden(),
            tally: Tally::new(Statuses::PROPER),
        }
    }

    /// Writes a piece of each output. Once nobody reads any of them, as after `| head`, this cancels the run. Until then
    /// it goes on, so that a named file is finished.
    pub fn write_both(&mut self, main: &Piece, side: &Piece) -> Result<()> {
        for (output, piece) in [(Some(&mut self.main), main), (self.side.as_mut(), side)] {
            match output.filter(|_| !piece.is_empty()) {
                Some(output) if output.is_terminal() => self.progress.suspend(|| output.write(piece))?,
                Some(output) => output.write(piece)?,
                None => {}
            }
        }
        if self.are_closed() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub fn are_closed(&self) -> bool {
        self.main.is_closed() && self.side.as_ref().is_none_or(Output::is_closed)
    }

    pub(super) fn exit(&self) -> Exit {
        if self.tally.rejected == 0 { Exit::Success } else { Exit::Rejected }
    }

    /// The line that stands for the notes that were not shown, if there is one.
    pub(super) fn unshown_notes(&self) -> String {
        match self.tally.rejected.saturating_sub(MAX_NOTES as u64) {
            more @ 1.. if self.tally.notes.len() == MAX_NOTES => format!("... and {} more\n", grouped(more)),
            _ => String::new(),
        }
    }

    /// `2 unique, 1 malformed`.
    pub(super) fn statuses(&self) -> String {
        let palette = self.console.stderr_palette();
        let paint = |name| palette.paint(status_style(name), name);
        joined(", ", self.tally.counts().map(|(status, count)| format!("{} {}", grouped(count), paint(status.name()))))
    }

    /// Ends the outputs and gives the files their names. Returns whether anyone still read them.
    /// If the run `made_nothing`, old files stay as they were.
    pub fn commit(self, made_nothing: bool) -> Result<bool> {
        let mut outputs = Vec::new();
        for output in [Some(self.main), self.side, self.extra].into_iter().flatten() {
            match output.replaces().filter(|_| made_nothing) {
                Some(name) => {
                    self.console.insist(format_args!("{name} is left as it was, because the run made nothing"))
                }
                None => outputs.push(output),
            }
        }
        let has_kept_all = outputs.is_empty();
        Ok(Output::commit_all(outputs)? || has_kept_all)
    }

    /// Whether a run over so many records has no result. A filter that passes none of them has one, and so has a check
    /// that reports finding none.
    pub(super) fn made_nothing_of(&self, records: u64) -> bool {
        if self.main.is_empty() { self.tally.rejected >= records } else { records == 0 && self.tally.rejected == 0 }
    }
}

impl Sink for Outputs {
    fn write(&mut self, main: &Piece, side: &Piece, tally: Tally) -> Result<()> {
        let written = self.write_both(main, side);
        let notes = self.tally.add(tally);
        if !notes.is_empty() {
            let palette = self.console.stderr_palette();
            let line = |Note { location, name, detail }: &Note| {
                let detail = detail.worded(as_flag);
                format!("{}: {}: {detail}", palette.paint(STRONG, location), palette.paint(status_style(name), name))
            };
            self.progress.suspend(|| self.console.say(joined("\n", notes.iter().map(line))));
        }
        written
    }

    fn progress(&mut self, bytes: u64, records: u64) {
        self.progress.set(bytes, records);
    }
}
