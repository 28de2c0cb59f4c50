//! How one cell is written.

use crate::board::DigitSet;
use crate::variant::Notation;

/// What shows an empty cell, unless it is one of the symbols.
const EMPTY_SIGNS: &[u8] = b".0_-*xX?";
/// The same where a cell has a word or a field to itself.
const EMPTY_WORDS: [&str; 7] = ["null", "None", "nil", "NA", "NaN", "nan", "-1"];
/// These stand among the signs for a field with nothing in it, and for any of the words.
pub const EMPTY_FIELD: u8 = b',';
const EMPTY_WORD: u8 = b'n';

/// What stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Digit(u8),
    /// With the sign that shows it.
    Empty(u8),
    /// Several, or none.
    Candidates(DigitSet),
}

impl Mark {
    /// The cell that is this character.
    #[inline]
    pub fn of_sign(sign: u8, notation: Notation) -> Option<Self> {
        let as_usual = sign.wrapping_sub(b'0');
        match sign {
            b'.' => Some(Self::Empty(sign)),
            _ if notation.symbols.as_bytes().get(usize::from(as_usual).wrapping_sub(1)) == Some(&sign) => {
                Some(Self::Digit(as_usual))
            }
            _ => notation
                .symbols
                .value(sign)
                .map(Self::Digit)
                .or(EMPTY_SIGNS.contains(&sign).then_some(Self::Empty(sign))),
        }
    }

    pub fn of_char(found: char, notation: Notation) -> Option<Self> {
        Self::of_sign(u8::try_from(found).ok()?, notation)
    }

    /// The cell that has a word or a field to itself: one character, none, `null`, or a number such as `12` or `5.0`.
    #[inline]
    pub fn of_word(word: &str, notation: Notation) -> Option<Self> {
        match *word.as_bytes() {
            [] => Some(Self::Empty(EMPTY_FIELD)),
            [sign] => Self::of_sign(sign, notation),
            [b'0'..=b'9', b'0'..=b'9', ..] if notation.side() < 10 => None,
            [b'0'..=b'9', b'.' | b'e' | b'E', ..] | [b'0'..=b'9', b'0'..=b'9'] | [b'1', b'0'..=b'9', b'.', ..] => {
                Self::of_number(word, notation)
            }
            _ => EMPTY_WORDS.contains(&word).then_some(Self::Empty(EMPTY_WORD)),
        }
    }

    /// In a program's array, 1 is the first digit whatever its symbol.
    pub fn of_number(number: &str, notation: Notation) -> Option<Self> {
        let value = number.parse::<u8>().map(f64::from).or_else(|_| number.parse()).ok()?;
        match value {
            0.0 => Some(Self::Empty(b'0')),
            -1.0 => Some(Self::Empty(EMPTY_WORD)),
            _ => (value.fract() == 0.0 && (1.0..=notation.side() as f64).contains(&value))
                .then_some(Self::Digit(value as u8)),
        }
    }

    /// From 1, or 0 if the cell has no one digit.
    pub fn value(self) -> u8 {
        if let Self::Digit(value) = self { value } else { 0 }
    }

    pub fn empty_sign(self) -> Option<u8> {
        if let Self::Empty(sign) = self { Some(sign) } else { None }
    }
}

/// A solution with so many empty cells is still no puzzle.
pub fn max_slips(notation: Notation) -> usize {
    notation.cells() / 27
}

/// Whether a board's text, even if it is damaged, has the look of a solution: many digits, and hardly an empty cell.
pub fn looks_full(text: &str, notation: Notation) -> bool {
    let marks = text.bytes().filter_map(|sign| Mark::of_sign(sign, notation));
    let digits = marks.clone().filter(|mark| mark.value() > 0).count();
    let empty = marks.count() - digits + text.matches("null").count();
    digits * 4 >= notation.cells() && empty <= max_slips(notation)
}

/// The one character of `text` that is no cell, however often it stands there. It is likely meant as an empty one.
pub fn only_stray(text: &str, notation: Notation) -> Option<char> {
    let mut strays = text.chars().filter(|&found| Mark::of_char(found, notation).is_none());
    strays.next().filter(|&first| strays.all(|found| found == first))
}
