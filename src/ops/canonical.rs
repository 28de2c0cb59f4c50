//! Canonical forms.

use super::operation::{Answers, Cost, Operation};
use crate::board::{Grid, Puzzle};
use crate::pipeline::StopFlag;
use crate::record::{Board, BoardBuf, Kind, Records, Row, Status, Statuses, Values};
use crate::variant;
use std::ops::ControlFlow;

/// Gives each record the form that all its equivalents share.
pub struct Canonical;

/// The form, or the status of a record that has none.
pub struct Form(pub Result<BoardBuf, Status>);

/// A board that is classic 9×9 in all but its symbols, as the grid that it is.
pub(super) fn as_grid(board: &variant::Board) -> Option<Grid> {
    let values = board.values().try_into().ok().filter(|_| board.has_only_classic_rules())?;
    Some(Grid::from_values(values))
}

/// A board that breaks its rules has none.
fn form_of(board: Board) -> Option<BoardBuf> {
    match board {
        Board::Givens(grid) => grid.canonical().ok().map(Into::into),
        Board::Pencilmarks(&marks) => Puzzle::from(marks).canonical().ok().map(Into::into),
        Board::Variant(board) => match as_grid(board) {
            Some(grid) => Some(board.with_values(grid.canonical().ok()?.values()).into()),
            None => board.conflict().is_none().then(|| board.canonical().into()),
        },
    }
}

impl Operation for Canonical {
    type Answer = Form;
    type State = ();
    const ACCEPTS: Statuses = Statuses::CONSISTENT;

    fn cost(&self) -> Cost {
        Cost::Milliseconds
    }

    fn state(&self, _: &StopFlag) {}

    fn apply(&self, (): &mut (), records: &Records, answers: &mut impl Answers<Form>) -> ControlFlow<()> {
        records.iter().try_for_each(|record| {
            let form = answers.tally().unless_faulty(record, record.board().and_then(form_of));
            answers.push(record, Form(form))
        })
    }
}

impl Row for Form {
    const COLUMNS: &'static [(&'static str, Kind)] = &[("canonical", Kind::Board)];

    fn values(&self) -> impl Values<'_> {
        [self.0.as_ref().ok().into()]
    }
}
