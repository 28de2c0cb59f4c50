//! What a profiling run measured and what a dataset holds, and thin renderers of both. A report's size does not depend
//! on the number of puzzles.

mod census;
mod distribution;
mod gate;
mod html;
mod machine;
mod markup;
mod measure;
mod outside;
mod plots;
mod profile;
mod run;
mod scale;
mod sources;
mod stopwatch;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod text_page;
mod times;

pub(crate) use census::{Census, Trait};
pub(crate) use gate::Gate;
pub(crate) use machine::Machine;
pub(crate) use outside::{Blame, Failure, Located, Timed, Trial, WrongAnswer};
pub(crate) use profile::Report;
pub(crate) use stopwatch::{SLOWEST, Stopwatch, Timing};
pub(crate) use text_page::TextPage;
pub(crate) use times::Times;
