//! Comparing, augmenting, checking and scoring sets of puzzles.

use crate::call::{Call, Columns, FEW, FEW_GRIDS, FEW_QUICK, Threads, in_order};
use crate::errors::{as_keyword, warn};
use crate::given::Given;
use crate::options::{self, Asked, Number};
use crate::table::Table;
use ninefold::internals::ops::canonical::{Canonical, Form};
use ninefold::internals::ops::check::{Check, Problem, WholeSet};
use ninefold::internals::ops::dedupe::{Classify, Seen, Sifted};
use ninefold::internals::ops::morph::Morph;
use ninefold::internals::ops::score::{Attempts, Score, Scored};
use ninefold::internals::ops::{Cost, Operation};
use ninefold::internals::{BoardBuf, Kind, Records, Row, Value};
use pyo3::prelude::*;
use std::convert::Infallible;
use std::sync::Arc;

#[pyfunction]
pub fn canonical<'py>(py: Python<'py>, given: Given, threads: Threads) -> Columns<'py> {
    let boards = given.view()?;
    let call = Call { py, threads, is_short: boards.are_few(FEW) };
    call.tabulate_with((boards, None), (Form::COLUMNS, given.style), 1, &Canonical, |table, _, Form(form)| {
        let form = form.as_ref().ok().map(BoardBuf::view);
        table.push([form.into()]);
        table.state_rules(form);
    })
}

#[pyfunction]
pub fn morph<'py>(
    py: Python<'py>,
    given: Given,
    copies: usize,
    solutions: Option<Given>,
    seed: u64,
    threads: Threads,
) -> Columns<'py> {
    let boards = given.view()?;
    let solutions = solutions.as_ref().map(|given| given.view_beside(boards)).transpose()?;
    let morph = Morph { copies: copies as u64, seed, with_solutions: solutions.is_some() };
    let columns = [("puzzle", Kind::Board), ("solution", Kind::Board)];
    let call = Call { py, threads, is_short: boards.len.saturating_mul(copies.max(1)) <= FEW_GRIDS };
    call.tabulate_with((boards, solutions), (&columns, given.style), copies, &morph, |table, _, morphed| {
        table.push([(&morphed.puzzle).into(), morphed.solution.as_ref().into()]);
        table.state_rules(Some(morphed.puzzle.view()));
    })
}

#[pyfunction]
pub fn dedupe<'py>(py: Python<'py>, given: Given, against: Option<Given>, threads: Threads) -> Columns<'py> {
    let (boards, against) = (given.view()?, against.as_ref().map(Given::view).transpose()?);
    let columns = [("keep", Kind::Bool), ("twin", Kind::Integer), ("twin_source", Kind::Text)];
    let mut table = Table::new(&columns, given.style);
    let is_short = boards.are_few(FEW) && against.is_none_or(|against| against.are_few(FEW));
    let mut seen = Seen::default();
    let unread = Call { py, threads, is_short }.run(|job| {
        let sift = |seen: &mut Seen, boards, each: &mut (dyn FnMut(Sifted) + Send)| {
            in_order(job, (boards, None), &Classify, |batch, tally| {
                let Ok(()) = seen.sift::<Infallible>(batch, tally, |_, sifted, _| {
                    each(sifted);
                    Ok(())
                });
            })
        };
        let of_against = against.map(|against| sift(&mut seen, against, &mut |_| ())).transpose()?;
        seen.end_against();
        let of_boards = sift(&mut seen, boards, &mut |sifted| match sifted {
            Sifted::Duplicate(source, index) => table.push([false.into(), index.into(), source.into()]),
            sifted => table.push([matches!(sifted, Sifted::First).into(), Value::Null, Value::Null]),
        })?;
        Ok([Some(of_boards), of_against])
    })?;
    for unread in unread.into_iter().flatten() {
        unread.tell(py, false)?;
    }
    seen.mismatch().map_or(Ok(()), |mismatch| warn(py, mismatch))?;
    table.into_python(py)
}

#[pyfunction]
pub fn score<'py>(
    py: Python<'py>,
    given: Given,
    answers: Given,
    solutions: Option<Given>,
    threads: Threads,
) -> Columns<'py> {
    let boards = given.view()?;
    let answers = answers.view_beside(boards)?;
    let solutions = solutions.as_ref().map(|given| given.view_beside(boards)).transpose()?;
    let answers_to = |puzzles: &Records| {
        let first = puzzles.iter().next().map_or(0, |record| record.line() as usize);
        vec![(Arc::new(answers.answers(first..first + puzzles.len())), 0..puzzles.len())]
    };
    let attempts = Attempts::Apart(&answers_to);
    let score = Score { search: given.rules.search(), attempts, by: None, keeps_misses: false };
    let call = Call { py, threads, is_short: boards.are_few(FEW_QUICK) };
    call.tabulate_with((boards, solutions), (Scored::COLUMNS, given.style), 1, &score, |table, _, scored| {
        table.push(scored.values());
    })
}

/// What `check` demands besides criteria.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Checked {
    max_rating: Option<Number>,
    solved: bool,
    distinct: bool,
    require_solutions: bool,
    expect: Option<u64>,
}

#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    given: Given,
    solutions: Option<Given>,
    asked: Asked,
    checked: Checked,
    threads: Threads,
) -> Columns<'py> {
    let boards = given.view()?;
    let solutions = solutions.as_ref().map(|given| given.view_beside(boards)).transpose()?;
    let Checked { max_rating, solved, distinct, require_solutions: requires_solutions, expect: expected } = checked;
    let (search, ceiling) = (given.rules.search(), options::ceiling(max_rating.as_ref())?);
    let criteria = &asked.criteria(given.rules.notation, ceiling)?;
    let check = Check {
        search,
        criteria,
        ceiling,
        solved,
        distinct,
        requires_solutions,
        labels: None,
        expected,
        spelling: as_keyword,
    };
    let mut table = Table::new(&[&[("index", Kind::Integer)], Problem::COLUMNS].concat(), given.style);
    let mut add = |index: Option<u64>, problem: Problem| table.push([index.into()].into_iter().chain(problem.values()));
    let mut whole_set = WholeSet::default();
    let unread =
        Call { py, threads, is_short: check.cost() == Cost::Microseconds && boards.are_few(FEW) }.run(|job| {
            in_order(job, (boards, solutions), &check, |batch, _| {
                whole_set.problems(batch).for_each(|(record, problem)| add(Some(record.line()), problem));
            })
        })?;
    unread.tell(py, true)?;
    let records = boards.len as u64;
    let of_all = [check.input_problem(boards.name, records, &whole_set), check.count_problem(records)];
    of_all.into_iter().flatten().for_each(|problem| add(None, problem));
    table.into_python(py)
}
