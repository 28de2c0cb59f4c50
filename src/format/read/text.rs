//! Characters and names, as people and their editors write them.

use std::borrow::Cow;

/// What columns and keys of puzzles are called.
const PUZZLE_NAMES: [&str; 10] =
    ["puzzle", "quiz", "quizz", "quizze", "question", "board", "sudoku", "problem", "mission", "unsolved"];
const SOLUTION_NAMES: [&str; 4] = ["solution", "answer", "solved", "soln"];

/// UTF-8, or else the code page in which Windows saves Western text.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// The text with plain ASCII in place of typographer's spaces, dots, dashes, digits and borders.
pub(super) fn tidy(bytes: &[u8]) -> Cow<'_, str> {
    let text = decode(bytes);
    if text.is_ascii() {
        return text;
    }
    let plain = |found: char| match found {
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '·' | '•' | '∙' | '⋅' | '□' => Some('.'),
        '‐'..='―' | '−' => Some('-'),
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '‖' => Some('|'),
        '─'..='╿' => Some('='),
        '！'..='～' => char::from_u32(u32::from(found) - u32::from('！') + u32::from('!')),
        _ => Some(if found.is_whitespace() && !found.is_ascii() { ' ' } else { found }),
    };
    Cow::Owned(text.replace('…', "...").chars().filter_map(plain).collect())
}

/// A cell's value, with 0 for any of the ways to write an empty one.
pub(super) fn cell(found: char) -> Option<u8> {
    match found {
        '0'..='9' => Some(found as u8 - b'0'),
        '.' | '_' | '-' | '*' | 'x' | 'X' => Some(0),
        _ => None,
    }
}

/// The one character of `text` that is no cell, however often it stands there. It is likely meant as an empty one.
pub(super) fn only_stray(text: &str) -> Option<char> {
    let mut strays = text.chars().filter(|&found| cell(found).is_none());
    strays.next().filter(|&first| strays.all(|found| found == first))
}

/// The value of a cell that has a field to itself: one character, none, `NaN`, or a number such as `5.0`.
pub(super) fn field_cell(field: &str) -> Option<u8> {
    let field = field.trim_matches([' ', '"', '\'']);
    match field.as_bytes() {
        [] | b"NA" | b"NaN" | b"nan" => Some(0),
        &[byte] => cell(byte.into()),
        [digit @ b'0'..=b'9', b'.' | b'e' | b'E', ..] => {
            Some(digit - b'0').filter(|&value| field.parse() == Ok(f64::from(value)))
        }
        _ => None,
    }
}

/// Whether a tidied line is empty, or a spreadsheet's empty row. DOS ends a file with Ctrl-Z.
pub(super) fn is_empty_row(line: &str) -> bool {
    line.chars().all(|found| found.is_whitespace() || matches!(found, ',' | ';' | '"' | '\u{1a}'))
}

/// Whether a tidied line is a comment, or a Markdown fence.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start().trim_start_matches('"');
    (line.starts_with('#') && spreadsheet_error(line).is_none())
        || line.starts_with("//")
        || (line.starts_with("```") && line.trim_end().len() < 16)
}

/// What a spreadsheet shows for a formula that failed, if the text begins with it.
pub(super) fn spreadsheet_error(text: &str) -> Option<&'static str> {
    ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!", "#NULL!"]
        .into_iter()
        .find(|error| text.starts_with(error))
}

/// Whether a line holds what no text does.
pub(super) fn is_binary(line: &[u8]) -> bool {
    let controls = line.iter().filter(|byte| matches!(byte, 0..=6 | 14..=25 | 28..=31)).count();
    controls > 1 && controls * 50 >= line.len()
}

/// What a column or a key holds, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Puzzle,
    Solution,
    Other,
}

impl Role {
    /// Letter case and a plural make no difference. With `column`, that name alone means the puzzle.
    pub(super) fn of(name: &str, column: Option<&str>) -> Self {
        let name = name.trim();
        let singular = name.strip_suffix(['s', 'S']).unwrap_or(name);
        let among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(singular));
        if column.map_or_else(|| among(&PUZZLE_NAMES), |column| column.trim().eq_ignore_ascii_case(name)) {
            Self::Puzzle
        } else if among(&SOLUTION_NAMES) {
            Self::Solution
        } else {
            Self::Other
        }
    }
}
