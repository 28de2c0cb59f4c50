//! What the binding asks of the library's reader of files: their options and fields.

use crate::options::option;
use crate::rules::Rules;
use ninefold::internals::{InputFormat, Named, ReadOptions, Record, Role, RuleColumn, Value};
use pyo3::prelude::*;
use std::collections::{HashMap, HashSet};

/// Whether a field is meant as constraints, sound or not.
#[pyfunction]
pub fn are_constraints(text: &str) -> bool {
    ninefold::internals::are_constraints(text)
}

/// Those of the puzzles and of the solutions.
pub type ColumnNames = (Option<String>, Option<String>);

/// How `ninefold.read` reads its files.
pub fn file_options(
    rules: Rules,
    (column, solution_column): ColumnNames,
    format: Option<&str>,
) -> PyResult<ReadOptions> {
    let from = option("format", format, |name| InputFormat::named(name).ok_or(format!("none is called {name:?}")))?;

    let notation = rules.notation.unwrap_or_default();
    Ok(ReadOptions {
        from,
        column,
        solution_column,
        notation,
        wants_solutions: true,
        wants_fields: true,
        ..ReadOptions::default()
    })
}

/// The other columns and keys. Any record may bring a new one, and their values may be of several kinds.
#[derive(Default)]
pub struct Fields {
    pub columns: Vec<(String, Vec<Value<'static>>)>,
    places: HashMap<String, usize>,
    /// Those under which some record has its solution.
    pub solution_names: HashSet<String>,
    /// Those in which some record states its rules.
    pub rules: Vec<RuleColumn>,
}

impl Fields {
    pub fn add(&mut self, record: Record, row: usize) {
        for field in record.fields() {
            if matches!(field.role, Role::Puzzle | Role::Rules) {
                let rule = RuleColumn::of_field(&field.name, field.role).filter(|rule| !self.rules.contains(rule));
                self.rules.extend(rule);
                continue;
            }
            if field.role == Role::Solution {
                if !self.solution_names.contains(&*field.name) {
                    self.solution_names.insert(field.name.into_owned());
                }
                continue;
            }
            let mut name = field.name;
            let place = loop {
                let place = self.places.get(&*name).copied().unwrap_or_else(|| {
                    self.places.insert(name.to_string(), self.columns.len());
                    self.columns.push((name.to_string(), Vec::new()));
                    self.columns.len() - 1
                });
                if self.columns[place].1.len() <= row {
                    break place;
                }
                // A table may have two columns of one name.
                name = format!("input_{name}").into();
            };
            let values = &mut self.columns[place].1;
            values.resize(row, Value::Null);
            values.push(field.value.into_owned());
        }
    }
}
