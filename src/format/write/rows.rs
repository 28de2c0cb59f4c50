//! Tables with named columns, as CSV, JSON, JSON Lines or Parquet.

use super::blank::Blank;
use super::document::Document;
use super::refusal::Unwritable;
use crate::record::{Board, Column, Field, Kind, Record, Role, Value};
use crate::text::{Choice, Named, escape};
use std::fmt::Display;
use std::io::Write;

/// The columns that say which record a row is about.
const RECORD_COLUMNS: [(&str, Kind); 4] =
    [("index", Kind::Integer), ("source", Kind::Text), ("line", Kind::Integer), ("puzzle", Kind::Board)];

/// The formats of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    Csv,
    Json,
    Jsonl,
    #[cfg(feature = "parquet")]
    Parquet,
}

impl Named for RowFormat {
    fn choices() -> Vec<Choice<Self>> {
        vec![
            Choice::new(Self::Csv, "csv", "A table with a header"),
            Choice::new(Self::Json, "json", "One array of objects"),
            Choice::new(Self::Jsonl, "jsonl", "An object a line"),
            #[cfg(feature = "parquet")]
            Choice::new(Self::Parquet, "parquet", "Typed columns"),
        ]
    }
}

/// Writes the rows of one table. Workers share it.
#[derive(Clone, Debug)]
pub struct RowWriter {
    format: RowFormat,
    blank: Blank,
    columns: Vec<Column>,
    /// For each column, all that stands between the value before and its own.
    leads: Vec<Vec<u8>>,
    /// Whether a jigsaw's regions follow the table's own columns.
    has_regions: bool,
    /// If the input's fields are carried over, its names for the last columns.
    kept: Option<Vec<String>>,
}

impl RowWriter {
    pub fn new(format: RowFormat, columns: &[(&str, Kind)]) -> Self {
        let mut writer =
            Self { format, blank: Blank::Dot, columns: Vec::new(), leads: Vec::new(), has_regions: false, kept: None };
        columns.iter().for_each(|&(name, kind)| writer.add_column(Column::new(name, kind, Role::Other)));
        writer
    }

    /// A table of `index,source,line,puzzle`, and then these columns.
    pub fn about_records(format: RowFormat, columns: &[(&str, Kind)]) -> Self {
        Self::new(format, &[&RECORD_COLUMNS, columns].concat())
    }

    pub fn with_blank(self, blank: Blank) -> Self {
        Self { blank, ..self }
    }

    /// Appends the column `regions`, for a table of jigsaws.
    pub fn with_regions(mut self, has_regions: bool) -> Self {
        if has_regions {
            self.add_column(Column::new("regions", Kind::Text, Role::Other));
        }
        Self { has_regions, ..self }
    }

    /// Carries the input's fields over, in these columns at the end.
    pub fn keeping<'a>(mut self, columns: impl IntoIterator<Item = &'a Column>) -> Self {
        let mut kept = Vec::new();
        for column in columns.into_iter().filter(|column| is_kept(column.role)) {
            kept.push(column.name.clone());
            self.add_column(Column { name: self.free_name(&column.name), ..column.clone() });
        }
        Self { kept: Some(kept), ..self }
    }

    /// The fields of `record`, if they are carried over.
    #[inline]
    pub fn kept_fields<'a>(&self, record: Record<'a>) -> Vec<Field<'a>> {
        let mut fields = if self.kept.is_some() { record.fields() } else { Vec::new() };
        fields.retain(|field| is_kept(field.role));
        fields
    }

    fn free_name(&self, name: &str) -> String {
        free_name(name, self.columns.iter().map(|column| column.name.as_str()))
    }

    fn add_column(&mut self, column: Column) {
        self.leads.push(self.lead(&column.name, self.columns.is_empty()));
        self.columns.push(column);
    }

    fn is_json(&self) -> bool {
        matches!(self.format, RowFormat::Json | RowFormat::Jsonl)
    }

    fn lead(&self, name: &str, is_first: bool) -> Vec<u8> {
        let mut lead = Vec::from(match (self.format, is_first) {
            (_, false) => ",",
            (RowFormat::Json, true) => ",\n{",
            (RowFormat::Jsonl, true) => "{",
            (_, true) => "",
        });
        if self.is_json() {
            escape::json(&mut lead, name);
            lead.push(b':');
        }
        lead
    }

    /// The file that the rows go into.
    pub fn document(&self) -> Document {
        match self.format {
            RowFormat::Csv => {
                let mut header = Vec::new();
                for (column, lead) in self.columns.iter().zip(&self.leads) {
                    self.cell(&mut header, lead, &column.name.as_str().into());
                }
                header.push(b'\n');
                Document::new(header, "", "")
            }
            RowFormat::Json => Document::new("[", ",", "\n]\n"),
            RowFormat::Jsonl => Document::default(),
            #[cfg(feature = "parquet")]
            RowFormat::Parquet => Document::parquet(self.columns.clone()),
        }
    }

    /// Appends a row, whose values are of their columns' kinds. Columns that are given no value are empty.
    #[inline]
    pub fn write<'v>(&self, out: &mut Vec<u8>, values: impl IntoIterator<Item = Value<'v>>) {
        self.write_of(out, None, values);
    }

    /// The same for a row about a board, which may have regions.
    #[inline]
    pub fn write_of<'v>(&self, out: &mut Vec<u8>, board: Option<Board>, values: impl IntoIterator<Item = Value<'v>>) {
        self.write_keeping(out, board, values, Vec::new())
            .expect("only a field can be of another kind than its column");
    }

    /// Appends a row to a table [about records](Self::about_records).
    #[inline]
    pub fn write_about<'v>(
        &self,
        out: &mut Vec<u8>,
        record: Record,
        values: impl IntoIterator<Item = Value<'v>>,
    ) -> Result<(), Unwritable> {
        let about = [record.index().into(), record.source().into(), record.line().into(), record.board().into()];
        let start = out.len();
        let column = self.cells(out, 0, about).and_then(|column| self.cells(out, column, values));
        column
            .and_then(|column| self.end(out, column, record.board(), self.kept_fields(record)))
            .inspect_err(|_| out.truncate(start))
    }

    /// Appends a row, with `fields` in the [kept](Self::keeping) columns.
    pub(super) fn write_keeping<'v>(
        &self,
        out: &mut Vec<u8>,
        board: Option<Board>,
        values: impl IntoIterator<Item = Value<'v>>,
        fields: Vec<Field>,
    ) -> Result<(), Unwritable> {
        let start = out.len();
        self.cells(out, 0, values)
            .and_then(|column| self.end(out, column, board, fields))
            .inspect_err(|_| out.truncate(start))
    }

    /// Writes values from `column` on, and returns the next column.
    #[inline]
    fn cells<'v>(
        &self,
        out: &mut Vec<u8>,
        column: usize,
        values: impl IntoIterator<Item = Value<'v>>,
    ) -> Result<usize, Unwritable> {
        values.into_iter().try_fold(column, |column, value| {
            #[cfg(feature = "parquet")]
            if self.format == RowFormat::Parquet {
                return super::parquet::pack(out, &self.columns[column], &value, self.blank).map(|()| column + 1);
            }
            self.cell(out, &self.leads[column], &value);
            Ok(column + 1)
        })
    }

    fn end(
        &self,
        out: &mut Vec<u8>,
        column: usize,
        board: Option<Board>,
        mut fields: Vec<Field>,
    ) -> Result<(), Unwritable> {
        let kept = self.kept.as_deref().unwrap_or_default();
        let own = self.columns.len() - kept.len() - usize::from(self.has_regions);
        let regions = self.has_regions.then(|| board.and_then(Board::regions).into());
        let mut column = self.cells(out, column, (column..own).map(|_| Value::Null).chain(regions))?;
        // Backwards, each is the last one left when the fields come in the header's order.
        fields.reverse();
        for name in kept {
            column = match fields.iter().rposition(|field| field.name == **name).map(|place| fields.remove(place)) {
                Some(field)
                    if self.columns[column].stored_as.is_some() && !self.is_json() && self.format != RowFormat::Csv =>
                {
                    out.extend_from_slice(&field.stored);
                    column + 1
                }
                field => self.cells(out, column, [field.map(|field| field.value).into()])?,
            };
        }
        // The objects of JSON need not all have the same keys.
        for field in fields.iter().rev() {
            match &field.value {
                value if self.is_json() => self.cell(out, &self.lead(&self.free_name(&field.name), false), value),
                Value::Null => {}
                _ => return Err(Unwritable::LateField(field.name.to_string())),
            }
        }
        match self.format {
            RowFormat::Csv => out.push(b'\n'),
            RowFormat::Json => out.push(b'}'),
            RowFormat::Jsonl => out.extend_from_slice(b"}\n"),
            #[cfg(feature = "parquet")]
            RowFormat::Parquet => {}
        }
        Ok(())
    }

    fn cell(&self, out: &mut Vec<u8>, lead: &[u8], value: &Value) {
        let is_csv = self.format == RowFormat::Csv;
        let literal = |out: &mut Vec<u8>, value: &dyn Display| write!(out, "{value}").expect("a Vec takes every write");
        match lead {
            &[comma] => out.push(comma),
            lead => out.extend_from_slice(lead),
        }
        match value {
            Value::Integer(number) => out.extend_from_slice(itoa::Buffer::new().format(*number).as_bytes()),
            Value::Bool(truth) => literal(out, truth),
            Value::Rating(rating) => literal(out, rating),
            Value::Number(number) if number.is_finite() || is_csv => literal(out, number),
            Value::Null if is_csv => {}
            Value::Null | Value::Number(_) => out.extend_from_slice(b"null"),
            Value::Text(text) | Value::Json(text) if is_csv => escape::csv(out, text),
            Value::Text(text) => escape::json(out, text),
            Value::Bytes(bytes) => self.cell(out, &[], &String::from_utf8_lossy(bytes).as_ref().into()),
            Value::Json(json) => escape::within_json(out, json),
            Value::Board(board) => {
                out.extend((!is_csv).then_some(b'"'));
                self.blank.write(out, *board);
                out.extend((!is_csv).then_some(b'"'));
            }
        }
    }
}

/// The table's own columns hold the board and its rules.
fn is_kept(role: Role) -> bool {
    !matches!(role, Role::Puzzle | Role::Rules)
}

/// `name`, with `input_` before it for as long as it is taken.
pub fn free_name<'a>(name: &str, taken: impl Iterator<Item = &'a str> + Clone) -> String {
    let mut name = name.to_owned();
    while taken.clone().any(|taken| taken.eq_ignore_ascii_case(&name)) {
        name.insert_str(0, "input_");
    }
    name
}
