//! The characters that stand for digits.

use super::rules::Size;
use std::fmt;

/// An alphabet: a character for each value from 1 up. It displays as those characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbols {
    letters: [u8; 16],
    size: Size,
}

impl Symbols {
    /// `1` to `9`, then `A` to `G`, as far as the size needs.
    pub const fn standard(size: Size) -> Self {
        Self { letters: *b"123456789ABCDEFG", size }
    }

    /// The alphabet that `--symbols` gives, such as `0123456789ABCDEF`. Fails with the reason.
    pub fn parse(text: &str, size: Size) -> Result<Self, String> {
        if let Some(other) = text.chars().find(|letter| !letter.is_ascii_alphanumeric()) {
            return Err(format!("a symbol is a digit or a letter from A to Z, and {other:?} is neither"));
        }
        if text.len() != size.side() {
            return Err(format!("size {0} needs {0} symbols, not {1}", size.side(), text.len()));
        }
        let mut symbols = Self::standard(size);
        symbols.letters[..text.len()].copy_from_slice(text.as_bytes());
        match (1..).zip(text.bytes()).find(|&(value, letter)| symbols.value(letter) != Some(value)) {
            Some((_, letter)) => {
                Err(format!("the symbol {} is given twice, and case does not count", char::from(letter)))
            }
            None => Ok(symbols),
        }
    }

    /// The symbols, in the order of their values.
    pub fn as_bytes(&self) -> &[u8] {
        &self.letters[..self.size.side()]
    }

    /// The symbol for `value`, or `.` for 0.
    pub fn symbol(&self, value: u8) -> char {
        self.as_bytes().get(usize::from(value).wrapping_sub(1)).map_or('.', |&letter| letter.into())
    }

    /// The value, from 1 up, of a symbol in either case.
    pub fn value(&self, symbol: u8) -> Option<u8> {
        self.as_bytes().iter().position(|letter| letter.eq_ignore_ascii_case(&symbol)).map(|index| index as u8 + 1)
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(self.as_bytes()))
    }
}
