//! The boards in a program: its array literals, and any grids between them.

use super::cells::scan::{Entry, Scan, Title};
use super::cells::scanner::Scanner;
use super::cells::words::{clusters, is_mostly_cells, width, without_tuples, words};
use super::options::{InputFormat, ReadOptions};
use super::text::{MAX_DEPTH, count_line_ends, is_comment, tidy, too_deep};
use super::{document, json, literal};
use crate::record::RecordError;
use crate::variant::Notation;
use std::cell::LazyCell;
use std::ops::Range;

/// What has no key in quotes, and is not valid as JSON, is a program's array.
pub fn is_no_json(text: &[u8], options: &ReadOptions) -> bool {
    options.from != Some(InputFormat::Json)
        && memchr::memmem::find(text, b"\":").is_none()
        && json::values(text).any(|value| value.is_err())
}

pub fn read(text: &[u8], options: &ReadOptions, scanner: &mut Scanner) -> Result<(), RecordError> {
    // The text before `taken` has been read, and `at` is on the line that begins at `line_start`.
    let (mut at, mut taken, mut line_start, mut spent, mut model) = (0, 0, 0, 0, None);
    // Where the last call ends that is read an argument at a time.
    let mut call_end = 0;
    while let Some(start) = text[at..].iter().position(|byte| b"[{(\"'\n\r".contains(byte)).map(|found| at + found) {
        let may_open = text[start] > b' ' && !is_comment(&tidy(&text[line_start..start.min(line_start + 80)]));
        // Under other rules, the digits of a string may mean other values than those of a list.
        model.take_if(|_| !options.notation.is_classic());
        let (json, length) = if may_open { literal::as_json(&text[start..], &mut model) } else { (None, 0) };
        // Each bracket is tried afresh, so only nesting can make that cost more than the text is long.
        spent += length;
        if spent > (MAX_DEPTH + 2) * text.len() {
            return Err(too_deep(1 + count_line_ends(&text[..start])));
        }
        let mut own = Scan::default();
        // A string of dashes or stars is a rule.
        let is_cell = |&byte: &u8| byte == b'.' || byte.is_ascii_alphanumeric();
        if let Some(json) =
            json.as_ref().filter(|it| it.len() >= options.notation.cells() / 2 && it.iter().any(is_cell))
        {
            document::read_literal(json, options, &mut own)?;
        }
        // The other arguments of a call are no records, so then each is read by itself.
        let is_call = start >= call_end
            && text[start] == b'('
            && text[..start].last().is_some_and(|it| !b" \t\r\n=".contains(it));
        let has_others = is_call && own.entries.len() > 1 && own.entries.iter().any(|it| it.found.puzzle.is_err());
        call_end = if has_others { start + length } else { call_end };
        at = start + if json.is_some() && !has_others { length } else { 1 };
        if !own.entries.is_empty() && !has_others {
            take_between(&text[taken..start], line_start.saturating_sub(taken), scanner);
            let scan = &mut scanner.scan;
            scan.see(title_of(&tidy(&text[taken.max(start.saturating_sub(200))..start]), own.entries.len() == 1));
            own.entries[0].title = own.entries[0].title.or(scan.title.take());
            own.entries.iter_mut().for_each(|entry| entry.line += scan.lines);
            // A literal may be all the program, and then its records stay where they are.
            if scan.entries.is_empty() {
                scan.entries = own.entries;
            } else {
                scan.entries.extend(own.entries);
            }
            (scan.lines, taken) = (scan.lines + count_line_ends(&text[start..at]), at);
        }
        line_start = memchr::memrchr2(b'\n', b'\r', &text[start..at]).map_or(line_start, |end| start + end + 1);
    }
    take_between(&text[taken..], text.len() - taken, scanner);
    Ok(())
}

/// What the text before a literal calls it. A type may come between, as in `let solution: [[u8; 9]; 9] =`.
fn title_of(before: &str, is_one: bool) -> Option<Title> {
    let before = Some(before.trim_end()).filter(|it| it.ends_with('=')).unwrap_or(before);
    let words: Vec<_> = before.rsplit(['\n', '\r']).next()?.split_whitespace().collect();
    let name = words[words.len().saturating_sub(3)..].join(" ");
    let solution = [&*name].into_iter().chain(words).map(|it| Title::of_name(it, is_one)).find(|it| it.is_solution());
    solution.or_else(|| name.contains(char::is_alphabetic).then(|| Title::of(&name)))
}

/// Takes the grids in the first `whole` bytes, which are whole lines, and what slips have left of any arrays.
fn take_between(text: &[u8], whole: usize, scanner: &mut Scanner) {
    let (first, top, notation) = (scanner.scan.entries.len(), scanner.scan.lines + 1, scanner.grouping.notation);
    let text = without_tuples(text);
    scanner.take_last(&text[..whole]);
    let (mut entries, text) = (scanner.scan.entries.split_off(first), tidy(&text));
    let lines = LazyCell::new(|| text.lines().flat_map(|line| line.split('\r')).collect::<Vec<_>>());
    let lines_of = |entry: &Entry| lines.iter().skip((entry.line - top) as usize).take(entry.rows.max(1)).copied();
    let code = entries.extract_if(.., |it| it.found.puzzle.is_err() && is_code(lines_of(it), notation));
    scanner.scan.skipped += code.map(|entry| entry.rows.max(1) as u64).sum::<u64>();

    let (mut line, mut seen, mut broken) = (top, 0, Vec::new());
    for Range { start, end } in clusters(&text, notation) {
        let top = line + count_line_ends(text[seen..start].as_bytes());
        (line, seen) = (top + count_line_ends(text[start..end].as_bytes()), end);
        let next = entries.partition_point(|entry| entry.line + (entry.rows.max(1) as u64) <= top);
        if entries.get(next).is_none_or(|entry| entry.line > line) {
            let found = Err(RecordError::broken_array()).into();
            broken.push(Entry { line: top, rows: 0, title: None, found, fields: None });
        }
    }
    entries.append(&mut broken);
    entries.sort_by_key(|entry| entry.line);
    scanner.scan.entries.append(&mut entries);
}

/// Whether lines that look like a damaged board have no digit, or too few cells among their words, as `.map(|it| it)`
/// and `[10, 19, 28]` have.
fn is_code<'a>(lines: impl Iterator<Item = &'a str>, notation: Notation) -> bool {
    let (mut cells, mut others, mut has_digit) = (0, 0, false);
    for word in lines.flat_map(words) {
        match width(word, notation) {
            0 if is_mostly_cells(word, notation) => cells += word.len(),
            0 | 2 => others += 1,
            width => cells += width,
        }
        has_digit |= word.contains(char::is_numeric);
    }
    !has_digit || cells < notation.side() || cells <= 3 * others
}
