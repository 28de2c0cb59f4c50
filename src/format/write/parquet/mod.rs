//! Tables as Parquet. Workers put each row's values into leaves, which are gathered into row groups in order. Each leaf
//! of a row group then goes back to the workers, to be encoded and compressed.

mod chunk;
mod file;
mod group;
mod pages;
mod schema;

pub use file::Gatherer;
pub use schema::{Schema, footer_loss};

use super::blank::Blank;
use super::document::Document;
use super::piece::Piece;
use super::refusal::Unwritable;
use crate::format::parquet::own_leaf;
use crate::record::{Column, Kind, Record, Value};
use crate::text::escape;

/// Writes rows just as they were read, under their inputs' own schema and metadata.
#[derive(Clone, Debug)]
pub struct WholeRows(Schema);

impl WholeRows {
    /// For inputs with these columns, if all are Parquet and their rows can stand under one schema.
    pub fn of<'a>(inputs: impl IntoIterator<Item = &'a [Column]>) -> Option<Self> {
        Schema::shared(inputs).map(Self)
    }

    pub fn document(&self) -> Document {
        Document::parquet(self.0.clone())
    }

    #[inline]
    pub fn write(&self, out: &mut Piece, record: Record) -> Result<(), Unwritable> {
        out.push_stored(record.stored().ok_or(Unwritable::NotStored)?);
        out.end_row();
        Ok(())
    }
}

/// Appends the value of a column that has no stored type.
pub fn push(out: &mut Piece, column: &Column, value: &Value, blank: Blank) -> Result<(), Unwritable> {
    let mut fits = column.stored_as.is_none();
    if fits {
        out.push_leaf(
            || own_leaf(column.kind),
            |leaf| {
                let mut weight = 1;
                match value {
                    Value::Null => leaf.push_null(),
                    _ => leaf.push(|bytes| {
                        let start = bytes.len();
                        fits = push_bytes(bytes, column.kind, value, blank);
                        weight += bytes.len() - start;
                    }),
                }
                weight
            },
        );
    }
    if fits { Ok(()) } else { Err(refusal(column, value)) }
}

#[cold]
fn refusal(column: &Column, value: &Value) -> Unwritable {
    let name = column.name.clone();
    if matches!(value, Value::Bytes(_)) { Unwritable::NotUnicode(name) } else { Unwritable::OtherType(name) }
}

/// Returns whether the value is of that kind.
#[inline(always)]
fn push_bytes(out: &mut Vec<u8>, kind: Kind, value: &Value, blank: Blank) -> bool {
    match (kind, value) {
        (Kind::Integer, Value::Integer(number)) => out.extend_from_slice(&number.to_ne_bytes()),
        (Kind::Board | Kind::Text, &Value::Board(board)) => blank.write(out, board),
        (Kind::Board | Kind::Text, Value::Text(text)) | (Kind::Json, Value::Json(text)) => {
            out.extend_from_slice(text.as_bytes())
        }
        _ => return push_converted(out, kind, value, blank),
    }
    true
}

/// The same for the rarer values.
#[inline(never)]
fn push_converted(out: &mut Vec<u8>, kind: Kind, value: &Value, blank: Blank) -> bool {
    match (kind, value) {
        (_, Value::Bytes(_)) => return false,
        (Kind::Bool, &Value::Bool(truth)) => out.push(truth.into()),
        (Kind::Number, Value::Number(number)) => out.extend(number.to_ne_bytes()),
        (Kind::Number, &Value::Integer(number)) if number as f64 as i128 == i128::from(number) => {
            out.extend((number as f64).to_ne_bytes())
        }
        (Kind::Number, &Value::Rating(rating)) => out.extend(f64::from(rating).to_ne_bytes()),
        (Kind::Number, Value::Json(text)) => match double(text) {
            Some(number) => out.extend(number.to_ne_bytes()),
            None => return false,
        },
        (Kind::Json, Value::Text(text)) => escape::json(out, text),
        (Kind::Json, &Value::Board(board)) => {
            out.push(b'"');
            blank.write(out, board);
            out.push(b'"');
        }
        (Kind::Json, other) => out.extend_from_slice(other.clone().into_text().unwrap_or_default().as_bytes()),
        _ => return false,
    }
    true
}

/// The number that `text` spells, unless it has more digits or a wider range than a double does.
fn double(text: &str) -> Option<f64> {
    let digits =
        text.split(['e', 'E']).next()?.trim_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    let number = text.parse().ok().filter(|number: &f64| number.is_finite())?;
    let is_whole = text.parse::<i128>().map_or(digits <= 17, |whole| whole == number as i128);
    is_whole.then_some(number)
}
