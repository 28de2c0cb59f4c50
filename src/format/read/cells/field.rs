//! The board in a field: a string, a text with a board somewhere in it, or an array.

use super::answer::last_full_board;
use super::board::{Cells, Extras, Found, Read};
use super::pairing::Pairing;
use super::scanner::Scanner;
use super::signs::marks_of;
use super::words::has_prose;
use super::{array, line, qqwing, quick, stated};
use crate::format::constraints;
use crate::format::read::node::{Form, Node};
use crate::format::read::text::{lines, tidy};
use crate::record::{BoardBuf, RecordError};
use crate::variant::Notation;

/// The board in a field, if there is one or plainly what is left of one.
pub fn find(field: Node, notation: Notation) -> Option<Found> {
    if let (Node::Json(json), true) = (field, notation.is_classic())
        && let Some((grid, _)) = quick::in_json(json)
    {
        return Some(Ok(Cells::new(grid.values().to_vec())).into());
    }
    let found = match field.form() {
        Form::List => array::find(field, notation)?.into(),
        Form::Text | Form::Literal => find_in_text(&field.text(), notation)?,
        Form::Null | Form::Map => return None,
    };
    Some(found.written_as(&field.text(), notation))
}

/// The board in a field that has to hold one.
pub fn puzzle(field: Node, notation: Notation) -> Found {
    find(field, notation)
        .unwrap_or_else(|| Found::from(Err(diagnose(field, notation))).written_as(&field.text(), notation))
}

/// The stored solution in a field, right or wrong, unless it has none. In a reply, that is the last full board.
pub fn solution(field: Node, notation: Notation) -> Option<Read> {
    let text = field.text();
    if field.form() == Form::Text && text.len() != notation.cells() && has_prose(&text, notation) {
        if let Some(values) = last_full_board(text.as_bytes(), notation) {
            return Some(Ok(Cells::new(values)));
        }
        // QQWing says in this column why there is none.
        if qqwing::is_remark(&text) {
            return None;
        }
    }
    match (find(field, notation), field.members().next()) {
        (Some(found), _) => Some(found.solution.unwrap_or(found.puzzle)),
        (None, Some((_, first))) if let Some(found) = find(first, notation) => Some(found.puzzle),
        _ => (!matches!(text.trim(), "" | "[]" | "NA" | "NaN" | "nan")).then(|| Err(diagnose(field, notation))),
    }
}

/// The board in a text that has to hold one. Only a jigsaw has `regions`.
pub fn parse_board(text: &str, notation: Notation, regions: Option<&str>) -> Result<BoardBuf, RecordError> {
    parse_board_with(text, notation, Extras { regions: regions.map(Into::into), ..Extras::default() })
}

/// The same with all that may be said beside it. With constraints, it may be of a smaller size.
pub fn parse_board_with(text: &str, notation: Notation, extras: Extras) -> Result<BoardBuf, RecordError> {
    let read = |notation| (puzzle(Node::Plain(&text.into()), notation), notation);
    let sizes = stated::notations(notation).filter(|_| !extras.constraints.is_empty());
    let (mut found, notation) = sizes.map(read).find(|it| it.0.puzzle.is_ok()).unwrap_or_else(|| read(notation));
    found.extras.regions = extras.regions.or(found.extras.regions);
    found.extras.constraints.extend(extras.constraints);
    found.board(notation)
}

fn find_in_text(text: &str, notation: Notation) -> Option<Found> {
    if text.len() == notation.cells()
        && let Some(marks) = marks_of(text.as_bytes(), notation)
    {
        return Some(Cells::of_marks(&marks, notation).into());
    }
    if constraints::is_one(text) && (text.contains('\n') || constraints::find(text).is_none()) {
        return Some(stated::whole(text, notation).0);
    }
    // A spreadsheet's `1E+15` is the shortest thing that is left of a board.
    if text.len() < 5 {
        return None;
    }
    let text = tidy(text.as_bytes());
    let on_one_line = || line::find(&text, notation, false).map(|on_line| on_line.found);
    if !text.trim().contains(['\n', '\r']) {
        return on_one_line();
    }
    match find_in_lines(&text, notation) {
        Some(found) if found.puzzle.is_ok() => Some(found),
        // An array may be wrapped at any width.
        damaged => on_one_line().filter(|found| found.puzzle.is_ok() && text.contains('[')).or(damaged),
    }
}

/// The one puzzle among some lines, however often it stands there. Failing that, the last full board.
fn find_in_lines(text: &str, notation: Notation) -> Option<Found> {
    let mut scanner = Scanner::new(notation, Pairing::in_field());
    for (line, number) in lines(text.as_bytes(), true).zip(1..) {
        scanner.take_line(&tidy(line.text), number);
    }
    scanner.close();
    let entries = scanner.pairing.held.iter();
    let is_full = |found: &Found| found.puzzle.as_ref().is_ok_and(|cells| cells.empty_cells() == 0);
    let mut puzzles = entries.clone().map(|entry| &entry.found).filter(|found| !is_full(found));
    let Some(first) = puzzles.next() else { return entries.last().map(|entry| entry.found.clone()) };
    let mut found = first.clone();
    for other in puzzles {
        match (&found.puzzle, &other.puzzle) {
            (Ok(one), Ok(another)) if one == another => found.solution = other.solution.clone().or(found.solution),
            (Ok(_), Ok(_)) => found.puzzle = Err(RecordError::new("this text holds several puzzles")),
            (Ok(_), Err(error)) => found.puzzle = Err(error.clone()),
            (Err(_), _) => break,
        }
    }
    Some(found)
}

/// Why a field holds no board.
#[cold]
fn diagnose(field: Node, notation: Notation) -> RecordError {
    let text = field.text();
    let members = field.members().map(|(_, member)| member);
    match field.form() {
        Form::Null => RecordError::new("the puzzle is null"),
        Form::List if members.clone().all(|member| member.form() != Form::Map && member.text().len() <= 3) => {
            array::of_cells(members, notation).err().unwrap_or(RecordError::new("no board in this list"))
        }
        Form::List | Form::Map => RecordError::new("no single board in this value"),
        _ if text.trim().is_empty() => RecordError::new("the puzzle's field is empty"),
        _ if text.contains(' ') && has_prose(&text, notation) => RecordError::new("no board in this text"),
        _ => line::diagnose(&tidy(text.as_bytes()), notation),
    }
}
