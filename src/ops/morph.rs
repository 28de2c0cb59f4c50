//! Random equivalents.

use super::operation::{Answers, Cost, Operation};
use crate::canonical::Transformation;
use crate::format::parse_board_in;
use crate::pipeline::StopFlag;
use crate::random::Random;
use crate::record::{Board, BoardBuf, Field, Records, Role, Statuses, Value};
use crate::variant::{self, Notation, Variant};
use std::ops::ControlFlow;

/// Keeps these draws apart from those that other operations make from the same seed.
const STREAM: u64 = u64::from_be_bytes(*b"\0\0\0morph");

/// Gives `copies` equivalents of each puzzle, which must have the classic rules. Each record has a stream of its own, so its copies depend on neither the
/// threads nor the other records.
pub struct Morph {
    pub copies: u64,
    pub seed: u64,
    /// Transform the stored solutions too.
    pub with_solutions: bool,
}

impl Morph {
    pub fn check_applies_to(notation: Option<Notation>) -> Result<(), String> {
        match notation.map(|notation| notation.rules).filter(|rules| rules.variant != Variant::Classic) {
            Some(rules) => Err(format!("morph is for classic boards: its moves would break the rules of {rules}")),
            None => Ok(()),
        }
    }
}

pub struct Morphed {
    pub puzzle: BoardBuf,
    pub solution: Option<BoardBuf>,
    disguise: Disguise,
}

enum Disguise {
    Classic(Transformation),
    Variant(variant::Transformation, Notation),
}

impl Disguise {
    fn random(board: Board, random: &mut Random) -> Self {
        let Board::Variant(board) = board else { return Self::Classic(Transformation::random(random)) };
        let notation = Notation { rules: board.rules(), symbols: board.symbols() };
        Self::Variant(variant::Transformation::random(notation.rules.size, random), notation)
    }

    fn apply(&self, board: Board) -> BoardBuf {
        match (self, board) {
            (Self::Classic(change), Board::Givens(grid)) => change.grid(grid).into(),
            (Self::Classic(change), Board::Pencilmarks(&marks)) => change.puzzle(&marks.into()).into(),
            (Self::Variant(change, _), Board::Variant(board)) => change.apply(board).into(),
            _ => unreachable!("a record's boards are all of one kind"),
        }
    }
}

impl Operation for Morph {
    type Answer = Morphed;
    type State = ();
    const ACCEPTS: Statuses = Statuses::READABLE;

    fn cost(&self) -> Cost {
        Cost::Milliseconds
    }

    fn state(&self, _: &StopFlag) {}

    fn apply(&self, (): &mut (), records: &Records, answers: &mut impl Answers<Morphed>) -> ControlFlow<()> {
        for record in records.iter() {
            let Some(board) = answers.tally().board(record) else { continue };
            let solution = self.with_solutions.then(|| answers.tally().stored_solution(record)).flatten();
            let mut random = Random::new(self.seed, &[STREAM, record.index()]);
            for _ in 0..self.copies {
                let disguise = Disguise::random(board, &mut random);
                let solution = solution.as_ref().map(|solution| disguise.apply(solution.view()));
                answers.push(record, Morphed { puzzle: disguise.apply(board), solution, disguise })?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl Morphed {
    /// Transforms the boards among the original's fields, which would otherwise belong to another puzzle: a second
    /// solution, a model's answer, or a solution that has a column for each cell.
    pub fn follow(&self, fields: &mut [Field]) {
        let solution = self.solution.as_ref().map(|solution| solution.view().values()).unwrap_or_default();
        let notation = if let Disguise::Variant(_, notation) = self.disguise { Some(notation) } else { None };
        let (mut cells, least) = (solution.iter(), self.puzzle.view().size().cells());
        for field in fields {
            match &field.value {
                _ if field.role == Role::Solution => field.value = cells.next().map(u8::to_string).into(),
                Value::Text(text) | Value::Json(text) if text.len() >= least => {
                    if let Ok(board) = parse_board_in(text, notation, None) {
                        field.value = self.disguise.apply(board.view()).view().to_string().into();
                    }
                }
                _ => {}
            }
        }
    }
}
