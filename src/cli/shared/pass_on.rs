//! Passing rows on whole, as `filter` and `dedupe` do.

use super::format::by_extension;
use super::output::extension;
use super::replace::Holds;
use super::task::Task;
use super::verbatim::Verbatim;
#[cfg(feature = "parquet")]
use crate::format::WholeRows;
use crate::format::{Carrier, Piece, Preview, PuzzleFormat, PuzzleWriter, RowFormat, RowWriter};
use crate::ops::Tally;
use crate::record::{Record, Records};
use crate::run::{ChunkOutput, Error, Result};
use crate::text::escape;
use std::path::Path;
use std::sync::Arc;

type Previews = [(Arc<str>, Preview)];

/// Writes as much of each record as the output has room for.
pub enum PassOn {
    /// In the inputs' own text format: their bytes.
    Verbatim(Verbatim),
    Afresh(Afresh),
}

/// Writes a record without regard to those before it, and so on any thread.
pub enum Afresh {
    /// From Parquet to Parquet: every leaf, under the inputs' own schema.
    #[cfg(feature = "parquet")]
    Whole(WholeRows),
    /// In another table: every field.
    Fields(RowWriter),
    /// The board, and in the table of `convert` its place and its stored solution.
    Boards(PuzzleWriter),
}

impl PassOn {
    /// Decides from `-f`, the output's name and the start of each input.
    pub fn new(task: &mut Task, named: Option<PuzzleFormat>) -> Result<Self> {
        let run = &task.args.run;
        let asked = named.or_else(|| by_extension(run.output.as_deref()?));
        task.inputs.options.wants_solutions =
            asked.is_some_and(|format| format.rows().is_some() || format == PuzzleFormat::Link);
        let mut previews = task.inputs.previews()?;
        // A blank input suits any output.
        previews.retain(|(_, preview)| preview.carrier != Carrier::Blank);
        task.has_kept_columns = previews.is_empty();

        let shares_extension_with_output = |name: &str| {
            named.is_none() && run.output.as_deref().is_some_and(|path| extension(path) == extension(Path::new(name)))
        };
        let keeps_format = previews.iter().all(|(name, Preview { carrier, .. })| match asked {
            _ if *carrier == Carrier::Document => false,
            _ if shares_extension_with_output(name) => true,
            // Parquet has no place on a terminal, or in a pipe of text.
            None => *carrier != Carrier::Parquet,
            Some(asked) => own_format(carrier) == Some(asked),
        });
        let own = previews.first().and_then(|(_, first)| own_format(&first.carrier)).filter(|_| keeps_format);
        let is_reshaped = run.columns.is_some() || (named.is_some() && run.blank.is_some());
        if keeps_format && !is_reshaped && are_alike(&previews, named.is_some())? {
            match previews.first() {
                None => {}
                #[cfg(feature = "parquet")]
                Some((_, Preview { carrier: Carrier::Parquet, .. })) => {
                    if let Some(rows) = WholeRows::of(previews.iter().map(|(_, preview)| &preview.columns[..])) {
                        (task.holds, task.has_kept_columns) = (Holds::Rows, true);
                        task.outputs.main.set_document(rows.document());
                        return Ok(Self::Afresh(Afresh::Whole(rows)));
                    }
                }
                Some((source, first)) => {
                    task.holds = Holds::Rows;
                    task.has_kept_columns = first.carrier != Carrier::Lines;
                    let sources = previews.iter().map(|(source, _)| Arc::clone(source));
                    return Ok(Self::Verbatim(Verbatim::new(source, first, sources)));
                }
            }
        }
        let is_one_format = previews.iter().all(|(_, preview)| own_format(&preview.carrier) == own);
        let format = own.filter(|_| is_one_format).or(asked).unwrap_or_default();
        let are_tables = previews.iter().all(|(_, it)| !matches!(it.carrier, Carrier::Lines | Carrier::Document));
        Ok(Self::Afresh(match format.rows() {
            Some(format) => Afresh::Fields(task.table_of_fields(format, are_tables)?),
            None => Afresh::Boards(task.puzzle_writer(format)?),
        }))
    }

    /// Passes on the records of a batch that are at these places. Batches come in order.
    pub fn write(&mut self, records: &Records, places: &[usize], out: &mut ChunkOutput) -> Result<()> {
        match self {
            Self::Verbatim(verbatim) => verbatim.write(records, places, &mut out.main),
            Self::Afresh(afresh) => {
                places.iter().try_for_each(|&place| afresh.write(records.get(place), &mut out.main, &mut out.tally))
            }
        }
    }

    /// Ends the output.
    pub fn finish(self, task: &mut Task) -> Result<()> {
        match self {
            Self::Verbatim(verbatim) => task.append(verbatim.end(), []),
            Self::Afresh(_) => Ok(()),
        }
    }
}

impl Afresh {
    /// A malformed record is left out, unless it has fields and there is room for them.
    #[inline]
    pub fn write(&self, record: Record, out: &mut Piece, tally: &mut Tally) -> Result<()> {
        let written = match (self, record.board()) {
            #[cfg(feature = "parquet")]
            (Self::Whole(rows), _) => rows.write(out, record),
            (Self::Fields(rows), _) => rows.write_fields(out, record),
            (Self::Boards(writer), Some(puzzle)) => {
                let solution = writer.shows_solutions().then(|| tally.stored_solution(record)).flatten();
                writer.write(out, writer.entry(record, puzzle, solution))
            }
            (Self::Boards(_), None) => Ok(()),
        };
        written.map_err(|refusal| Error::at(record, refusal))
    }
}

/// The name that `-f` has for what an input is in.
fn own_format(carrier: &Carrier) -> Option<PuzzleFormat> {
    Some(match carrier {
        Carrier::Lines => PuzzleFormat::Line,
        Carrier::Csv { delimiter: b'\t', .. } => PuzzleFormat::Rows(RowFormat::Tsv),
        Carrier::Csv { .. } => PuzzleFormat::Rows(RowFormat::Csv),
        Carrier::JsonLines => PuzzleFormat::Rows(RowFormat::Jsonl),
        Carrier::JsonArray => PuzzleFormat::Rows(RowFormat::Json),
        #[cfg(feature = "parquet")]
        Carrier::Parquet => PuzzleFormat::Rows(RowFormat::Parquet),
        _ => return None,
    })
}

/// Whether the rows of all the inputs can stand in one file. Tables that cannot are refused, unless a format `is_named`.
fn are_alike(previews: &Previews, is_named: bool) -> Result<bool> {
    let Some((first_name, Preview { carrier: first, .. })) = previews.first() else { return Ok(true) };
    let is_like_first = |carrier: &Carrier| match (first, carrier) {
        (Carrier::Csv { delimiter, header }, Carrier::Csv { delimiter: other_delimiter, header: other_header }) => {
            delimiter == other_delimiter && header.trim_ascii_end() == other_header.trim_ascii_end()
        }
        _ => first == carrier,
    };
    let Some((name, _)) = previews.iter().find(|(_, other)| !is_like_first(&other.carrier)) else { return Ok(true) };
    let are_tables = previews.iter().all(|(_, it)| matches!(it.carrier, Carrier::Csv { .. } | Carrier::Lines));
    if is_named || !are_tables {
        return Ok(false);
    }
    Err(Error::new(format_args!(
        "{} and {} have different headers, so their rows cannot stand under one; name a format with -f",
        escape::terminal(first_name),
        escape::terminal(name)
    )))
}
