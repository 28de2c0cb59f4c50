//! The answers of any operation, as named columns.

use crate::column::{Column, Style};
use crate::stated::Stated;
use ninefold::internals::ops::{Answers, Cost, Operation, Tally};
use ninefold::internals::{Board, Kind, Message, Notation, Record, Records, RuleColumn, Statuses, StopFlag, Value};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;

#[derive(Clone)]
pub struct Table {
    columns: Vec<(&'static str, Column)>,
    style: Style,
    stated: Stated,
    pub rows: usize,
}

impl Table {
    pub fn new(columns: &[(&'static str, Kind)], style: Style) -> Self {
        let columns = columns.iter().map(|&(name, kind)| (name, Column::new(kind, style))).collect();
        Self { columns, style, stated: Stated::default(), rows: 0 }
    }

    /// Ends it with these columns of rules, even if no board needs them.
    pub fn with_rules(mut self, rules: &[RuleColumn]) -> Self {
        self.stated.need(|rule| rules.contains(&rule));
        self
    }

    /// Gives the last row the rules of this board. The table then ends with the columns that it takes to say them.
    #[inline]
    pub fn state_rules(&mut self, board: Option<Board>) {
        self.stated.set(self.rows - 1, board);
    }

    /// Adds a row, with a value for each column. Any more are left out.
    #[inline]
    pub fn push<'v>(&mut self, values: impl IntoIterator<Item = Value<'v>>) {
        self.columns.iter_mut().zip(values).for_each(|((_, column), value)| column.push(&value));
        self.rows += 1;
    }

    /// The same for values that stay where they are. Moving them takes a fifth as long as solving a puzzle.
    #[inline(always)]
    pub fn push_borrowed<const N: usize>(&mut self, values: &[Value; N]) {
        for (place, value) in values.iter().enumerate() {
            self.columns[place].1.push(value);
        }
        self.rows += 1;
    }

    pub fn reserve(&mut self, rows: usize) -> PyResult<()> {
        let reserved = self.columns.iter_mut().try_for_each(|(_, column)| column.reserve(rows));
        reserved.map_err(|_| PyMemoryError::new_err(format!("there is no room for {rows} rows")))
    }

    pub fn append(&mut self, later: &Self) {
        self.columns.iter_mut().zip(&later.columns).for_each(|((_, column), (_, later))| column.append(later));
        self.stated.append(self.rows, &later.stated);
        self.rows += later.rows;
    }

    pub fn into_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
        let result = PyDict::new(py);
        for (name, column) in self.columns.into_iter().chain(self.stated.columns(self.rows, self.style)) {
            result.set_item(name, column.into_python(py, self.style)?)?;
        }
        Ok(result)
    }
}

/// An operation whose one answer to a batch is the table of another's answers. So rows are made on every thread.
pub struct Tabulated<'a, O, AddRows> {
    pub operation: &'a O,
    pub empty: Table,
    /// The rows that each record gets at least. Those that it has no answer for are empty.
    pub rows_each: usize,
    pub add_rows: AddRows,
}

impl<O: Operation, AddRows: Fn(&mut Table, Record, O::Answer) + Sync> Operation for Tabulated<'_, O, AddRows> {
    type Answer = Table;
    type State = (O::State, StopFlag);
    const ACCEPTS: Statuses = O::ACCEPTS;

    fn cost(&self) -> Cost {
        self.operation.cost()
    }

    fn check_applies_to(&self, notation: Notation) -> Result<(), Message> {
        self.operation.check_applies_to(notation)
    }

    fn state(&self, stop: &StopFlag) -> Self::State {
        (self.operation.state(stop), stop.clone())
    }

    fn apply(&self, state: &mut Self::State, records: &Records, answers: &mut impl Answers<Table>) -> ControlFlow<()> {
        let (mut table, tally) = (self.empty.clone(), answers.tally());
        // Without the room, it grows as it goes.
        let _ = table.reserve(records.len() * self.rows_each);
        let mut rows = Rows { table, rows_each: self.rows_each, add_rows: &self.add_rows, tally, stop: &state.1 };
        self.operation.apply(&mut state.0, records, &mut rows)?;
        rows.fill_up_to(records.len());
        let table = rows.table;
        records.iter().next().map_or(ControlFlow::Continue(()), |first| answers.push(first, table))
    }
}

struct Rows<'a, AddRows> {
    table: Table,
    rows_each: usize,
    add_rows: &'a AddRows,
    tally: &'a mut Tally,
    stop: &'a StopFlag,
}

impl<AddRows> Rows<'_, AddRows> {
    #[inline]
    fn fill_up_to(&mut self, place: usize) {
        while self.table.rows < place * self.rows_each {
            self.table.push(std::iter::repeat(Value::Null));
        }
    }
}

impl<Answer, AddRows: Fn(&mut Table, Record, Answer)> Answers<Answer> for Rows<'_, AddRows> {
    #[inline]
    fn push(&mut self, record: Record, answer: Answer) -> ControlFlow<()> {
        self.fill_up_to(record.place());
        (self.add_rows)(&mut self.table, record, answer);
        if self.stop.load(Ordering::Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    #[inline]
    fn tally(&mut self) -> &mut Tally {
        self.tally
    }
}
