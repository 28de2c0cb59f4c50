//! The rules of a table's boards, which become its last columns. A table of classic boards has none.

use crate::column::{Column, Style};
use ninefold::Grid;
use ninefold::internals::{Board, BoardBuf, RuleColumn};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Stated {
    needed: Vec<RuleColumn>,
    /// Up to the last row that has a board.
    rows: Vec<RowRules>,
}

#[derive(Clone)]
enum RowRules {
    NoBoard,
    Classic,
    Other(Arc<BoardBuf>),
}

impl Stated {
    pub fn need(&mut self, is_needed: impl Fn(RuleColumn) -> bool) {
        for rule in RuleColumn::ALL {
            if !self.needed.contains(&rule) && is_needed(rule) {
                self.needed.push(rule);
            }
        }
    }

    /// Rows come in order.
    #[inline]
    pub fn set(&mut self, row: usize, board: Option<Board>) {
        self.rows.resize(row, RowRules::NoBoard);
        match board {
            Some(board @ Board::Variant(_)) => {
                self.need(|rule| rule.is_needed_for(board));
                self.rows.push(RowRules::Other(board.into_buf().into()));
            }
            Some(_) => self.rows.push(RowRules::Classic),
            None => {}
        }
    }

    /// Adds the rows of a `later` table to so many of its own.
    pub fn append(&mut self, rows: usize, later: &Self) {
        if !later.rows.is_empty() {
            self.need(|rule| later.needed.contains(&rule));
            self.rows.resize(rows, RowRules::NoBoard);
            self.rows.extend_from_slice(&later.rows);
        }
    }

    pub fn columns(&self, rows: usize, style: Style) -> impl Iterator<Item = (&'static str, Column)> {
        RuleColumn::ALL.into_iter().filter(|rule| self.needed.contains(rule)).map(move |rule| {
            let mut column = Column::new(rule.kind(), style);
            for row in 0..rows {
                column.push(&rule.value(match self.rows.get(row) {
                    None | Some(RowRules::NoBoard) => None,
                    Some(RowRules::Classic) => Some(Board::Givens(&Grid::EMPTY)),
                    Some(RowRules::Other(board)) => Some(board.view()),
                }));
            }
            (rule.name(), column)
        })
    }
}
