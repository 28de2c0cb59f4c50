//! f-puzzles links, which SudokuPad opens too: JSON, packed into the address.

mod keys;
mod payload;
mod read;
mod write;

#[cfg(any(test, feature = "internals"))]
pub use payload::pack;
pub use read::{has_payload, is_link, read};
pub use write::write;
