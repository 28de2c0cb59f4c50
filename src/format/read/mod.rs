//! Reading: bytes to records, for any rules, in stages that go one way.
//!
//! | stage | job |
//! |---|---|
//! | [`source`] | Bytes, unpacked and decoded. |
//! | [`sniff`] | The format, from the input's start. |
//! | [`lines`], [`csv`], [`json`], [`parquet`] | Rows, which any worker parses: see [`cut_rows`] and [`batch`]. |
//! | [`document`], [`code`], [`xml`], and grids | Documents, whose boards are paired in order: see [`cut_document`]. |
//! | [`roles`] | Which of a row's fields are its puzzle, its solution and its rules. |
//! | [`cells`] | Text, words or numbers to boards. |
//!
//! A stage takes only what it can judge whatever comes next, so no result depends on how the input arrives.

mod batch;
mod cells;
mod chunk;
mod code;
mod csv;
mod cut_document;
mod cut_rows;
mod document;
mod file;
mod json;
mod json_layout;
mod lines;
mod literal;
mod node;
mod options;
mod pairing;
#[cfg(feature = "parquet")]
mod parquet;
mod preview;
mod quoting;
mod reader;
mod roles;
mod rows;
mod sniff;
mod source;
mod text;
mod xml;

pub use cells::answer::{boards_in, last_full_board};
pub use cells::field::parse_board;
#[cfg(feature = "internals")]
pub use cells::{board::Cells, board::Extras, field::parse_board_with};
pub use chunk::{After, Joiner};
pub use file::SHRANK;
pub use options::{InputFormat, ReadOptions};
#[cfg(feature = "parquet")]
pub use parquet::{is_empty_part, is_panic_expected};
pub use preview::{Carrier, Preview};
pub use reader::Reader;
pub use roles::text_at;
