//! Reading and writing puzzles. `docs/formats.md` describes the formats as a user meets them.

pub mod constraints;
#[cfg(feature = "parquet")]
mod parquet;
#[cfg(any(test, feature = "internals"))]
pub mod probe;
#[cfg(any(test, feature = "internals"))]
pub mod probe_constraints;
mod read;
mod write;

#[cfg(feature = "internals")]
pub use read::parse_board_with;
pub use read::{After, Carrier, InputFormat, Joiner, Preview, ReadOptions, Reader, SHRANK};
pub use read::{boards_in, last_full_board, parse_board, text_at};
pub use write::{Blank, Document, Entry, PuzzleFormat, PuzzleWriter, RowFormat, RowWriter, Unwritable};
pub use write::{Piece, RuleColumn, aligned_grid};
#[cfg(feature = "internals")]
pub use {read::Cells, read::Extras, write::free_name};
#[cfg(feature = "parquet")]
pub use {
    read::{is_empty_part, is_panic_expected},
    write::{WholeRows, footer_loss},
};

#[cfg(test)]
mod tests;
