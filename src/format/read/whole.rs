//! The documents that are parsed whole: JSON that is no table, source code, and XML.

use super::cells::{Entry, Title};
use super::document::Walk;
use super::grids::Grids;
use super::node::Node;
use super::options::{InputFormat, ReadOptions};
use super::text::{MAX_DEPTH, TOO_DEEP, count_line_ends, first_line, is_comment, is_void, tidy};
use super::{code, json, xml};
use crate::record::RecordError;

/// The most bytes in one.
pub const MAX_DOCUMENT: usize = 512 << 20;
pub const TOO_LARGE: &str =
    "it passes the limit of 512 MiB for a document; JSON Lines, an array of records, CSV and Parquet may be any size";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DocumentFormat {
    Json,
    Code,
    Xml,
}

/// Puts the records of a text into `grids`, which has taken the lines before it. Fails if the input has to be refused.
pub fn read(format: DocumentFormat, text: &[u8], options: &ReadOptions, grids: &mut Grids) -> Result<(), RecordError> {
    // What has no key in quotes, and is not valid as JSON, is a program's array.
    let is_code = || {
        options.from != Some(InputFormat::Json)
            && memchr::memmem::find(text, b"\":").is_none()
            && json::first_value(text).is_err()
    };
    let absent = match format {
        DocumentFormat::Xml => return xml::read(text, grids.lines + 1, options, &mut grids.scanner.pairing),
        DocumentFormat::Json if !is_code() => read_json(text, options, grids)?,
        DocumentFormat::Json | DocumentFormat::Code => read_code(text, options, grids)?,
    };
    grids.scanner.close();
    match &options.column {
        Some(column) if grids.scanner.pairing.records() == 0 => {
            Err(absent.unwrap_or_else(|| RecordError::new(format_args!("no column is called '{column}'"))))
        }
        _ => Ok(()),
    }
}

/// Values one after another. A syntax error is one malformed record, and the last.
fn read_json(mut text: &[u8], options: &ReadOptions, grids: &mut Grids) -> Result<Option<RecordError>, RecordError> {
    let mut absent = None;
    while !text.is_empty() {
        let (line, records) = (grids.lines + 1, grids.scanner.pairing.records());
        let void = first_line(&text[..text.len().min(4096)], true).filter(|line| is_void(&tidy(line.text)));
        let length = match void.map_or_else(|| json::first_value(text), |void| Ok(void.raw.len())) {
            Ok(length) => length,
            Err(error) => {
                let found = Err(json::syntax_error(&error)).into();
                grids.scanner.pairing.take(
                    Entry { line: line + error.line().max(1) as u64 - 1, found, fields: Vec::new() },
                    false,
                    0,
                );
                break;
            }
        };
        if void.is_none() {
            let (value, mut walk) =
                (Node::Json(text[..length].trim_ascii()), Walk::new(text, line, &mut grids.scanner.pairing));
            walk.value(value, options, 0)?;
            absent = absent.or(walk.absent);
            if grids.scanner.pairing.records() == records && value.members().next().is_some() {
                grids.scanner.take_prose("");
            }
        }
        grids.lines += count_line_ends(&text[..length]);
        text = &text[length..];
    }
    Ok(absent)
}

/// The literals that hold boards, and any grids between them.
fn read_code(text: &[u8], options: &ReadOptions, grids: &mut Grids) -> Result<Option<RecordError>, RecordError> {
    // The text before `taken` has been read, and `at` is on this line.
    let (mut at, mut taken, mut line_start, mut spent, mut absent) = (0, 0, 0, 0, None);
    while let Some(found) = text[at..].iter().position(|byte| b"[{(\"'\n\r".contains(byte)) {
        at += found;
        let before = &text[line_start.max(taken).max(at.saturating_sub(200))..at];
        if matches!(text[at], b'\n' | b'\r') || is_comment(&tidy(&text[line_start..at.min(line_start + 80)])) {
            at += 1;
            line_start = if matches!(text[at - 1], b'\n' | b'\r') { at } else { line_start };
            continue;
        }
        let (literal, length) =
            if code::OPENING.contains(&text[at]) { code::literal(&text[at..]) } else { code::string(&text[at..]) };
        // Each bracket is tried afresh, so only nesting can make that cost more than the text is long.
        spent += length;
        if spent > (MAX_DEPTH + 2) * text.len() {
            return Err(RecordError::new(format_args!(
                "line {}: {TOO_DEEP}",
                grids.lines + 1 + count_line_ends(&text[taken..at])
            )));
        }
        let Some(literal) = literal else {
            at += 1;
            continue;
        };
        let node = Node::Json(literal.trim_ascii());
        if holds_boards(node, &literal, options)? {
            grids.take(&text[taken..line_start.max(taken)]);
            let name = tidy(before);
            let words: Vec<&str> = name.split_whitespace().collect();
            let title = Title::of(&words[words.len().saturating_sub(3)..].join(" "));
            let is_board = super::cells::field::find(node, options.notation).is_some();
            grids.scanner.close();
            if title.is_solution() || name.contains(char::is_alphabetic) {
                grids.scanner.pairing.begin(if is_board { title } else { title.plural() });
            }
            let mut walk = Walk::new(&literal, grids.lines + 1, &mut grids.scanner.pairing);
            walk.needs_boards = true;
            walk.value(node, options, 0)?;
            absent = absent.or(walk.absent);
            grids.lines += count_line_ends(&text[at..at + length]);
            taken = at + length;
        }
        at += length;
        line_start =
            memchr::memrchr2(b'\n', b'\r', &text[at - length..at]).map_or(line_start, |end| at - length + end + 1);
    }
    grids.take(&text[taken..]);
    Ok(absent)
}

fn holds_boards(node: Node, literal: &[u8], options: &ReadOptions) -> Result<bool, RecordError> {
    if literal.len() < options.notation.cells() / 2 {
        return Ok(false);
    }
    let mut pairing = Default::default();
    let mut walk = Walk::new(literal, 1, &mut pairing);
    walk.needs_boards = true;
    walk.value(node, options, 0)?;
    Ok(pairing.records() > 0)
}
