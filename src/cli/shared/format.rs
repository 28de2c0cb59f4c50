//! Choosing values, and output formats above all, by name.

use super::output::{extension, formats_of};
use crate::format::RowFormat;
use crate::text::{Choice, Named};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::path::Path;

/// An output format: one of a command's own, or any kind of table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format<Own> {
    Own(Own),
    Rows(RowFormat),
}

impl<Own: Default> Default for Format<Own> {
    fn default() -> Self {
        Self::Own(Own::default())
    }
}

impl<Own: Named> Named for Format<Own> {
    fn choices() -> Vec<Choice<Self>> {
        let own = Own::choices().into_iter().map(|choice| choice.map(Self::Own));
        let rows = RowFormat::choices().into_iter().map(|choice| Choice { help: "", ..choice.map(Self::Rows) });
        own.chain(rows).collect()
    }
}

impl<Own> Format<Own> {
    pub fn rows(self) -> Option<RowFormat> {
        if let Self::Rows(format) = self { Some(format) } else { None }
    }
}

/// The own format of a command that gives a short answer for each record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line;

impl Named for Line {
    fn choices() -> Vec<Choice<Self>> {
        vec![Choice::new(Self, "line", "")]
    }
}

/// Parses a value by any of its names.
pub fn named<T: Named>() -> impl TypedValueParser<Value = T> {
    let possible = T::choices().into_iter().map(|Choice { name, aliases, help, .. }| {
        let value = PossibleValue::new(name).aliases(aliases);
        if help.is_empty() { value } else { value.help(help) }
    });
    PossibleValuesParser::new(possible).try_map(|text| T::named(&text).ok_or("unknown name"))
}

/// Parses one of a library type's values by name, as in `choice(&Engine::ALL, Engine::name)`.
pub fn choice<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |text| {
        all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&text)).ok_or("unknown name")
    })
}

/// The own formats of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Text,
    Html,
}

impl Named for Page {
    fn choices() -> Vec<Choice<Self>> {
        vec![Choice::new(Self::Text, "text", ""), Choice::new(Self::Html, "html", "")]
    }
}

/// The format that a file's extension names.
pub(super) fn by_extension<F: Named>(path: &Path) -> Option<F> {
    formats_of(&extension(path)?).into_iter().find_map(F::named)
}

/// A second output is CSV, unless its name asks for another table.
pub fn side_format(path: &Path) -> RowFormat {
    by_extension(path).unwrap_or(RowFormat::Csv)
}
