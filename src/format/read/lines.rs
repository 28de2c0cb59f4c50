//! A puzzle a line, with any text beside it. No column is named, so each line is searched for its boards.

use super::cells::{board::Found, line, quick, scan::Title};
use super::quoting::split;
use super::roles::unnamed;
use super::text::{LineKind, is_comment, is_empty_row, is_remark, tidy};
use crate::board::Grid;
use crate::format::constraints;
use crate::record::{Advice, BoardBuf, Field, RecordError, Role, Value};
use crate::variant::Notation;
use std::borrow::Cow;

pub struct Lines {
    pub notation: Notation,
    /// Whether the first puzzle had a solution after it.
    pub paired: bool,
    /// What parted it from the text beside it, if not spaces.
    pub delimiter: Option<u8>,
}

impl Lines {
    pub fn kind_of(&self, line: &str) -> LineKind {
        match is_empty_row(line) || (is_comment(line) && !line::is_numbered(line, self.notation)) {
            true => LineKind::Void,
            _ if is_remark(line) && line::find(line, self.notation, false).is_none() => LineKind::Prose,
            _ => LineKind::Record,
        }
    }

    pub fn find(&self, line: &str) -> Found {
        let on_line = line::parse(line, self.notation, self.paired);
        let cause = match &on_line.found {
            Found { is_full: true, solution: None, .. } if Title::of(on_line.label(line)).is_solution() => {
                RecordError::new(line::NO_PUZZLE)
            }
            Found { puzzle: Err(error), .. } if *error == RecordError::cells(self.notation.side(), self.notation) => {
                error.clone().hint("it may be a row of a grid")
            }
            _ => return on_line.found,
        };
        Err(cause.advising(Advice::FromGrid)).into()
    }

    pub fn solution(&self, line: &[u8]) -> Option<Result<BoardBuf, RecordError>> {
        let is_plain = self.notation.is_classic() && quick::on_line(line, self.paired).is_some();
        match line.get(82..).filter(|_| is_plain).and_then(|second| Grid::from_ascii(second.as_array()?)) {
            Some(grid) => Some(Ok(grid.into())),
            None if is_plain && !self.paired && memchr::memchr(b'+', line).is_none() => None,
            None => self.find(&tidy(line)).stored_solution(),
        }
    }

    /// The boards of a line, and the text around them: what the delimiter parts, or else all on one side.
    pub fn fields<'a>(&self, raw: &'a [u8]) -> Vec<Field<'a>> {
        if self.notation.is_classic() && raw.as_array::<81>().is_some_and(crate::board::are_plain_cells) {
            return vec![Field::new(unnamed(0, Role::Puzzle), Value::of_bytes(raw.into()), Role::Puzzle)];
        }
        let text = tidy(raw);
        let line::OnLine { places, fields: linked, .. } = line::parse(&text, self.notation, self.paired);
        let (mut pieces, mut rest) = (Vec::new(), raw);
        for (at, role) in places {
            // The text beside a board stays as it was written, if the board was too.
            let Some(start) = memchr::memmem::find(rest, text[at.clone()].as_bytes()) else {
                return self.fields(text.as_bytes()).into_iter().map(Field::into_owned).collect();
            };
            let before = &rest[..start];
            pieces.extend(self.between(before.strip_suffix(b"\"").unwrap_or(before), !pieces.is_empty()));
            pieces.push((Cow::from(&rest[start..][..at.len()]), role));
            rest = &rest[start + at.len()..];
        }
        pieces.extend(if pieces.is_empty() { vec![(rest.into(), Role::Other)] } else { self.between(rest, true) });
        let field = |(place, (bytes, role)): (usize, (Cow<'a, [u8]>, Role))| {
            let are_constraints = role == Role::Rules && constraints::is_one(&tidy(&bytes));
            let name = if are_constraints { constraints::COLUMN.into() } else { unnamed(place, role) };
            Field::new(name, Value::of_bytes(bytes), role)
        };
        let linked = linked.into_iter().map(|(name, text)| Field::new(name, text.into(), Role::Other));
        pieces.into_iter().enumerate().map(field).chain(linked).collect()
    }

    /// What touches a board is in its field, and is mostly nothing.
    fn between<'a>(&self, text: &'a [u8], is_after_board: bool) -> Vec<(Cow<'a, [u8]>, Role)> {
        let text = text.strip_prefix(b"\"").filter(|_| is_after_board).unwrap_or(text);
        let mut parts =
            self.delimiter.map_or_else(|| vec![text.trim_ascii().into()], |delimiter| split(text, delimiter));
        parts.pop_if(|last| last.trim_ascii().is_empty());
        let touching = usize::from(is_after_board && parts.first().is_some_and(|first| first.trim_ascii().is_empty()));
        parts.into_iter().skip(touching).map(|part| (part, Role::Other)).collect()
    }
}
