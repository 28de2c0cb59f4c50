//! The words of a line, and the runs of them that spell cells.
//!
//! ```text
//! Puzzle 12: 53. .7. ... 6.. 195 ...    a word, a run of one word, and a run of threes
//! ```

use super::board::{Cells, Read};
use super::errors::SIDES;
use super::signs::{Mark, only_stray};
use crate::board::ParseError;
use crate::record::RecordError;
use crate::variant::Notation;
use std::borrow::Cow;
use std::ops::Range;

/// What may stand between cells, and between a board and the text beside it, as a set of bits.
const SEPARATORS: u128 = {
    let (separators, mut bits, mut place) = (b" \t\n\x0b\x0c\r,;:|!\"'`#&/<=>()[]{}", 0, 0);
    while place < separators.len() {
        bits |= 1 << separators[place];
        place += 1;
    }
    bits
};

#[inline]
pub fn is_separator(byte: u8) -> bool {
    byte.is_ascii() && SEPARATORS >> byte & 1 == 1
}

/// Each word, with where it begins.
pub fn words(line: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let (bytes, mut end) = (line.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(|&byte| !is_separator(byte))?;
        end = bytes[start..].iter().position(|&byte| is_separator(byte)).map_or(line.len(), |length| start + length);
        Some((start, &line[start..end]))
    })
}

/// Whether the text has a word of letters that are no cells.
pub fn has_prose(text: &str, notation: Notation) -> bool {
    let is_letters = |word: &str| word.len() > 1 && word.trim_end_matches(['.', '?']).chars().all(char::is_alphabetic);
    words(text).any(|(_, word)| is_letters(word) && width(word, notation).is_none())
}

/// The text with spaces for the tags of forums and models, such as `[code]`, `[/b]` and `<answer>`.
pub fn without_tags(text: &str, notation: Notation) -> Cow<'_, str> {
    let mut bare = Cow::Borrowed(text);
    for (start, open) in text.match_indices(['[', '<']) {
        let inside = &text[start + 1..];
        let end = inside.bytes().take(40).position(|byte| b"[]<>,\n".contains(&byte));
        let Some(end) = end.filter(|&end| matches!((open, inside.as_bytes()[end]), ("[", b']') | ("<", b'>'))) else {
            continue;
        };
        let name = inside[..end].split([' ', '=']).next().unwrap_or_default();
        let is_name = !name.is_empty() && name.trim_start_matches('/').bytes().all(|byte| byte.is_ascii_alphabetic());
        if is_name && width(name, notation).is_none() {
            bare.to_mut().replace_range(start..start + end + 2, &" ".repeat(end + 2));
        }
    }
    bare
}

/// How many cells a word spells, if it is nothing but cells.
fn width(word: &str, notation: Notation) -> Option<usize> {
    // At size 4, `3.` is half a row, and not NumPy's number.
    let is_one =
        Mark::of_word(word, notation).is_some() && !(word.len() == 2 && word.ends_with('.') && notation.side() == 4);
    if is_one {
        Some(1)
    } else {
        word.bytes().all(|sign| Mark::of_sign(sign, notation).is_some()).then_some(word.len())
    }
}

/// Neighbouring words that each spell one cell, a box's width, a row or a band. Any other word is a run by itself.
#[derive(Clone)]
pub struct Run {
    pub at: Range<usize>,
    /// The cells in each word, or 0 for a word that is no cells.
    width: usize,
    pub words: usize,
}

pub fn runs(line: &str, notation: Notation) -> Vec<Run> {
    let (box_rows, box_columns) = notation.rules.size.box_shape();
    let groups = [1, box_columns, notation.side(), notation.side() * box_rows];
    let mut runs: Vec<Run> = Vec::new();
    let mut words = words(line).map(|(start, word)| (start, word, width(word, notation).unwrap_or(0))).peekable();
    while let Some((start, word, width)) = words.next() {
        let goes_on = |run: &&mut Run| {
            let gap = &line[run.at.end..start];
            let is_break = gap.contains([':', '=']) || gap.contains("]]") || (gap.contains('[') && !gap.contains(']'));
            // A slip among single cells must not make two harmless halves of them.
            let is_slip = run.width == 1 && word.len() <= 2 && !run.words.is_multiple_of(notation.side());
            !is_break
                && groups.contains(&run.width)
                && (width == run.width || (is_slip && words.peek().is_some_and(|&(.., next)| next == 1)))
        };
        match runs.last_mut().filter(goes_on) {
            Some(run) => (run.at.end, run.words) = (start + word.len(), run.words + 1),
            None => runs.push(Run { at: start..start + word.len(), width, words: 1 }),
        }
    }
    runs
}

impl Run {
    pub fn cells(&self) -> usize {
        self.width * self.words
    }

    pub fn marks(&self, line: &str, notation: Notation) -> Result<Vec<Mark>, RecordError> {
        let (text, mut marks) = (&line[self.at.clone()], Vec::with_capacity(self.cells()));
        let is_array = line[..self.at.start].ends_with('[') && text.contains(',');
        for (_, word) in words(text) {
            if self.width > 1 {
                marks.extend(word.bytes().filter_map(|sign| Mark::of_sign(sign, notation)));
                continue;
            }
            let mark =
                is_array.then(|| Mark::of_number(word, notation)).flatten().or_else(|| Mark::of_word(word, notation));
            marks.push(mark.ok_or_else(|| RecordError::not_a_cell(word, notation))?);
        }
        // A short row and a long one would add up to a board.
        let mut rows =
            text.split(']').map(|row| words(row).count() * self.width).filter(|&cells| cells > 0).enumerate();
        match rows
            .find(|&(_, cells)| !cells.is_multiple_of(notation.side()))
            .filter(|_| text.contains(", [") || text.contains(",["))
        {
            Some((row, cells)) => Err(RecordError::count(cells, "cell", notation.side()).in_row(row)),
            None => Ok(marks),
        }
    }
}

/// Whether a word is a board, whole or damaged. At 9×9 that takes 65 characters, and a SHA-256 hash is just shorter.
pub fn is_board(word: &str, notation: Notation) -> bool {
    if word.len() * 5 < notation.cells() * 4 {
        return false;
    }
    let cells = word.bytes().filter(|&sign| Mark::of_sign(sign, notation).is_some()).count();
    let has_own_sign = || cells * 8 >= word.len() && only_stray(word, notation).is_some();
    match word.len() == notation.cells() {
        true => (cells * 4 >= word.len() * 3 || has_own_sign()) && has_digit_or_dot(word),
        false => is_mostly_cells(word, notation),
    }
}

/// A rule of dashes or stars is all cells too, and a date has two signs for an empty one.
fn is_mostly_cells(word: &str, notation: Notation) -> bool {
    let marks = word.bytes().filter_map(|sign| Mark::of_sign(sign, notation));
    let dashes = if word.contains('0') { word.matches('-').count() } else { 0 };
    (marks.count() - dashes) * 10 >= word.chars().count() * 9 && has_digit_or_dot(word)
}

/// Without one, a text is a rule, or some names such as `x`.
pub fn has_digit_or_dot(word: &str) -> bool {
    word.bytes().any(|byte| byte == b'.' || (byte.is_ascii_alphanumeric() && !byte.eq_ignore_ascii_case(&b'x')))
}

/// Whether a word is a number such as `4.3E+78`. With a decimal comma, the word is `3E+78`.
pub fn is_rounded(word: &str, notation: Notation) -> bool {
    let is_vast = |number: f64| (0.6..1.25).contains(&(number.log10() / notation.cells() as f64));
    word.len() < 30 && (word.contains("E+") || word.contains("e+")) && word.parse().is_ok_and(is_vast)
}

/// Whether a word has more digits than any rating or count has.
pub fn is_long_number(word: &str, notation: Notation) -> bool {
    is_rounded(word, notation) || (word.len() >= (notation.cells() / 4).max(11) && is_mostly_cells(word, notation))
}

/// Whether a word has the length and the digits of a board of another size.
pub fn is_other_size(word: &str, notation: Notation) -> bool {
    let Some(side) = SIDES.into_iter().find(|&side| side * side == word.len() && side != notation.side()) else {
        return false;
    };
    let is_cell =
        |found: char| "._-*x".contains(found) || found.to_digit(36).is_some_and(|value| value as usize <= side);
    word.chars().all(is_cell) && has_digit_or_dot(word) && (side != 8 || word.contains('.'))
}

/// The board that the word at `at` of a line spells, or why it is none.
pub fn board_of_word(line: &str, at: Range<usize>, notation: Notation) -> Read {
    let word = &line[at.clone()];
    let stray = |found: char, place: usize| {
        RecordError::new(format_args!("{found:?} at column {}", line[..at.start].chars().count() + place))
    };
    if is_other_size(word, notation) {
        return Err(RecordError::cells(word.len(), notation));
    }
    if (650..800).contains(&word.len()) && !notation.is_classic() {
        return Err(RecordError::new("pencilmarks are read only for classic 9×9"));
    }
    let mut marks = Vec::with_capacity(word.len());
    for found in word.chars() {
        marks
            .push(Mark::of_char(found, notation).ok_or_else(|| stray(found, marks.len() + 1).naming_digits(notation))?);
    }
    let (length, cells) = (marks.len(), notation.cells());
    let has_lost_zeros =
        || word.bytes().all(|byte| byte.is_ascii_digit()) && !word.starts_with('0') && word.contains('0');
    match length {
        _ if !has_digit_or_dot(word) => Err(RecordError::new("a rule, not a puzzle")),

        729 => match marks.iter().map(|mark| char::from(b'0' + mark.value())).collect::<String>().parse() {
            Ok(candidates) => Ok(Cells::of_candidates(candidates)),
            Err(ParseError::Character { found, column }) => Err(stray(found, column).hint("a candidate out of place")),
            Err(error) => Err(RecordError::new(error)),
        },
        650..800 => Err(RecordError::count(length, "pencilmark", 729)),
        _ if (cells * 2 / 3..cells).contains(&length) && has_lost_zeros() => {
            Err(RecordError::count(length, "cell", cells).hint("a spreadsheet may have dropped its leading zeros"))
        }
        _ => Cells::of_marks(&marks, notation),
    }
}
