//! Writing, in two steps. Workers turn records into bytes with a [`PuzzleWriter`] or a [`RowWriter`], knowing nothing
//! of the records before theirs. A [`Document`] then joins those pieces, in order, into one well-formed file.

mod blank;
mod cells;
mod document;
mod grid;
mod kept;
mod opensudoku;
#[cfg(feature = "parquet")]
mod parquet;
mod puzzles;
mod refusal;
mod rows;
mod walls;

pub use document::Document;
pub use grid::aligned_grid;
#[cfg(feature = "internals")]
pub use kept::free_name;
pub use puzzles::{Entry, PuzzleFormat, PuzzleWriter};
pub use {blank::Blank, refusal::Unwritable};
pub use {cells::RowFormat, rows::RowWriter};
