//! How each format of a table spells a row and its cells.

use super::blank::Blank;
use super::document::Document;
use super::piece::Piece;
use super::plain::{CELL_BYTES, PlainCells};
use super::refusal::Unwritable;
use crate::board::Grid;
use crate::record::{Column, Field, Record, Value};
use crate::text::{Choice, Named, escape};
use std::cell::RefCell;
use std::fmt::Display;
use std::io::Write;

/// The formats of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowFormat {
    Csv,
    Tsv,
    Json,
    Jsonl,
    #[cfg(feature = "parquet")]
    Parquet,
}

impl Named for RowFormat {
    fn choices() -> Vec<Choice<Self>> {
        vec![
            Choice::new(Self::Csv, "csv", "A table with a header"),
            Choice::new(Self::Tsv, "tsv", "The same, with tabs"),
            Choice::new(Self::Json, "json", "One array of objects"),
            Choice::new(Self::Jsonl, "jsonl", "An object a line"),
            #[cfg(feature = "parquet")]
            Choice::new(Self::Parquet, "parquet", "Typed columns"),
        ]
    }
}

impl RowFormat {
    pub fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::Jsonl)
    }

    pub fn is_parquet(self) -> bool {
        !self.is_json() && !self.is_delimited()
    }

    pub(super) fn is_delimited(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv)
    }

    fn delimiter(self) -> u8 {
        if self == Self::Tsv { b'\t' } else { b',' }
    }
}

/// A column, with what can be worked out before the first row.
#[derive(Clone, Debug)]
pub struct Heading {
    pub column: Column,
    /// As in `"name":`.
    json_key: Vec<u8>,
}

impl Heading {
    pub fn new(column: Column) -> Self {
        let mut json_key = Vec::new();
        escape::json(&mut json_key, &column.name);
        json_key.push(b':');
        Self { column, json_key }
    }
}

/// In text, every cell ends with a delimiter, and the row's end takes the place of the last one.
#[derive(Clone, Copy, Debug)]
pub struct Cells {
    pub format: RowFormat,
    pub blank: Blank,
    /// Whether to refuse text that CSV would have to change to make it safe.
    pub is_exact: bool,
}

impl Cells {
    pub fn document<'a>(self, headings: impl Iterator<Item = &'a Heading>) -> Document {
        match self.format {
            RowFormat::Csv | RowFormat::Tsv => {
                let mut header = Piece::default();
                for heading in headings {
                    escape::delimited(&mut header, heading.column.name.as_bytes(), self.format.delimiter());
                    header.push(self.format.delimiter());
                }
                self.end_row(&mut header, 0);
                Document::new(header.as_slice(), "", "")
            }
            RowFormat::Json => Document::new("[", ",", "\n]\n"),
            RowFormat::Jsonl => Document::default(),
            #[cfg(feature = "parquet")]
            RowFormat::Parquet => {
                Document::parquet(super::parquet::Schema::new(headings.map(|heading| heading.column.clone()).collect()))
            }
        }
    }

    /// Whether the header has this name just as it is.
    pub fn spells(self, name: &str) -> bool {
        !self.format.is_delimited() || escape::delimited(&mut Vec::new(), name.as_bytes(), self.format.delimiter())
    }

    /// Appends a row of the cells that `cells` writes, or nothing if that fails.
    #[inline(always)]
    pub fn row(
        self,
        out: &mut Piece,
        cells: impl FnOnce(&mut Piece) -> Result<(), Unwritable>,
    ) -> Result<(), Unwritable> {
        let start = out.len();
        match self.format {
            RowFormat::Json => out.extend_from_slice(b",\n{"),
            RowFormat::Jsonl => out.push(b'{'),
            _ => {}
        }
        if let Err(refusal) = cells(out) {
            out.truncate(start);
            return Err(refusal);
        }
        self.end_row(out, start);
        Ok(())
    }

    #[inline]
    fn end_row(self, out: &mut Piece, start: usize) {
        #[cfg(feature = "parquet")]
        if self.format == RowFormat::Parquet {
            return out.end_row();
        }
        if out[start..].ends_with(&[self.format.delimiter()]) {
            out.pop();
        }
        match self.format {
            RowFormat::Json => out.push(b'}'),
            RowFormat::Jsonl => out.extend_from_slice(b"}\n"),
            // Readers pass over an empty line.
            _ if out.len() == start => out.extend_from_slice(b"\"\"\n"),
            _ => out.push(b'\n'),
        }
    }

    /// Appends a row of CSV or TSV about a record, if all its cells are [plain](PlainCells). Returns whether they are.
    pub fn plain_row(self, out: &mut Piece, record: &Record, puzzle: &Grid, values: &[Value]) -> bool {
        let (line, source) = (record.line(), record.source());
        let room = 2 * CELL_BYTES + source.len() + CELL_BYTES * values.len();
        let is_plain = PlainCells::append(out, room, (self.format.delimiter(), self.blank), |cells| {
            cells.count(record.index())?;
            cells.word(source)?;
            cells.count(line)?;
            cells.grid(puzzle)?;
            for value in values {
                cells.value(value)?;
            }
            Some(())
        });
        if is_plain && let Some(delimiter) = out.last_mut() {
            *delimiter = b'\n';
        }
        is_plain
    }

    #[inline]
    pub fn value(self, out: &mut Piece, heading: &Heading, value: &Value) -> Result<(), Unwritable> {
        #[cfg(feature = "parquet")]
        if self.format == RowFormat::Parquet {
            return super::parquet::push(out, &heading.column, value, self.blank);
        }
        self.text_value(out, heading, value)
    }

    fn text_value(self, out: &mut Piece, heading: &Heading, value: &Value) -> Result<(), Unwritable> {
        let is_json = self.format.is_json();
        if is_json {
            out.extend_from_slice(&heading.json_key);
        }
        match value {
            Value::Integer(number) => out.extend_from_slice(itoa::Buffer::new().format(*number).as_bytes()),
            Value::Bool(truth) => out.extend_from_slice(if *truth { b"true" } else { b"false" }),
            Value::Rating(rating) => literal(out, rating),
            Value::Number(number) if number.is_finite() || !is_json => literal(out, number),
            Value::Null if !is_json => {}
            Value::Null | Value::Number(_) => out.extend_from_slice(b"null"),
            Value::Board(board) if is_json => {
                out.push(b'"');
                self.blank.write(out, *board);
                out.push(b'"');
            }
            Value::Board(board) => self.blank.write(out, *board),
            Value::Text(text) if is_json => escape::json(out, text),
            Value::Json(json) if is_json => escape::within_json(out, json),
            Value::Text(text) | Value::Json(text) => self.delimited(out, heading, text.as_bytes())?,
            Value::Bytes(_) if is_json => return Err(Unwritable::NotUnicode(heading.column.name.clone())),
            Value::Bytes(bytes) => self.delimited(out, heading, bytes)?,
        }
        out.push(self.format.delimiter());
        Ok(())
    }

    #[inline]
    fn delimited(self, out: &mut Piece, heading: &Heading, text: &[u8]) -> Result<(), Unwritable> {
        let is_unchanged = escape::delimited(out, text, self.format.delimiter());
        if is_unchanged || !self.is_exact { Ok(()) } else { Err(Unwritable::Changed(heading.column.name.clone())) }
    }

    /// The cell of a column that is carried over, which a record may lack.
    pub fn field(self, out: &mut Piece, heading: &Heading, field: Option<&Field>) -> Result<(), Unwritable> {
        match field {
            #[cfg(feature = "parquet")]
            Some(&Field { stored: Some(stored), .. })
                if self.format == RowFormat::Parquet && heading.column.stored_as.is_some() =>
            {
                out.push_stored(stored);
                Ok(())
            }
            Some(field) => self.value(out, heading, &field.value),
            None => self.value(out, heading, &Value::Null),
        }
    }

    /// The cell of the column `source`. It is the same for row after row, so each thread escapes it once.
    #[inline]
    pub fn source(self, out: &mut Piece, heading: &Heading, name: &str) -> Result<(), Unwritable> {
        thread_local! {
            static LAST: RefCell<(Option<RowFormat>, String, Piece)> = RefCell::default();
        }
        if self.format.is_parquet() {
            return self.value(out, heading, &name.into());
        }
        LAST.with_borrow_mut(|(format, last_name, cell)| {
            if *format != Some(self.format) || last_name != name {
                (*format, *last_name, *cell) = (Some(self.format), name.to_owned(), Piece::default());
                Self { is_exact: false, ..self }.value(cell, heading, &name.into())?;
            }
            out.extend_from_slice(cell);
            Ok(())
        })
    }
}

fn literal(out: &mut Vec<u8>, value: &dyn Display) {
    write!(out, "{value}").expect("a Vec takes every write");
}
