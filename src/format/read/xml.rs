//! OpenSudoku's XML: collections, and the givens of saved games.

use super::cells::board::{Cells, Found, Read};
use super::cells::{field, scan::Scan};
use super::node::Node;
use super::text::{count_line_ends, lossy};
use crate::record::RecordError;
use crate::variant::Notation;
use quick_xml::events::{BytesStart, Event};

/// Fails if it is XML of another kind. A syntax error is one malformed record, and the last.
pub fn read(text: &[u8], notation: Notation, scan: &mut Scan) -> Result<(), RecordError> {
    let text = lossy(text);
    let (mut reader, mut counted, mut depth) = (quick_xml::Reader::from_str(&text), 0, 0);
    loop {
        let (start, event) = (reader.buffer_position() as usize, reader.read_event());
        scan.lines += count_line_ends(&text.as_bytes()[std::mem::replace(&mut counted, start)..start]);
        let puzzle = match &event {
            Ok(Event::Start(tag) | Event::Empty(tag))
                if depth == 0 && !["opensudoku", "game"].contains(&tag.name().0) =>
            {
                let cause = format!("XML is read only as OpenSudoku writes it, and this is <{:.40}>", tag.name().0);
                return Err(RecordError::new(cause).hint("save the puzzles as lines, CSV or JSON"));
            }
            Ok(Event::Start(tag) | Event::Empty(tag)) => game(tag, notation).transpose(),
            Ok(Event::Text(stray)) if stray.contains("/>") || (depth == 0 && stray.len() >= notation.cells()) => {
                Some(Err(RecordError::new("this stands in no <game>")))
            }
            Ok(Event::Eof) if depth > 0 => Some(Err(RecordError::new("the input ends before </opensudoku>"))),
            Ok(_) => None,
            Err(error) => {
                let column = text.as_bytes()[..start].iter().rev().take_while(|&&byte| byte != b'\n').count() + 1;
                Some(Err(RecordError::new(format_args!("not valid XML at column {column}: {error}"))))
            }
        };
        if let Some(puzzle) = puzzle {
            scan.push(scan.lines + 1, 0, Found { is_full: false, ..puzzle.into() });
        }
        match event {
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(event) => {
                depth += i64::from(matches!(event, Event::Start(_))) - i64::from(matches!(event, Event::End(_)))
            }
        }
    }
}

/// Neither a slip in the tag's name nor a lost quote, which takes in the next tags, may hide a game.
fn game(tag: &BytesStart, notation: Notation) -> Result<Option<Cells>, RecordError> {
    let attributes: Result<Vec<_>, _> = tag.attributes().collect();
    let attributes = attributes.map_err(|error| RecordError::new(format_args!("not valid XML: {error}")))?;
    match attributes.iter().find(|it| ["data", "cells_data"].contains(&it.key.0)).map(|it| &*it.value) {
        Some(data) if data.starts_with("version:") => saved_game(data, notation).map(Some),
        Some(data) => field::puzzle(Node::Plain(&data.into()), notation).puzzle.map(Some),
        None if tag.name().0 == "game" => Err(RecordError::new("a game with no data")),
        None => Ok(None),
    }
}

/// A game as the app exports it: its version, then for each cell its digit, any notes, and whether it is editable.
fn saved_game(data: &str, notation: Notation) -> Read {
    let (fields, cells): (Vec<&str>, _) =
        (data.trim_end().trim_end_matches('|').split('|').collect(), notation.cells());
    if !fields.len().is_multiple_of(cells) || !(3..=5).contains(&(fields.len() / cells)) {
        return Err(RecordError::new(format_args!("a saved game that does not have {cells} cells")));
    }
    // The first field has the version before its digit.
    let given = |cell: &[&str]| match cell[0].as_bytes() {
        [.., digit @ b'0'..=b'9'] => Ok(if cell.last() == Some(&"0") { digit - b'0' } else { 0 }),
        _ => Err(RecordError::not_a_cell(cell[0], notation)),
    };
    Ok(Cells::new(fields.chunks(fields.len() / cells).map(given).collect::<Result<Vec<_>, _>>()?, notation))
}
