//! The boards in a text that a solver or a model wrote. A run of words may be a whole board, or a row of one:
//!
//! ```text
//! Puzzle 12: 534678912672195348...     a label, and a board in one word
//! [[5,3,4,6,7,8,9,1,2],[6,7,2,...]]    a board in 81 words
//! Row 1: 534 678 9..                   a label, and a row
//! ```

use super::row::{Shape, classify};
use super::signs::{Mark, marks_in};
use super::words::{has_prose, runs, without_tags, words};
use crate::format::read::text::{place_in, tidy};
use crate::variant::Notation;

/// A line that begins with one of these goes through a unit that is no row.
const OTHER_UNITS: [&str; 4] = ["col", "column", "box", "block"];
/// The line ends of a JSON string may still be spelled out. LaTeX and NumPy add words that are no prose. A colon ends a run.
const NOISE: [(&str, &str); 7] =
    [("\\n", "\n"), ("\\r", ""), ("\\hline", ""), ("e+00", ""), (" is ", " is: "), ("].", "]:"), (").", "):")];

/// The values of the last board that has no empty cell, from 1.
pub fn last_full_board(text: &[u8], notation: Notation) -> Option<Vec<u8>> {
    boards_in(text, notation).into_iter().rfind(|values| !values.contains(&0))
}

fn values(marks: &[Mark]) -> Vec<u8> {
    marks.iter().map(|mark| mark.value).collect()
}

/// The values of each board. An empty cell is 0.
pub fn boards_in(text: &[u8], notation: Notation) -> Vec<Vec<u8>> {
    let (text, marks) = (tidy(text), str::from_utf8(text).map(|text| marks_in(text, notation)).unwrap_or_default());
    if marks.len() == notation.cells() && marks.len() == text.trim().len() {
        return vec![values(&marks)];
    }
    let text = NOISE.into_iter().fold(text.into_owned(), |text, (noise, plain)| text.replace(noise, plain));
    let unwrap_array = |part: &str| match part.split_once(']') {
        Some((cells, rest)) if !cells.contains(char::is_alphabetic) => format!("{}]{rest}", cells.replace('\n', " ")),
        _ => part.to_owned(),
    };
    let text: String = without_tags(&text, notation).split_inclusive('[').map(unwrap_array).collect();
    let (side, mut boards, mut rows, mut number) = (notation.side(), Vec::new(), Vec::new(), 0);
    for line in text.lines() {
        let first_word = line.split(|found: char| !found.is_alphabetic()).find(|word| has_prose(word, notation));
        let (label, mut has_row) = (first_word.unwrap_or_default(), false);
        for mut group in groups(line, notation) {
            if group.len() > side && group.len() % side == 1 && [1, number + 1].contains(&usize::from(group[0])) {
                number = group.remove(0).into();
            }
            if group.len().is_multiple_of(notation.cells()) {
                end_rows(&mut rows, side, &mut boards);
                boards.extend(group.chunks(notation.cells()).map(<[u8]>::to_vec));
            } else if group.len().is_multiple_of(side) && !OTHER_UNITS.iter().any(|it| it.eq_ignore_ascii_case(label)) {
                rows.extend(group.chunks(side).map(|row| (label, row.to_vec())));
                has_row = true;
            } else if group.iter().filter(|&&value| value > 0).count() > 2 {
                end_rows(&mut rows, side, &mut boards);
            }
        }
        if !has_row && line.contains(char::is_alphabetic) {
            end_rows(&mut rows, side, &mut boards);
        }
    }
    end_rows(&mut rows, side, &mut boards);
    boards
}

/// The values in each run of a line. Dashes and stars are bullets, borders and emphasis, unless a row needs them.
fn groups(line: &str, notation: Notation) -> Vec<Vec<u8>> {
    let (side, box_columns) = (notation.side(), notation.rules.size.box_shape().1);
    let mut bare = line.replace(|found: char| !found.is_ascii_alphanumeric() && !"._,:=[]".contains(found), " ");
    // A full stop or an underscore may stick to a word. At size 4, `3.` is one cell.
    let is_whole = |word: &&str| {
        [1, box_columns, side, notation.cells()].contains(&word.len()) && !matches!(word.as_bytes(), [_, b'.'])
    };
    let original = bare.clone();
    for word in words(&original) {
        let readings = [word, word.strip_suffix('.').unwrap_or(word), word.trim_matches(['.', '_'])];
        let cells = readings.into_iter().find(is_whole).unwrap_or(word);
        bare.replace_range(place_in(&original, word), &(cells.to_owned() + &" ".repeat(word.len() - cells.len())));
    }
    let runs = runs(&bare, notation).into_iter().filter(|run| run.cells > 0);
    let groups: Vec<_> = runs.filter_map(|run| Some(values(&run.marks(notation).ok()?))).collect();
    if groups.iter().all(|group| group.len() < side)
        && let Shape::Row(row) = classify(line, notation)
        && row.is_whole(notation)
        && row.as_rule().is_none()
        && (!row.is_doubtful || row.label.is_some())
    {
        return vec![values(&row.marks)];
    }
    groups
}

/// If the rows are too many for boards, those with one label may make one: `Each row has 1, 2, …` is no row of it.
fn end_rows(rows: &mut Vec<(&str, Vec<u8>)>, side: usize, boards: &mut Vec<Vec<u8>>) {
    // In `Answer: 5 3 4 …`, only the first row has a label.
    let bare = rows.iter().rev().take_while(|(label, _)| label.is_empty()).count();
    let labelled = rows.len().checked_sub(side).filter(|_| bare + 1 == side).map(|start| &rows[start..]);
    for rows in [&rows[..]].into_iter().chain(labelled).chain(rows.chunk_by(|one, next| one.0 == next.0).rev()) {
        // A first row may only number the columns.
        let ruler = usize::from(!rows.len().is_multiple_of(side) && rows[0].1.is_sorted());
        if rows.len().is_multiple_of(side + ruler) {
            let cells = |grid: &[(&str, Vec<u8>)]| grid[ruler..].iter().flat_map(|(_, row)| row).copied().collect();
            boards.extend(rows.chunks(side + ruler).map(cells));
            break;
        }
    }
    rows.clear();
}
