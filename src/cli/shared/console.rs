//! Standard error: notes, summaries and errors, and their colours.

use super::progress::Progress;
use super::spelling::as_flag;
use crate::record::Status;
use crate::run::Error;
use crate::text::Named;
use crate::text::escape;
use crate::text::words::{counted, rate};
use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
use clap::builder::styling::{AnsiColor, Style};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const STRONG: Style = Style::new().bold();

/// The style of a note's status. Any other problem is doubtful.
pub fn status_style(name: &str) -> Style {
    match Status::named(name) {
        Some(Status::Unique | Status::Solved) => GOOD,
        Some(Status::Unsolvable | Status::Conflict | Status::Malformed) => BAD,
        Some(Status::Multiple | Status::GaveUp) | None => DOUBTFUL,
    }
}

/// The exit code of a run that was not interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// It finished, and every record was acceptable.
    Success = 0,
    /// It finished, and some record was not.
    Rejected = 1,
    /// It could not be done.
    Trouble = 2,
}

/// Whether to use something that suits a terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum When {
    #[default]
    Auto,
    Always,
    Never,
}

impl When {
    fn or_else(self, auto: impl FnOnce() -> bool) -> bool {
        self == Self::Always || (self == Self::Auto && auto())
    }
}

// The options that say how much to tell, and how. They go before or after the command's name.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(next_help_heading = "Messages")]
pub struct Console {
    /// No summary, progress or per-puzzle notes on standard error
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Show a progress bar; auto means on a terminal
    #[arg(long, value_name = "WHEN", default_value = "auto", global = true)]
    progress: When,
    /// Use colour; auto means on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value = "auto", global = true)]
    color: When,
}

impl Console {
    /// The colours for an output that is standard output on a terminal, or else is not.
    pub fn palette(self, is_terminal: bool) -> Palette {
        Palette(self.color.or_else(|| is_terminal && AutoStream::choice(&io::stdout()) != ColorChoice::Never))
    }

    pub fn stderr_palette(self) -> Palette {
        Palette(self.color.or_else(|| AutoStream::choice(&io::stderr()) != ColorChoice::Never))
    }

    /// A progress bar for a job of `total` units, if that is known.
    pub fn progress(self, total: Option<u64>) -> Progress {
        let wanted = !self.quiet && self.progress.or_else(|| io::stderr().is_terminal() && !is_dumb_terminal());
        if wanted {
            Progress::new(total, self.progress == When::Always, self.stderr_palette().is_on())
        } else {
            Progress::hidden()
        }
    }

    /// Writes a line, unless `--quiet`.
    pub fn say(self, line: impl Display) {
        if !self.quiet {
            self.insist(line);
        }
    }

    /// Writes a line, even with `--quiet`. If standard error is gone, there is nobody left to tell.
    pub fn insist(self, line: impl Display) {
        let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
    }

    /// Tells why a run stopped short, and gives its exit code.
    pub fn report(self, error: &Error) -> Exit {
        if *error == Error::Cancelled {
            return Exit::Success;
        }
        let message = error.message().worded(as_flag);
        let lines: Vec<_> = message.lines().map(escape::terminal).collect();
        self.insist(format_args!("{} {}", self.stderr_palette().paint(BAD, "error:"), lines.join("\n")));
        Exit::Trouble
    }
}

fn is_dumb_terminal() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// Colours, or the lack of them.
#[derive(Clone, Copy, Debug)]
pub struct Palette(bool);

impl Palette {
    pub fn is_on(self) -> bool {
        self.0
    }

    pub fn paint(self, style: Style, text: impl Display) -> impl Display {
        let style = if self.0 { style } else { Style::new() };
        std::fmt::from_fn(move |f| write!(f, "{style}{text}{style:#}"))
    }
}

/// `3 puzzles in 0.25 s (12 a second)`. A run too short to have a meaningful rate gets the count alone.
pub fn throughput(puzzles: u64, time: std::time::Duration) -> String {
    let (count, seconds) = (counted(puzzles, "puzzle"), time.as_secs_f64());
    if seconds < 0.01 || puzzles == 0 {
        return count;
    }
    format!("{count} in {seconds:.2} s ({})", rate(puzzles, seconds))
}
