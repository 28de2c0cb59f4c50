//! An array literal of any language, spelled as JSON with its line ends kept.
//!
//! ```text
//! new int[][] { {5, 3, 0}, … }     [ [5, 3, 0], … ]
//! [{ level: 'easy', grid: … }]     [{ "level": "easy", "grid": … }]
//! ```

use super::cells::quick::{Pattern, is_cell};
use super::json;
use super::text::tidy;
use crate::text::escape;

/// The last classic board's list, as the program has it and as JSON. The next likely differs only in its digits.
pub type Model = Option<(Pattern, Pattern)>;

/// A list that is open, or a map once it has had a key.
struct Bracket {
    /// Where it stands in the JSON, and in the text.
    first: usize,
    start: usize,
    /// How many of its words, strings and lists have begun, and how many of those were keys.
    items: usize,
    keys: usize,
}

impl Bracket {
    fn awaits_value(&self) -> bool {
        self.items + 1 == 2 * self.keys
    }

    /// A `pair` of different brackets shows that some list has taken in what followed it.
    fn may_end(&self, pair: &[u8]) -> bool {
        matches!(pair, b"[]" | b"{}" | b"()") && (self.keys == 0 || self.items == 2 * self.keys)
    }
}

/// The list or the string at the text's start as JSON, if it is nothing but values; and how far it was read.
///
/// Only items of one kind may go without a comma, as in `[[5 3] [6 0]]`. So `{ return [5, 3] }` is no list, and neither
/// is `["53".chars]`.
pub fn as_json(text: &[u8], model: &mut Model) -> (Option<Vec<u8>>, usize) {
    let (mut json, mut open, mut at) = (Vec::new(), Vec::<Bracket>::new(), 0);
    // The kind of the last item, unless a comma or a colon has followed it: its bracket, its quote, or 0 for a word.
    let mut last = None;
    while let Some(token) = first_token(&text[at..]).filter(|_| at == 0 || !open.is_empty()) {
        let (start, may_follow) = (at, move |kind: u8| last.is_none_or(|last| last == kind));
        at += token.len();
        match (token, &text[at..]) {
            ([quote @ (b'"' | b'\'' | b'`'), rest @ ..], _) if rest.last() != Some(quote) => return (None, at),
            // A stray quote among cells would turn all the later strings of its line inside out.
            ([b'"' | b'\'' | b'`', ..], [b'0'..=b'9', ..] | [b'.', b'.'..=b'9', ..]) => return (None, at),
            ([sign @ (b'#' | b'/' | b',' | b';' | ..=b' '), ..], _) => {
                json.extend(token.iter().filter(|byte| matches!(byte, b'\r' | b'\n')));
                last = last.filter(|_| *sign != b',');
            }
            (&[bracket @ (b'[' | b'{' | b'(')], _) if may_follow(bracket) => {
                begin_item(&mut open, &mut json);
                match model.as_ref().and_then(|model| Some((model.0.read_list(&text[start..])?, model))) {
                    // With no keys around it, a board loses nothing as a string.
                    Some((grid, (source, _))) if open.is_empty() => {
                        return (Some([&b"\""[..], &grid.to_ascii(b'0'), b"\""].concat()), source.bytes.len());
                    }
                    Some((_, (source, spelled))) => {
                        spelled.write(source, &text[start..], &mut json);
                        (at, last) = (start + source.bytes.len(), Some(bracket));
                    }
                    None => {
                        open.push(Bracket { first: json.len(), start, items: 0, keys: 0 });
                        json.push(b'[');
                        last = None;
                    }
                }
            }
            (b"[" | b"{" | b"(", _) => return (None, at),
            (b"]" | b"}" | b")", _) => {
                let is_whole = |it: &mut Bracket| it.may_end(&[text[it.start], token[0]]);
                let Some(Bracket { first, start, keys, .. }) = open.pop_if(is_whole) else { return (None, at) };
                json.push(if keys > 0 { b'}' } else { b']' });
                (*model, last) = (model_of(&text[start..at], &json[first..]).or(model.take()), Some(text[start]));
            }
            // Ruby's `:easy` is a word.
            (b":", [b'a'..=b'z', ..]) if last.is_none() => {}
            (b":" | b"=>", _) => {
                let has_key = |it: &&mut Bracket| it.items == 2 * it.keys + 1 && json.trim_ascii_end().ends_with(b"\"");
                let Some(map) = open.last_mut().filter(has_key) else { return (None, at) };
                (json[map.first], map.keys, last) = (b'{', map.keys + 1, None);
                json.push(b':');
            }
            // These only make a list, as in `vec![…]`, `%w[…]`, `np.array(…)` and `new int[]{…}`.
            (b"new" | b"[]", _) | ([b'$'..=b'&' | b'.' | b'@'..=b'Z' | b'a'..=b'z', ..], [b'[' | b'{' | b'(', ..]) => {
                if last.is_some() {
                    return (None, at);
                }
            }
            (_, after) => {
                let kind = if matches!(token[0], b'"' | b'\'' | b'`') { token[0] } else { 0 };
                let is_key = matches!(after.trim_ascii_start(), [b':', ..] | [b'=', b'>', ..]);
                if !is_key && !may_follow(kind) {
                    return (None, at);
                }
                // A key's value may be a sum, such as `5 * 60`.
                if kind == 0 && open.last().is_some_and(Bracket::awaits_value) {
                    at += after.iter().take_while(|&&byte| byte == b' ' || !is_syntax(byte)).count();
                }
                begin_item(&mut open, &mut json);
                if let Some(length) = joined_rows(token, after) {
                    at += length;
                    json.push(b'"');
                    json.extend(text[start..at].iter().filter(|&&byte| is_cell(byte)));
                    json.push(b'"');
                    json.extend(text[start..at].iter().filter(|byte| matches!(byte, b'\r' | b'\n')));
                } else {
                    spell(text[start..at].trim_ascii_end(), is_key, &mut json);
                }
                last = Some(kind);
            }
        }
    }
    let json = Some(json).filter(|json| open.is_empty() && !json.is_empty());
    debug_assert!(json.as_ref().is_none_or(|json| json::parse(json).is_ok()));
    (json, at)
}

#[inline]
fn begin_item(open: &mut [Bracket], json: &mut Vec<u8>) {
    let Some(bracket) = open.last_mut() else { return };
    if bracket.items > 0 && !bracket.awaits_value() {
        json.push(b',');
    }
    bracket.items += 1;
}

/// How much of the text `after` a string of cells is more of them, as in `"53..7...." + "6..195..."`. That is one string.
#[inline]
fn joined_rows(first: &[u8], after: &[u8]) -> Option<usize> {
    let is_piece = |token: &&[u8]| match token {
        [b'"' | b'\'', cells @ .., _] => (4..=27).contains(&cells.len()) && cells.iter().all(|&byte| is_cell(byte)),
        _ => false,
    };
    let end_of_next = |&at: &usize| {
        let start = at + after[at..].iter().position(|byte| !b"+ \t\r\n".contains(byte))?;
        let piece = after.get(start..start + first.len()).filter(|it| it.ends_with(&first[..1])).filter(is_piece)?;
        Some(start + piece.len())
    };
    std::iter::successors(is_piece(&first).then(|| end_of_next(&0))?, end_of_next).last()
}

fn model_of(source: &[u8], json: &[u8]) -> Model {
    let spelled = (81..json::MAX_BOARD).contains(&source.len()).then(|| Pattern::of_list(json))??;
    Some((Pattern::of(source, spelled.read(json)?.values())?, spelled))
}

/// Adds a word or a string as JSON. What is a value there already stays as it is.
fn spell(token: &[u8], is_key: bool, json: &mut Vec<u8>) {
    let is_json = || json::first_value(token).is_ok_and(|length| length == token.len());
    match token {
        [digit @ b'0'..=b'9'] if !is_key => json.push(*digit),
        b"None" | b"nil" if !is_key => json.extend(b"null"),
        [b'-' | b'0'..=b'9', ..] | b"null" | b"true" | b"false" | b"{}" if !is_key && is_json() => json.extend(token),
        [b'"' | b'\'' | b'`', word @ .., _] | word if escape::is_plain(word) => {
            json.push(b'"');
            json.extend_from_slice(word);
            json.push(b'"');
        }
        [b'"', ..] if is_json() => json.extend(token),
        [b'"' | b'\'' | b'`', word @ .., _] | word => escape::json(json, &tidy(word).replace("\\n", "\n")),
    }
}

/// A comment, a string, a sign or a word. Any stray sign is part of a word, so that a board with one is damaged.
#[inline]
fn first_token(text: &[u8]) -> Option<&[u8]> {
    let length = match text {
        [b',' | ..=b' ', after @ ..] => after.iter().position(|&byte| byte > b' ').map(|end| end + 1),
        [b'#', ..] | [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', text),
        [b'/', b'*', inside @ ..] => memchr::memmem::find(inside, b"*/").map(|end| end + 4),
        [b'=', b'>', ..] | [b'{', b'}', ..] | [b'[', b']', b'[' | b'{', ..] | [b'[', b']', b' ', b'{', ..] => Some(2),
        [quote @ (b'"' | b'\'' | b'`'), ..] => {
            let is_escaped = |end: usize| text[..end].iter().rev().take_while(|&&it| it == b'\\').count() % 2 == 1;
            let mut ends = memchr::memchr3_iter(*quote, b'\r', b'\n', text).skip(1);
            ends.find(|&end| text[end] != *quote || !is_escaped(end)).map(|end| end + 1)
        }
        [] | [b'=', ..] => return None,
        _ => text.iter().position(|&byte| is_syntax(byte)).map(|end| end.max(1)),
    };
    Some(&text[..length.unwrap_or(text.len())])
}

fn is_syntax(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b'"' | b'#' | b'\''..=b')' | b',' | b'/' | b':' | b';' | b'=')
        || matches!(byte, b'[' | b']' | b'`' | b'{' | b'}')
}
