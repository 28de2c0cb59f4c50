//! What the commands share: options, the terminal, signals and output files.
//!
//! A command opens a [`Task`], hands it an operation, and says how each answer is written. `src/cli/count.rs` is a
//! short example.

pub mod against;
mod args;
pub mod console;
mod criteria;
pub mod engine;
mod files;
mod format;
mod labels;
mod output;
mod outputs;
mod pass_on;
mod pictures;
mod progress;
mod replace;
mod seed;
pub mod signals;
mod spelling;
mod tables;
mod task;
mod tuning;
mod verbatim;

pub use args::{BatchArgs, RulesArgs, RunArgs};
pub use console::{Console, Exit};
pub use criteria::{CeilingArgs, CriteriaArgs, GradesArgs};
pub use files::{InputFiles, is_same_file};
pub use format::{Format, Line, Page, choice, named, side_format};
pub use labels::Emptied;
pub use output::{Output, check_extensions};
pub use outputs::Outputs;
pub use pass_on::{Afresh, PassOn};
pub use pictures::Pictures;
pub use progress::Progress;
pub use replace::Holds;
pub use seed::SeedArgs;
pub use spelling::as_flag;
pub use tables::choose_columns;
pub use task::{NO_TABLE, Task};

/// Readies the process for a command.
pub fn prepare() {
    signals::install();
    #[cfg(feature = "parquet")]
    hide_expected_panics();
    tuning::keep_freed_memory();
    tuning::widen_pipes();
}

/// A damaged Parquet file is reported once, as an error.
#[cfg(feature = "parquet")]
fn hide_expected_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |about| {
        if !crate::format::is_panic_expected() {
            usual(about);
        }
    }));
}
