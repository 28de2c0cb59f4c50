//! The documents that are parsed whole: JSON that is no table, source code, and XML.

use super::cells::{Entry, Pairing, Title, field};
use super::document::Walk;
use super::grids::Grids;
use super::node::Node;
use super::options::{InputFormat, ReadOptions};
use super::text::{MAX_DEPTH, TOO_DEEP, count_line_ends, first_line, is_comment, is_void, tidy};
use super::{code, json, xml};
use crate::record::RecordError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WholeFormat {
    Json,
    Code,
    Xml,
}

/// Puts the records of a text into `grids`, which has taken the lines before it. Fails if the input has to be refused.
pub fn read(format: WholeFormat, text: &[u8], options: &ReadOptions, grids: &mut Grids) -> Result<(), RecordError> {
    // What has no key in quotes, and is not valid as JSON, is a program's array.
    let is_json = || {
        options.from == Some(InputFormat::Json)
            || memchr::memmem::find(text, b"\":").is_some()
            || json::first_value(text).is_ok()
    };
    let absent = match format {
        WholeFormat::Xml => return xml::read(text, grids.lines + 1, options, &mut grids.scanner.pairing),
        WholeFormat::Json if is_json() => read_json(text, options, grids)?,
        WholeFormat::Json | WholeFormat::Code => read_code(text, options, grids)?,
    };
    grids.scanner.close();
    let Some(column) = options.column.as_ref().filter(|_| grids.scanner.pairing.records() == 0) else { return Ok(()) };
    Err(absent.unwrap_or_else(|| RecordError::new(format_args!("no column is called '{column}'"))))
}

/// Values one after another. A syntax error is one malformed record, and the last.
fn read_json(mut text: &[u8], options: &ReadOptions, grids: &mut Grids) -> Result<Option<RecordError>, RecordError> {
    let (pairing, mut absent) = (&mut grids.scanner.pairing, None);
    while let Some(head) = first_line(&text[..text.len().min(4096)], true) {
        let (line, records) = (grids.lines + 1, pairing.records());
        let length = match (!is_void(&tidy(head.text))).then(|| json::first_value(text)) {
            None => head.raw.len(),
            Some(Ok(length)) => {
                let (value, mut walk) =
                    (Node::Json(text[..length].trim_ascii()), Walk::new(text, line, pairing, false));
                walk.value(value, options, 0)?;
                absent = absent.or(walk.absent);
                pairing.skipped += u64::from(pairing.records() == records && value.members().next().is_some());
                length
            }
            Some(Err(error)) => {
                pairing
                    .take(Entry::new(line + error.line().max(1) as u64 - 1, Err(json::syntax_error(&error)).into()), 0);
                break;
            }
        };
        grids.lines += count_line_ends(&text[..length]);
        text = &text[length..];
    }
    Ok(absent)
}

/// The literals that hold boards, and any grids between them.
fn read_code(text: &[u8], options: &ReadOptions, grids: &mut Grids) -> Result<Option<RecordError>, RecordError> {
    // The text before `taken` has been read, and `at` is on the line that begins at `line_start`.
    let (mut at, mut taken, mut line_start, mut spent, mut absent) = (0, 0, 0, 0, None);
    while let Some(found) = text[at..].iter().position(|byte| b"[{(\"'\n\r".contains(byte)) {
        let start = at + found;
        at = start + 1;
        if matches!(text[start], b'\n' | b'\r') {
            line_start = at;
        }
        if line_start == at || is_comment(&tidy(&text[line_start..start.min(line_start + 80)])) {
            continue;
        }
        // Each bracket is tried afresh, so only nesting can make that cost more than the text is long.
        let (literal, length) = code::literal(&text[start..]);
        spent += length;
        if spent > (MAX_DEPTH + 2) * text.len() {
            return Err(RecordError::new(format_args!("line {}: {TOO_DEEP}", 1 + count_line_ends(&text[..start]))));
        }
        let Some(literal) = literal else { continue };
        let (node, mut trial) = (Node::Json(literal.trim_ascii()), Pairing::in_field());
        if literal.len() >= options.notation.cells() / 2 {
            Walk::new(&literal, 1, &mut trial, true).value(node, options, 0)?;
        }
        at = start + length;
        if trial.records() > 0 {
            grids.take(&text[taken..line_start.max(taken)]);
            grids.scanner.close();
            let name = tidy(&text[line_start.max(taken).max(start.saturating_sub(200))..start]);
            if name.contains(char::is_alphabetic) {
                let words: Vec<&str> = name.split_whitespace().collect();
                let title = Title::of(&words[words.len().saturating_sub(3)..].join(" "));
                let is_board = field::find(node, options.notation).is_some();
                grids.scanner.pairing.title = if is_board { title } else { title.plural() };
            }
            let mut walk = Walk::new(&literal, grids.lines + 1, &mut grids.scanner.pairing, true);
            walk.value(node, options, 0)?;
            (absent, taken) = (absent.or(walk.absent), at);
            grids.lines += count_line_ends(&text[start..at]);
        }
        line_start = memchr::memrchr2(b'\n', b'\r', &text[start..at]).map_or(line_start, |end| start + end + 1);
    }
    grids.take(&text[taken..]);
    Ok(absent)
}
