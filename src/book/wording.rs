//! The user's own words: a title, a label, the text of a page.

use super::font::{Face, Font};
use crate::text::escape;
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

pub(super) const MAX_CHARACTERS: usize = 200;

/// Text that every face of the book can print, with single spaces between its words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Wording(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unprintable {
    Empty,
    TooLong(usize),
    Missing(char),
    RightToLeft(char),
}

impl FromStr for Wording {
    type Err = Unprintable;

    fn from_str(text: &str) -> Result<Self, Unprintable> {
        let text = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        match text.chars().count() {
            0 => return Err(Unprintable::Empty),
            length if length > MAX_CHARACTERS => return Err(Unprintable::TooLong(length)),
            _ => {}
        }
        check_printable(&text).map(|()| Self(text))
    }
}

/// Fails at the first character that some face of the book cannot set.
pub(super) fn check_printable(text: &str) -> Result<(), Unprintable> {
    // The font has Hebrew letters, but lines are set from left to right only.
    if let Some(found) = text.chars().find(|found| matches!(found, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}')) {
        return Err(Unprintable::RightToLeft(found));
    }
    // Shaping is slow, and a bank has a grade to check in every row.
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return Ok(());
    }
    Face::ALL
        .into_iter()
        .find_map(|face| Font::new(face).first_missing(text))
        .map_or(Ok(()), |found| Err(Unprintable::Missing(found)))
}

impl Deref for Wording {
    type Target = str;
    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Unprintable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let named = |found: char| format!("'{}' (U+{:04X})", escape::terminal(&found.to_string()), u32::from(found));
        match *self {
            Self::Empty => write!(f, "it is empty"),
            Self::TooLong(length) => write!(f, "{length} characters, and the limit is {MAX_CHARACTERS}"),
            Self::Missing(found) => {
                write!(f, "the book's font lacks {}; it has Latin, Greek and Cyrillic", named(found))
            }
            Self::RightToLeft(found) => write!(f, "{} is written right to left, which a book cannot set", named(found)),
        }
    }
}

impl std::error::Error for Unprintable {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn european_alphabets_are_printable() {
        for text in ["Łamigłówki", "Győző’s “č” – №1", "Σουντόκου", "Судоку для всіх", "Cafe\u{301}", "Đố vui Việt"]
        {
            assert_eq!(text.parse::<Wording>().as_deref(), Ok(text));
        }
        let ascii: String = (' '..='~').collect();
        assert_eq!(Face::ALL.map(|face| Font::new(face).first_missing(&ascii)), [None; 3]);
        assert_eq!(" Two\r\n lines ".parse::<Wording>().as_deref(), Ok("Two lines"));
    }

    #[test]
    fn what_cannot_be_printed_is_named() {
        let refusal = |text: &str| text.parse::<Wording>().unwrap_err();
        assert_eq!(refusal("Big 数独"), Unprintable::Missing('数'));
        assert_eq!(refusal("Fun 🙂"), Unprintable::Missing('🙂'));
        assert_eq!(refusal("a\u{e31}"), Unprintable::Missing('\u{e31}'));
        assert_eq!(refusal("a\u{1b}[2J"), Unprintable::Missing('\u{1b}'));
        assert_eq!(refusal("סודוקו"), Unprintable::RightToLeft('ס'));
        assert_eq!(refusal(" "), Unprintable::Empty);
        assert_eq!(refusal(&"é".repeat(201)), Unprintable::TooLong(201));
    }
}
