//! The steps of a solution, as dicts.

use crate::call::{Call, Columns, Threads, in_order};
use crate::errors::refusal;
use crate::given::Given;
use crate::options::{Number, option};
use crate::solving::{are_soon_rated, rating};
use crate::table::Table;
use ninefold::internals::ops::explain::{Explain, Explained, Extent};
use ninefold::internals::{Board, CellName, Kind, VariantStep};
use ninefold::{Candidates, Cell, Digit, Grid, Step, Technique};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

/// `shape` is that of one board, if they are arrays.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of the Python function")]
pub fn explain<'py>(
    py: Python<'py>,
    given: Given,
    shape: Option<Vec<usize>>,
    max_rating: Option<Number>,
    next_only: bool,
    at: Option<&str>,
    path: Option<&str>,
    threads: Threads,
) -> Columns<'py> {
    let extent = option("at", at, str::parse)?.map_or(if next_only { Extent::Next } else { Extent::Whole }, Extent::At);
    let (boards, path) = (given.view()?, option("path", path, str::parse)?);
    let explain = Explain::new(rating(&given, max_rating, None)?, path, extent).map_err(refusal)?;
    let mut ends = Table::new(&[("status", Kind::Text), ("capped", Kind::Bool)], given.style);
    let (mut paths, mut path) = (Vec::new(), Vec::new());
    let mut add = |explained| match explained {
        Explained::End { status, difficulty, .. } => {
            let is_stuck = matches!(path.last(), Some(Explained::VariantStep { step, .. }) if step.technique.is_none());
            ends.push([status.name().into(), difficulty.map(|known| known.is_capped() || is_stuck).into()]);
            paths.push(std::mem::take(&mut path));
        }
        step => path.push(step),
    };
    let unread = Call { py, threads, is_short: are_soon_rated(py, boards, explain.rate.ceiling)? }.run(|job| {
        in_order(job, (boards, None), &explain, |batch, _| batch.drain().for_each(|(_, explained)| add(explained)))
    })?;
    unread.tell(py, true)?;

    let steps = PyList::empty(py);
    for path in paths {
        py.check_signals()?;
        let dicts = PyList::empty(py);
        for step in path {
            dicts.append(match step {
                Explained::Step { number, step, before } => classic(py, number, &step, &before, shape.as_deref())?,
                Explained::VariantStep { number, step } => variant(py, number, &step, shape.as_deref())?,
                Explained::End { .. } => unreachable!("a path stops before its end"),
            })?;
        }
        steps.append(dicts)?;
    }
    let result = ends.into_python(py)?;
    result.set_item("steps", steps)?;
    Ok(result)
}

/// What Python sees of a step, under any rules.
#[derive(IntoPyObject)]
struct StepDict<'py> {
    step: usize,
    technique: Option<&'static str>,
    rating: Option<f64>,
    text: String,
    reasoning: String,
    board: Bound<'py, PyAny>,
    candidates: Bound<'py, PyAny>,
    effect: String,
    placement: Option<CandidateDict>,
    removals: Vec<CandidateDict>,
    units: Vec<String>,
    cells: Vec<String>,
    pattern: Vec<CandidateDict>,
    chains: Vec<Vec<LinkDict>>,
}

#[derive(IntoPyObject)]
struct CandidateDict {
    cell: String,
    digit: u8,
}

#[derive(IntoPyObject)]
struct LinkDict {
    cell: String,
    digit: u8,
    holds: bool,
    text: String,
    premises: Vec<usize>,
}

/// A [`StepDict`] with the fields that both kinds of step have under the same names, and with its `own`.
macro_rules! step_dict {
    ($step:ident, $candidate:ident, { $($own:tt)* }) => {
        StepDict {
            text: $step.to_string(),
            effect: $step.notation(),
            placement: $step.placement.as_ref().map($candidate),
            removals: $step.removals.iter().map($candidate).collect(),
            units: names(&$step.units),
            cells: names(&$step.cells),
            pattern: $step.candidates.iter().map($candidate).collect(),
            $($own)*
        }
    };
}

fn classic<'py>(
    py: Python<'py>,
    number: usize,
    step: &Step,
    (grid, candidates): &(Grid, Candidates),
    shape: Option<&[usize]>,
) -> PyResult<Bound<'py, PyDict>> {
    let candidate = |&(cell, digit): &(Cell, Digit)| CandidateDict { cell: cell.to_string(), digit: digit.get() };
    let link = |link: &ninefold::Link| LinkDict {
        cell: link.cell.to_string(),
        digit: link.digit.get(),
        holds: link.holds,
        text: link.to_string(),
        premises: link.premises.clone(),
    };
    let (board, candidates) = position(py, Board::Givens(grid), &candidates.to_string(), shape)?;
    step_dict!(step, candidate, {
        step: number,
        technique: Some(step.technique.name()),
        rating: Some(step.rating.into()),
        reasoning: step.reasoning(),
        board,
        candidates,
        chains: step.chains.iter().map(|chain| chain.iter().map(link).collect()).collect(),
    })
    .into_pyobject(py)
}

fn variant<'py>(
    py: Python<'py>,
    number: usize,
    step: &VariantStep,
    shape: Option<&[usize]>,
) -> PyResult<Bound<'py, PyDict>> {
    let (before, marks) = step.before.as_ref().expect("every step of a path has its board");
    let candidate = |&(cell, symbol): &(CellName, char)| CandidateDict {
        cell: cell.to_string(),
        digit: before.symbols().value(symbol as u8).expect("a step is in its board's symbols"),
    };
    let (board, candidates) = position(py, Board::Variant(before), marks, shape)?;
    step_dict!(step, candidate, {
        step: number,
        technique: step.technique.map(Technique::name),
        rating: None,
        reasoning: format!("{step}."),
        board,
        candidates,
        chains: Vec::new(),
    })
    .into_pyobject(py)
}

fn names(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

/// A board and its candidates, as strings or as arrays. `marks` has a symbol or a dot for each digit of each cell.
fn position<'py>(
    py: Python<'py>,
    board: Board,
    marks: &str,
    shape: Option<&[usize]>,
) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let Some(shape) = shape else {
        return Ok((board.to_string().into_pyobject(py)?.into_any(), marks.into_pyobject(py)?.into_any()));
    };
    let values = board.values();
    let with_digits = [shape, &[marks.len() / values.len()]].concat();
    let candidates = PyArray1::from_iter(py, marks.bytes().map(|mark| mark != b'.')).reshape(with_digits)?;
    Ok((PyArray1::from_slice(py, &values).reshape(shape)?.into_any(), candidates.into_any()))
}
