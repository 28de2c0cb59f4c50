//! Tells JSON and source code from prose that has brackets in it.

use super::value::Value;

const OPENING: [char; 3] = ['[', '{', '('];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::format::read) enum Dialect {
    /// Whatever stands in a list of puzzles is a record.
    Json,
    /// Whatever is no board is passed over.
    Code,
}

impl Dialect {
    /// The dialect that a tidied line begins, if it begins one.
    pub(in crate::format::read) fn opened_by(line: &str) -> Option<Self> {
        let line = line.trim();
        if line.starts_with(['[', '{']) {
            is_value(line).then_some(Self::Json)
        } else {
            is_statement(line).then_some(Self::Code)
        }
    }
}

/// `[code]` and `[1] Title` are prose, and nine cells with bars, or in a closed pair of brackets, are a grid's row.
fn is_value(line: &str) -> bool {
    let inside = line[1..].trim_start();
    let first = inside.split([',', ' ', ':']).next().unwrap_or_default();
    if line.starts_with('{') && inside[first.len()..].starts_with(':') {
        return true;
    }
    match Value::of_word(first.trim_matches(['"', '\'']).as_bytes()) {
        Value::Cell(_) if !first.is_empty() => (stays_open(line) && !line.contains('|')) || is_longer_than_row(line),
        _ => inside.starts_with(OPENING) || inside.starts_with(['"', '\'']) || matches!(inside, "" | "]" | "}"),
    }
}

/// Whether it assigns an array, or passes a nested one.
fn is_statement(line: &str) -> bool {
    let Some((before, array)) = line.find(OPENING).map(|start| line.split_at(start)) else { return false };
    let is_nested = ["[[", "{{", "(["].iter().any(|opening| array.contains(opening));
    let goes_on = stays_open(array) && (array.matches(',').count() >= 7 || array.ends_with(OPENING));
    !before.contains('"')
        && (line.contains('=') || is_nested)
        && (goes_on || is_longer_than_row(array) || array.ends_with("] ="))
}

fn stays_open(text: &str) -> bool {
    text.matches(OPENING).count() > text.matches([']', '}', ')']).count()
}

fn is_longer_than_row(text: &str) -> bool {
    text.matches(',').count() >= 15
}
