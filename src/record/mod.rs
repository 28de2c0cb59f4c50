//! The one data model: a batch of records, each with its board or its error, its place, its stored solution and its
//! other fields. Files, Parquet and arrays all become [`Records`], and every operation starts from them.

mod batch;
mod board;
mod error;
mod status;
mod value;

pub use batch::{Boards, Details, Record, Records};
pub use board::{Board, BoardBuf};
pub use error::{Advice, RecordError};
pub use status::{Status, Statuses};
pub use value::{Column, Field, Kind, Role, Row, Value};
