//! A puzzle a line, with any text beside it. No column is named, so each line is searched for its boards.

use super::cells::{Found, Title, line, qqwing, quick};
use super::quoting::split;
use super::roles::unnamed;
use super::text::{LineKind, is_comment, is_empty_row, tidy};
use crate::board::{Grid, are_plain_cells};
use crate::format::constraints;
use crate::record::{Advice, BoardBuf, Field, RecordError, Role, Value};
use crate::variant::Notation;
use std::borrow::Cow;

#[derive(Debug)]
pub struct Lines {
    pub notation: Notation,
    /// Whether the first puzzle had a solution after it.
    pub paired: bool,
    /// What parted it from the text beside it, if not spaces.
    pub delimiter: Option<u8>,
}

impl Lines {
    pub fn kind_of(&self, line: &str) -> LineKind {
        if is_empty_row(line) || (is_comment(line) && !line::is_numbered(line, self.notation)) {
            LineKind::Void
        } else if qqwing::is_remark(line) && line::find(line, self.notation, false).is_none() {
            LineKind::Prose
        } else {
            LineKind::Record
        }
    }

    pub fn find(&self, line: &str) -> Found {
        let Some(on_line) = line::find(line, self.notation, self.paired) else {
            let mut error = line::diagnose(line, self.notation);
            if error == RecordError::cells(self.notation.side(), self.notation) {
                error = error.hint("it may be a row of a grid").advising(Advice::FromGrid);
            }
            return Err(error).into();
        };
        let is_called_solution = on_line.label(line).is_some_and(|label| Title::of(label).is_solution());
        if on_line.found.is_full && on_line.found.solution.is_none() && is_called_solution {
            return Err(RecordError::no_puzzle().advising(Advice::FromGrid)).into();
        }
        on_line.found
    }

    pub fn solution(&self, line: &[u8]) -> Option<Result<BoardBuf, RecordError>> {
        if self.notation.is_classic() && quick::on_line(line, self.paired).is_some() {
            if !self.paired && !line.contains(&b'+') {
                return None;
            }
            if let Some(grid) = line.get(82..).and_then(|second| Grid::from_ascii(second.try_into().ok()?)) {
                return Some(Ok(grid.into()));
            }
        }
        self.find(&tidy(line)).stored_solution(self.notation)
    }

    /// The boards of a line, and the text around them: what the delimiter parts, or else all on one side.
    pub fn fields<'a>(&self, raw: &'a [u8]) -> Vec<Field<'a>> {
        if self.notation.is_classic() && raw.as_array::<81>().is_some_and(are_plain_cells) {
            return vec![Field::new(unnamed(0, Role::Puzzle), Value::of_bytes(raw.into()), Role::Puzzle)];
        }
        let text = tidy(raw);
        let line::OnLine { places, fields: linked, .. } = line::parse(&text, self.notation, self.paired);
        // The text beside a board stays as it was written, if the board was too.
        let find = |from: usize, word: &str| Some(from + memchr::memmem::find(&raw[from..], word.as_bytes())?);
        let (mut pieces, mut end) = (Vec::new(), 0);
        for (at, role) in places {
            let start = if text.as_bytes() == raw { Some(at.start) } else { find(end, &text[at.clone()]) };
            let Some(start) = start else {
                return self.fields(text.as_bytes()).into_iter().map(Field::into_owned).collect();
            };
            self.push_between(&raw[end..start], [end > 0, true], &mut pieces);
            end = start + at.len();
            pieces.push((Cow::from(&raw[start..end]), role));
        }
        self.push_between(&raw[end..], [true, false], &mut pieces);
        let field = |(place, (bytes, role)): (usize, (Cow<'a, [u8]>, Role))| {
            let are_constraints = role == Role::Rules && constraints::is_one(&tidy(&bytes));
            let name = if are_constraints { constraints::COLUMN.into() } else { unnamed(place, role) };
            Field::new(name, Value::of_bytes(bytes), role)
        };
        let linked = linked.into_iter().map(|(name, text)| Field::new(name, Value::Text(text.into()), Role::Other));
        pieces.into_iter().enumerate().map(field).chain(linked).collect()
    }

    /// `has_board` says whether one stands before the text, and whether one stands after it.
    fn push_between<'a>(&self, mut text: &'a [u8], has_board: [bool; 2], pieces: &mut Vec<(Cow<'a, [u8]>, Role)>) {
        if has_board[0] {
            text = text.strip_prefix(b"\"").unwrap_or(text);
        }
        if has_board[1] {
            text = text.strip_suffix(b"\"").unwrap_or(text);
        }
        let mut parts = self.delimiter.map_or_else(|| vec![text.into()], |delimiter| split(text, delimiter));
        // What touches a board is in its field, and is mostly nothing.
        parts.pop_if(|last| last.trim_ascii().is_empty());
        if has_board[0] && parts.first().is_some_and(|first| first.trim_ascii().is_empty()) {
            parts.remove(0);
        }
        let trimmed =
            |part: Cow<'a, [u8]>| if let Cow::Borrowed(text) = part { text.trim_ascii().into() } else { part };
        pieces.extend(parts.into_iter().map(|part| (trimmed(part), Role::Other)));
    }
}
