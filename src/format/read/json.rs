//! JSON with a row for each record: JSON Lines, and one array of records.

use super::cells::quick;
use super::node::{Form, Node, value_length};
use super::text::{MAX_RECORD, TOO_LONG};
use crate::board::Grid;
use crate::record::RecordError;
use serde::de::IgnoredAny;
use std::ops::Range;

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

/// Cuts an array into its members, without holding more than some of them.
#[derive(Clone, Copy, Default)]
pub struct ArrayCutter {
    is_inside: bool,
}

impl ArrayCutter {
    /// Where the whole members in about `target` bytes stand, each with the white space before it, and where they end.
    /// An array that is never closed gets one more member, which is empty.
    pub fn cut(
        &mut self,
        bytes: &[u8],
        ended: bool,
        target: usize,
    ) -> Result<(Vec<Range<usize>>, usize), &'static str> {
        let (mut members, mut end) = (Vec::new(), 0);
        while end <= target {
            let rest = &bytes[end..];
            let Some(space) = rest.iter().position(|&byte| !byte.is_ascii_whitespace() && byte != 0x1a) else {
                if ended && std::mem::take(&mut self.is_inside) {
                    members.push(end..end);
                }
                return if rest.len() > MAX_RECORD && end == 0 {
                    Err(TOO_LONG)
                } else {
                    Ok((members, if ended { bytes.len() } else { end }))
                };
            };
            let near = &rest[space..rest.len().min(space + MAX_RECORD + 1)];
            let length = match (near[0], self.is_inside) {
                (b'[', false) | (b']', true) => {
                    self.is_inside = !self.is_inside;
                    1
                }
                (b',', true) => 1,
                _ => {
                    let length = match value_length(near) {
                        _ if space > MAX_RECORD && end == 0 => return Err(TOO_LONG),
                        Some(length) if space <= MAX_RECORD => length,
                        None if near.len() > MAX_RECORD && end == 0 => return Err(TOO_LONG),
                        None if ended && near.len() <= MAX_RECORD && space <= MAX_RECORD => {
                            self.is_inside = false;
                            near.len()
                        }
                        _ => break,
                    };
                    members.push(end..end + space + length);
                    length
                }
            };
            end += space + length;
        }
        Ok((members, end))
    }
}

/// The quick way through a dataset, where each row differs from the first only in its values.
///
/// ```text
/// {"id": 7, "puzzle": "53..7…", "solution": null}
/// ╰─────╯ ╰──────────╯        ╰────────────╯    ╰ the same in every row
/// ```
#[derive(Debug)]
pub struct Template {
    /// What stands before each value, and after the last.
    leads: Vec<Box<[u8]>>,
    end: Box<[u8]>,
}

impl Template {
    /// If `is_bare`, the row is its only value.
    pub fn of(model: &[u8], is_bare: bool) -> Option<Self> {
        if is_bare {
            return Some(Self { leads: vec![Box::default()], end: Box::default() });
        }
        let (mut leads, mut end) = (Vec::new(), 0);
        for (_, member) in
            Some(Node::Json(model)).filter(|model| matches!(model.form(), Form::Map | Form::List))?.members()
        {
            let Node::Json(value) = member else { return None };
            let start = value.as_ptr().addr() - model.as_ptr().addr();
            leads.push(model[end..start].into());
            end = start + value.len();
        }
        Some(Self { leads, end: model[end..].into() })
    }

    /// The classic board in one column, if the row is valid and fits. A column past the last only asks that.
    #[inline]
    pub fn read(&self, mut row: &[u8], column: usize) -> Option<Option<Grid>> {
        let mut board = None;
        for (place, lead) in self.leads.iter().enumerate() {
            row = row.strip_prefix(&**lead)?;
            if place == column {
                let (grid, length) = quick::in_json(row)?;
                (board, row) = (Some(grid), &row[length..]);
            } else {
                row = &row[plain_length(row).or_else(|| first_value(row).ok().filter(|&length| length > 0))?..];
            }
        }
        (row == &*self.end).then_some(board)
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
