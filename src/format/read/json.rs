//! JSON with a row for each record: JSON Lines, and one array of records.

use super::cells::quick::Pattern;
use super::node::{Node, value_length};
use super::text::MAX_RECORD;
use crate::record::RecordError;
use memchr::memmem::Finder;
use serde::de::IgnoredAny;
use serde_json::{StreamDeserializer, de::SliceRead};

/// How many of a document's first lists may show how it writes a board, and in how many bytes.
const PROBED: usize = 16;
pub const MAX_BOARD: usize = 4096;

/// The value that the text is, or its syntax error.
pub fn parse(text: &[u8]) -> Result<Node<'_>, RecordError> {
    let (text, check) = (text.trim_ascii_end(), |json: &[u8]| serde_json::from_slice::<IgnoredAny>(json).map(drop));
    if text.len() <= MAX_RECORD || without_boards(text).is_none_or(|rest| check(&rest).is_err()) {
        check(text).map_err(|error| syntax_error(&error))?;
    }
    Ok(Node::Json(text.trim_ascii_start()))
}

/// The text with an empty list for each that is laid out as its first board, since the crate is slow over numbers.
/// That list has a line end, which no string may hold. So if the result is valid, the text is too.
fn without_boards(mut text: &[u8]) -> Option<Vec<u8>> {
    let mut lists = memchr::memchr_iter(b'[', text).take(PROBED).map(|at| &text[at..text.len().min(at + MAX_BOARD)]);
    let (pattern, mut rest) = (lists.find_map(|it| Pattern::of_list(&it[..first_value(it).ok()?]))?, Vec::new());
    while let Some(list) = memchr::memchr(b'[', text) {
        let is_board = pattern.read_list(&text[list..]).is_some();
        rest.extend_from_slice(&text[..=list]);
        rest.extend_from_slice(if is_board { b"\n]" } else { b"" });
        text = &text[list + if is_board { pattern.bytes.len() } else { 1 }..];
    }
    rest.extend_from_slice(text);
    Some(rest)
}

pub fn values(text: &[u8]) -> StreamDeserializer<'_, SliceRead<'_>, IgnoredAny> {
    serde_json::Deserializer::from_slice(text).into_iter()
}

/// The length of the valid value at the start, with the white space before it.
pub fn first_value(text: &[u8]) -> Result<usize, serde_json::Error> {
    let mut values = values(text);
    values.next().transpose().map(|_| values.byte_offset())
}

/// The error without its line, which the record has.
pub fn syntax_error(error: &serde_json::Error) -> RecordError {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause).replace("EOF", "it ends");
    RecordError::new(format_args!("not valid JSON at column {}: {cause}", error.column()))
}

/// The members of an array whose `[` has been read, each with the white space before it. An array that is never closed
/// gets one more, which is empty.
#[derive(Clone)]
pub struct Members<'a> {
    /// What is left. Once there are no more, it is the start of one that is cut short or too long.
    pub rest: &'a [u8],
    /// Whether the input ends with the text, and its last bracket is still to be seen.
    must_close: bool,
    /// How a member begins, and what is left from the next such opening after a comma.
    opening: Finder<'a>,
    next_opening: Option<&'a [u8]>,
    /// Whether each is a board and nothing else, so that none has its opening inside it.
    are_boards: bool,
}

/// How a member begins, before its first value.
pub fn opening(member: &[u8]) -> &[u8] {
    let length = member.iter().take(24).take_while(|byte| !matches!(byte, b','..=b':')).count();
    let opening = member.get(..length.max(1)).unwrap_or(b"{");
    opening.strip_suffix(b"null").filter(|_| member.starts_with(b"[")).unwrap_or(opening)
}

impl<'a> Members<'a> {
    pub fn new(text: &'a [u8], ended: bool, opening: &'a [u8], are_boards: bool) -> Self {
        // Brackets alone may open any list inside a member, so they are not looked for.
        let next_opening = (!are_boards && !opening.contains(&b'"')).then_some(&[][..]);
        Self { rest: text, must_close: ended, opening: Finder::new(opening), next_opening, are_boards }
    }

    /// The length of the member at the text's start, if that is at most `most`. One that has lost a quote or a bracket
    /// ends where the next begins: `{"id": 1, {"id": 2}` is two.
    fn length(&mut self, text: &'a [u8], most: usize) -> Option<usize> {
        let before_comma = |at: usize| text[..at].trim_ascii_end().strip_suffix(b",");
        if self.next_opening.is_none_or(|it| it.len() >= text.len()) {
            let after = |&at: &usize| Some(at + 1 + self.opening.find(text.get(at + 1..)?)?);
            let next = std::iter::successors(after(&0), after).find(|&at| before_comma(at).is_some());
            self.next_opening = Some(&text[next.unwrap_or(text.len())..]);
        }
        let (next, text) = (text.len() - self.next_opening?.len(), &text[..text.len().min(most)]);
        let Some(near) = text.get(..next + self.opening.needle().len()) else { return value_length(text) };
        let usual = self.opening.needle();
        let is_board = || self.are_boards && near.starts_with(b"[") && opening(near) == usual;
        let is_damaged = || usual.contains(&b'"') && first_value(near).is_err_and(|error| !error.is_eof());
        value_length(near).or_else(|| {
            if is_board() || is_damaged() { before_comma(next).map(<[u8]>::len) } else { value_length(text) }
        })
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        // DOS ends a file with Ctrl-Z.
        let trimmed =
            |text: &'a [u8]| &text[text.iter().take_while(|&&it| it.is_ascii_whitespace() || it == 0x1a).count()..];
        loop {
            let value = trimmed(self.rest);
            match value {
                [b',', after @ ..] => self.rest = after,
                [b']', after @ ..] if trimmed(after).is_empty() => return None,
                // Files that were joined end to end have an array each.
                [b']', after @ ..] => self.rest = trimmed(after).strip_prefix(b"[").unwrap_or(after),
                _ => {
                    let space = self.rest.len() - value.len();
                    return match self.length(value, MAX_RECORD.saturating_sub(space)) {
                        Some(length) => self.rest.split_off(..space + length),
                        None => std::mem::take(&mut self.must_close).then(|| self.rest.split_off(..self.rest.len()))?,
                    };
                }
            }
        }
    }
}

/// Where a member likely ends near `target`: at a comma, after which one has the `opening` that the first had.
pub fn cut_array(bytes: &[u8], ended: bool, target: usize, opening: &[u8]) -> usize {
    let (near, mut members) = (&bytes[..bytes.len().min(target)], Members::new(bytes, false, opening, false));
    let mut before = memchr::memmem::rfind_iter(near, opening).map(|at| near[..at].trim_ascii_end());
    if let Some(before) = before.find(|before| before.len() > 1 && before.ends_with(b",")) {
        return before.len();
    }
    while members.next().is_some() && bytes.len() - members.rest.len() < target {}
    match bytes.len() - members.rest.len() {
        0 if ended || bytes.len() > MAX_RECORD => bytes.len(),
        length => length,
    }
}
