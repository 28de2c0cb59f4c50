//! The characters that stand for digits.

use super::board::Board;
use super::rules::{Rules, Size, Variant};
use std::fmt;

/// An alphabet: a character for each value from 1 up. It displays as those characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbols {
    letters: [u8; 16],
    size: Size,
}

/// The rules of a run's boards, and the symbols that they are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub rules: Rules,
    pub symbols: Symbols,
}

impl Default for Notation {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl Notation {
    pub const CLASSIC: Self = Self { rules: Rules::CLASSIC, symbols: Symbols::standard(Size::NINE) };

    /// `None` for classic 9×9 in its usual digits, which has its own readers and engines. Fails with the reason.
    pub fn new(size: Size, variant: Variant, symbols: Option<&str>) -> Result<Option<Self>, String> {
        let (rules, standard) = (Rules::new(size, variant)?, Symbols::standard(size));
        let symbols = symbols.map_or(Ok(standard), |text| Symbols::parse(text, size))?;
        Ok((rules != Rules::CLASSIC || symbols != standard).then_some(Self { rules, symbols }))
    }

    /// Whether its boards are a [`Grid`](crate::Grid)'s.
    pub fn is_classic(self) -> bool {
        self == Self::CLASSIC
    }

    pub fn side(self) -> usize {
        self.rules.size.side()
    }

    pub fn cells(self) -> usize {
        self.rules.size.cells()
    }

    pub fn has_regions(self) -> bool {
        self.rules.variant == Variant::Jigsaw
    }

    /// The classic rules of its size, in its symbols.
    pub fn without_regions(self) -> Self {
        Self { rules: Rules { variant: Variant::Classic, ..self.rules }, ..self }
    }

    /// See [`Board::new`].
    pub fn board(self, values: &[u8], regions: Option<&[u8]>) -> Result<Board, String> {
        Ok(Board::new(self.rules, values, regions)?.with_symbols(self.symbols))
    }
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
