//! Where such a text stands among others.

use super::{items, killers, link};
use crate::variant::Kind;
use std::ops::Range;

/// What ends a field. A killer of pointers may hold a comma all the same.
const ENDS: [char; 4] = [',', ';', '\t', '"'];

/// Whether a whole field is meant as one, sound or not.
pub fn is_one(field: &str) -> bool {
    let field = field.trim();
    items::begins(field) || link::is_link(field) || killers::is_sumocue(field) || killers::is_pointed(field)
}

/// The same under their own name, where an item that has lost its dot must not pass for other words.
pub fn is_meant(field: &str) -> bool {
    let first = field.trim().split(['~', '.']).next().unwrap_or_default();
    is_one(field) || field.contains("~R") || (first.len() > 1 && Kind::named(first).is_some())
}

/// Whether a few bytes beside a puzzle could hold an item. Links and killers need more room.
#[inline]
pub fn may_hold(bytes: &[u8]) -> bool {
    bytes.windows(2).any(|pair| pair[1] == b'~' || (pair[0] == b'.' && pair[1].is_ascii_alphabetic()))
}

/// The first on a line.
pub fn find(line: &str) -> Option<Range<usize>> {
    // Each has a letter or a sign that no classic board has.
    if !line.bytes().any(|byte| byte > b':' && byte != b'|') {
        return None;
    }
    let at = |word: &str| {
        let start = word.as_ptr().addr() - line.as_ptr().addr();
        start..start + word.len()
    };
    for word in line.split([' ', '\t', '"']) {
        if word.len() == 81 && killers::is_pointed(word) && !items::begins(word) {
            return Some(at(word));
        }
        for piece in word.split(ENDS) {
            let start = at(piece).start;
            let is_link = link::is_link(piece) && (link::has_payload(piece) || piece == line.trim());
            if is_link || items::begins(piece) || (piece.starts_with('.') && is_spaced_item(&line[start..])) {
                return Some(with_later_words(line, start));
            } else if killers::is_sumocue(piece) || killers::is_pointed(piece) {
                return Some(at(piece));
            }
        }
    }
    None
}

/// As in `. ~ R1C1_5`.
fn is_spaced_item(rest: &str) -> bool {
    rest.get(..rest.len().min(32)).is_some_and(|start| start.contains('~') && items::begins(start))
}

/// Items ignore white space, and a link may have spaces for `+`. So both run on to the end of their field, a remark or
/// a board. Items also end before a label, as in the `- easy` of a rated line.
fn with_later_words(line: &str, start: usize) -> Range<usize> {
    let field = line[start..].split(ENDS).next().unwrap_or_default();
    let (mut end, mut last) = (start, "");
    for word in field.split(' ').filter(|word| !word.is_empty()) {
        let is_board = word.len() >= 16 && word.bytes().all(|sign| sign == b'.' || sign.is_ascii_digit());
        let is_remark = word.starts_with('#') || word == "//" || (word.starts_with("//") && field.starts_with('.'));
        let is_label = field.starts_with('.')
            && !last.ends_with('.')
            && word.bytes().all(|sign| sign == b'-' || sign.is_ascii_lowercase());
        if !last.is_empty() && (is_remark || last.ends_with('=') || ((is_board || is_label) && !last.ends_with('~'))) {
            break;
        }
        (end, last) = (word.as_ptr().addr() - line.as_ptr().addr() + word.len(), word);
    }
    start..end
}
