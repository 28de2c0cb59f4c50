//! Random equivalents.

use super::operation::{Answers, Cost, Operation};
use crate::board::Grid;
use crate::canonical::Transformation;
use crate::format::{Blank, RuleColumn, parse_board};
use crate::pipeline::StopFlag;
use crate::random::Random;
use crate::record::{Board, BoardBuf, Field, Record, Records, Role, Statuses, Value};
use crate::variant;
use std::array;
use std::ops::ControlFlow;

/// Keeps these draws apart from those that other operations make from the same seed.
const STREAM: u64 = u64::from_be_bytes(*b"\0\0\0morph");

/// Gives `copies` equivalents of each puzzle. Each record has a stream of its own, so its copies depend on neither the
/// threads nor the other records.
pub struct Morph {
    pub copies: u64,
    pub seed: u64,
    /// Transform the stored solutions too.
    pub with_solutions: bool,
}

pub struct Morphed {
    pub puzzle: BoardBuf,
    pub solution: Option<BoardBuf>,
    disguise: Disguise,
}

enum Disguise {
    Classic(Transformation),
    Variant(variant::Transformation),
}

impl Disguise {
    fn random(board: Board, random: &mut Random) -> Self {
        match board {
            Board::Variant(board) => Self::Variant(variant::Transformation::random(board, random)),
            _ => Self::Classic(Transformation::random(random)),
        }
    }

    /// `board` must be of the size that it was drawn for.
    fn apply(&self, board: Board) -> BoardBuf {
        match (self, board) {
            (Self::Classic(change), Board::Givens(grid)) => change.grid(grid).into(),
            (Self::Classic(change), Board::Pencilmarks(&marks)) => change.puzzle(&marks.into()).into(),
            (Self::Variant(change), Board::Variant(board)) => change.apply(board).into(),
            (Self::Variant(change), _) => board.with_values(&change.values(&board.values())),
            (Self::Classic(change), Board::Variant(other)) => {
                board.with_values(change.grid(&Grid::from_values(array::from_fn(|cell| other.values()[cell]))).values())
            }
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
    /// Transforms the boards among the original's fields, which would otherwise belong to another puzzle: those in a
    /// prompt or a struct, a second solution, a model's answer, or a solution that has a column for each cell.
    pub fn follow(&self, original: Record, fields: &mut [Field]) {
        let solution = self.solution.as_ref().map(BoardBuf::view);
        let cells = solution.map(Board::values).unwrap_or_default();
        let (mut cells, puzzle) = (cells.iter(), self.puzzle.view());
        for field in fields {
            let is_long = |text: &str| text.len() >= puzzle.size().cells();
            field.value = match (&field.value, field.role) {
                // The table's own columns have these.
                (_, Role::Puzzle | Role::Rules) => Value::Null,
                (Value::Text(text), _) if is_long(text) => match self.moved(original, text) {
                    Some(text) => text.into(),
                    None => continue,
                },
                (Value::Json(json), _) if is_long(json) => match self.moved(original, json) {
                    Some(json) if json.starts_with(['[', '{']) => Value::Json(json.into()),
                    Some(board) => board.into(),
                    None => continue,
                },
                (Value::Integer(_), Role::Solution) => cells.next().map(|&value| i64::from(value)).into(),
                (_, Role::Solution) => cells.next().map(u8::to_string).into(),
                (_, Role::Other) => continue,
            };
        }
    }

    /// The text with its boards transformed where they stand, if it has any. One that is not written with a character
    /// for each cell takes the place of the whole text.
    fn moved(&self, original: Record, text: &str) -> Option<String> {
        let (old, new) = (original.board()?, self.puzzle.view());
        let found =
            parse_board(text, old.notation().without_regions(), None).ok().filter(|it| it.view().size() == old.size());
        let stored = original.solution().and_then(Result::ok);
        let (mut moved, mut has_moved) = (text.as_bytes().to_vec(), false);
        for board in [original.board(), stored.as_ref().map(BoardBuf::view), found.as_ref().map(BoardBuf::view)] {
            if let Some(board) = board.filter(|board| !matches!(board, Board::Pencilmarks(_))) {
                has_moved |= overwrite(&mut moved, text, board, self.disguise.apply(board).view());
            }
        }
        // A turned board has turned regions and constraints, whose text may be of another length.
        let mut moved = String::from_utf8(moved).ok()?;
        for rule in [RuleColumn::Regions, RuleColumn::Constraints] {
            if let [Some(old), Some(new)] = [old, new].map(|board| rule.value(Some(board)).into_text())
                && moved.contains(&*old)
            {
                (moved, has_moved) = (moved.replace(&*old, &new), true);
            } else if rule == RuleColumn::Constraints
                && found.as_ref().is_some_and(|it| it.view().constrained().is_some())
            {
                // They are spelled in another way, or packed into a link.
                has_moved = false;
            }
        }
        match has_moved {
            true => Some(moved),
            false => found.map(|board| {
                let mut line = Vec::new();
                Blank::Dot.write_puzzle(&mut line, &self.disguise.apply(board.view()));
                String::from_utf8_lossy(&line).into_owned()
            }),
        }
    }
}

/// Writes `new` into `copy` wherever `text` has the cells of `old`, whatever stands between them: `5 3 _ | _ 7`, or
/// `[5,3,0,0,7`. Returns whether it had them anywhere.
fn overwrite(copy: &mut [u8], text: &str, old: Board, new: Board) -> bool {
    let digits: Vec<u8> = (1..=old.size().side() as u8).map(|value| old.symbol(value) as u8).collect();
    let mut is_found = false;
    for blank in b".0_*xX-".iter().filter(|blank| !digits.contains(blank)) {
        let spell = |board: Board| -> Vec<u8> {
            board
                .values()
                .iter()
                .map(|&value| if value == 0 { *blank } else { digits[usize::from(value) - 1] })
                .collect()
        };
        let (places, signs): (Vec<usize>, Vec<u8>) =
            text.bytes().enumerate().filter(|(_, byte)| byte == blank || digits.contains(byte)).unzip();
        for start in memchr::memmem::find_iter(&signs, &spell(old)) {
            for (&place, sign) in places[start..].iter().zip(spell(new)) {
                copy[place] = sign;
            }
            is_found = true;
        }
        if is_found {
            break;
        }
    }
    is_found
}
