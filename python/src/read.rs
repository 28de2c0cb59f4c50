//! Files of any format, as columns.

use crate::call::{Call, Columns, Threads};
use crate::column::{Style, interruptibly};
use crate::errors::{refusal, warn};
use crate::reader::{ColumnNames, Fields, file_options};
use crate::rules::Rules;
use crate::table::Table;
use ninefold::Puzzle;
use ninefold::bulk::Error;
use ninefold::internals::ops::solve::Solve;
use ninefold::internals::ops::{Answered, Solved};
use ninefold::internals::{
    Board, ChunkOutput, Discard, Inputs, Kind, Message, Record, Value, files_of, free_name, prose_only, record_message,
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
    let mut table = Table::new(&COLUMNS, Style::of(arrays, rules)).with_regions(rules);
    let (mut fields, mut unreadable) = (Fields::default(), Vec::new());
    let mut add = |record: Record, solved: Solved| {
        if arrays && let Some(Puzzle::Pencilmarks(_)) = record.puzzle() {
            return Err(Error::new(format_args!("{}: an array has no room for pencilmarks", record.location())));
        }
        let note = |cause| unreadable.push((record.location().to_string(), cause));
        let solution = record.solution().transpose().map_err(note).ok().flatten();
        fields.add(record, table.rows);
        let regions = record.board().and_then(Board::regions);
        table.push([solved.status().name().into(), record.board().into(), solution.as_ref().into(), regions.into()]);
        Ok(())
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
