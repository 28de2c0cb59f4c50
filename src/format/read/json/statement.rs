//! What source code has around its boards: their names, and rows that no bracket holds together.

use super::MAX_ITEMS;
use super::token::Token;
use super::value::Value;
use crate::format::read::grid::Grids;
use crate::format::read::scan::{Parsed, Scan};
use crate::format::read::text::decode;

/// How much of a line is looked at for the name of its board.
const MAX_LABEL: usize = 100;

#[derive(Default)]
pub(super) struct Statement {
    /// The names so far in this line, which may call its board a solution.
    label: String,
    /// The rows outside all brackets since the last `=`, and their lines.
    rows: Vec<(u64, Value)>,
}

impl Statement {
    /// Sees every token. `is_outermost` says that no bracket is open.
    pub(super) fn follow(&mut self, token: Token, is_outermost: bool, grids: &mut Grids, scan: &mut Scan) {
        if let Token::Word(word) | Token::Key(word) = token
            && word.first().is_some_and(u8::is_ascii_alphabetic)
            && self.label.len() + word.len() < MAX_LABEL
        {
            self.label.extend([&decode(word), " "]);
        }
        if matches!(token, Token::Assign) || (is_outermost && matches!(token, Token::Key(_))) {
            self.end(grids, scan);
            grids.repeats.see_prose(&self.label);
        }
        if matches!(token, Token::Assign | Token::LineEnd) {
            self.label.clear();
        }
    }

    pub(super) fn hold(&mut self, line: u64, row: Value) {
        if self.rows.len() < MAX_ITEMS {
            self.rows.push((line, row));
        }
    }

    pub(super) fn end(&mut self, grids: &mut Grids, scan: &mut Scan) {
        give_rows(&mut self.rows, grids, scan);
    }
}

/// Empties `items`, and gives a record if the rows among them were meant as a board.
pub(super) fn give_rows(items: &mut Vec<(u64, Value)>, grids: &mut Grids, scan: &mut Scan) {
    let line = items.iter().find(|(_, item)| matches!(item, Value::Row(8.., _))).map_or(scan.line, |&(line, _)| line);
    if let Some(puzzle) = Value::of_loose_rows(items.drain(..).map(|(_, item)| item).collect()) {
        grids.has_grid = true;
        grids.emit(Parsed { line, puzzle, solution: None }, 1, scan);
    }
}
