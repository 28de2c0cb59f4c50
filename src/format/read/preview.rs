//! What a caller can learn of an input before its first record.

use crate::record::{Column, Field, Kind, Records, Role, Value};
use crate::variant;
use std::collections::HashMap;

/// What the start of an input shows of its records.
#[derive(Clone, Debug, Default)]
pub struct Preview {
    /// A table's columns, or the keys of the first objects.
    pub columns: Vec<Column>,
    pub carrier: Carrier,
    /// One of its first boards for each kind of rules that they have, but the classic ones.
    pub examples: Vec<variant::Board>,
    /// Whether its text began with a byte-order mark.
    pub has_bom: bool,
}

/// What an input's records are carried in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Carrier {
    /// Nothing: it has neither a header nor a record.
    #[default]
    Blank,
    /// A line each. The text beside a puzzle makes fields that have no names.
    Lines,
    /// The rows of a table. Its header is as written, with its line end, or empty.
    Csv {
        delimiter: u8,
        header: Vec<u8>,
    },
    JsonLines,
    JsonArray,
    Parquet,
    /// Grids, other JSON, XML or source code. Only the boards and their named fields are carried.
    Document,
}

impl Preview {
    /// What some records show. If the columns are `known`, only their rules.
    pub(super) fn of(sample: &Records, known: Vec<Field>) -> Self {
        let mut examples = HashMap::new();
        for board in sample.boards().variants() {
            examples.entry((board.rules(), board.symbols(), board.constraints().is_empty())).or_insert(board);
        }
        let fields = if known.is_empty() { sample.iter().flat_map(|record| record.fields()).collect() } else { known };
        Self { columns: columns_of(&fields), examples: examples.into_values().cloned().collect(), ..Self::default() }
    }
}

/// The columns that some fields make, each with the kind of all its values.
fn columns_of(fields: &[Field]) -> Vec<Column> {
    // A kind is unknown while all are null.
    let (mut columns, mut places) = (Vec::<(&str, Option<Kind>, Role)>::new(), HashMap::new());
    for field in fields {
        let place = *places.entry(&field.name).or_insert(columns.len());
        if place == columns.len() {
            columns.push((&field.name, None, field.role));
        }
        let (_, kind, role) = &mut columns[place];
        *kind = kind.iter().copied().chain(kind_of(&field.value)).reduce(Kind::joined);
        *role = if field.role == Role::Other { *role } else { field.role };
    }
    columns.into_iter().map(|(name, kind, role)| Column::new(name, kind.unwrap_or(Kind::Text), role)).collect()
}

fn kind_of(value: &Value) -> Option<Kind> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(_) => Kind::Bool,
        Value::Integer(_) => Kind::Integer,
        Value::Json(text) if text.starts_with(['[', '{', '"']) => Kind::Json,
        Value::Number(_) | Value::Json(_) => Kind::Number,
        _ => Kind::Text,
    })
}
