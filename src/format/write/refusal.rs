//! Why a record cannot be written whole.

use crate::text::escape;
use crate::text::words::joined;
use std::fmt;

/// How many of a table's columns a refusal lists.
const MAX_NAMES: usize = 100;

/// The refusal to write a record in a format that has no room for all of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unwritable {
    /// Pencilmarks, in the format of this name.
    Candidates(&'static str),
    /// A board of another size or variant, in the format of this name.
    Variant(&'static str),
    /// Constraints, in the format of this name.
    Constraints(&'static str),
    /// What a link cannot say.
    NotInLink(&'static str),
    /// A value that is not of the kind of its column, which has this name.
    #[cfg(feature = "parquet")]
    OtherType(String),
    /// A row of an input that was Parquet when the run began, and is not now.
    #[cfg(feature = "parquet")]
    NotStored,
    /// A field of this name, which the header lacks.
    LateField(String),
    /// A board that needs the column of rules of this name, which the header lacks.
    LateRules(&'static str),
    /// Text that is not UTF-8, in the column of this name.
    NotUnicode(String),
    /// Text in the column of this name that CSV would change, when it must not.
    Changed(String),
    /// A column of this name, in a table that has those.
    NoColumn(String, Vec<String>),
    /// The column of this name a second time.
    ChosenTwice(String),
}

impl fmt::Display for Unwritable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Candidates(format) => {
                write!(
                    f,
                    "{format} would lose this puzzle's candidates; use pencilmarks, line, grid, csv, json or jsonl"
                )
            }
            Self::Variant(format) => {
                write!(f, "{format} has no room for this size or variant; use line, grid, svg or a table")
            }
            Self::Constraints(format) => {
                write!(f, "{format} has no room for this puzzle's constraints; use line, link, svg or a table")
            }
            Self::NotInLink(what) => write!(f, "a link has no room for {what}; use line, svg or a table"),
            #[cfg(feature = "parquet")]
            Self::NotStored => f.write_str("the file changed while it was read"),
            #[cfg(feature = "parquet")]
            Self::OtherType(name) => {
                write!(f, "{name:?} is of another type than in the first records; use json or jsonl")
            }
            Self::LateField(name) => {
                write!(f, "the first records have no {name:?}, so the header has no column for it; use json or jsonl")
            }
            Self::LateRules(name) => write!(
                f,
                "its rules need the column {name:?}, and as the first records do not, the header lacks it; use json or \
                 jsonl, or put such a record first"
            ),
            Self::NotUnicode(name) => {
                write!(f, "the text in {name:?} is not UTF-8; use csv or tsv, or convert the input with iconv")
            }
            Self::Changed(name) => write!(
                f,
                "the text in {name:?} would be changed, as a formula or a control character is, so the input is left \
                 as it was; write to another file"
            ),
            Self::NoColumn(name, names) => {
                let shown = joined(", ", names.iter().take(MAX_NAMES).map(|name| escape::terminal(name)));
                let more = if names.len() > MAX_NAMES { ", ..." } else { "" };
                write!(f, "there is no column {name:?}; there are {shown}{more}")
            }
            Self::ChosenTwice(name) => write!(f, "the column {name:?} is named twice"),
        }
    }
}

impl std::error::Error for Unwritable {}
