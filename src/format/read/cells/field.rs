//! The board in a field: a string, a text with a board somewhere in it, or an array.

use super::answer::last_full_board;
use super::board::{Cells, Extras, Found, Read, notations};
use super::scanner::Scanner;
use super::signs::marks_in;
use super::words::has_prose;
use super::{array, line};
use crate::board::Grid;
use crate::format::constraints;
use crate::format::read::node::{Form, Node};
use crate::format::read::text::{is_missing, is_remark, tidy};
use crate::record::{BoardBuf, RecordError};
use crate::variant::Notation;

/// The board in a field, if there is one or plainly what is left of one.
pub fn find(field: Node, notation: Notation) -> Option<Found> {
    match field.form() {
        Form::List => Some(Found::written_as(array::find(field, notation)?, &field.text(), notation)),
        Form::Text | Form::Literal => find_in_text(&field.text(), notation),
        Form::Null | Form::Map => None,
    }
}

/// The board in a field that has to hold one.
pub fn puzzle(field: Node, notation: Notation) -> Found {
    find(field, notation).unwrap_or_else(|| Found::written_as(Err(diagnose(field, notation)), &field.text(), notation))
}

/// The stored solution in a field, right or wrong, unless it has none. In a reply, that is the last full board.
pub fn solution(field: Node, notation: Notation) -> Option<Read> {
    let text = field.text();
    let is_prose = field.form() == Form::Text && text.len() != notation.cells() && has_prose(&text, notation);
    if let Some(values) = is_prose.then(|| last_full_board(text.as_bytes(), notation)).flatten() {
        return Some(Ok(Cells::new(values, notation)));
    }
    match find(field, notation).or_else(|| find(field.members().next()?.1, notation)) {
        Some(found) => Some(found.solution.map_or(found.puzzle, |solution| *solution)),
        // QQWing says in this column why there is none.
        None => (!is_missing(&text) && !is_remark(&text)).then(|| Err(diagnose(field, notation))),
    }
}

/// The board in a text that has to hold one. Only a jigsaw has `regions`.
pub fn parse_board(text: &str, notation: Notation, regions: Option<&str>) -> Result<BoardBuf, RecordError> {
    parse_board_with(text, notation, Extras { regions: regions.map(Into::into), constraints: Vec::new() })
}

/// The same with all that may be said beside it.
pub fn parse_board_with(text: &str, notation: Notation, extras: Extras) -> Result<BoardBuf, RecordError> {
    puzzle_with(Node::Plain(&text.into()), notation, extras).board()
}

/// A puzzle with constraints needs nothing to say that it is of a smaller size.
pub fn puzzle_with(field: Node, notation: Notation, extras: Extras) -> Found {
    let sizes = (!extras.constraints.is_empty()).then(|| notations(notation)).into_iter().flatten();
    let whole = sizes.map(|notation| puzzle(field, notation)).find(|found| found.puzzle.is_ok());
    whole.unwrap_or_else(|| puzzle(field, notation)).with(extras)
}

fn find_in_text(text: &str, notation: Notation) -> Option<Found> {
    if let Some(grid) = text.as_bytes().as_array().filter(|_| notation.is_classic()).and_then(Grid::from_ascii) {
        return Some(Ok(Cells::of_grid(grid)).into());
    }
    let marks = if text.len() == notation.cells() { marks_in(text, notation) } else { Vec::new() };
    if marks.len() == notation.cells() {
        return Some(Cells::of_marks(&marks, notation).into());
    }
    if constraints::is_one(text) && (text.contains('\n') || constraints::find(text).is_none()) {
        return Some(Found::stated(text, notation).map_or_else(|cause| Err(cause).into(), |(found, _)| found));
    }
    // A spreadsheet's `1E+15` is the shortest thing that is left of a board.
    let text = tidy(Some(text.as_bytes()).filter(|text| text.len() >= 5)?);
    let on_one_line = || line::find(&text, notation, false).map(|on_line| on_line.found);
    match text.trim().contains(['\n', '\r']).then(|| find_in_lines(&text, notation)) {
        None => on_one_line(),
        Some(Some(found)) if found.puzzle.is_ok() => Some(found),
        // An array may be wrapped at any width.
        Some(damaged) => on_one_line().filter(|found| found.puzzle.is_ok() && text.contains('[')).or(damaged),
    }
}

/// The one puzzle among some lines, however often it stands there. Failing that, the first board.
fn find_in_lines(text: &str, notation: Notation) -> Option<Found> {
    let mut scanner = Scanner::new(notation);
    scanner.take_last(text.as_bytes());
    // A prompt may show a row or two as an example.
    let mut entries = scanner.scan.entries;
    entries.retain(|entry| !(1..=notation.side() / 2).contains(&entry.rows));
    let mut later = entries.drain(entries.iter().position(|entry| !entry.found.is_full).unwrap_or(0)..);
    let mut found = later.next()?.found;
    for other in later {
        if other.found.solves(&found) || other.title.is_some_and(|title| title.is_solution() && other.found.is_full) {
            found.solution = Some(other.found.puzzle.into());
        } else if !other.found.is_full && other.found.puzzle != found.puzzle {
            found.puzzle =
                found.puzzle.and(other.found.puzzle).and(Err(RecordError::new("this text holds several puzzles")));
        }
    }
    Some(found)
}

/// Why a field holds no board.
#[cold]
fn diagnose(field: Node, notation: Notation) -> RecordError {
    let text = field.text();
    match field.form() {
        Form::Null => RecordError::new("the puzzle is null"),
        Form::List | Form::Map if text.matches(['[', '{']).count() > 1 => {
            RecordError::new("no single board in this value")
        }
        Form::List => RecordError::cells(field.members().count(), notation),
        _ if text.trim().is_empty() => RecordError::new("the puzzle's field is empty"),
        _ if text.contains(' ') && has_prose(&text, notation) => RecordError::new("no board in this text"),
        _ => line::diagnose(&tidy(text.as_bytes()), notation),
    }
}
