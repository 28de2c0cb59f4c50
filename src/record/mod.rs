//! The one data model: a batch of records, each with its board or its error, its place, its stored solution and its
//! other fields. Files, Parquet and arrays all become [`Records`], and every operation starts from them.

mod batch;
mod board;
mod error;
#[cfg_attr(not(feature = "parquet"), allow(dead_code))]
mod leaf;
mod status;
mod stored;
mod value;

pub use batch::{Boards, Details, Record, Records};
pub use board::{Board, BoardBuf};
pub use error::{Advice, RecordError};
pub use status::{Status, Statuses};
pub use value::{Column, Field, Kind, Role, Row, Value, Values};
pub use {leaf::Leaf, stored::Stored};
#[cfg(feature = "parquet")]
pub use {
    leaf::{Cursor, Mark},
    stored::{Footer, LeafAt, StoredColumn},
};
