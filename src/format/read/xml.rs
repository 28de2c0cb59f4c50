//! OpenSudoku's XML: collections, and the givens of saved games.

use super::cells::{Cells, Entry, Found, Pairing, Read, field};
use super::node::Node;
use super::options::ReadOptions;
use super::text::count_line_ends;
use crate::record::RecordError;
use quick_xml::events::{BytesStart, Event};

/// Reads a whole text that begins on this line. Fails if it is XML of another kind.
pub fn read(text: &[u8], mut line: u64, options: &ReadOptions, pairing: &mut Pairing) -> Result<(), RecordError> {
    let text = String::from_utf8_lossy(text);
    let (mut reader, mut counted, mut depth) = (quick_xml::Reader::from_str(&text), 0, 0);
    let mut take = |at: u64, puzzle: Read| {
        line += count_line_ends(&text.as_bytes()[counted..(at as usize).max(counted)]);
        counted = (at as usize).max(counted);
        pairing.take(Entry::new(line, Found { is_full: false, ..puzzle.into() }), 0);
    };
    loop {
        let start = reader.buffer_position();
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag))
                if depth == 0 && !["opensudoku", "game"].contains(&tag.name().0) =>
            {
                let cause = format!("XML is read only as OpenSudoku writes it, and this is <{:.40}>", tag.name().0);
                return Err(RecordError::new(cause).hint("save the puzzles as lines, CSV or JSON"));
            }
            Ok(ref event @ (Event::Start(ref tag) | Event::Empty(ref tag))) => {
                depth += usize::from(matches!(event, Event::Start(_)));
                // A slip in the tag's name must not hide its game.
                if tag.name().0 == "game" || tag.attributes().flatten().any(|it| it.key.0 == "data") {
                    take(start, game(tag, options));
                }
            }
            Ok(Event::End(_)) => depth -= 1,
            // What is left of a tag, or a board that is in none.
            Ok(Event::Text(stray))
                if stray.contains("/>")
                    || (depth == 0 && field::find(Node::Plain(&(*stray).into()), options.notation).is_some()) =>
            {
                let space = stray.len() - stray.trim_start().len();
                take(start + space as u64, Err(RecordError::new("this stands in no <game>")));
            }
            Ok(Event::Eof) => {
                if depth > 0 {
                    take(start, Err(RecordError::new("the input ends before </opensudoku>")));
                }
                return Ok(());
            }
            Ok(_) => {}
            Err(error) => {
                let at = (reader.error_position() as usize).min(text.len());
                let column = at - memchr::memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |end| end + 1) + 1;
                take(at as u64, Err(RecordError::new(format_args!("not valid XML at column {column}: {error}"))));
                return Ok(());
            }
        }
    }
}

fn game(tag: &BytesStart, options: &ReadOptions) -> Read {
    let mut data = None;
    // A quote that was lost takes in the next tags, whose games must not go missing unsaid.
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|error| RecordError::new(format_args!("not valid XML: {error}")))?;
        data = data.or(["data", "cells_data"].contains(&attribute.key.0).then_some(attribute.value));
    }
    let data = data.ok_or_else(|| RecordError::new("a game with no data"))?;
    match data.starts_with("version:") {
        true => saved_game(&data, options),
        false => field::puzzle(Node::Plain(&(*data).into()), options.notation).puzzle,
    }
}

/// A game as the app exports it: its version, then for each cell its digit, any notes, and whether it is editable.
fn saved_game(data: &str, options: &ReadOptions) -> Read {
    let (fields, cells): (Vec<&str>, _) =
        (data.trim_end().trim_end_matches('|').split('|').collect(), options.notation.cells());
    if !fields.len().is_multiple_of(cells) || !(3..=5).contains(&(fields.len() / cells)) {
        return Err(RecordError::new(format_args!("a saved game that does not have {cells} cells")));
    }
    let given = |cell: &[&str]| {
        // The first field has the version before its digit.
        let digit = cell[0].chars().next_back().and_then(|found| found.to_digit(10));
        let digit = digit.ok_or_else(|| RecordError::not_a_cell(cell[0], options.notation))?;
        Ok(if cell.last() == Some(&"0") { digit as u8 } else { 0 })
    };
    fields.chunks(fields.len() / cells).map(given).collect::<Result<_, _>>().map(Cells::new)
}
