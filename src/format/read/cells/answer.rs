//! The last full board in a text that a solver or a model wrote.
//!
//! Neighbouring words of cells that are equally long form a group. A group may be a whole board, or a row of one:
//!
//! ```text
//! Puzzle 12: 534678912672195348...     a label, and a board in one word
//! [[5,3,4,6,7,8,9,1,2],[6,7,2,...]]    a board in 81 words
//! Row 1: 534 678 912                   a label, and a row
//! ```
//!
//! So a board with a cell too many or too few is none, and no number beside it can make up for that.

use super::words::without_tags;
use crate::variant::{Notation, Symbols};

/// A line that begins with one of these goes through a unit that is no row.
const OTHER_UNITS: [&str; 4] = ["col", "column", "box", "block"];

/// Its values, from 1.
pub fn last_full_board(text: &[u8], notation: Notation) -> Option<Vec<u8>> {
    let (side, symbols) = (notation.side(), notation.symbols);
    if let Some(values) =
        (text.len() == side * side).then(|| text.iter().map(|&it| symbols.value(it)).collect()).flatten()
    {
        return Some(values);
    }
    let mut search = Reply { side, symbols, last: None, rows: Vec::new(), numbered: Vec::new() };
    // The line ends of a JSON string may still be spelled out. LaTeX and NumPy add words that are no prose.
    let text = String::from_utf8_lossy(text).replace("\\n", "\n");
    let text = ["\\r", "\\hline", "e+00"].into_iter().fold(text, |text, noise| text.replace(noise, ""));
    unwrap_arrays(&without_tags(&text, notation)).lines().for_each(|line| search.take_line(line));
    search.end_rows();
    search.last
}

/// `5.0` and `12.00` become `5` and `12`.
fn without_zero_fraction(word: &str) -> &str {
    let is_whole = |(whole, zeros): &(&str, &str)| {
        (1..=2).contains(&whole.len()) && !zeros.is_empty() && zeros.bytes().all(|byte| byte == b'0')
    };
    word.split_once('.').filter(is_whole).map_or(word, |(whole, _)| whole)
}

/// Puts each innermost array of numbers on one line, and `[5. 3.]` becomes `[5  3 ]`.
fn unwrap_arrays(text: &str) -> String {
    let unwrap = |part: &str| match part.split_once(']') {
        Some((cells, rest)) if !cells.contains(char::is_alphabetic) => {
            let is_float = |word: &&str| word.len() <= 2 && word.parse::<u8>().is_ok();
            let words =
                cells.split([' ', ',', '\n', '\r']).map(|word| word.strip_suffix('.').filter(is_float).unwrap_or(word));
            format!("{}]{rest}", words.collect::<Vec<_>>().join(" "))
        }
        _ => part.to_owned(),
    };
    let first = text.find('[').map_or(text.len(), |bracket| bracket + 1);
    text[first..].split_inclusive('[').map(unwrap).fold(text[..first].to_owned(), |all, part| all + &part)
}

struct Reply {
    side: usize,
    symbols: Symbols,
    last: Option<Vec<u8>>,
    /// The rows that have followed one another so far: the words in each one's line, and its cells.
    rows: Vec<(String, Vec<u8>)>,
    /// The cells of the rows so far that each began with their own number.
    numbered: Vec<u8>,
}

impl Reply {
    fn take_line(&mut self, line: &str) {
        let (mut group, mut width, mut has_row) = (Vec::new(), 0, false);
        let is_prose = |word: &&str| !word.is_empty() && self.cells(word).is_none();
        let words: Vec<_> = line.split(|found: char| !found.is_alphabetic()).filter(is_prose).collect();
        let is_other_unit = words.first().is_some_and(|first| OTHER_UNITS.contains(&&*first.to_lowercase()));
        // Only the start is kept, as a line may be long and have many rows.
        let wording =
            Some(words[..words.len().min(4)].join(" ").chars().take(40).collect::<String>()).filter(|_| !is_other_unit);
        let is_in_word = |found: char| found.is_ascii_alphanumeric() || matches!(found, '.' | '_');
        for piece in line.split_inclusive(|found| !is_in_word(found)) {
            let word = piece.trim_end_matches(|found| !is_in_word(found));
            let cells = self.cells(self.bare(word));
            let is_empty_cell =
                cells.is_none() && word.chars().all(|found| "._".contains(found) || found.is_ascii_digit());
            if !word.is_empty() && cells.as_ref().is_none_or(|cells| cells.len() != width) {
                has_row |= self.end_group(&mut group, &wording);
            }
            if let Some(cells) = cells.filter(|cells| !cells.is_empty()) {
                width = cells.len();
                group.extend(cells);
            } else if is_empty_cell
                && word.contains(['.', '_', '0'])
                && !word.starts_with(|found| matches!(found, '1'..='9'))
            {
                self.end_rows();
            }
            if word.ends_with('.') || piece.ends_with(['=', ')', '[']) && group.len() < 3 || piece.ends_with(':') {
                has_row |= self.end_group(&mut group, &wording);
            }
        }
        has_row |= self.end_group(&mut group, &wording);
        if !has_row && line.contains(char::is_alphabetic) {
            self.end_rows();
        }
    }

    /// A word without its full stop or `.0`, and a whole board without any dots and underscores around it.
    fn bare<'a>(&self, word: &'a str) -> &'a str {
        let board = Some(word.trim_matches(['.', '_'])).filter(|board| board.len() == self.side * self.side);
        board.or(word.strip_suffix('.').filter(|word| !word.is_empty())).unwrap_or(without_zero_fraction(word))
    }

    /// A word of symbols, or on a large board a number such as 12.
    fn cells(&self, word: &str) -> Option<Vec<u8>> {
        let number = word.parse().ok().filter(|&number: &u8| (10..=self.side).contains(&number.into()));
        number.map(|number| vec![number]).or_else(|| word.bytes().map(|byte| self.symbols.value(byte)).collect())
    }

    /// Returns whether the group was a row, which needs the `wording` of its line.
    fn end_group(&mut self, group: &mut Vec<u8>, wording: &Option<String>) -> bool {
        let (length, cells) = (group.len(), self.side * self.side);
        let wording = wording.as_ref().filter(|_| length > 0 && length < cells && length.is_multiple_of(self.side));
        if let Some(wording) = wording {
            self.rows.extend(group.chunks(self.side).map(|row| (wording.clone(), row.to_vec())));
        } else if length > 2 {
            self.end_rows();
            self.take_numbered(group);
            if length.is_multiple_of(cells) {
                self.last = Some(group[length - cells..].to_vec());
            }
        }
        group.clear();
        wording.is_some()
    }

    fn take_numbered(&mut self, group: &[u8]) {
        if group[0] == 1 {
            self.numbered.clear();
        }
        if group.len() == self.side + 1 && usize::from(group[0]) == self.numbered.len() / self.side + 1 {
            self.numbered.extend(&group[1..]);
        } else {
            self.numbered.clear();
        }
        if self.numbered.len() == self.side * self.side {
            self.last = Some(std::mem::take(&mut self.numbered));
        }
    }

    /// If the rows are too many for a board, those that are worded alike may be one: `Each row has 1, 2, …` is no row of it.
    fn end_rows(&mut self) {
        let (rows, side) = (std::mem::take(&mut self.rows), self.side);
        // A first row may only number the columns.
        let is_board = |rows: &&[(String, Vec<u8>)]| {
            (!rows.is_empty() && rows.len().is_multiple_of(side)) || (rows.len() == side + 1 && rows[0].1.is_sorted())
        };
        let alike = rows.chunk_by(|one, next| one.0 == next.0).rev();
        // In `Answer: 5 3 4 …`, only the first row has words.
        let bare = rows.iter().rev().take_while(|(wording, _)| wording.is_empty()).count();
        let labelled = rows.len().checked_sub(side).filter(|_| bare + 1 == side).map(|start| &rows[start..]);
        if let Some(rows) = [&rows[..]].into_iter().chain(labelled).chain(alike).find(is_board) {
            self.last = Some(rows[rows.len() - side..].iter().flat_map(|(_, row)| row).copied().collect());
        }
    }
}
