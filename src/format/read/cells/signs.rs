//! How one cell is written.

use crate::board::DigitSet;
use crate::variant::Notation;

/// What shows an empty cell, unless it is one of the symbols.
const EMPTY_SIGNS: &[u8] = b".0_-*xX?";
/// The same where a cell has a word or a field to itself.
const EMPTY_WORDS: [&str; 7] = ["null", "None", "nil", "NA", "NaN", "nan", "-1"];
/// A field with nothing in it, and any of the words.
pub const EMPTY_FIELD: Mark = Mark::Empty(b',');
const EMPTY_WORD: Mark = Mark::Empty(b'n');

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
        let (usual, symbols) = (sign.wrapping_sub(b'0'), &notation.symbols);
        match sign {
            b'.' => Some(Self::Empty(sign)),
            _ if symbols.as_bytes().get(usize::from(usual).wrapping_sub(1)) == Some(&sign) => Some(Self::Digit(usual)),
            _ => symbols.value(sign).map(Self::Digit).or(EMPTY_SIGNS.contains(&sign).then_some(Self::Empty(sign))),
        }
    }

    /// The cell that has a word or a field to itself: one character, none, `null`, or a number such as `12` or `5.0`.
    #[inline]
    pub fn of_word(word: &str, notation: Notation) -> Option<Self> {
        match *word.as_bytes() {
            [] => Some(EMPTY_FIELD),
            [sign] => Self::of_sign(sign, notation),
            [b'0'..=b'9', b'0'..=b'9', ..] if notation.side() < 10 => None,
            [b'0'..=b'9', b'.' | b'e' | b'E', ..] | [b'0'..=b'9', b'0'..=b'9'] | [b'1', b'0'..=b'9', b'.', ..] => {
                Self::of_number(word, notation)
            }
            _ => EMPTY_WORDS.contains(&word).then_some(EMPTY_WORD),
        }
    }

    /// In a program's array, 1 is the first digit whatever its symbol.
    pub fn of_number(number: &str, notation: Notation) -> Option<Self> {
        match number.parse::<u8>().map(f64::from).or_else(|_| number.parse()).ok()? {
            0.0 => Some(Self::Empty(b'0')),
            -1.0 => Some(EMPTY_WORD),
            value if value.fract() != 0.0 => None,
            value => (1.0..=notation.side() as f64).contains(&value).then_some(Self::Digit(value as u8)),
        }
    }

    /// From 1, or 0 if the cell has no one digit.
    pub fn value(self) -> u8 {
        if let Self::Digit(value) = self { value } else { 0 }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty(_))
    }
}

/// The cells of a text that is nothing else, with a character for each.
pub fn marks_of(text: &[u8], notation: Notation) -> Option<Vec<Mark>> {
    let mut marks = Vec::with_capacity(text.len());
    for &sign in text {
        marks.push(Mark::of_sign(sign, notation)?);
    }
    Some(marks)
}

/// A solution with so many empty cells is still no puzzle.
pub fn max_slips(cells: usize) -> usize {
    cells / 27
}

/// Whether a board's text, even if it is damaged, has the look of a solution: many digits, and hardly an empty cell.
pub fn looks_full(text: &str, notation: Notation) -> bool {
    let marks = text.bytes().filter_map(|sign| Mark::of_sign(sign, notation));
    let empty = marks.clone().filter(Mark::is_empty).count();
    (marks.count() - empty) * 4 >= notation.cells()
        && empty + text.matches("null").count() <= max_slips(notation.cells())
}

/// The characters of a text that are no cells, each with its place.
pub fn strays(text: &str, notation: Notation) -> impl Iterator<Item = (usize, char)> + Clone {
    text.chars().enumerate().filter(move |&(_, it)| !it.is_ascii() || Mark::of_sign(it as u8, notation).is_none())
}

/// Whether one character is all that is no cell in a text. It is likely meant as an empty one.
pub fn has_own_sign(text: &str, notation: Notation) -> bool {
    let mut strays = strays(text, notation).map(|(_, stray)| stray);
    strays.next().is_some_and(|first| strays.all(|stray| stray == first))
}
