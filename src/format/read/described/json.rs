//! JSON in which each record is a board, or an object with a key for its puzzle, at any depth.

use super::{Described, Piece, Row};
use crate::format::read::board_text::parse_board_in;
use crate::format::read::board_text::variant::is_mostly_cells;
use crate::format::read::columns;
use crate::format::read::json::{self, Values, split, unquoted};
use crate::format::read::text::{MAX_DEPTH, Role, count_line_ends};
use crate::record::{Field, RecordError, Value};
use std::ops::Range;

/// The members of an object, unless it is damaged.
pub fn fields(object: &[u8]) -> Option<Vec<Field<'static>>> {
    split(object, 0..object.len())?;
    let owned =
        |field: Field| Field::new(field.name.into_owned(), field.value.into_owned(), crate::record::Role::Other);
    Some(json::fields(object, (usize::MAX, None)).into_iter().map(owned).collect())
}

/// The text of each value in a chunk, or of each member where that is the outermost list.
pub fn members<'a>(text: &'a [u8], values: &Values) -> Vec<&'a [u8]> {
    let inner = |at: Range<usize>| match (values.depth(), text.get(at.start), split(text, at.clone())) {
        (0, Some(b'['), Some(members)) => members.into_iter().map(|member| member.at).collect(),
        _ => vec![at],
    };
    values.spans().flat_map(|(at, ..)| inner(at)).map(|at| &text[at]).collect()
}

pub fn puzzles(format: &Described, text: &[u8], values: &Values) -> Vec<Piece> {
    let mut walker = Walker { format, text, pieces: Vec::new(), counted: (0, 0) };
    for (at, has_key, line_end) in values.spans() {
        let before = walker.pieces.len();
        walker.take(at.clone(), !has_key, 0);
        if let ([Piece::Record(_, row)], Some(end)) = (&mut walker.pieces[before..], line_end)
            && text[at.start] == b'{'
        {
            row.written = Some(text[at.start..end].to_vec());
        }
    }
    if values.have_outer_keys() {
        mark_outer_keys(&mut walker.pieces);
    }
    walker.pieces
}

fn mark_outer_keys(pieces: &mut [Piece]) {
    for piece in pieces {
        if let Piece::Record(_, row) = piece {
            row.has_outer_keys = true;
        }
    }
}

struct Walker<'a> {
    format: &'a Described,
    text: &'a [u8],
    pieces: Vec<Piece>,
    /// A place in the text, and its line.
    counted: (usize, u64),
}

impl Walker<'_> {
    /// If the value `is_record`, it gives one even if it holds no puzzle.
    fn take(&mut self, at: Range<usize>, is_record: bool, depth: usize) {
        self.counted = (at.start, self.counted.1 + count_line_ends(&self.text[self.counted.0..at.start]));
        let (text, line, before) = (self.text, self.counted.1, self.pieces.len());
        let (written, options) = (&text[at.clone()], &self.format.options);
        let fault = |cause: &str| Piece::Record(Err(RecordError::new(cause)), Row::at(line));
        let members = match written.first() {
            Some(b'[' | b'{') => split(text, at).filter(|_| depth < MAX_DEPTH),
            _ => Some(Vec::new()),
        };
        let Some(members) = members else {
            return self.pieces.push(fault("a quote or a bracket is missing or astray"));
        };
        if self.is_board(written) {
            return self
                .pieces
                .push(Piece::Record(parse_board_in(&unquoted(written), options.notation, None), Row::at(line)));
        }
        if written.starts_with(b"{")
            && let Some(fields) = fields(written)
        {
            let names: Vec<_> = fields.iter().map(|field| &*field.name).collect();
            let has_more =
                columns::regions(&names).is_some() || names.iter().any(|name| Role::of(name, None) == Role::Solution);
            match columns::puzzle(&names, options.column.as_deref()) {
                Some(place)
                    if !matches!(fields[place].value, Value::Json(_))
                        || self.is_board(&text[members[place].at.clone()]) =>
                {
                    let mut piece = self.format.record(line, fields, place);
                    if let Piece::Record(board, _) = &mut piece {
                        self.format.check_regions(board, written);
                    }
                    return self.pieces.push(piece);
                }
                Some(_) if has_more => {
                    return self.pieces.push(fault("columns of boards; write an object for each puzzle"));
                }
                _ if members.iter().any(|member| self.is_board(&text[member.at.clone()])) && has_more => {
                    return self.pieces.push(fault("no key is called puzzle; choose one with --column"));
                }
                _ => {}
            }
        }
        let has_record = |member: &Range<usize>| text[member.start] == b'{' || self.is_board(&text[member.clone()]);
        let is_list = written.starts_with(b"[") && (is_record || members.iter().any(|member| has_record(&member.at)));
        for member in &members {
            // In a map, `day2` beside `day1` is a record too, but `title` is none.
            let is_numbered = text[member.key.clone()].iter().any(u8::is_ascii_digit);
            self.take(member.at.clone(), is_list || is_numbered, depth + 1);
        }
        if written.starts_with(b"{") && members.len() > 1 {
            mark_outer_keys(&mut self.pieces[before..]);
        }
        if is_record && self.pieces.len() == before && !(depth == 0 && written.starts_with(b"[")) {
            self.pieces.push(fault("no puzzle in this value"));
        }
    }

    /// Whether a string or an array was meant as one board.
    fn is_board(&self, written: &[u8]) -> bool {
        let Some(notation) = self.format.options.notation else { return false };
        let least = notation.rules.size.cells() * 3 / 4;
        let signs = |text: &[u8]| {
            crate::format::read::board_text::variant::words(&unquoted(text).replace("null", "0")).collect::<String>()
        };
        let has_enough = |text: &[u8]| {
            Some(signs(text)).is_some_and(|signs| signs.len() >= least && is_mostly_cells(&signs, notation))
        };
        match written.first() {
            Some(b'"') => has_enough(written),
            Some(b'[') if !written.contains(&b'{') => {
                let members = split(written, 0..written.len()).unwrap_or_default();
                has_enough(written) && !members.iter().any(|member| has_enough(&written[member.at.clone()]))
            }
            _ => false,
        }
    }
}
