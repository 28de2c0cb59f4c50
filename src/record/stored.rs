//! Columns and rows just as a Parquet file has them, so that they can be carried to another.

use super::leaf::Leaf;
use std::sync::Arc;

/// A leaf, and the row in it at which a batch begins.
pub type LeafAt = (Arc<Leaf>, usize);

/// One row of a batch, in some of its leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stored<'a> {
    pub leaves: &'a [LeafAt],
    pub place: usize,
}

#[cfg(not(feature = "parquet"))]
pub type StoredType = std::convert::Infallible;
#[cfg(feature = "parquet")]
pub type StoredType = Arc<StoredColumn>;

/// A column at the top of a file's schema. Two are equal if their values mean the same.
#[cfg(feature = "parquet")]
#[derive(Debug)]
pub struct StoredColumn {
    pub field: parquet::schema::types::TypePtr,
    /// What only the footer says of it, such as `("time zone", "Europe/Rome")`.
    pub traits: Vec<(&'static str, String)>,
    /// For each leaf that holds categories, all of them in their order.
    pub categories: Vec<Option<Arc<Leaf>>>,
    pub footer: Arc<Footer>,
}

#[cfg(feature = "parquet")]
impl PartialEq for StoredColumn {
    fn eq(&self, other: &Self) -> bool {
        self.field == other.field && self.traits == other.traits
    }
}

/// What a file says of itself.
#[cfg(feature = "parquet")]
#[derive(Debug)]
pub struct Footer {
    pub schema_name: String,
    pub metadata: Vec<parquet::file::metadata::KeyValue>,
    pub has_rows: bool,
}
