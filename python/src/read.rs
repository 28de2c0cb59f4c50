//! Files of any format, as columns.

use crate::call::{Call, Columns, Threads};
use crate::column::{Style, interruptibly};
use crate::errors::{refusal, warn};
use crate::reader::{ColumnNames, Fields, file_options};
use crate::rules::Rules;
use crate::table::Table;
use ninefold::bulk::Error;
use ninefold::internals::ops::solve::Solve;
use ninefold::internals::ops::{Answered, Solved};
use ninefold::internals::{
    Board, BoardBuf, ChunkOutput, Discard, Inputs, Kind, Message, Record, RuleColumn, Value, files_of, free_name,
    prose_only, record_message,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use std::path::PathBuf;

const COLUMNS: [(&str, Kind); 3] = [("status", Kind::Text), ("puzzle", Kind::Board), ("solution", Kind::Board)];

#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    paths: Vec<PathBuf>,
    columns: ColumnNames,
    format: Option<&str>,
    rules: Rules,
    arrays: bool,
    threads: Threads,
) -> Columns<'py> {
    let options = file_options(rules, columns, format)?;
    let mut boards = BoardColumns::new(arrays, rules);
    let (mut fields, mut unreadable) = (Fields::default(), Vec::new());
    let mut add = |record: Record, solved: Solved| {
        let note = |cause| unreadable.push((record.location().to_string(), cause));
        let solution = record.solution().transpose().map_err(note).ok().flatten();
        fields.add(record, boards.table.rows);
        boards.add(record, solved.status().name(), solution.as_ref())
    };
    let summary = Call { py, threads, is_short: false }.run(|job| {
        let inputs =
            Inputs::new(files_of(&paths)?.0.iter().map(|file| file.input()).collect::<Result<Vec<_>, _>>()?, options);
        let each = |batch: &mut Answered<Solved>, _: &mut ChunkOutput| {
            batch.drain().try_for_each(|(record, solved)| add(record, solved))
        };
        job.in_order(inputs, &Solve(rules.search()), each, &mut Discard)
    })?;
    if let Some(name) = prose_only(&summary) {
        return Err(refusal(format_args!("{name}: no puzzles found")));
    }
    if let Some((first, cause)) = unreadable.first() {
        let words = format!("stored solutions that are no grids: {}; the first is at {first}: ", unreadable.len());
        warn(py, Message::from(words).then(record_message(cause)))?;
    }

    let needed = RuleColumn::needed_for(rules.notation.unwrap_or_default(), &[]);
    let table = boards.table.with_rules(&needed).with_rules(&fields.rules);
    let (rows, result) = (table.rows, table.into_python(py)?);
    let mut taken: Vec<String> = result.keys().extract()?;
    let loads = py.import("json")?.getattr("loads")?;
    for (name, mut values) in fields.columns {
        // A reader does not take a null for a solution.
        if fields.solution_names.contains(&name) && values.iter().all(|value| *value == Value::Null) {
            continue;
        }
        values.resize(rows, Value::Null);
        taken.push(free_name(&name, taken.iter().map(String::as_str)));
        result.set_item(taken.last(), interruptibly(py, values.into_iter(), |value| object(value, &loads))?)?;
    }
    Ok(result)
}

/// The columns of the boards themselves, which may each have rules of their own.
struct BoardColumns {
    table: Table,
    /// The cells of each, if they go into an array. The first board settles that.
    cells: Option<usize>,
    has_board: bool,
}

impl BoardColumns {
    fn new(arrays: bool, rules: Rules) -> Self {
        let table = Table::new(&COLUMNS, Style::of(arrays, rules));
        Self { table, cells: arrays.then(|| rules.cells()), has_board: false }
    }

    fn add(&mut self, record: Record, status: &str, solution: Option<&BoardBuf>) -> Result<(), Error> {
        if let Some(board) = record.board() {
            self.make_room(board)
                .map_err(|lack| Error::new(format_args!("{}: an array has no room for {lack}", record.location())))?;
        }
        self.table.push([status.into(), record.board().into(), solution.into()]);
        self.table.state_rules(record.board());
        Ok(())
    }

    /// Fails with what an array cannot hold.
    fn make_room(&mut self, board: Board) -> Result<(), &'static str> {
        let (cells, had_board) = (board.size().cells(), std::mem::replace(&mut self.has_board, true));
        match self.cells {
            Some(_) if matches!(board, Board::Pencilmarks(_)) => return Err("pencilmarks"),
            Some(room) if room != cells && had_board => return Err("boards of several sizes"),
            Some(room) if room != cells => {
                let malformed = self.table.rows;
                (self.table, self.cells) = (Table::new(&COLUMNS, Style::Arrays(cells)), Some(cells));
                for _ in 0..malformed {
                    self.table.push([Solved::Malformed.status().name().into(), Value::Null, Value::Null]);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn object<'py>(value: Value, loads: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = loads.py();
    match value {
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Integer(number) => number.into_bound_py_any(py),
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Json(text) => loads.call1((text,)),
        other => other.into_text().into_bound_py_any(py),
    }
}
