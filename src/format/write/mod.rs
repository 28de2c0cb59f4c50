//! Writing, in two steps. Workers turn records into [`Piece`]s with a [`PuzzleWriter`] or a [`RowWriter`], knowing nothing
//! of the records before theirs. A [`Document`] then joins those pieces, in order, into one well-formed file.

mod blank;
mod cells;
mod document;
mod grid;
mod kept;
mod link;
mod opensudoku;
#[cfg(feature = "parquet")]
mod parquet;
#[cfg_attr(not(feature = "parquet"), allow(dead_code))]
mod piece;
mod plain;
mod puzzles;
mod refusal;
mod rows;
mod rules;
mod walls;

pub use document::Document;
pub use grid::aligned_grid;
#[cfg(feature = "internals")]
pub use kept::free_name;
#[cfg(feature = "parquet")]
pub use parquet::{WholeRows, footer_loss};
pub use piece::Piece;
pub use puzzles::{Entry, PuzzleFormat, PuzzleWriter};
pub use {blank::Blank, refusal::Unwritable};
pub use {cells::RowFormat, rows::RowWriter, rules::RuleColumn};
