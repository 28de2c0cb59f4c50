//! What all commands share.
//!
//! A batch command opens a [`Batch`], and says what a worker does with the [`Items`] of one chunk: it writes results
//! and statuses on a [`Sheet`]. The frame does the rest: reading, threads, order, notes, progress, the exit code.
//! `src/cli/count.rs` is a short example.

mod args;
mod batch;
pub mod console;
mod desk;
mod exit;
mod input;
mod items;
mod output;
mod pass_on;
mod progress;
mod relay;
mod sheet;
mod signals;
mod status;
mod tuning;

pub use args::{BatchArgs, RunArgs, TableFormat, choice};
pub use batch::{Batch, Pace};
pub use console::Console;
pub use exit::{Error, Exit, Result};
pub use input::{InputArgs, Inputs};
pub use items::{Item, Items};
pub use output::Output;
pub use pass_on::PassOn;
pub use progress::Progress;
pub use sheet::Sheet;
pub use status::{Status, Statuses};

/// Readies the process for a command that runs to an end.
pub fn prepare() {
    signals::install();
    tuning::keep_freed_memory();
    tuning::widen_pipes();
}
