//! Reading and writing puzzles. `docs/formats.md` describes the formats as a user meets them.

#[cfg(feature = "parquet")]
mod leaf;
#[cfg(any(test, feature = "internals"))]
pub mod probe;
mod read;
mod write;

pub use read::{After, Carrier, InputFormat, Joiner, Layout, NO_TEXT, Preview, ReadOptions, Reader, SHRANK};
pub use read::{last_full_board, parse_board_in};
pub use write::aligned_grid;
pub use write::{Blank, Document, Entry, PuzzleFormat, PuzzleWriter, RowFormat, RowWriter, Unwritable};
#[cfg(feature = "internals")]
pub use {read::board_of_values, read::push_answer, write::free_name};

#[cfg(test)]
mod tests;
