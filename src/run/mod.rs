//! A source, an operation and a sink, spread over threads. A run returns, whatever goes wrong.
//!
//! ```text
//! Inputs ─ cut a chunk ─┬─ parse ─ number ─ operation ─ render ─┬─ Sink, in order
//!    (one at a time)    └───────────── every thread ────────────┘
//! ```

mod answers;
mod error;
mod folder;
mod input;
mod inputs;
mod job;
mod sink;
mod source;
mod stream;
mod summary;
#[cfg(test)]
mod tests;

pub use answers::AnswerFile;
pub use error::{Error, Result};
pub use folder::files_of;
pub use input::Input;
pub use inputs::Inputs;
pub use job::Job;
pub use sink::{ChunkOutput, Discard, Sink};
pub use source::Source;
pub use summary::Summary;
