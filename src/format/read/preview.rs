//! What a caller can learn of an input before its first record.

use crate::record::{Column, Field, Kind, Role, Value};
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

/// The columns that some fields make, each with the kind of all its values.
#[derive(Default)]
pub struct Columns {
    /// The kind is unknown while all are null.
    columns: Vec<(Column, Option<Kind>)>,
    places: HashMap<String, usize>,
}

impl Columns {
    pub fn add(&mut self, field: &Field) {
        let kind = match &field.value {
            Value::Null => None,
            Value::Bool(_) => Some(Kind::Bool),
            Value::Integer(_) => Some(Kind::Integer),
            Value::Json(text) if text.starts_with(['[', '{', '"']) => Some(Kind::Json),
            Value::Number(_) | Value::Json(_) => Some(Kind::Number),
            _ => Some(Kind::Text),
        };
        let place = self.places.get(&*field.name).copied().unwrap_or_else(|| {
            self.places.insert(field.name.to_string(), self.columns.len());
            self.columns.push((Column::new(&*field.name, Kind::Text, field.role), None));
            self.columns.len() - 1
        });
        let (column, known) = &mut self.columns[place];
        if field.role != Role::Other {
            column.role = field.role;
        }
        *known = known.iter().copied().chain(kind).reduce(Kind::joined);
    }

    pub fn finish(self) -> Vec<Column> {
        self.columns.into_iter().map(|(column, kind)| Column { kind: kind.unwrap_or(Kind::Text), ..column }).collect()
    }
}
