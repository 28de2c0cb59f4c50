//! How one cell is written.

use crate::board::{Digit, DigitSet};
use crate::variant::{Notation, Size, Symbols};
use std::sync::LazyLock;

/// What shows an empty cell, unless it is one of the symbols.
const EMPTY_SIGNS: &[u8] = b".0_-*xX?";
/// The same where a cell has a word or a field to itself.
const EMPTY_WORDS: [&str; 7] = ["null", "None", "nil", "NA", "NaN", "nan", "-1"];
/// A field with nothing in it, and any of the words.
pub const EMPTY_FIELD: Mark = Mark::empty(b',');
pub const EMPTY_WORD: Mark = Mark::empty(b'n');

/// What each character is with the usual symbols. A branch on whether a cell is empty would mostly be guessed wrong.
static USUAL: LazyLock<[Option<Mark>; 256]> = LazyLock::new(|| {
    std::array::from_fn(|sign| Mark::of_symbol(sign as u8, Symbols::standard(Size::ALL[Size::ALL.len() - 1])))
});

/// What stands in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// From 1, or 0 if the cell has no one digit.
    pub value: u8,
    /// What shows that it is empty, or 0.
    pub sign: u8,
    /// Several, or none.
    pub candidates: Option<DigitSet>,
}

impl Mark {
    pub const fn digit(value: u8) -> Self {
        Self { value, sign: 0, candidates: None }
    }

    pub const fn empty(sign: u8) -> Self {
        Self { value: 0, sign, candidates: None }
    }

    /// The cell that is this character.
    #[inline]
    pub fn of_sign(sign: u8, Notation { rules, symbols }: Notation) -> Option<Self> {
        match symbols == Symbols::standard(rules.size) {
            true => USUAL[usize::from(sign)].filter(|mark| usize::from(mark.value) <= rules.size.side()),
            false => Self::of_symbol(sign, symbols),
        }
    }

    fn of_symbol(sign: u8, symbols: Symbols) -> Option<Self> {
        symbols.value(sign).map(Self::digit).or(EMPTY_SIGNS.contains(&sign).then_some(Self::empty(sign)))
    }

    /// The cell that has a word or a field to itself: one character, none, `null`, or a number such as `12` or `5.0`.
    #[inline]
    pub fn of_word(word: &str, notation: Notation) -> Option<Self> {
        match *word.as_bytes() {
            [] => Some(EMPTY_FIELD),
            [sign] => Self::of_sign(sign, notation),
            [b'0'..=b'9', b'.' | b'e' | b'E', ..] => Self::of_number(word, notation),
            [b'0'..=b'9', _] | [b'1', _, b'.', ..] if notation.side() > 9 => Self::of_number(word, notation),
            _ => EMPTY_WORDS.contains(&word).then_some(EMPTY_WORD),
        }
    }

    /// In a program's array, 1 is the first digit whatever its symbol.
    pub fn of_number(number: &str, notation: Notation) -> Option<Self> {
        match number.parse::<f64>().ok().filter(|value| value.fract() == 0.0)? {
            0.0 => Some(Self::empty(b'0')),
            -1.0 => Some(EMPTY_WORD),
            value => (1.0..=notation.side() as f64).contains(&value).then_some(Self::digit(value as u8)),
        }
    }

    /// The digits of a word such as `148`, `#579`, `u1` or `2(7)`. Forums mark cells with signs and letters.
    pub fn of_candidates(word: &str) -> Option<Self> {
        let core =
            word.trim_matches(|sign: char| sign.is_ascii_alphabetic() || sign.is_ascii_punctuation() && sign != '.');
        let mut digits = DigitSet::EMPTY;
        for sign in core.chars().filter(|&sign| !"-()<>#*∅".contains(sign)) {
            digits = digits | Digit::new(sign.to_digit(10)? as u8).filter(|&digit| !digits.contains(digit))?.into();
        }
        let is_cell = word.matches(char::is_alphabetic).count() <= 2 && (!digits.is_empty() || word == "∅");
        let several = Self { candidates: Some(digits), ..Self::digit(0) };
        is_cell.then(|| digits.single().map_or(several, |digit| Self::digit(digit.get())))
    }

    pub fn is_empty(&self) -> bool {
        self.sign != 0
    }
}

/// The characters of a text that are cells.
pub fn marks_in(text: &str, notation: Notation) -> Vec<Mark> {
    let mut marks = Vec::with_capacity(text.len());
    marks.extend(text.bytes().filter_map(|sign| Mark::of_sign(sign, notation)));
    marks
}

/// Whether some cells, even too many or too few, look like a solution: many digits, and hardly an empty cell.
pub fn look_full(marks: &[Mark], notation: Notation) -> bool {
    let digits = marks.iter().filter(|mark| mark.value > 0).count();
    digits * 4 >= notation.cells() && marks.len() - digits <= notation.cells() / 27
}
