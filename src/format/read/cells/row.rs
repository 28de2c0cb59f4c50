//! One line of a grid: a row of cells, a border, or neither.

use super::errors::SIDES;
use super::signs::{EMPTY_FIELD, Mark, only_stray};
use super::words::{runs, without_tags, words};
use crate::board::{Digit, DigitSet};
use crate::format::read::text::{DELIMITERS, is_empty_row};
use crate::record::RecordError;
use crate::variant::Notation;

/// No row is wider, even with a long number in every cell.
const MAX_WIDTH: usize = 640;

pub enum Shape {
    Empty,
    Rule,
    Prose,
    Row(Row),
}

pub struct Row {
    pub marks: Result<Vec<Mark>, RecordError>,
    /// How many cells it seems to have, even if they could not be read.
    pub width: usize,
    /// A jigsaw's letters, which stand after the cells.
    pub regions: Option<String>,
    /// The words before the cells, as in `Answer: 5 3 4 …`.
    pub label: Option<String>,
    /// Whether it might as well be a date, or some numbers in prose.
    pub is_doubtful: bool,
}

impl Row {
    pub fn new(width: usize, marks: Result<Vec<Mark>, RecordError>) -> Self {
        Self { marks, width, regions: None, label: None, is_doubtful: false }
    }

    fn of_marks(marks: Vec<Mark>) -> Self {
        Self::new(marks.len(), Ok(marks))
    }

    pub fn marks(&self) -> &[Mark] {
        self.marks.as_deref().unwrap_or_default()
    }

    pub fn is_whole(&self, notation: Notation) -> bool {
        self.marks().len() == notation.side()
    }

    /// The sign of its first empty cell.
    pub fn empty_sign(&self) -> Option<u8> {
        self.marks().iter().find_map(|mark| mark.empty_sign())
    }

    /// If it is all dashes, stars, spaces or empty fields, and so may be a rule, the sign that it repeats.
    pub fn rule_sign(&self) -> Option<u8> {
        let sign = self
            .marks()
            .first()?
            .empty_sign()
            .filter(|sign| matches!(*sign, b'-' | b'_' | b'*' | b' ' | EMPTY_FIELD))?;
        self.marks().iter().all(|&mark| mark == Mark::Empty(sign)).then_some(sign)
    }

    /// Whether it may only number the columns.
    pub fn is_ruler(&self) -> bool {
        self.width > 3
            && is_numbering(
                self.marks().iter().copied().filter(|&mark| mark != Mark::Empty(EMPTY_FIELD)),
                self.width - 1,
            )
    }
}

/// Whether there are at least so many marks, and they count up from 0 or from 1.
pub fn is_numbering(marks: impl Iterator<Item = Mark> + Clone, least: usize) -> bool {
    let counts_from = |first: u8| {
        marks
            .clone()
            .zip(first..)
            .all(|(mark, number)| mark == if number == 0 { Mark::Empty(b'0') } else { Mark::Digit(number) })
    };
    (counts_from(0) || counts_from(1)) && marks.count() >= least
}

/// What a tidied line is.
pub fn classify(line: &str, notation: Notation) -> Shape {
    if line.len() > MAX_WIDTH {
        return Shape::Prose;
    }
    let quoted = if line.starts_with('>') { line.trim_start_matches(['>', ' ']) } else { line };
    let untagged = without_tags(quoted, notation);
    let bare = [" # ", " //"].iter().fold(&*untagged, |line, remark| line.split(remark).next().unwrap_or(line));
    let are_regions = |word: &str| {
        word.len() == notation.side()
            && word.bytes().all(|it| it.is_ascii_alphabetic() || (notation.has_regions() && it.is_ascii_digit()))
    };
    if let Some((cells, letters)) = bare.trim_end().rsplit_once([' ', '\t']).filter(|(_, last)| are_regions(last))
        && let Shape::Row(row) = classify_bare(cells, notation)
        && (row.is_whole(notation) || notation.has_regions())
    {
        return Shape::Row(Row { regions: Some(letters.to_owned()), ..row });
    }
    match classify_bare(bare, notation) {
        // A tag alone is a title, such as `[State]`.
        Shape::Empty if !is_empty_row(quoted) => Shape::Prose,
        shape => shape,
    }
}

fn classify_bare(line: &str, notation: Notation) -> Shape {
    let side = notation.side();
    if let Some(row) = delimited(line, notation) {
        return Shape::Row(row);
    }
    if is_empty_row(line) {
        return Shape::Empty;
    }
    let barred = line.replace('!', "|").replace("||", "|").replace("()", "∅");
    let segments: Vec<&str> = barred.split('|').collect();
    // What stands outside the outer bars is a label or a remark.
    let has_outer_cells = segments.len() == side && segments.iter().all(|segment| segment.trim().len() == 1);
    let is_framed =
        [side / notation.rules.size.box_shape().1 + 2, side + 2].contains(&segments.len()) && !has_outer_cells;
    let segments = if is_framed { &segments[1..segments.len() - 1] } else { &segments[..] };
    let is_gap = |found: char| found.is_whitespace() || "[]{},;:\"'&\\".contains(found);
    let mut words: Vec<&str> = segments.iter().flat_map(|segment| segment.split(is_gap)).collect();
    words.retain(|word| !word.chars().all(|found| matches!(found, '(' | ')' | '+')));

    let whole =
        whole_row(&words, notation).or_else(|| whole_row(words.get(1..).filter(|_| is_label(words[0]))?, notation));
    let is_border = !line.contains(char::is_alphanumeric)
        && (line.contains(['+', '=', '~']) || ["--", "- -", "__", "**", "* *"].iter().any(|run| line.contains(run)));
    match whole.or_else(|| spaced_out(segments, is_framed, notation)).map(Row::of_marks) {
        Some(row) if !is_border || (row.rule_sign().is_some() && !line.contains('+')) => Shape::Row(row),
        _ if is_border || words.is_empty() => Shape::Rule,
        _ => match damaged(&words, segments.len() > 2, notation) {
            Some(row) if !row.is_doubtful && !line.contains([':', '=']) => Shape::Row(row),
            damaged => beside_text(line, notation).or(damaged).map_or(Shape::Prose, Shape::Row),
        },
    }
}

/// `A` to `P`, or `r1` to `r9`.
fn is_label(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'P' | b'a'..=b'p'] | [b'r' | b'R', b'1'..=b'9'])
}

/// A row of a spreadsheet, where an empty field is an empty cell.
fn delimited(line: &str, notation: Notation) -> Option<Row> {
    let has_enough =
        |&delimiter: &u8| line.bytes().filter(|&byte| byte == delimiter).count() + 2 >= notation.side().max(5);
    let delimiter = DELIMITERS.into_iter().find(has_enough).filter(|_| !line.contains(['[', '{', '(', '|']))?;
    let mut fields: Vec<&str> =
        line.split(char::from(delimiter)).map(|it| it.trim().trim_matches(['"', '\''])).collect();
    if fields.len() > notation.side() && is_label(fields[0]) && Mark::of_word(fields[0], notation).is_none() {
        fields.remove(0);
    }
    let strays: Vec<_> = fields.iter().filter(|field| Mark::of_word(field, notation).is_none()).collect();
    let filled = fields.iter().filter(|field| !field.is_empty()).count();
    match strays[..] {
        [] => Some(Row::of_marks(fields.iter().filter_map(|field| Mark::of_word(field, notation)).collect())),
        // Without an empty field it can be read by its words, and may be pencilmarks.
        [stray] if filled < fields.len() && (filled > 1 || stray.len() <= 2) && stray.len() <= 3 => {
            Some(Row::new(fields.len(), Err(RecordError::not_a_cell(stray, notation))))
        }
        _ => None,
    }
}

/// The cells of a row that has a word or a character for each.
fn whole_row(words: &[&str], notation: Notation) -> Option<Vec<Mark>> {
    let side = notation.side();
    if words.len() == side {
        // Nine words of nine cells are a whole board, unless each is every candidate.
        let may_be_pencilled = notation.is_classic()
            && (words.iter().any(|word| word.len() != 9) || words.iter().all(|&word| word == "123456789"));
        let mark = |word: &&str| {
            Mark::of_word(word.trim_matches(['(', ')']), notation)
                .or_else(|| candidates(word).filter(|_| may_be_pencilled))
        };
        return words.iter().map(mark).collect();
    }
    // Many words of uneven length are cells with one missing, even if their characters add up.
    if words.len() * 2 > side + 2 && words.iter().any(|word| word.len() != words[0].len()) {
        return None;
    }
    let signs = words.iter().flat_map(|word| word.bytes()).filter(|sign| !matches!(sign, b'(' | b')'));
    signs.map(|sign| Mark::of_sign(sign, notation)).collect::<Option<Vec<_>>>().filter(|marks| marks.len() == side)
}

/// The digits of a word such as `148`, `#579`, `u1` or `2(7)`. Forums mark cells with signs and letters.
fn candidates(word: &str) -> Option<Mark> {
    if word == "∅" {
        return Some(Mark::Candidates(DigitSet::EMPTY));
    }
    let letters = word.bytes().filter(u8::is_ascii_alphabetic).count();
    let core =
        word.trim_matches(|found: char| found.is_ascii_alphabetic() || found.is_ascii_punctuation() && found != '.');
    let mut digits = DigitSet::EMPTY;
    for found in core.chars().filter(|found| !"-()<>#*".contains(*found)) {
        let digit = Digit::new(found.to_digit(10)? as u8).filter(|&digit| !digits.contains(digit))?;
        digits = digits | digit.into();
    }
    let mark = digits.single().map_or(Mark::Candidates(digits), |digit| Mark::Digit(digit.get()));
    (letters <= 2 && !digits.is_empty()).then_some(mark)
}

/// A row between bars whose empty cells are spaces, so that a digit's place tells its column.
fn spaced_out(segments: &[&str], is_framed: bool, notation: Notation) -> Option<Vec<Mark>> {
    let (side, box_columns) = (notation.side(), notation.rules.size.box_shape().1);
    let mark = |text: &str| match text.trim() {
        "" => Some(Mark::Empty(b' ')),
        word => Mark::of_word(word, notation).filter(|mark| mark.value() > 0),
    };
    if segments.len() == side {
        return segments.iter().copied().map(mark).collect();
    }
    let [first, inner @ .., last] = segments else { return None };
    if segments.len() * box_columns != side || !segments.iter().all(|segment| segment.is_ascii()) {
        return None;
    }
    // With no outer bars, the row may be indented and its end trimmed.
    let width = inner.first().unwrap_or(first).len();
    let (first, last) = (format!("{:>width$}", first.trim_start()), format!("{:width$}", last.trim_end()));
    let stacks: Vec<&str> = [&*first].into_iter().chain(inner.iter().copied()).chain([&*last]).collect();
    let measured = if is_framed { segments } else { &stacks };
    if width < box_columns || measured.iter().any(|stack| stack.len() != width) {
        return None;
    }
    let edge = |cell: usize| (cell * width).div_ceil(box_columns);
    stacks.iter().flat_map(|stack| (0..box_columns).map(|cell| mark(&stack[edge(cell)..edge(cell + 1)]))).collect()
}

/// A whole row with words around it: `Row 1: 5 3 4 …`, `board = [[5, 3, 4, …],`.
fn beside_text(line: &str, notation: Notation) -> Option<Row> {
    let runs = runs(line, notation);
    let mut rows = runs.iter().filter(|run| run.cells() == notation.side());
    let run = rows.next().filter(|_| rows.next().is_none())?;
    let before = &line[..run.at.start];
    // At size 4, the number in `Puzzle 1234` has the cells of a row.
    if run.words == 1 && words(before).next().is_some() && !before.contains([':', '=', '"', '\'']) {
        return None;
    }
    let label = words(before).next().map(|_| before.to_owned());
    Some(Row { label, is_doubtful: true, ..Row::of_marks(run.marks(line, notation).ok()?) })
}

/// What is left of a row, or a row of another size: mostly things that could be cells of some board.
fn damaged(words: &[&str], has_bars: bool, notation: Notation) -> Option<Row> {
    let (side, joined) = (notation.side(), words.concat().replace(['(', ')'], ""));
    let is_spaced = words.len() * 2 > side + 2 || (words.len() > 3 && words.iter().all(|word| word.len() <= 2));
    let cells: Vec<&str> = if is_spaced { words.to_vec() } else { joined.split_inclusive(|_| true).collect() };
    let is_large = cells.len() >= 12 && SIDES.contains(&cells.len()) && joined.contains(['.', '-', '_', '0', '1']);
    let may_be_cell = |cell: &&&str| {
        Mark::of_word(cell, notation).is_some()
            || cell.bytes().all(|byte| byte.is_ascii_digit())
            || (is_large && is_label(cell))
            || (is_spaced && candidates(cell).is_some())
    };
    let likely = cells.iter().filter(may_be_cell).count();
    let has_own_sign = cells.len() == side
        && (likely > 0 || is_spaced)
        && joined.len() == side
        && only_stray(&joined, notation).is_some();
    // `E77002` is a move in a saved game.
    let is_code = cells.len() + 1 < side && joined.starts_with(char::is_alphabetic);
    if (likely * 4 < cells.len() * 3 && !has_own_sign) || is_code || cells.len() > 26 || joined.len() == side * side {
        return None;
    }
    let mark = |cell: &&str| {
        let pencilled = || candidates(cell).filter(|_| notation.is_classic() && !is_large);
        Mark::of_word(cell, notation).or_else(pencilled).ok_or_else(|| RecordError::not_a_cell(cell, notation))
    };
    let is_sure = has_bars || (is_spaced && cells.len() + 2 >= side && likely == cells.len());
    Some(Row { is_doubtful: !is_sure, ..Row::new(cells.len(), cells.iter().map(mark).collect()) })
}
