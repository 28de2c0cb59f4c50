//! The array literals of a program, in any language. Each is spelled as JSON, with its line ends kept.
//!
//! ```text
//! new int[][] { {5, 3, 0}, … }     [ [5, 3, 0], … ]
//! [{ level: 'easy', grid: … }]     [{ "level": "easy", "grid": … }]
//! ```

use super::cells::scan::{Scan, Title};
use super::cells::scanner::Scanner;
use super::options::{InputFormat, ReadOptions};
use super::text::{MAX_DEPTH, count_line_ends, is_comment, tidy, too_deep};
use super::{document, json};
use crate::record::RecordError;
use crate::text::escape;

fn is_syntax(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b'"' | b'#' | b'\''..=b')' | b',' | b'/' | b':' | b';' | b'=')
        || matches!(byte, b'[' | b']' | b'`' | b'{' | b'}')
}

/// What has no key in quotes, and is not valid as JSON, is a program's array.
pub fn is_no_json(text: &[u8], options: &ReadOptions) -> bool {
    options.from != Some(InputFormat::Json)
        && memchr::memmem::find(text, b"\":").is_none()
        && json::first_value(text).is_err()
}

/// Takes the literals that hold boards, and any grids between them.
pub fn read(text: &[u8], options: &ReadOptions, scanner: &mut Scanner) -> Result<(), RecordError> {
    // The text before `taken` has been read, and `at` is on the line that begins at `line_start`.
    let (mut at, mut taken, mut line_start, mut spent) = (0, 0, 0, 0);
    while let Some(start) = text[at..].iter().position(|byte| b"[{(\"'\n\r".contains(byte)).map(|found| at + found) {
        let is_code = text[start] > b' ' && !is_comment(&tidy(&text[line_start..start.min(line_start + 80)]));
        let (json, length) = if is_code { literal(&text[start..]) } else { (None, 0) };
        // Each bracket is tried afresh, so only nesting can make that cost more than the text is long.
        (spent, at) = (spent + length, start + if json.is_some() { length } else { 1 });
        if spent > (MAX_DEPTH + 2) * text.len() {
            return Err(too_deep(1 + count_line_ends(&text[..start])));
        }
        let mut own = Scan::default();
        if let Some(json) = json.filter(|json| json.len() >= options.notation.cells() / 2) {
            document::read_literal(&json, options, &mut own)?;
        }
        if !own.entries.is_empty() {
            scanner.take_last(&text[taken..line_start.max(taken)]);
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
    scanner.take_last(&text[taken..]);
    Ok(())
}

/// The list or the string at the text's start as JSON, if it is nothing but values; and how far it was read.
fn literal(text: &[u8]) -> (Option<Vec<u8>>, usize) {
    if let Ok(length) = json::first_value(text) {
        return (Some(text[..length].into()), length);
    }
    // With the place of each bracket that is open.
    let (mut json, mut open, mut at, mut needs_comma) = (Vec::new(), Vec::new(), 0, false);
    while let Some(token) = first_token(&text[at..]).filter(|_| at == 0 || !open.is_empty()) {
        at += token.len();
        match (token, &text[at..]) {
            ([quote @ (b'"' | b'\'' | b'`'), rest @ ..], _) if rest.last() != Some(quote) => return (None, at),
            // A hole in an array. Its rows may still be read as a grid's.
            (b",", after) if after.trim_ascii_start().starts_with(b",") => return (None, at),
            ([b'#' | b'/' | b',' | b';' | ..=b' ', ..], _) => {
                json.extend(token.iter().filter(|byte| b"\r\n".contains(byte)))
            }
            (b"]" | b"}" | b")", _) => {
                json.push(if open.pop().is_some_and(|start: usize| json[start] == b'{') { b'}' } else { b']' });
                needs_comma = true;
            }
            (b":" | b"=>", _) => {
                (json[open[open.len() - 1]], needs_comma) = (b'{', false);
                json.push(b':');
            }
            // These only make a list, as in `vec![…]`, `np.array(…)` and `new int[]{…}`.
            (b"new" | b"[]", _) | ([b'A'..=b'Z' | b'a'..=b'z', ..], [b'[' | b'{' | b'(', ..]) => {}
            (value, after) => {
                json.extend(needs_comma.then_some(b','));
                needs_comma = !b"[{(".contains(&value[0]);
                match value {
                    [b'[' | b'{' | b'('] => {
                        open.push(json.len());
                        json.push(b'[');
                    }
                    [b'0'..=b'9'] | [b'1'..=b'9', b'0'..=b'9'] if !after.starts_with(b":") => json.extend(value),
                    [b'"' | b'\'' | b'`', word @ .., _] | word => match memchr::memchr(b'\\', word) {
                        Some(_) => escape::json(&mut json, &tidy(word).replace("\\n", "\n")),
                        None => escape::json(&mut json, &tidy(word)),
                    },
                }
            }
        }
    }
    (Some(json).filter(|json| json::parse(json).is_ok()), at)
}

/// A comment, a string, a sign or a word. Any stray sign is part of a word, so that a board with one is damaged.
fn first_token(text: &[u8]) -> Option<&[u8]> {
    let length = match text {
        [b'#', ..] | [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', text),
        [b'/', b'*', inside @ ..] => memchr::memmem::find(inside, b"*/").map(|end| end + 4),
        [b'=', b'>', ..] | [b'[', b']', b'[' | b'{', ..] | [b'[', b']', b' ', b'{', ..] => Some(2),
        [quote @ (b'"' | b'\'' | b'`'), ..] => {
            let mut ends = memchr::memchr3_iter(*quote, b'\r', b'\n', text).skip(1);
            ends.find(|&end| text[end] != *quote || text[end - 1] != b'\\').map(|end| end + 1)
        }
        [] | [b'=', ..] => return None,
        _ => text.iter().position(|&byte| is_syntax(byte)).map(|end| end.max(1)),
    };
    Some(&text[..length.unwrap_or(text.len())])
}
