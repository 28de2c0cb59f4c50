//! New puzzles.

use crate::call::{Call, Columns, Threads, in_order};
use crate::column::Style;
use crate::errors::{refusal, warn};
use crate::given::Given;
use crate::options::{self, Asked, Marks, Number};
use crate::rules::Rules;
use crate::table::Table;
use ninefold::internals::ops::dedupe::{Classify, Seen};
use ninefold::internals::ops::generate::{Bank, Effort, Made};
use ninefold::internals::{Row, RuleColumn, up_to};
use pyo3::prelude::*;
use std::convert::Infallible;
use std::ops::{ControlFlow, Range};
use std::time::Instant;

/// Which puzzles of which bank are wanted.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Order {
    n: u64,
    seed: u64,
    start: u64,
    rules: Rules,
    pattern: Option<Marks>,
    max_rating: Option<Number>,
    time_limit: Option<Number>,
    labels: bool,
}

fn bank(order: &Order, asked: &Asked) -> PyResult<(Bank, Range<u64>)> {
    let (ceiling, notation) = (options::ceiling(order.max_rating.as_ref())?, order.rules.notation);
    let criteria = up_to(asked.criteria(notation, ceiling)?, ceiling);
    let pattern = options::pattern(order.pattern.as_ref())?;
    let bank = Bank::new(&criteria, notation, order.rules.theme, pattern, order.seed).map_err(refusal)?;
    let places = bank.places(order.start, order.n).map_err(refusal)?;
    Ok((bank, places))
}

fn classes(py: Python, given: &Given, threads: Threads) -> PyResult<Seen> {
    let (boards, mut seen) = (given.view()?, Seen::default());
    let unread = Call { py, threads, is_short: false }.run(|job| {
        in_order(job, (boards, None), &Classify, |batch, tally| {
            let Ok(()) = seen.sift::<Infallible>(batch, tally, |_, _, _| Ok(()));
        })
    })?;
    unread.tell(py, false)?;
    Ok(seen)
}

/// The places in the bank that an order fills, unless it is refused.
#[pyfunction]
pub fn places(order: Order, asked: Asked) -> PyResult<(u64, u64)> {
    bank(&order, &asked).map(|(_, places)| (places.start, places.end))
}

#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    order: Order,
    asked: Asked,
    against: Option<Given>,
    arrays: bool,
    threads: Threads,
) -> Columns<'py> {
    let (bank, places) = bank(&order, &asked)?;
    let bank = bank.against(against.map(|against| classes(py, &against, threads)).transpose()?);
    let time_limit = options::time_limit(order.time_limit.as_ref())?;
    if let Some(caveat) = bank.caveat(&places) {
        warn(py, caveat)?;
    }

    let rules = RuleColumn::needed_for(
        order.rules.notation.unwrap_or_default(),
        order.rules.theme.map(|_| RuleColumn::Constraints).as_slice(),
    );
    let empty = Table::new(Made::COLUMNS, Style::of(arrays, order.rules)).with_rules(&rules);
    let (mut table, wanted, start) = (empty.clone(), places.end - places.start, Instant::now());
    // With a time limit, the number may only stand for "as many as you can".
    if time_limit.is_none() {
        table.reserve(wanted.try_into().unwrap_or(usize::MAX))?;
    }
    let tabulate = |puzzles: &mut dyn Iterator<Item = Made>| {
        let mut part = empty.clone();
        for made in puzzles {
            part.push(made.values());
            part.state_rules(Some(made.puzzle.view()));
        }
        let bytes = part.rows * 2 * order.rules.cells();
        (part, bytes)
    };
    let shortage = Call { py, threads, is_short: false }.run(|job| {
        let (cancel, labels) = (job.cancel.clone(), order.labels);
        let effort = Effort { threads, time_limit, cancel, ratings: labels, playtimes: labels, ..Effort::default() };
        bank.make::<_, Infallible>(places, &effort, &tabulate, &mut |part| {
            table.append(&part);
            ControlFlow::Continue(())
        });
        Ok(effort.shortage(table.rows as u64, wanted, start.elapsed()))
    })?;
    for warning in [bank.repeats(), shortage].into_iter().flatten() {
        warn(py, warning)?;
    }
    table.into_python(py)
}
