//! Whether an output may replace its input: only if it holds all that the input held, less the rows that the user asked
//! to drop and the givens that `minimize` or `repair` was asked to change.
//!
//! That is asked as early as it can be answered: of the input's start, then of each batch, and last of the whole run.

use super::files::InputFiles;
use super::output::Output;
use crate::format::{Carrier, Preview, RowWriter, RuleColumn};
use crate::ops::Tally;
use crate::record::{Column, Kind, Records, Role};
use crate::run::{Error, Inputs, Result, Summary};
use crate::text::escape;
use crate::text::words::counted;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

/// What an output holds of each record. A command that leaves one out unasked counts it in [`Tally::lost`].
#[derive(Default)]
pub enum Holds {
    /// Not the record's own board, or not that of every record.
    #[default]
    Answers,
    /// Its board and the board's rules.
    Boards,
    /// What this table [carries](RowWriter::carries).
    Table(Box<RowWriter>),
    /// All of it, and all that stands between the records.
    Rows,
}

/// An input that the output will replace.
#[derive(Clone)]
pub struct Replaced {
    /// Its place among the inputs.
    number: usize,
    name: String,
    is_empty: bool,
}

impl Replaced {
    pub fn by(output: Option<&Path>, files: &InputFiles) -> Option<Self> {
        let (number, name) = files.replaced_by(output)?;
        Some(Self { number, name: name.to_owned(), is_empty: output?.metadata().is_ok_and(|about| about.len() == 0) })
    }

    /// Refuses the run if the input's start shows a loss, and has it fail at the first batch that does.
    pub fn guard(&self, inputs: &mut Inputs, holds: Holds) -> Result<()> {
        if matches!(holds, Holds::Rows) {
            return Ok(());
        }
        let (source, preview) = inputs.previews()?.swap_remove(self.number);
        if let Some(lost) = holds.lost_of_input(&preview) {
            return Err(self.would_lose(lost));
        }
        let replaced = self.clone();
        inputs.add_check(Arc::new(move |records: &Records| {
            let lost = (*records.source() == source).then(|| holds.lost_of_batch(records)).flatten();
            lost.map_or(Ok(()), |lost| Err(replaced.would_lose(lost)))
        }));
        Ok(())
    }

    /// Refuses to end the run unless every record was read, and written or dropped on request.
    pub fn check_run(&self, read: &Summary, tally: &Tally) -> Result<()> {
        let (records, malformed) = read.inputs.get(self.number).map_or((0, 0), |it| (it.records, it.malformed));
        if malformed > 0 {
            Err(self.refusal(format_args!("{} could not be read", counted(malformed, "record"))))
        } else if tally.unreadable_solutions > 0 {
            let solutions = counted(tally.unreadable_solutions, "stored solution");
            Err(self.refusal(format_args!("{solutions} could not be read")))
        } else if tally.lost > 0 {
            Err(self.refusal(format_args!("{} would be lost, in whole or in part", counted(tally.lost, "record"))))
        } else if records == 0 && !self.is_empty {
            Err(self.refusal("no puzzle was found in it"))
        } else {
            Ok(())
        }
    }

    fn would_lose(&self, lost: String) -> Error {
        self.refusal(format_args!("{} would be lost", escape::terminal(&lost)))
    }

    fn refusal(&self, cause: impl Display) -> Error {
        Error::new(format_args!("{} is left as it was, because {cause}; write to another file", self.name))
    }
}

/// A file in a directory of inputs is not read if the run writes it. It may be an earlier result, or it may be data, and
/// only if the result is the same is nothing lost.
pub fn guard_unread(output: &mut Output, path: Option<&Path>, files: &InputFiles) {
    if let Some(path) = path.filter(|path| files.is_unread(path) && path.metadata().is_ok_and(|it| it.len() > 0)) {
        output.replace_only_same(Error::new(format_args!(
            "{} is left as it was, because it lies among the inputs and what it holds would be lost; delete it, name it \
             as an input too, or write to another folder",
            escape::terminal(&path.to_string_lossy())
        )));
    }
}

impl Holds {
    fn table(&self) -> Option<&RowWriter> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    fn lost_of_input(&self, Preview { carrier, columns, .. }: &Preview) -> Option<String> {
        let is_json = self.table().is_some_and(|table| table.format().is_json());
        let lost = match (self, carrier) {
            (_, Carrier::Blank) => return None,
            (Self::Answers, _) => "its puzzles",
            (_, Carrier::Document) => "whatever stands around its boards",
            #[cfg(feature = "parquet")]
            (_, Carrier::Parquet) if crate::format::footer_loss(columns).is_some() => {
                return crate::format::footer_loss(columns).map(|loss| loss + ",");
            }
            (_, Carrier::Parquet) if !self.table().is_some_and(|table| keeps_types(table, columns)) => {
                "the types of its columns"
            }
            (Self::Table(_), Carrier::JsonLines | Carrier::JsonArray) if !is_json => "the types of its values",
            _ => {
                let lost = columns
                    .iter()
                    .find(|column| !self.carries(&column.name, column.role) || !self.spells(&column.name))?;
                return Some(self.describe(&lost.name, lost.role, carrier == &Carrier::Lines));
            }
        };
        Some(lost.to_owned())
    }

    fn lost_of_batch(&self, records: &Records) -> Option<String> {
        let details = records.details();
        if !details.is_header() {
            let mut texts = (0..=records.len()).map(|place| details.text_before(place).trim_ascii());
            if let Some(text) = texts.find(|text| !text.is_empty()) {
                let text = String::from_utf8_lossy(text);
                let start: String = text.lines().next().unwrap_or_default().chars().take(40).collect();
                return Some(format!("its titles and comments, such as '{start}',"));
            }
        }
        // A malformed record is a refusal of its own.
        records.iter().filter(|record| record.error().is_none()).find_map(|record| {
            let lost = record.fields().into_iter().find(|field| !self.carries(&field.name, field.role))?;
            let what = self.describe(&lost.name, lost.role, record.free_text().is_some());
            Some(format!("{what} (line {})", record.line()))
        })
    }

    fn carries(&self, name: &str, role: Role) -> bool {
        let is_beside_board =
            RuleColumn::of_field(name, role).map_or(role == Role::Rules, RuleColumn::stands_beside_board);
        self.table().map_or(role == Role::Puzzle || is_beside_board, |table| table.carries(name, role))
    }

    /// A name that is not UTF-8 has already lost its bytes.
    fn spells(&self, name: &str) -> bool {
        !name.contains(char::REPLACEMENT_CHARACTER) && self.table().is_none_or(|table| table.spells(name))
    }

    fn describe(&self, name: &str, role: Role, is_line: bool) -> String {
        match role {
            _ if self.carries(name, role) => format!("the name of its column '{name:.40}'"),
            Role::Puzzle => "its puzzles".to_owned(),
            Role::Solution => "its stored solutions".to_owned(),
            Role::Other if is_line => "the text beside its puzzles".to_owned(),
            Role::Rules | Role::Other => format!("its column '{name:.40}'"),
        }
    }
}

/// Parquet keeps the stored types of the columns that it carries, and writes its own boards as strings.
fn keeps_types(table: &RowWriter, columns: &[Column]) -> bool {
    let own_kind =
        |column: &Column| RuleColumn::of_field(&column.name, column.role).map_or(Kind::Text, RuleColumn::kind);
    let is_kept =
        |column: &Column| table.stores(column) || (column.role != Role::Other && column.kind == own_kind(column));
    table.format().is_parquet() && columns.iter().all(is_kept)
}
