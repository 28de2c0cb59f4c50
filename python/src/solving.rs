//! Solving, counting, rating and mending.

use crate::boards::View;
use crate::call::{Call, Columns, FEW, FEW_GRIDS, FEW_QUICK, Threads, in_order};
use crate::errors::refusal;
use crate::given::Given;
use crate::options::{self, Bands, Number};
use ninefold::internals::ops::count::CountSolutions;
use ninefold::internals::ops::demands::only_classic;
use ninefold::internals::ops::measure::{Measure, Measured};
use ninefold::internals::ops::minimize::Minimize;
use ninefold::internals::ops::rate::Rate;
use ninefold::internals::ops::repair::{Repair, Repaired};
use ninefold::internals::ops::solve::Solve;
use ninefold::internals::ops::{Operation, Search};
use ninefold::internals::{Grades, Kind, Row};
use ninefold::{Engine, Grade, Rating};
use pyo3::prelude::*;

#[pyfunction]
pub fn solve<'py>(py: Python<'py>, given: Given, assume_unique: bool, stats: bool, threads: Threads) -> Columns<'py> {
    let (boards, search) = (given.view()?, Search { assume_unique, ..given.rules.search() });
    let call = Call { py, threads, is_short: boards.are_few(FEW_QUICK) };
    if !stats {
        let columns = (&[("status", Kind::Text), ("solution", Kind::Board)][..], given.style);
        return call.tabulate_with((boards, None), columns, 1, &Solve(search), |table, _, solved| {
            table.push_borrowed(&[solved.status().name().into(), solved.solution().into()]);
        });
    }
    only_classic(given.rules.notation, true, "stats").map_err(refusal)?;
    let columns = [&[("solution", Kind::Board)], Measured::COLUMNS].concat();
    let measure = Measure(Search { engine: Engine::Single, ..search });
    call.tabulate_with((boards, None), (&columns, given.style), 1, &measure, |table, _, measured| {
        table.push([measured.solved.solution().into()].into_iter().chain(measured.values()));
    })
}

#[pyfunction]
pub fn count<'py>(py: Python<'py>, given: Given, limit: u64, threads: Threads) -> Columns<'py> {
    let (boards, search, few) = (given.view()?, given.rules.search(), (FEW_GRIDS / FEW) as u64);
    let is_short = boards.are_few(FEW)
        && (limit <= few
            || holds_for_all(py, boards, &CountSolutions { search, limit: few }, |counted| {
                counted.count.is_none_or(|count| count.found() < few)
            })?);
    Call { py, threads, is_short }.tabulate(boards, given.style, &CountSolutions { search, limit })
}

#[pyfunction]
pub fn rate<'py>(
    py: Python<'py>,
    given: Given,
    max_rating: Option<Number>,
    grades: Option<Bands>,
    minutes: bool,
    threads: Threads,
) -> Columns<'py> {
    let (boards, rate) = (given.view()?, Rate { is_timed: minutes, ..rating(&given, max_rating, grades)? });
    Call { py, threads, is_short: are_soon_rated(py, boards, rate.ceiling)? }.tabulate(boards, given.style, &rate)
}

pub fn rating(given: &Given, max_rating: Option<Number>, grades: Option<Bands>) -> PyResult<Rate> {
    let (ceiling, grades) = (options::ceiling(max_rating.as_ref())?, options::grades(grades.as_ref())?);
    Rate::new(given.rules.search(), given.rules.notation, ceiling, grades).map_err(refusal)
}

#[pyfunction]
pub fn minimize<'py>(
    py: Python<'py>,
    given: Given,
    symmetry: Option<&str>,
    seed: u64,
    threads: Threads,
) -> Columns<'py> {
    let minimize = Minimize { search: given.rules.search(), symmetry: options::symmetry(symmetry)?, seed };
    let (boards, columns) = (given.view()?, [("status", Kind::Text), ("puzzle", Kind::Board)]);
    let call = Call { py, threads, is_short: boards.are_few(FEW) };
    call.tabulate_with((boards, None), (&columns, given.style), 1, &minimize, |table, record, minimized| {
        table.push([minimized.solved.status().name().into(), minimized.puzzle.as_ref().into()]);
        table.state_rules(record.board());
    })
}

#[pyfunction]
pub fn repair<'py>(py: Python<'py>, given: Given, symmetry: Option<&str>, threads: Threads) -> Columns<'py> {
    let repair = Repair { search: given.rules.search(), symmetry: options::symmetry(symmetry)? };
    let (call, columns) = (Call { py, threads, is_short: false }, (Repaired::COLUMNS, given.style));
    call.tabulate_with((given.view()?, None), columns, 1, &repair, |table, record, repaired| {
        table.push(repaired.values());
        table.state_rules(record.board());
    })
}

/// Whether there are few boards, and none needs a step that may take long to find.
pub fn are_soon_rated(py: Python, boards: View, ceiling: Rating) -> PyResult<bool> {
    let quick = Rate {
        search: Search::default(),
        ceiling: *Grade::Hard.ratings().end(),
        grades: Grades::default(),
        is_chosen: false,
        is_timed: false,
    };
    Ok(boards.are_few(FEW)
        && (ceiling <= quick.ceiling
            || holds_for_all(py, boards, &quick, |rated| !rated.difficulty.as_ref().is_some_and(|it| it.is_capped()))?))
}

/// Tries a short form of some work, whose answers tell whether the whole is short too.
fn holds_for_all<O: Operation<Answer: 'static>>(
    py: Python,
    boards: View,
    trial: &O,
    test: impl Fn(&O::Answer) -> bool + Sync,
) -> PyResult<bool> {
    let mut holds = true;
    let call = Call { py, threads: None, is_short: true };
    call.run(|job| in_order(job, (boards, None), trial, |batch, _| holds &= batch.answers().all(&test)))?;
    Ok(holds)
}
