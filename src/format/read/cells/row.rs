//! One line of a grid: a row of cells, a border, or neither.

use super::errors::SIDES;
use super::signs::{EMPTY_FIELD, Mark};
use super::words::{runs, without_tags, words};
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

#[derive(Default)]
pub struct Row {
    /// Empty if there is a `fault`.
    pub marks: Vec<Mark>,
    pub fault: Option<RecordError>,
    /// How many cells it seems to have.
    pub width: usize,
    /// A jigsaw's letters, which stand after the cells.
    pub regions: Option<String>,
    /// The words before the cells, as in `Answer: 5 3 4 …`.
    pub label: Option<String>,
    /// Whether it might as well be a date, or some numbers in prose.
    pub is_doubtful: bool,
    /// Where it stands in a grid's text.
    pub line: u64,
    pub gap_above: usize,
}

impl Row {
    pub fn new(width: usize, marks: Result<Vec<Mark>, RecordError>) -> Self {
        Self { fault: marks.as_ref().err().cloned(), marks: marks.unwrap_or_default(), width, ..Self::default() }
    }

    pub fn is_whole(&self, notation: Notation) -> bool {
        self.marks.len() == notation.side()
    }

    /// If it is all dashes, stars, spaces or empty fields, and so may be a rule, what it repeats.
    pub fn as_rule(&self) -> Option<Mark> {
        let first = self.marks.first().filter(|it| b"-_* ,".contains(&it.sign));
        first.copied().filter(|first| self.marks.iter().all(|mark| mark == first))
    }

    /// Whether it may only number the columns.
    pub fn is_ruler(&self) -> bool {
        let numbers = self.marks.strip_prefix(&[EMPTY_FIELD]).unwrap_or(&self.marks);
        numbers.len() > 3 && is_numbering(numbers)
    }

    /// Whether it is a row only if the grid is short without it.
    pub fn is_optional(&self) -> bool {
        self.is_doubtful || self.as_rule().is_some() || self.is_ruler()
    }
}

/// Whether the marks count up from 0 or from 1.
pub fn is_numbering(marks: &[Mark]) -> bool {
    let from_one = marks.strip_prefix(&[Mark::empty(b'0')]).unwrap_or(marks);
    from_one.iter().zip(1..).all(|(&mark, number)| mark == Mark::digit(number))
}

/// What a tidied line is.
pub fn classify(line: &str, notation: Notation) -> Shape {
    let unquoted = if line.starts_with('>') { line.trim_start_matches(['>', ' ']) } else { line };
    match unquoted.trim() {
        text if text.len() > MAX_WIDTH => return Shape::Prose,
        "" if !line.contains('\t') => return Shape::Empty,
        text if text.contains('+') && !text.contains(char::is_alphanumeric) => return Shape::Rule,
        _ => {}
    }
    let untagged = without_tags(unquoted, notation);
    let is_remark = |signs: &[u8]| matches!(signs, b" # " | b" //");
    let bare = &untagged[..untagged.as_bytes().windows(3).position(is_remark).unwrap_or(untagged.len())];
    let is_letter = |sign: u8| sign.is_ascii_alphabetic() || (notation.has_regions() && sign.is_ascii_digit());
    if let Some((cells, letters)) = bare.trim_end().rsplit_once([' ', '\t'])
        && (letters.len() == notation.side() && letters.bytes().all(is_letter))
        && let Shape::Row(row) = classify_bare(cells, notation)
        && (row.is_whole(notation) || notation.has_regions())
    {
        return Shape::Row(Row { regions: Some(letters.to_owned()), ..row });
    }
    match classify_bare(bare, notation) {
        // A tag alone is a title, such as `[State]`.
        Shape::Empty if !is_empty_row(unquoted) => Shape::Prose,
        shape => shape,
    }
}

fn classify_bare(line: &str, notation: Notation) -> Shape {
    // In a spreadsheet's row, an empty field is an empty cell. Without one, the words say as much.
    let side = notation.side();
    let split =
        |delimiter: u8| line.split(char::from(delimiter)).map(|it| it.trim().trim_matches(['"', '\''])).collect();
    let has_enough = |delimiter: &u8| line.bytes().filter(|sign| sign == delimiter).count() + 2 >= side.max(5);
    let fields = DELIMITERS.into_iter().find(has_enough).map(split);
    let fields = fields.filter(|fields: &Vec<&str>| fields.contains(&"") && !line.contains(['[', '{', '(', '|']));
    if fields.is_none() && is_empty_row(line) {
        return Shape::Empty;
    }
    let barred = (line.contains(['!', '|', '('])).then(|| line.replace('!', "|").replace("||", "|").replace("()", "∅"));
    let segments: Vec<&str> = barred.as_deref().unwrap_or(line).split('|').collect();
    // What stands outside the outer bars is a label or a remark.
    let is_framed = [side / notation.rules.size.box_shape().1 + 2, side + 2].contains(&segments.len())
        && !segments.iter().all(|segment| segment.trim().len() == 1);
    let segments = if is_framed { &segments[1..segments.len() - 1] } else { &segments[..] };
    let is_gap =
        |sign: char| sign.is_whitespace() || matches!(sign, '['..=']' | '{' | '}' | ',' | ':' | ';' | '"' | '\'' | '&');
    let trimmed = segments.iter().flat_map(|it| it.split(is_gap)).map(|word| word.trim_matches(['(', ')', '+']));
    let words = fields.unwrap_or_else(|| trimmed.filter(|word| !word.is_empty()).collect());

    let is_whole = |row: &Row| row.is_whole(notation);
    let labelled = || row_of(words.get(1..).filter(|_| is_label(words[0]))?, true, notation).filter(is_whole);
    let row = match row_of(&words, words.contains(&"") || segments.len() > 2, notation) {
        Some(row) if is_whole(&row) => Some(row),
        damaged => labelled().or_else(|| spaced_out(segments, is_framed, notation)).or(damaged),
    };
    let is_border = !line.contains(char::is_alphanumeric)
        && ["=", "~", "--", "- -", "__", "**", "* *"].iter().any(|it| line.contains(it));
    match row {
        Some(row) if is_whole(&row) && (!is_border || row.as_rule().is_some()) => Shape::Row(row),
        _ if is_border || words.is_empty() => Shape::Rule,
        Some(row) if !row.is_doubtful && !line.contains([':', '=']) => Shape::Row(row),
        damaged => beside_text(line, notation).or(damaged).map_or(Shape::Prose, Shape::Row),
    }
}

/// `A` to `P`, or `r1` to `r9`.
fn is_label(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'P' | b'a'..=b'p'] | [b'r' | b'R', b'1'..=b'9'])
}

/// The row that has a word or a character for each cell. It may be damaged or of another size, but most of them have
/// to be cells of some board. Bars or delimiters show that it `is_meant` as one.
fn row_of(words: &[&str], is_meant: bool, notation: Notation) -> Option<Row> {
    let (side, joined) = (notation.side(), words.concat());
    let is_spaced = words.len() * 2 > side + 2 || (words.len() > 3 && words.iter().all(|word| word.len() <= 2));
    let cells: Vec<&str> = if is_spaced { words.to_vec() } else { joined.split_inclusive(|_| true).collect() };
    // Nine words of nine cells are a whole board, unless each is every candidate.
    let is_board = words.iter().all(|word| word.len() == side) && words.iter().any(|&word| word != "123456789");
    let may_be_pencilled = notation.is_classic() && cells.len() < 12 && !is_board && !words.contains(&"");
    let mark = |cell: &&str| {
        let pencilled = || Mark::of_candidates(cell).filter(|_| may_be_pencilled);
        Mark::of_word(cell, notation).or_else(pencilled).ok_or_else(|| RecordError::not_a_cell(cell, notation))
    };
    let is_large = cells.len() >= 12 && SIDES.contains(&cells.len()) && joined.contains(['.', '-', '_', '0', '1']);
    let is_symbol = |cell: &str| match cell.as_bytes() {
        &[letter @ b'a'..=b'z'] => usize::from(letter - b'a') + 10 <= cells.len(),
        cell => matches!(cell, [b'A'..=b'P']),
    };
    let is_stray = |cell: &&&str| mark(cell).is_err() && cell.parse::<u32>().is_err() && !(is_large && is_symbol(cell));
    let strays: Vec<_> = cells.iter().filter(is_stray).collect();
    // A spreadsheet pads a title with empty fields, and `E77002` is a move in a saved game.
    let is_text = (words.contains(&"") && strays.iter().any(|cell| cell.len() > 3))
        || (cells.len() + 1 < side && joined.starts_with(char::is_alphabetic));
    // A sign that we do not know may stand for the empty cells.
    let has_own_sign = is_spaced && joined.len() == side && strays.iter().all(|stray| *stray == strays[0]);
    if (strays.len() * 4 > cells.len() && !has_own_sign) || is_text || cells.is_empty() || cells.len() > 26 {
        return None;
    }
    let row = Row::new(cells.len(), cells.iter().map(mark).collect());
    let is_sure = is_meant || row.is_whole(notation) || (is_spaced && cells.len() + 2 >= side && strays.is_empty());
    Some(Row { is_doubtful: !is_sure, ..row })
}

/// A row between bars whose empty cells are spaces, so that a digit's place tells its column.
fn spaced_out(segments: &[&str], is_framed: bool, notation: Notation) -> Option<Row> {
    let (side, [first, inner @ .., last]) = (notation.side(), segments) else { return None };
    // With no outer bars, the row may be indented and its end trimmed.
    let (count, width) = (side / segments.len(), inner.first().unwrap_or(first).len());
    let (first, last) = (format!("{:>width$}", first.trim_start()), format!("{:width$}", last.trim_end()));
    let stacks: Vec<&str> = if is_framed { segments.to_vec() } else { [&[&*first], inner, &[&*last]].concat() };
    let is_even = count == notation.rules.size.box_shape().1 && stacks.iter().all(|it| it.len() == width);
    if segments.len() * count != side || !(count == 1 || (is_even && width >= count)) {
        return None;
    }
    let edge = |stack: &str, cell: usize| (cell * stack.len()).div_ceil(count);
    let mark = |stack: &str, cell: usize| match stack.get(edge(stack, cell)..edge(stack, cell + 1))?.trim() {
        "" => Some(Mark::empty(b' ')),
        word => Mark::of_word(word, notation).filter(|mark| mark.value > 0),
    };
    let marks = stacks.iter().flat_map(|stack| (0..count).map(|cell| mark(stack, cell))).collect::<Option<_>>()?;
    Some(Row::new(side, Ok(marks)))
}

/// A whole row with words around it: `Row 1: 5 3 4 …`, `board = [[5, 3, 4, …],`.
fn beside_text(line: &str, notation: Notation) -> Option<Row> {
    let mut rows = runs(line, notation).into_iter().filter(|run| run.cells == notation.side());
    let run = rows.next().filter(|_| rows.next().is_none())?;
    let label = Some(run.before().to_owned()).filter(|before| words(before).next().is_some());
    // At size 4, the number in `Puzzle 1234` has the cells of a row.
    let is_number = run.is_one_word() && label.as_ref().is_some_and(|label| !label.contains([':', '=', '"', '\'']));
    let marks = run.marks(notation).ok().filter(|_| !is_number)?;
    Some(Row { label, is_doubtful: true, ..Row::new(notation.side(), Ok(marks)) })
}
