//! Typed values with names: the other fields of a record, and the columns of a result.

use super::board::{Board, BoardBuf};
use super::stored::{Stored, StoredType};
use crate::board::{Grid, Puzzle};
use crate::logic::Rating;
use std::borrow::Cow;

/// One cell of a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    Integer(i64),
    Number(f64),
    /// A number that always shows its tenths.
    Rating(Rating),
    Text(Cow<'a, str>),
    /// Text that is not UTF-8, as it was read.
    Bytes(Cow<'a, [u8]>),
    /// Valid JSON on one line: a list, an object, or a number whose spelling must be kept.
    Json(Cow<'a, str>),
    Board(Board<'a>),
}

impl<'a> Value<'a> {
    /// Text, if the bytes are UTF-8.
    pub fn of_bytes(bytes: Cow<'a, [u8]>) -> Self {
        match bytes {
            Cow::Borrowed(bytes) => std::str::from_utf8(bytes).map_or(Self::Bytes(bytes.into()), Self::from),
            Cow::Owned(bytes) => {
                String::from_utf8(bytes).map_or_else(|it| Self::Bytes(it.into_bytes().into()), Self::from)
            }
        }
    }

    /// The value as a table's cell would show it, unless it is null.
    pub fn into_text(self) -> Option<Cow<'a, str>> {
        Some(match self {
            Self::Null => return None,
            Self::Text(text) | Self::Json(text) => text,
            Self::Bytes(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
            Self::Bool(truth) => truth.to_string().into(),
            Self::Integer(number) => number.to_string().into(),
            Self::Number(number) => number.to_string().into(),
            Self::Rating(rating) => rating.to_string().into(),
            Self::Board(board) => board.to_string().into(),
        })
    }

    /// The same value, borrowing nothing.
    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Bool(truth) => truth.into(),
            Self::Integer(number) => number.into(),
            Self::Number(number) => number.into(),
            Self::Rating(rating) => rating.into(),
            Self::Json(text) => Value::Json(text.into_owned().into()),
            Self::Bytes(bytes) => Value::Bytes(bytes.into_owned().into()),
            other => other.into_text().map(Cow::into_owned).into(),
        }
    }
}

macro_rules! value_from {
    ($($type:ty => |$value:ident| $made:expr,)*) => {$(
        impl<'a> From<$type> for Value<'a> {
            #[inline]
            fn from($value: $type) -> Self {
                $made
            }
        }
    )*};
}

value_from! {
    bool => |value| Self::Bool(value),
    i64 => |value| Self::Integer(value),
    u64 => |value| Self::Integer(value.try_into().unwrap_or(i64::MAX)),
    usize => |value| (value as u64).into(),
    f64 => |value| Self::Number(value),
    Rating => |value| Self::Rating(value),
    &'a str => |value| Self::Text(value.into()),
    String => |value| Self::Text(value.into()),
    Board<'a> => |value| Self::Board(value),
    &'a BoardBuf => |value| Self::Board(value.into()),
    &'a Grid => |value| Self::Board(value.into()),
    &'a Puzzle => |value| Self::Board(value.into()),
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}

/// What the values of a column are, where they are not null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Integer,
    Number,
    Text,
    /// Lists, objects, or values of several kinds.
    Json,
    Board,
}

/// What a column holds, if it holds nothing else. A prompt or a struct in which a board was found is [`Role::Other`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The puzzle, or one cell of it.
    Puzzle,
    /// The stored solution, or one cell of it.
    Solution,
    /// Some of the board's rules, such as a jigsaw's regions.
    Rules,
    Other,
}

/// A column or a key of an input.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub kind: Kind,
    pub role: Role,
    /// Its exact type in a file that has more types than [`Kind`] does. Only a writer of that format looks inside.
    pub stored_as: Option<StoredType>,
}

impl Column {
    pub fn new(name: impl Into<String>, kind: Kind, role: Role) -> Self {
        Self { name: name.into(), kind, role, stored_as: None }
    }
}

impl Kind {
    /// The kind of a column that has values of both.
    pub fn joined(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Integer | Self::Number, Self::Integer | Self::Number) => Self::Number,
            _ => Self::Json,
        }
    }
}

/// A record's value in a [`Column`].
#[derive(Clone, Debug, PartialEq)]
pub struct Field<'a> {
    pub name: Cow<'a, str>,
    pub value: Value<'a>,
    pub role: Role,
    /// The value in its column's [stored type](Column::stored_as), if that has one.
    pub stored: Option<Stored<'a>>,
}

impl<'a> Field<'a> {
    pub fn new(name: impl Into<Cow<'a, str>>, value: Value<'a>, role: Role) -> Self {
        Self { name: name.into(), value, role, stored: None }
    }

    /// The same field, borrowing nothing. It has no stored value.
    pub fn into_owned(self) -> Field<'static> {
        Field::new(self.name.into_owned(), self.value.into_owned(), self.role)
    }
}

/// A result that is a row of a table. Every front end and format takes its names and values from here.
pub trait Row {
    const COLUMNS: &'static [(&'static str, Kind)];

    /// One for each column.
    fn values(&self) -> impl Values<'_>;
}

/// An array of values. A writer reads them where they lie, since moving one stalls the processor.
pub trait Values<'a>: AsRef<[Value<'a>]> + IntoIterator<Item = Value<'a>> {}

impl<'a, const N: usize> Values<'a> for [Value<'a>; N] {}
impl<'a> Values<'a> for Vec<Value<'a>> {}
