//! Text for people: escaping, numbers and options in messages, and the names of choices. Nothing here knows of boards.

#[cfg(feature = "bulk")]
pub mod escape;
mod message;
mod named;
pub mod words;

pub use message::{Message, SetTo, Setting, Spelling};
pub use named::{Choice, Named};
