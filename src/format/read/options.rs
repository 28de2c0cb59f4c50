//! What a caller says of an input, and what it learns before the first record.

use crate::record::{Column, Field, Kind, Value};
use crate::text::{Choice, Named};
use crate::variant::Notation;
use std::collections::HashMap;

/// The formats that `--from` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Detected from the content.
    Auto,
    /// A puzzle a line, with no title.
    Line,
    /// Nine rows to a puzzle.
    Grid,
    /// A table with commas, semicolons or tabs.
    Csv,
    /// JSON or JSON Lines.
    Json,
    /// Array literals in source code.
    Code,
    /// OpenSudoku's XML.
    Opensudoku,
    /// QQWing's lines or grids.
    Qqwing,
}

impl Named for InputFormat {
    fn choices() -> Vec<Choice<Self>> {
        vec![
            Choice::new(Self::Auto, "auto", "Detect it from the content").aliases(&["pencilmarks"]),
            Choice::new(Self::Line, "line", "A puzzle a line, with no title").aliases(&["lines", "sdm", "hodoku"]),
            Choice::new(Self::Grid, "grid", "Nine rows to a puzzle, among any prose")
                .aliases(&["compact", "sdk", "ss", "sdx"]),
            Choice::new(Self::Csv, "csv", "A table with commas, semicolons or tabs").aliases(&["tsv"]),
            Choice::new(Self::Json, "json", "JSON or JSON Lines").aliases(&["jsonl"]),
            Choice::new(Self::Code, "code", "Array literals in source code"),
            Choice::new(Self::Opensudoku, "opensudoku", "OpenSudoku's XML").aliases(&["xml"]),
            Choice::new(Self::Qqwing, "qqwing", "QQWing's lines or grids, less the solutions below them"),
        ]
    }
}

/// What the user said about an input, in place of detection.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The input's format.
    pub from: Option<InputFormat>,
    /// The puzzle's column, by name or by number from 1, or its key in JSON.
    pub column: Option<String>,
    /// The stored solution's column, or its path.
    pub solution_column: Option<String>,
    /// A column or key of someone's answers. It holds neither the puzzle nor its solution, whatever boards are in it.
    pub answer_column: Option<String>,
    /// Whether a puzzle may be held back for a solution that stands apart. The records are the same either way.
    pub wants_solutions: bool,
    /// Whether a format that keeps its columns apart has to decode the other ones.
    pub wants_fields: bool,
    /// `None` for classic 9×9.
    pub notation: Option<Notation>,
    /// Whether each line or row is someone's answer, whose board is the last full one in its text.
    pub are_answers: bool,
    /// The `name=value` folders that a Parquet file was found in, which are columns of its table.
    pub folders: Vec<(String, Kind, Value<'static>)>,
}

impl ReadOptions {
    pub(super) fn is_answer_column(&self, name: &str) -> bool {
        self.answer_column.as_ref().is_some_and(|column| column.eq_ignore_ascii_case(name))
    }
}

/// What the start of an input shows of its records.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// A table's other columns, or the other keys of the first objects.
    pub columns: Vec<Column>,
    /// Present if every record can be passed on as written.
    pub verbatim: Option<Verbatim>,
    /// Whether its fields have types, as in JSON and Parquet.
    pub is_typed: bool,
    /// Whether every record has the same typed fields, as in Parquet.
    pub has_schema: bool,
    /// Whether there are keys around the records, which are no fields of theirs: `title` in `{"title":…,"puzzles":[…]}`.
    pub has_outer_keys: bool,
    /// Whether the input is known to have neither a header nor a record.
    pub is_blank: bool,
}

/// What records that are passed on as written need around them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verbatim {
    /// As written, with its line end. It may be empty.
    pub header: Vec<u8>,
    pub is_json_lines: bool,
}

/// The columns that some fields make, each with the kind of all its values.
pub(super) fn columns_of<'a>(fields: impl Iterator<Item = Field<'a>>) -> Vec<Column> {
    let (mut columns, mut places) = (Vec::<(Column, Option<Kind>)>::new(), HashMap::new());
    for field in fields {
        let kind = match &field.value {
            Value::Null => None,
            Value::Bool(_) => Some(Kind::Bool),
            Value::Integer(_) => Some(Kind::Integer),
            Value::Json(text) if text.starts_with(['[', '{']) => Some(Kind::Json),
            Value::Number(_) | Value::Json(_) => Some(Kind::Number),
            _ => Some(Kind::Text),
        };
        let place = *places.entry(field.name.clone()).or_insert(columns.len());
        if place == columns.len() {
            columns.push((Column::new(field.name, Kind::Text, field.role), None));
        }
        let (column, known) = &mut columns[place];
        if field.role == crate::record::Role::Solution {
            column.role = field.role;
        }
        *known = known.iter().copied().chain(kind).reduce(Kind::joined);
    }
    columns.into_iter().map(|(column, kind)| Column { kind: kind.unwrap_or(Kind::Text), ..column }).collect()
}

/// What the start of an input shows of its records.
#[derive(Clone, Debug, Default)]
pub struct Preview {
    /// A table's columns, or the keys of the first objects.
    pub columns: Vec<Column>,
    pub carrier: Carrier,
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

impl From<Layout> for Preview {
    fn from(layout: Layout) -> Self {
        let carrier = match layout.verbatim {
            _ if layout.is_blank => Carrier::Blank,
            _ if layout.has_schema => Carrier::Parquet,
            Some(Verbatim { is_json_lines: true, .. }) => Carrier::JsonLines,
            Some(Verbatim { header, .. }) if header.is_empty() => Carrier::Lines,
            Some(Verbatim { header, .. }) => Carrier::Csv { delimiter: b',', header },
            None => Carrier::Document,
        };
        Self { columns: layout.columns, carrier, has_bom: false }
    }
}
