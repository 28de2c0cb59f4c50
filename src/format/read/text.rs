//! Lines and characters, as people and their editors write them.

use crate::record::RecordError;
use std::borrow::Cow;
use std::ops::Range;
use std::{fmt, io};

/// The most bytes in a line or a row.
pub const MAX_RECORD: usize = 1 << 20;
/// How deep the lists and objects around a board may nest.
pub const MAX_DEPTH: usize = 64;
pub const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

/// How the remarks begin that QQWing prints between its puzzles, after any number.
const REMARKS: &str = "The solution to the puzzle|There are |Puzzle has no|Puzzle is not|No solve instructions|Time: |\
                       Number of |Difficulty: |Round: |puzzle generated|puzzles generated|puzzle solved|puzzles solved";

/// The error for an input that cannot be read on.
pub fn refusal(cause: impl fmt::Display) -> io::Error {
    RecordError::new(cause).into()
}

pub fn too_long(line: u64) -> io::Error {
    refusal(format_args!("line {line}: a record is longer than the limit of 1 MiB"))
}

pub fn too_deep(line: u64) -> RecordError {
    RecordError::new(format_args!("line {line}: nested deeper than the limit of {MAX_DEPTH} levels"))
}

/// One line of the input, or a row of several.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    /// With its line end.
    pub raw: &'a [u8],
}

/// What a line is, in a format that has a record in each.
#[derive(PartialEq, Eq)]
pub enum LineKind {
    Record,
    /// Empty, or a comment.
    Void,
    Prose,
}

/// The first line, if all of it has arrived. It may end in LF, CRLF or CR, or with the input if that has `ended`.
#[inline]
pub fn first_line(bytes: &[u8], ended: bool) -> Option<Line<'_>> {
    let length = memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len());
    let end = match bytes[length..] {
        [b'\r', b'\n', ..] => 2,
        [b'\n', ..] | [b'\r', _, ..] => 1,
        _ if ended && !bytes.is_empty() => bytes.len() - length,
        _ => return None,
    };
    Some(Line { text: &bytes[..length], raw: &bytes[..length + end] })
}

/// The length of the whole lines in about `target` bytes: at least one, or 0 if none has arrived. A line that is too
/// long is not waited for.
pub fn whole_lines(bytes: &[u8], ended: bool, target: usize) -> usize {
    let near = &bytes[..bytes.len().saturating_sub(1).min(target)];
    let start = memchr::memrchr2(b'\n', b'\r', near).map_or(0, |end| end + usize::from(near[end] == b'\n'));
    start + first_line(&bytes[start..], ended || bytes.len() - start > MAX_RECORD + 1).map_or(0, |line| line.raw.len())
}

/// Where in `whole` a slice of it stands.
pub fn place_in(whole: impl AsRef<[u8]>, part: impl AsRef<[u8]>) -> Range<usize> {
    let start = part.as_ref().as_ptr().addr() - whole.as_ref().as_ptr().addr();
    start..start + part.as_ref().len()
}

pub fn count_line_ends(bytes: &[u8]) -> u64 {
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&end| !bytes[end..].starts_with(b"\r\n")).count() as u64
}

/// As `String::from_utf8_lossy`, which is several times slower on valid text.
pub fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// The text with plain ASCII in place of typographer's spaces, dots, dashes, digits and borders.
pub fn tidy(bytes: &[u8]) -> Cow<'_, str> {
    let text = lossy(bytes);
    if text.is_ascii() {
        return text;
    }
    let plain = |found: char| match found {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '·' | '•' | '∙' | '⋅' | '□' => Some('.'),
        // A byte that is not UTF-8 is mostly a space that will not break, and never a cell.
        '\u{fffd}' => Some(' '),
        '‐'..='―' | '−' => Some('-'),
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '‖' => Some('|'),
        '─'..='╿' => Some('='),
        '！'..='～' => char::from_u32(u32::from(found) - u32::from('！') + u32::from('!')),
        _ => Some(if found.is_whitespace() && !found.is_ascii() { ' ' } else { found }),
    };
    Cow::Owned(text.replace('…', "...").chars().filter_map(plain).collect())
}

/// Whether a tidied line is empty, or a spreadsheet's empty row. DOS ends a file with Ctrl-Z.
pub fn is_empty_row(line: &str) -> bool {
    line.chars().all(|found| found.is_whitespace() || matches!(found, ',' | ';' | '"' | '\u{1a}'))
}

/// Whether a tidied line is a comment, or a Markdown fence.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start().trim_start_matches('"');
    (line.starts_with('#') && spreadsheet_error(line).is_none())
        || line.starts_with("//")
        || (line.starts_with("```") && line.trim_end().len() < 16)
}

/// Whether a tidied line is empty or a comment.
pub fn is_void(line: &str) -> bool {
    is_empty_row(line) || is_comment(line)
}

/// What a spreadsheet shows for a formula that failed, if the text begins with it.
pub fn spreadsheet_error(text: &str) -> Option<&'static str> {
    "#N/A #REF! #VALUE! #NAME? #NUM! #DIV/0! #NULL!".split(' ').find(|error| text.starts_with(error))
}

/// Whether a field is empty, as some program writes that.
pub fn is_missing(field: &str) -> bool {
    matches!(field.trim(), "" | "[]" | "{}" | "NA" | "NaN" | "nan" | "None")
}

/// Whether a tidied line, which holds no puzzle, is one of QQWing's remarks.
pub fn is_remark(line: &str) -> bool {
    let words = line.trim_start_matches(|sign: char| sign.is_ascii_digit() || ". ".contains(sign));
    line.len() - words.len() < 12 && REMARKS.split('|').any(|remark| words.starts_with(remark))
}
