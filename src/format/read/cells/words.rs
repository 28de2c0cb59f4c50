//! The words of a line, and the runs of them that spell cells.
//!
//! ```text
//! Puzzle 12: 53. .7. ... 6.. 195 ...    a word, a run of one word, and a run of threes
//! ```

use super::board::{Cells, Read};
use super::errors::SIDES;
use super::signs::{Mark, look_full, marks_in};
use crate::format::read::text::{place_in, spreadsheet_error};
use crate::record::RecordError;
use crate::variant::Notation;
use std::ops::Range;

/// What may stand between cells, and between a board and the text beside it.
#[inline]
pub fn is_separator(sign: char) -> bool {
    matches!(sign, '\t'..='\r' | ' '..='#' | '&'..=')' | ',' | '/' | ':'..='>' | '[' | ']' | '`' | '{'..='}')
}

pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// Whether the text has a word of letters that are no cells.
pub fn has_prose(text: &str, notation: Notation) -> bool {
    let is_letters = |word: &str| word.len() > 1 && word.trim_end_matches(['.', '?']).chars().all(char::is_alphabetic);
    words(text).any(|word| is_letters(word) && width(word, notation) == 0)
}

/// The text with spaces for the tags of forums and models, such as `[code]`, `[/b]` and `<answer>`.
pub fn without_tags(text: &str, notation: Notation) -> String {
    let mut bare = text.to_owned();
    for (start, open) in text.match_indices(['[', '<']) {
        let inside = &text[start + 1..];
        let end = inside.bytes().take(40).position(|byte| b"[]<>,\n".contains(&byte)).unwrap_or(0);
        let name = inside[..end].split([' ', '=']).next().unwrap_or_default();
        let is_name = !name.is_empty() && name.trim_start_matches('/').bytes().all(|byte| byte.is_ascii_alphabetic());
        if is_name && inside[end..].starts_with(if open == "[" { ']' } else { '>' }) && width(name, notation) == 0 {
            bare.replace_range(start..start + end + 2, &" ".repeat(end + 2));
        }
    }
    bare
}

/// The text with spaces for the numbers of pairs and triples, such as `(0, 4, 7)`, which are places and moves.
pub fn without_tuples(text: &[u8]) -> Vec<u8> {
    let mut bare = text.to_vec();
    for start in memchr::memchr3_iter(b'(', b'[', b'{', text).map(|bracket| bracket + 1) {
        let end = start + text[start..].iter().take(8).take_while(|it| b"0123456789, ".contains(it)).count();
        let commas = text[start..end].iter().filter(|&&byte| byte == b',').count();
        if matches!((commas, text.get(end)), (1 | 2, Some(b')' | b']' | b'}'))) {
            bare[start..end].fill(b' ');
        }
    }
    bare
}

/// How many cells a word spells, or 0 if it has anything else.
pub fn width(word: &str, notation: Notation) -> usize {
    match Mark::of_word(word, notation) {
        // At size 4, `3.` is half a row, and not NumPy's number.
        Some(_) if word.len() != 2 || !word.ends_with('.') || notation.side() != 4 => 1,
        _ if word.bytes().all(|sign| Mark::of_sign(sign, notation).is_some()) => word.len(),
        _ => 0,
    }
}

/// Neighbouring words that each spell one cell, a box's width, a row or a band. Any other word is a run by itself.
pub struct Run<'a> {
    line: &'a str,
    pub text: &'a str,
    pub cells: usize,
    width: usize,
}

pub fn runs(line: &str, notation: Notation) -> Vec<Run<'_>> {
    let ((box_rows, box_columns), side) = (notation.rules.size.box_shape(), notation.side());
    let mut runs: Vec<Run> = Vec::new();
    for word in words(line) {
        let (at, width) = (place_in(line, word), width(word, notation));
        let goes_on = |run: &&mut Run| {
            let gap = &line[place_in(line, run.text).end..at.start];
            let opens = (gap.contains('[') && !gap.contains(']')) || gap.matches('"').count() == 1;
            let is_break = gap != " " && (opens || gap.contains([':', '=']) || gap.contains("]]"));
            // A slip among single cells must not make two harmless halves of them.
            let is_slip = run.width == 1 && word.len() <= 2 && run.cells > 2 && !run.cells.is_multiple_of(side);
            !is_break && ((width == run.width && [1, box_columns, side, side * box_rows].contains(&width)) || is_slip)
        };
        match runs.last_mut().filter(goes_on) {
            Some(run) => (run.text, run.cells) = (&line[place_in(line, run.text).start..at.end], run.cells + run.width),
            None => runs.push(Run { line, text: word, cells: width, width }),
        }
    }
    // A spaced puzzle may run on into its solution.
    if let Some(place) = runs.iter().position(|run| run.cells == 2 * notation.cells() && !run.is_one_word()) {
        let Run { text, width, .. } = runs[place];
        let middle = words(text).nth(notation.cells() / width).map_or(0, |word| place_in(text, word).start);
        let halves = [text[..middle].trim_end_matches(is_separator), &text[middle..]];
        runs.splice(place..=place, halves.map(|text| Run { line, text, cells: notation.cells(), width }));
    }
    runs
}

impl<'a> Run<'a> {
    pub fn is_one_word(&self) -> bool {
        self.cells == self.width
    }

    /// The line as far as the run's start.
    pub fn before(&self) -> &'a str {
        &self.line[..place_in(self.line, self.text).start]
    }

    pub fn marks(&self, notation: Notation) -> Result<Vec<Mark>, RecordError> {
        // A short row and a long one would add up to a board.
        let rows = self.text.split(']').map(|row| words(row).count() * self.width).filter(|&cells| cells > 0);
        if (self.text.contains(", [") || self.text.contains(",["))
            && let Some((row, cells)) = rows.enumerate().find(|(_, cells)| !cells.is_multiple_of(notation.side()))
        {
            return Err(RecordError::count(cells, "cell", notation.side()).in_row(row));
        }
        let is_array = self.before().ends_with('[') && self.text.contains(',');
        let mark = |word: &str| {
            let number = if is_array { Mark::of_number(word, notation) } else { None };
            number.or_else(|| Mark::of_word(word, notation)).ok_or_else(|| RecordError::not_a_cell(word, notation))
        };
        if self.width == 1 { words(self.text).map(mark).collect() } else { Ok(marks_in(self.text, notation)) }
    }

    /// Whether it is a board, whole or damaged. Stars alone are a rule, unless they stand in rows of brackets.
    pub fn is_board(&self, notation: Notation) -> bool {
        match self.is_one_word() && self.cells != notation.cells() {
            true => is_board(self.text, notation) || is_rounded(self.text, notation),
            false => self.cells * 4 >= notation.cells() * 3 && (has_digit_or_dot(self.text) || self.text.contains(']')),
        }
    }

    /// The board that it spells, or why it is none.
    pub fn read(&self, notation: Notation) -> Read {
        let (word, cells, column) = (self.text, notation.cells(), || self.before().chars().count() + 1);
        if !self.is_one_word() {
            return Cells::of_marks(&self.marks(notation)?, notation);
        }
        // In `Can you solve 530070…079?`, the last sign is no cell, since no other cell has it.
        let has_stop = word.len() == cells + 1 && ['.', '?'].iter().any(|&stop| word.find(stop) == Some(cells));
        let marks = marks_in(if has_stop && column() > 1 { &word[..cells] } else { word }, notation);
        let is_stray = |&(_, it): &(usize, char)| !it.is_ascii() || Mark::of_sign(it as u8, notation).is_none();
        let stray = if self.width == 0 { word.chars().enumerate().find(is_stray) } else { None };
        let is_number = || word.bytes().all(|it| it.is_ascii_digit()) && !word.starts_with('0') && word.contains('0');
        Err(match (stray, marks.len()) {
            _ if is_rounded(word, notation) => {
                RecordError::new(format_args!("a spreadsheet turned the puzzle into the number {word}"))
                    .hint("import the column as text, or write `.` for empty cells")
            }
            _ if is_other_size(word, notation) => RecordError::cells(word.len(), notation),
            _ if (650..800).contains(&word.len()) && !notation.is_classic() => {
                RecordError::new("pencilmarks are read only for classic 9×9")
            }
            (Some((place, stray)), _) => {
                RecordError::new(format_args!("{stray:?} at column {}", column() + place)).naming_digits(notation)
            }
            _ if !has_digit_or_dot(word) => RecordError::new("a rule, not a puzzle"),
            (_, 729) => return word.parse().map(Cells::of_candidates).map_err(RecordError::new),
            (_, count @ 650..800) => RecordError::count(count, "pencilmark", 729),
            (_, count) if (cells * 2 / 3..cells).contains(&count) && is_number() => {
                RecordError::count(count, "cell", cells).hint("a spreadsheet may have dropped its leading zeros")
            }
            _ => return Cells::of_marks(&marks, notation),
        })
    }
}

/// Where a program's text has two thirds of a board's cells close together, whatever signs are among them. A few other words
/// may be, such as the `vec` in `vec![5, 3, …], vec![6, …]`.
pub fn clusters(text: &str, notation: Notation) -> Vec<Range<usize>> {
    let is_enough = |cells: usize| cells * 3 >= notation.cells() * 2;
    let lines = text.split(['\n', '\r']).filter(|_| is_enough(text.len()));
    let mut words = lines.filter_map(|line| line.split('#').next()?.split("//").next()).flat_map(words);
    // Any other number is neither a cell, nor a row, nor a piece of a board's string.
    let cells_in = |word| match width(word, notation) {
        0 => None,
        1 => Some(1),
        width => {
            ((width % notation.side() == 0 || width > notation.cells() / 4) && has_digit_or_dot(word)).then_some(width)
        }
    };
    let mut clusters = Vec::new();
    while let Some((mut at, mut cells)) = words.find_map(|word| Some((place_in(text, word), cells_in(word)?))) {
        let mut others = 0;
        while let Some(word) = (cells < notation.cells() && others <= 2 + cells / 3).then(|| words.next()).flatten() {
            match cells_in(word) {
                Some(more) => (at.end, cells) = (place_in(text, word).end, cells + more),
                None => others += 1,
            }
        }
        // A banner of stars or a rule of dashes has hardly a digit.
        if is_enough(cells) && text[at.clone()].matches(char::is_numeric).count() * 6 >= notation.cells() {
            clusters.push(at);
        }
    }
    clusters
}

/// The board in the longest run of a line, or why there is none.
pub fn read_longest(line: &str, notation: Notation) -> Read {
    if let Some(error) = spreadsheet_error(line) {
        return Err(RecordError::new(format_args!("a spreadsheet's error, {error}, stands in place of the puzzle")));
    }
    let length = |run: &Run| if run.is_one_word() { run.text.len() } else { run.cells };
    let longest = runs(line, notation).into_iter().rev().max_by_key(length);
    longest.ok_or_else(|| RecordError::cells(0, notation))?.read(notation)
}

/// Whether a word is a board, whole or damaged. At 9×9 that takes 65 characters, and a SHA-256 hash is just shorter.
pub fn is_board(word: &str, notation: Notation) -> bool {
    word.len() * 5 >= notation.cells() * 4 && is_mostly_cells(word, notation)
}

/// Whether a word is a board that is no solution.
pub fn is_puzzle(word: &str, notation: Notation) -> bool {
    !word.contains(' ') && is_board(word, notation) && !look_full(&marks_in(word, notation), notation)
}

/// A rule of dashes or stars is all cells too, and a date has two signs for an empty one.
pub fn is_mostly_cells(word: &str, notation: Notation) -> bool {
    let dashes = if word.contains('0') { word.matches('-').count() } else { 0 };
    (marks_in(word, notation).len() - dashes) * 10 >= word.chars().count() * 9 && has_digit_or_dot(word)
}

/// Without one, a text is a rule, or some names such as `x`.
fn has_digit_or_dot(word: &str) -> bool {
    word.bytes().any(|byte| byte == b'.' || (byte.is_ascii_alphanumeric() && !byte.eq_ignore_ascii_case(&b'x')))
}

/// Whether a word is a number such as `4.3E+78`. With a decimal comma, the word is `3E+78`.
pub fn is_rounded(word: &str, notation: Notation) -> bool {
    let is_vast = |number: f64| (0.6..1.25).contains(&(number.log10() / notation.cells() as f64));
    word.len() < 30 && word.contains('+') && word.parse().is_ok_and(is_vast)
}

/// Whether a word has the length and the digits of a board of another size.
pub fn is_other_size(word: &str, notation: Notation) -> bool {
    let side = word.len().isqrt();
    let is_cell = |it: char| "._-*x".contains(it) || it.to_digit(36).is_some_and(|value| value as usize <= side);
    let is_square = side * side == word.len() && SIDES.contains(&side) && side != notation.side();
    is_square && word.chars().all(is_cell) && has_digit_or_dot(word) && (side != 8 || word.contains('.'))
}
