//! JSON with a row for each record: JSON Lines, and one array of records.

use super::cells::{field, quick::Pattern};
use super::node::{Node, value_length};
use super::text::{MAX_RECORD, place_in};
use crate::board::Grid;
use crate::record::{RecordError, Role};
use crate::variant::Notation;
use serde::de::IgnoredAny;

/// The value that the text is, or its syntax error.
pub fn parse(text: &[u8]) -> Result<Node<'_>, RecordError> {
    let text = text.trim_ascii_end();
    serde_json::from_slice::<IgnoredAny>(text).map_err(|error| syntax_error(&error))?;
    Ok(Node::Json(text.trim_ascii_start()))
}

/// The length of the valid value at the start, with the white space before it.
pub fn first_value(text: &[u8]) -> Result<usize, serde_json::Error> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    values.next().transpose().map(|_| values.byte_offset())
}

/// The error without its line, which the record has.
pub fn syntax_error(error: &serde_json::Error) -> RecordError {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause).replace("EOF", "it ends");
    RecordError::new(format_args!("not valid JSON at column {}: {cause}", error.column()))
}

/// The members of an array whose `[` has been read, each with the white space before it. An array that is never closed
/// gets one more, which is empty.
#[derive(Clone)]
pub struct Members<'a> {
    /// What is left. Once there are no more, it is the start of one that is cut short or too long.
    pub rest: &'a [u8],
    /// Whether the input ends with the text, and its last bracket is still to be seen.
    must_close: bool,
}

impl<'a> Members<'a> {
    pub fn new(text: &'a [u8], ended: bool) -> Self {
        Self { rest: text, must_close: ended }
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        // DOS ends a file with Ctrl-Z.
        let trimmed =
            |text: &'a [u8]| &text[text.iter().take_while(|&&it| it.is_ascii_whitespace() || it == 0x1a).count()..];
        loop {
            let value = trimmed(self.rest);
            match value {
                [b',', after @ ..] => self.rest = after,
                [b']', after @ ..] if trimmed(after).is_empty() => return None,
                // Files that were joined end to end have an array each.
                [b']', after @ ..] => self.rest = trimmed(after).strip_prefix(b"[").unwrap_or(after),
                _ => {
                    let space = self.rest.len() - value.len();
                    return match value_length(&value[..value.len().min(MAX_RECORD.saturating_sub(space))]) {
                        Some(length) => self.rest.split_off(..space + length),
                        None => std::mem::take(&mut self.must_close).then(|| self.rest.split_off(..self.rest.len()))?,
                    };
                }
            }
        }
    }
}

/// Where a member likely ends near `target`: at a comma, after which one has the `opening` that the first had.
pub fn cut_array(bytes: &[u8], ended: bool, target: usize, opening: &[u8]) -> usize {
    let (near, mut members) = (&bytes[..bytes.len().min(target)], Members::new(bytes, false));
    let mut before = memchr::memmem::rfind_iter(near, opening).map(|at| near[..at].trim_ascii_end());
    if let Some(before) = before.find(|before| before.len() > 1 && before.ends_with(b",")) {
        return before.len();
    }
    while members.next().is_some() && bytes.len() - members.rest.len() < target {}
    match bytes.len() - members.rest.len() {
        0 if ended || bytes.len() > MAX_RECORD => bytes.len(),
        length => length,
    }
}

/// What the rows of a dataset share. Each differs from the first only in its values, which is the quick way through it.
///
/// ```text
/// {"id": 7, "puzzle": "53..7…", "solution": null}
/// ╰─────╯ ╰──────────╯        ╰────────────╯    ╰ the same in every row
/// ```
pub struct Layout {
    /// What stands before each value, with the role of that and its pattern if it is an array; and what ends the row.
    leads: Vec<(Box<[u8]>, Role, Option<Pattern>)>,
    end: Box<[u8]>,
    /// If the rows are an array's members, how the first begins.
    pub opening: Option<Box<[u8]>>,
}

impl Layout {
    /// `values` are those of the `model` row, if its boards are classic ones and nothing else.
    pub fn new(model: Node, values: &[(Node, Role)], is_array: bool) -> Self {
        let (model, mut leads, mut end) = (model.json(), Vec::new(), 0);
        for &(value, role) in values {
            let (at, is_list) = (place_in(model, value.json()), value.json().starts_with(b"["));
            let cells =
                (is_list && role != Role::Other).then(|| field::puzzle(value, Notation::CLASSIC).puzzle.ok()).flatten();
            leads.push((model[end..at.start].into(), role, cells.and_then(|it| Pattern::of(value.json(), &it.values))));
            end = at.end;
        }
        let opening = model.iter().take(24).take_while(|byte| !matches!(byte, b'-'..=b':')).count();
        Self { leads, end: model[end..].into(), opening: is_array.then(|| model[..opening].into()) }
    }

    /// The classic board that has this role, if the row is valid and fits.
    #[inline]
    pub fn plain_board(&self, mut row: &[u8], wanted: Role) -> Option<Grid> {
        let mut board = None;
        for (lead, role, pattern) in &self.leads {
            row = row.strip_prefix(&**lead)?;
            let length = match (pattern, row.first_chunk::<83>()) {
                _ if *role != wanted || board.is_some() => plain_length(row).or_else(|| first_value(row).ok())?,
                (_, Some([b'"', cells @ .., b'"'])) => {
                    board = Some(Grid::from_ascii(cells)?);
                    83
                }
                (Some(pattern), _) if !row.get(..pattern.bytes.len())?.contains(&b'.') => {
                    board = Some(pattern.read(row)?);
                    pattern.bytes.len()
                }
                _ => return None,
            };
            row = &row[length..];
        }
        board.filter(|_| row == &*self.end)
    }
}

/// The length of a string with no escape, or of a whole number.
#[inline]
fn plain_length(json: &[u8]) -> Option<usize> {
    match json {
        [b'"', inside @ ..] => {
            let end = memchr::memchr2(b'"', b'\\', inside)?;
            (inside[end] == b'"' && inside[..end].iter().fold(true, |all, &byte| all & (byte >= b' ')))
                .then_some(end + 2)
        }
        [b'1'..=b'9', ..] => {
            json.iter().position(|byte| !byte.is_ascii_digit()).filter(|&end| b", }]".contains(&json[end]))
        }
        _ => None,
    }
}
