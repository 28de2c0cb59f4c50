//! The boards in a program: its array literals, and any grids between them.

use super::cells::scan::{Entry, Scan, Title};
use super::cells::scanner::Scanner;
use super::cells::words::{is_separator, width};
use super::options::{InputFormat, ReadOptions};
use super::text::{MAX_DEPTH, count_line_ends, is_comment, lossy, place_in, tidy, too_deep};
use super::{document, json, literal};
use crate::record::RecordError;
use crate::variant::Notation;
use std::ops::Range;

/// What has no key in quotes, and is not valid as JSON, is a program's array.
pub fn is_no_json(text: &[u8], options: &ReadOptions) -> bool {
    options.from != Some(InputFormat::Json)
        && memchr::memmem::find(text, b"\":").is_none()
        && json::first_value(text).is_err()
}

pub fn read(text: &[u8], options: &ReadOptions, scanner: &mut Scanner) -> Result<(), RecordError> {
    // The text before `taken` has been read, and `at` is on the line that begins at `line_start`.
    let (mut at, mut taken, mut line_start, mut spent, mut model) = (0, 0, 0, 0, None);
    // Where, from `taken` on, a bracket has opened no literal.
    let mut broken = Vec::new();
    while let Some(start) = text[at..].iter().position(|byte| b"[{(\"'\n\r".contains(byte)).map(|found| at + found) {
        let is_code = text[start] > b' ' && !is_comment(&tidy(&text[line_start..start.min(line_start + 80)]));
        // Under other rules, the digits of a string may mean other values than those of a list.
        model.take_if(|_| !options.notation.is_classic());
        let (json, length) = if is_code { literal::as_json(&text[start..], &mut model) } else { (None, 0) };
        // Each bracket is tried afresh, so only nesting can make that cost more than the text is long.
        (spent, at) = (spent + length, start + if json.is_some() { length } else { 1 });
        if spent > (MAX_DEPTH + 2) * text.len() {
            return Err(too_deep(1 + count_line_ends(&text[..start])));
        }
        broken.extend((is_code && json.is_none() && b"[{(".contains(&text[start])).then(|| start - taken));
        let mut own = Scan::default();
        if let Some(json) = json.filter(|json| json.len() >= options.notation.cells() / 2) {
            document::read_literal(&json, options, &mut own)?;
        }
        if !own.entries.is_empty() {
            take_between(&text[taken..start], line_start.saturating_sub(taken), &std::mem::take(&mut broken), scanner);
            let (scan, name) =
                (&mut scanner.scan, tidy(&text[line_start.max(taken).max(start.saturating_sub(200))..start]));
            let name = name.split_whitespace().rev().take(3).collect::<Vec<_>>().join(" ");
            scan.see(name.contains(char::is_alphabetic).then(|| Title::of_name(&name, own.entries.len() == 1)));
            own.entries[0].title = own.entries[0].title.or(scan.title.take());
            own.entries.iter_mut().for_each(|entry| entry.line += scan.lines);
            scan.entries.append(&mut own.entries);
            (scan.lines, taken) = (scan.lines + count_line_ends(&text[start..at]), at);
        }
        line_start = memchr::memrchr2(b'\n', b'\r', &text[start..at]).map_or(line_start, |end| start + end + 1);
    }
    take_between(&text[taken..], text.len() - taken, &broken, scanner);
    Ok(())
}

/// Takes the grids in the first `whole` bytes, which are whole lines. The cells after a `broken` bracket are a damaged
/// board, unless their lines have given a record.
fn take_between(text: &[u8], whole: usize, broken: &[usize], scanner: &mut Scanner) {
    let (first, mut line, mut seen) = (scanner.scan.entries.len(), scanner.scan.lines + 1, 0);
    scanner.take_last(&text[..whole]);
    let (entries, mut damaged) = (&mut scanner.scan.entries, Vec::new());
    for &start in broken {
        let cells = (start >= seen).then(|| cells_after(&text[start..], scanner.grouping.notation)).flatten();
        let Some(Range { start, end }) = cells.map(|cells| place_in(text, cells)) else { continue };
        let top = line + count_line_ends(&text[seen..start]);
        (line, seen) = (top + count_line_ends(&text[start..end]), end);
        let next = first + entries[first..].partition_point(|entry| entry.line + (entry.rows.max(1) as u64) <= top);
        if entries.get(next).is_none_or(|entry| entry.line > line) {
            let found = Err(RecordError::new("this array has a stray sign, or lacks a cell, a quote or a bracket"));
            damaged.push(Entry { line: top, rows: 0, title: None, found: found.into(), fields: None });
        }
    }
    entries.append(&mut damaged);
    entries[first..].sort_by_key(|entry| entry.line);
}

/// The cells after a bracket, if they are most of a board's, and no rule of dashes. A few words among them may be none.
fn cells_after(text: &[u8], notation: Notation) -> Option<&[u8]> {
    let first = text.iter().take(64).position(|&byte| !is_separator(byte.into()))?;
    let near = &text[first..text.len().min(json::MAX_BOARD)];
    let code = &near[..memchr::memchr2(b'#', b'/', near).unwrap_or(near.len())];
    let (mut cells, mut others, mut taken) = (0, 0, &code[..0]);
    for word in code.split(|&byte| is_separator(byte.into())).filter(|word| !word.is_empty()) {
        match width(&lossy(word), notation) {
            _ if cells >= notation.cells() => break,
            0 if others == 3 => break,
            0 => others += 1,
            more => (cells, taken) = (cells + more, &code[..place_in(code, word).end]),
        }
    }
    (cells * 4 >= notation.cells() * 3 && taken.iter().any(u8::is_ascii_digit)).then_some(taken)
}
