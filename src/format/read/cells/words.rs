//! The words of a line, and the runs of them that spell cells.
//!
//! ```text
//! Puzzle 12: 53. .7. ... 6.. 195 ...    a word, a run of one word, and a run of threes
//! ```

use super::board::{Cells, Read};
use super::errors::SIDES;
use super::signs::{Mark, has_own_sign, looks_full, marks_of, strays};
use crate::board::ParseError;
use crate::format::read::text::{DELIMITERS, place_in};
use crate::record::RecordError;
use crate::variant::Notation;
use std::borrow::Cow;
use std::ops::Range;

/// What may stand between cells, and between a board and the text beside it.
#[inline]
pub fn is_separator(sign: char) -> bool {
    matches!(sign, '\t'..='\r' | ' '..='#' | '&'..=')' | ',' | '/' | ':'..='>' | '[' | ']' | '`' | '{'..='}')
}

pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// The delimiter of a spreadsheet's row that has at least so many fields.
pub fn delimiter_of(line: &str, fields: usize) -> Option<char> {
    let has_enough = |&delimiter: &u8| memchr::memchr_iter(delimiter, line.as_bytes()).count() + 1 >= fields;
    DELIMITERS.into_iter().find(has_enough).filter(|_| !line.contains(['[', '{', '(', '|'])).map(char::from)
}

/// The words, with an empty one for each field that has none. A short title in a field, such as `Week 1`, is one word.
pub fn words_in_fields(line: &str, delimiter: Option<char>) -> Vec<&str> {
    let Some(delimiter) = delimiter else { return words(line).collect() };
    let is_title = |field: &str| {
        field.starts_with(char::is_alphabetic)
            && !field.contains([':', '='])
            && words(field).all(|word| word.len() < 16)
    };
    let mut all = Vec::new();
    for field in line.split(delimiter).map(|field| field.trim_matches([' ', '"'])) {
        match words(field).next() {
            None => all.push(&field[..0]),
            Some(_) if is_title(field) => all.push(field),
            Some(_) => all.extend(words(field)),
        }
    }
    all
}

/// Whether the text has a word of letters that are no cells.
pub fn has_prose(text: &str, notation: Notation) -> bool {
    let is_letters = |word: &str| word.len() > 1 && word.trim_end_matches(['.', '?']).chars().all(char::is_alphabetic);
    words(text).any(|word| is_letters(word) && width(word, notation) == 0)
}

/// The text with spaces for the tags of forums and models, such as `[code]`, `[/b]` and `<answer>`.
pub fn without_tags(text: &str, notation: Notation) -> Cow<'_, str> {
    let mut bare = Cow::Borrowed(text);
    for (start, open) in text.match_indices(['[', '<']) {
        let inside = &text[start + 1..];
        let end = inside.bytes().take(40).position(|byte| b"[]<>,\n".contains(&byte)).unwrap_or(0);
        let name = inside[..end].split([' ', '=']).next().unwrap_or_default();
        let is_name = !name.is_empty() && name.trim_start_matches('/').bytes().all(|byte| byte.is_ascii_alphabetic());
        if is_name && inside[end..].starts_with(if open == "[" { ']' } else { '>' }) && width(name, notation) == 0 {
            bare.to_mut().replace_range(start..start + end + 2, &" ".repeat(end + 2));
        }
    }
    bare
}

/// How many cells a word spells, or 0 if it has anything else.
fn width(word: &str, notation: Notation) -> usize {
    match Mark::of_word(word, notation) {
        // At size 4, `3.` is half a row, and not NumPy's number.
        Some(_) if word.len() != 2 || !word.ends_with('.') || notation.side() != 4 => 1,
        _ if word.bytes().all(|sign| Mark::of_sign(sign, notation).is_some()) => word.len(),
        _ => 0,
    }
}

/// Neighbouring words that each spell one cell, a box's width, a row or a band. Any other word is a run by itself.
pub struct Run<'a> {
    pub at: Range<usize>,
    pub words: &'a [&'a str],
    width: usize,
}

/// The runs in all the `words` of a line.
pub fn runs<'a>(line: &str, words: &'a [&'a str], notation: Notation) -> Vec<Run<'a>> {
    let ((box_rows, box_columns), side) = (notation.rules.size.box_shape(), notation.side());
    let mut runs: Vec<Run> = Vec::new();
    for (place, word) in words.iter().enumerate() {
        let (at, own_width) = (place_in(line, word), width(word, notation));
        let goes_on = |run: &&mut Run| {
            let gap = &line[run.at.end..at.start];
            let is_break = gap.contains([':', '=']) || gap.contains("]]") || (gap.contains('[') && !gap.contains(']'));
            // A slip among single cells must not make two harmless halves of them.
            let is_slip = || {
                let is_between = run.width == 1 && words.get(place + 1).is_some_and(|next| width(next, notation) == 1);
                is_between && word.len() <= 2 && !run.words.len().is_multiple_of(side)
            };
            !is_break
                && [1, box_columns, side, side * box_rows].contains(&run.width)
                && (own_width == run.width || is_slip())
        };
        match runs.last_mut().filter(goes_on) {
            Some(run) => (run.at.end, run.words) = (at.end, &words[place - run.words.len()..=place]),
            None => runs.push(Run { at, words: &words[place..=place], width: own_width }),
        }
    }
    runs
}

impl Run<'_> {
    pub fn cells(&self) -> usize {
        self.width * self.words.len()
    }

    pub fn marks(&self, line: &str, notation: Notation) -> Result<Vec<Mark>, RecordError> {
        let text = &line[self.at.clone()];
        // A short row and a long one would add up to a board.
        let rows = text.split(']').map(|row| words(row).count() * self.width).filter(|&cells| cells > 0);
        if (text.contains(", [") || text.contains(",["))
            && let Some((row, cells)) = rows.enumerate().find(|(_, cells)| !cells.is_multiple_of(notation.side()))
        {
            return Err(RecordError::count(cells, "cell", notation.side()).in_row(row));
        }
        if self.width > 1 {
            return Ok(marks_of(self.words.concat().as_bytes(), notation).unwrap_or_default());
        }
        let is_array = line[..self.at.start].ends_with('[') && text.contains(',');
        let mark = |word: &&str| {
            let number = if is_array { Mark::of_number(word, notation) } else { None };
            number.or_else(|| Mark::of_word(word, notation)).ok_or_else(|| RecordError::not_a_cell(word, notation))
        };
        self.words.iter().map(mark).collect()
    }
}

/// Whether a word is a board, whole or damaged. At 9×9 that takes 65 characters, and a SHA-256 hash is just shorter.
pub fn is_board(word: &str, notation: Notation) -> bool {
    if word.len() != notation.cells() {
        return word.len() * 5 >= notation.cells() * 4 && is_mostly_cells(word, notation);
    }
    let cells = word.len() - strays(word, notation).count();
    has_digit_or_dot(word) && (cells * 4 >= word.len() * 3 || (cells * 8 >= word.len() && has_own_sign(word, notation)))
}

/// Whether a word is a board that is no solution.
pub fn is_puzzle(word: &str, notation: Notation) -> bool {
    !word.contains(' ') && is_board(word, notation) && !looks_full(word, notation)
}

/// A rule of dashes or stars is all cells too, and a date has two signs for an empty one.
fn is_mostly_cells(word: &str, notation: Notation) -> bool {
    let dashes = if word.contains('0') { word.matches('-').count() } else { 0 };
    (strays(word, notation).count() + dashes) * 10 <= word.chars().count() && has_digit_or_dot(word)
}

/// Without one, a text is a rule, or some names such as `x`.
pub fn has_digit_or_dot(word: &str) -> bool {
    word.bytes().any(|byte| byte == b'.' || (byte.is_ascii_alphanumeric() && !byte.eq_ignore_ascii_case(&b'x')))
}

/// Whether a word is a number such as `4.3E+78`. With a decimal comma, the word is `3E+78`.
pub fn is_rounded(word: &str, notation: Notation) -> bool {
    let is_vast = |number: f64| (0.6..1.25).contains(&(number.log10() / notation.cells() as f64));
    word.len() < 30 && word.contains('+') && word.parse().is_ok_and(is_vast)
}

/// Whether a word has more digits than any rating or count has.
pub fn is_long_number(word: &str, notation: Notation) -> bool {
    word.len() >= (notation.cells() / 4).max(11) && is_mostly_cells(word, notation)
}

/// Whether a word has the length and the digits of a board of another size.
pub fn is_other_size(word: &str, notation: Notation) -> bool {
    let side = word.len().isqrt();
    let is_cell = |it: char| "._-*x".contains(it) || it.to_digit(36).is_some_and(|value| value as usize <= side);
    let is_square = side * side == word.len() && SIDES.contains(&side) && side != notation.side();
    is_square && word.chars().all(is_cell) && has_digit_or_dot(word) && (side != 8 || word.contains('.'))
}

/// The board that the word at `at` of a line spells, or why it is none.
pub fn board_of_word(line: &str, at: Range<usize>, notation: Notation) -> Read {
    let (word, length, cells) = (&line[at.clone()], at.len(), notation.cells());
    let stray = |found: char, column: usize| {
        RecordError::new(format_args!("{found:?} at column {}", line[..at.start].chars().count() + column))
    };
    let has_lost_zeros = || word.bytes().all(|it| it.is_ascii_digit()) && !word.starts_with('0') && word.contains('0');
    match (marks_of(word.as_bytes(), notation), length) {
        _ if is_other_size(word, notation) => Err(RecordError::cells(length, notation)),
        (_, 650..800) if !notation.is_classic() => Err(RecordError::new("pencilmarks are read only for classic 9×9")),
        (None, _) => {
            let (place, found) = strays(word, notation).next().unwrap_or_default();
            Err(stray(found, place + 1).naming_digits(notation))
        }
        _ if !has_digit_or_dot(word) => Err(RecordError::new("a rule, not a puzzle")),
        (Some(marks), 729) => match marks.iter().map(|it| char::from(b'0' + it.value())).collect::<String>().parse() {
            Ok(candidates) => Ok(Cells::of_candidates(candidates)),
            Err(ParseError::Character { found, column }) => Err(stray(found, column).hint("a candidate out of place")),
            Err(error) => Err(RecordError::new(error)),
        },
        (_, 650..800) => Err(RecordError::count(length, "pencilmark", 729)),
        _ if (cells * 2 / 3..cells).contains(&length) && has_lost_zeros() => {
            Err(RecordError::count(length, "cell", cells).hint("a spreadsheet may have dropped its leading zeros"))
        }
        (Some(marks), _) => Cells::of_marks(&marks, notation),
    }
}
