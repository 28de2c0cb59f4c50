//! Choosing among the paths of a survey.

use super::names::{self, REPAIRED, column_number, role_by_name, stem};
use super::path::{Path, Step};
use super::survey::{Candidate, Content, Survey};
use crate::format::read::cells::Title;
use crate::record::{Advice, RecordError, Role};

/// Why no roles were chosen.
#[derive(Clone, Debug)]
pub enum Unclear {
    /// A row holds a list of puzzles, so the input is a document.
    Collection,
    /// Two columns could each be the puzzle.
    Several(RecordError),
    /// The rows hold no board, or none where the user said.
    Absent(RecordError),
    /// Any other reason to refuse the input.
    Refused(RecordError),
}

impl From<Unclear> for RecordError {
    fn from(unclear: Unclear) -> Self {
        match unclear {
            Unclear::Collection => Self::new("a row holds a list of puzzles; give each puzzle a row of its own"),
            Unclear::Several(cause) | Unclear::Absent(cause) | Unclear::Refused(cause) => cause,
        }
    }
}

impl Survey {
    /// Whether more rows are unlikely to change the choice, so that a conversation over a pipe need not wait for them.
    pub fn is_settled(&self) -> bool {
        let is_sure = |it: &&Candidate| {
            let is_named = it.path.role() == Role::Puzzle || self.options.column.is_some() || it.path.0.is_empty();
            it.content >= Content::Open || (it.content > Content::Regions && is_named)
        };
        self.options.are_answers || self.best_puzzles().iter().any(is_sure)
    }

    /// The candidates that the user means by a name, a path or a column's number. A spread board goes by its first.
    pub(super) fn named(&self, wanted: &str) -> Result<Vec<&Candidate>, Unclear> {
        let nearest = self.candidates.iter().filter_map(|it| it.path.distance_from(wanted)).min();
        let number = column_number(wanted).filter(|_| nearest != Some(0) || self.columns.is_empty());
        let is_meant = |it: &&Candidate| match (number, it.path.0.first()) {
            (Some(number), Some(Step::Place(place))) => *place == number,
            (Some(number), _) => {
                self.columns.get(number).is_some_and(|name| it.path.names().next() == Some(name.into()))
            }
            (None, _) => it.path.distance_from(wanted).is_some_and(|far| far == 0 || nearest > Some(0)),
        };
        let all: Vec<_> = self.candidates.iter().filter(is_meant).collect();
        let absent = |cause| Err(Unclear::Absent(RecordError::new(cause)));
        match number {
            _ if !all.is_empty() => Ok(all),
            Some(_) => absent(format!("there is no column {wanted}, only {}", self.columns.len())),
            None if self.columns.is_empty() => absent(format!("no column is called '{wanted}'")),
            None => absent(format!("no column is called '{wanted}'; there are {}", names::list(&self.columns))),
        }
    }

    /// Whether the user has said that it holds a solution or someone's answer. A chat's first turns are no answer.
    pub(super) fn is_reserved(&self, candidate: &Candidate) -> bool {
        let mut reserved = self.options.answer_column.iter().chain(&self.options.solution_column);
        reserved.any(|name| candidate.path.distance_from(name) == Some(0)) && !candidate.path.is_turn(Role::Puzzle)
    }

    /// The candidates that are most likely to be the puzzle.
    fn best_puzzles(&self) -> Vec<&Candidate> {
        use Content::*;
        let is_chosen = self.options.column.is_some();
        // From the surest sign to the weakest. A column called `puzzle` may only number the puzzles, and one called
        // `board` may hold their solutions.
        let rank = |it: &Candidate| {
            let rank = match (it.path.role(), it.content) {
                // The `title` in `{"sudoku": {"title": ""}}` is not called a puzzle, though a board there would be.
                (_, Empty | Other) if role_by_name(&it.path.last_name()) != Role::Puzzle && !is_chosen => return None,
                (Role::Puzzle, Open | Collection) => 0,
                (Role::Puzzle, DamagedPuzzle | Empty) if !it.is_in_prose => 1,
                // Constraints are the puzzle only where no other column is.
                (Role::Other, Open) if it.is_stated && !it.is_in_prose => 4,
                (Role::Other, Open | Collection) => 2,
                (Role::Puzzle, DamagedPuzzle | DamagedSolution | Full) => 3,
                (Role::Other, DamagedPuzzle) => 4,
                (Role::Puzzle, _) => 5,
                (Role::Other, Full | DamagedSolution) => 6,
                (Role::Solution, Full | Open | DamagedSolution | DamagedPuzzle) => 7,
                _ => is_chosen.then_some(8)?,
            };
            Some((rank, it.is_in_prose, it.is_nearly_full, if rank == 2 { 0 } else { it.path.0.len() }))
        };
        let mut all = match &self.options.column {
            Some(wanted) => self.named(wanted).unwrap_or_default(),
            None => self.candidates.iter().filter(|it| !self.is_reserved(it)).collect(),
        };
        let best = all.iter().filter_map(|it| rank(it)).min();
        all.retain(|it| best.is_some() && rank(it) == best);
        all
    }

    pub(super) fn puzzle(&self) -> Result<&Candidate, Unclear> {
        self.options.column.as_deref().map(|wanted| self.named(wanted)).transpose()?;
        let best = self.best_puzzles();
        let Some(&first) = best.first() else {
            let cause = format!("no column holds a board; there are {}", names::list(&self.columns));
            return Err(Unclear::Absent(RecordError::new(cause)));
        };
        if best.iter().any(|it| it.content == Content::Collection) {
            return Err(Unclear::Collection);
        }
        // A row may give its puzzle twice, in a prompt and by itself, or as a string and as an array.
        let differs = |other: &&&Candidate| {
            let is_beside = first.path.parent() == other.path.parent();
            first.board.as_ref().zip(other.board.as_ref()).is_some_and(|(a, b)| a.0 != b.0 || (a.1 == b.1 && is_beside))
        };
        if let Some(second) = best[1..].iter().find(differs).filter(|_| first.content == Content::Open) {
            let (first, second) = (first.path.name(), second.path.name());
            let cause = format!("two columns could each be the puzzle, '{first:.60}' and '{second:.60}'");
            return Err(Unclear::Several(RecordError::new(cause).advising(Advice::Column)));
        }
        // In `c0,c1,c10,c11`, either their places or their numbers could give the order of the cells.
        if let (Some(Step::Cells(names)), None) = (first.path.0.last(), &self.options.column)
            && names.is_sorted()
            && !names.is_sorted_by_key(String::len)
        {
            let number = self.columns.iter().position(|name| *name == names[0]).unwrap_or(0) + 1;
            let cause = "the cells' columns are sorted as text, with 10 before 2, so put them in order";
            return Err(Unclear::Refused(RecordError::new(cause).advising(Advice::ColumnNumber(number))));
        }
        Ok(first)
    }

    pub(super) fn solution(&self, puzzle: &Path) -> Result<Option<&Candidate>, Unclear> {
        use Content::*;
        if let Some(wanted) = &self.options.solution_column {
            return Ok(self.named(wanted)?.into_iter().max_by_key(|it| it.content));
        }
        // A column called `solutions` may count them, and one called `solved` may say yes or no.
        let rank = |it: &Candidate| {
            let (name, role) = (it.path.last_name(), it.path.role());
            let is_plain = name.trim().eq_ignore_ascii_case("solution") || it.path.is_turn(Role::Solution);
            let rank = match it.content {
                _ if it.path == *puzzle || self.is_reserved(it) || role == Role::Rules || name == REPAIRED => {
                    return None;
                }
                DamagedSolution | DamagedPuzzle | Full | Open
                    if role == Role::Solution || Title::of(&name).is_solution() =>
                {
                    0
                }
                Empty if is_plain => 1,
                DamagedSolution | Full => 2,
                Open if it.is_nearly_full => 2,
                Other if is_plain => 3,
                _ => return None,
            };
            Some((rank, it.is_in_prose, it.path.parent() != puzzle.parent(), !is_plain, role != Role::Solution))
        };
        Ok(self.candidates.iter().filter(|it| rank(it).is_some()).min_by_key(|it| rank(it)))
    }

    /// The column of answers. Taking the true solutions for them would give full marks, so two that might be are refused.
    pub(super) fn answers(&self) -> Result<&Candidate, Unclear> {
        let may_be = |it: &&Candidate| {
            it.path.0.is_empty() || (it.path.role() != Role::Puzzle && !names::is_id(&it.path.name()))
        };
        let mut all = match &self.options.column {
            Some(wanted) => self.named(wanted)?,
            None => self.candidates.iter().filter(may_be).collect(),
        };
        all.retain(|it| !it.path.is_turn(Role::Puzzle));
        let is_called_one = |it: &Candidate| it.path.names().any(|name| names::is_answer(&name));
        if all.iter().any(|it| is_called_one(it) && it.path.role() != Role::Solution) {
            all.retain(|it| is_called_one(it));
        }
        let paths = match all[..] {
            [only] => return Ok(only),
            [] => self.columns.clone(),
            _ => all.iter().map(|it| it.path.name()).collect(),
        };
        let cause = RecordError::new(format_args!("the answers could be in {}", names::list(&paths)));
        Err(Unclear::Refused(cause.advising(Advice::AnswerColumn)))
    }

    /// Whether another path is, or by its key's shape should be, a puzzle too. A name such as `puzzle` leaves no room.
    pub(super) fn has_rival(&self, puzzle: &Candidate) -> bool {
        let is_named = match &self.options.column {
            Some(wanted) => puzzle.path.distance_from(wanted) == Some(0) || puzzle.path.0.len() == 1,
            None => puzzle.path.role() == Role::Puzzle && puzzle.path.0.len() == 1,
        };
        let is_rival = |other: &Candidate| {
            let is_puzzle = match other.content {
                _ if other.is_in_prose || (other.is_stated && !puzzle.is_stated) => false,
                Content::Open => other.board.as_ref().map(|it| &it.0) != puzzle.board.as_ref().map(|it| &it.0),
                content => matches!(content, Content::Collection | Content::DamagedPuzzle),
            };
            let is_sibling = !puzzle.path.is_spread() && stem(&other.path.name()) == stem(&puzzle.path.name());
            other.path != puzzle.path && other.path.role() != Role::Solution && (is_puzzle || is_sibling)
        };
        !is_named && self.candidates.iter().any(is_rival)
    }
}
