//! Choosing among the paths of a survey.

use super::path::{ANSWERS, ASSISTANT, Path, USER, are_alike, is_among, role_by_name};
use super::survey::{Candidate, Content, Content::*, Survey};
use crate::format::read::cells::scan::Title;
use crate::record::{Advice, RecordError, Role};
use crate::text::words::joined;

/// The column in which `repair` writes the puzzle that it has made of the one in `puzzle`.
const REPAIRED: &str = "repaired";

/// Why no roles were chosen.
pub struct Unclear(pub Doubt, pub RecordError);

#[derive(PartialEq, Eq)]
pub enum Doubt {
    /// The row holds a list of puzzles, so the input is a document.
    List,
    /// Two columns could each be the puzzle.
    Several,
    /// The row holds no board, or none where the user said.
    Absent,
    /// Any other reason to refuse the input.
    Refused,
}

impl Candidate {
    /// How likely it is to be the puzzle, from 0 for the surest sign. A column called `puzzle` may only number the
    /// puzzles, and one called `board` may hold their solutions.
    pub fn rank(&self) -> Option<u8> {
        Some(match (self.path.role(), self.content) {
            // The `title` in `{"sudoku": {"title": ""}}` is not called a puzzle, though a board there would be.
            (_, Empty | Other | Regions) if role_by_name(self.path.last()) != Role::Puzzle => return None,
            (Role::Puzzle, Stated | Open | Collection) => 0,
            (Role::Puzzle, Damaged | Empty) if !self.is_in_prose && !self.is_nearly_full => 1,
            (Role::Other, Open | Collection) => 2,
            (Role::Puzzle, Damaged | Full) => 3,
            (Role::Other, Stated | Damaged) if !self.is_nearly_full => 4,
            (Role::Puzzle, _) => 5,
            (Role::Other, _) => 6,
            (_, Collection) => return None,
            _ => 7,
        })
    }
}

impl Survey<'_> {
    fn absent(&self, cause: &str) -> Unclear {
        let names = list(self.columns.iter().map(|(name, _)| name.to_string()).collect());
        Unclear(Doubt::Absent, RecordError::new(cause).hint(&format!("there are {names}")))
    }

    /// The candidates that the user means by a name, a path or a column's number. A spread board goes by its first.
    pub fn named(&self, wanted: &str) -> Result<Vec<&Candidate>, Unclear> {
        let exactly = !self.columns.is_empty() && self.candidates.iter().any(|it| it.path.is_called(wanted, true));
        let place = wanted.trim().parse::<usize>().ok().filter(|_| !exactly).and_then(|number| number.checked_sub(1));
        let first = place.map(|place| self.columns.get(place).map_or(place.to_string(), |(name, _)| name.to_string()));
        let is_meant =
            |path: &Path| first.as_ref().map_or(path.is_called(wanted, exactly), |it| path.steps.first() == Some(it));
        match self.candidates.iter().filter(|it| is_meant(&it.path)).collect::<Vec<_>>() {
            all if !all.is_empty() => Ok(all),
            _ if place.is_some() => Err(self.absent(&format!("there is no column {wanted}"))),
            _ => Err(self.absent(&format!("no column is called '{wanted}'"))),
        }
    }

    /// Whether the user has said that it holds a solution or someone's answer. A chat's first turns are no answer.
    fn is_reserved(&self, path: &Path) -> bool {
        let mut reserved = self.options.answer_column.iter().chain(&self.options.solution_column);
        reserved.any(|name| path.is_called(name, true)) && path.last() != USER
    }

    pub fn puzzle(&self) -> Result<&Candidate, Unclear> {
        let mut all = match &self.options.column {
            Some(wanted) => self.named(wanted)?,
            None => self.candidates.iter().filter(|it| it.rank().is_some() && !self.is_reserved(&it.path)).collect(),
        };
        let depth = |it: &Candidate| if it.rank() == Some(2) { 0 } else { it.path.steps.len() };
        let order = |it: &&Candidate| (it.rank().unwrap_or(u8::MAX), it.is_in_prose, it.is_nearly_full, depth(it));
        let first = all.iter().copied().min_by_key(order).ok_or_else(|| self.absent("no column holds a board"))?;
        all.retain(|it| order(it) == order(&first) && it.path != first.path);
        // A row may give its puzzle twice, in a prompt and by itself, or as a string and as an array.
        let is_twin = |it: &Candidate| it.length == first.length && it.path.parent() == first.path.parent();
        let second = all.iter().find(|it| first.content == Open && (it.values != first.values || is_twin(it)));
        if first.content == Collection || all.iter().any(|it| it.content == Collection) {
            Err(Unclear(Doubt::List, RecordError::new("a row holds a list of puzzles; give each a row of its own")))
        } else if let Some([first, second]) = second.map(|second| [first.path.name(), second.path.name()]) {
            let cause = format!("two columns could each be the puzzle, '{first:.60}' and '{second:.60}'");
            Err(Unclear(Doubt::Several, RecordError::new(cause).advising(Advice::Column)))
        } else if first.path.is_out_of_order() && self.options.column.is_none() {
            let number = self.columns.iter().position(|(name, _)| *name == first.path.cells[0]).unwrap_or(0) + 1;
            let cause = "the cells' columns are not in the order of their numbers; sort them, with 2 before 10";
            Err(Unclear(Doubt::Refused, RecordError::new(cause).advising(Advice::ColumnNumber(number))))
        } else {
            Ok(first)
        }
    }

    pub fn solution(&self, puzzle: &Path) -> Result<Option<&Candidate>, Unclear> {
        if let Some(wanted) = &self.options.solution_column {
            return Ok(self.named(wanted)?.into_iter().max_by_key(|it| it.content));
        }
        let is_taken =
            |it: &Path| it == puzzle || self.is_reserved(it) || it.role() == Role::Rules || it.last() == REPAIRED;
        // A column called `solutions` may count them, and one called `solved` may say yes or no.
        let rank = |Candidate { path, content, is_in_prose, is_nearly_full, .. }: &Candidate| {
            let is_plain = path.last().eq_ignore_ascii_case("solution") || path.last() == ASSISTANT;
            let rank = match content {
                Damaged | Full | Open if path.role() == Role::Solution || Title::of(path.last()).is_solution() => 0,
                Empty if is_plain => 1,
                Damaged | Full | Open if *is_nearly_full => 2,
                Other if is_plain => 3,
                _ => return None,
            };
            Some((rank, *is_in_prose, path.parent() != puzzle.parent(), !is_plain, path.role() != Role::Solution))
        };
        Ok(self.candidates.iter().filter(|it| rank(it).is_some() && !is_taken(&it.path)).min_by_key(|it| rank(it)))
    }

    /// The field of a puzzle's regions or constraints, which is known by its name or by its look.
    pub fn rule(&self, puzzle: &Candidate, name: &str, look: Content) -> Option<&Candidate> {
        let is_called = |it: &Candidate| it.path.last().eq_ignore_ascii_case(name);
        let others = self.candidates.iter().filter(|it| it.path != puzzle.path && it.path.last() != REPAIRED);
        let fitting = others.filter(|it| is_called(it) || (it.content == look && puzzle.content != look));
        fitting.min_by_key(|it| (it.path.parent() != puzzle.path.parent(), !is_called(it)))
    }

    pub fn repaired(&self, puzzle: &Path) -> Option<&Candidate> {
        let column = self.candidates.iter().find(|it| it.path.name() == REPAIRED && it.content != Other);
        column.filter(|it| self.options.column.is_none() && puzzle.name() == "puzzle" && !self.is_reserved(&it.path))
    }

    /// The column of answers. Taking the true solutions for them would give full marks, so two that might be are refused.
    pub fn answers(&self) -> Result<&Candidate, Unclear> {
        let is_id = |path: &Path| is_among(&path.name(), "id index source line status column1");
        let mut all = match &self.options.column {
            Some(wanted) => self.named(wanted)?,
            None => self.candidates.iter().filter(|it| it.path.role() != Role::Puzzle && !is_id(&it.path)).collect(),
        };
        all.retain(|it| it.path.last() != USER);
        let is_called_one = |it: &Candidate| it.path.steps.iter().any(|name| is_among(name, ANSWERS));
        if all.iter().any(|it| is_called_one(it) && it.path.role() != Role::Solution) {
            all.retain(|it| is_called_one(it));
        }
        let cause = match all[..] {
            [only] => return Ok(only),
            [] => self.absent("no column holds answers").1,
            _ => RecordError::new(
                "the answers could be in ".to_owned() + &list(all.iter().map(|it| it.path.name()).collect()),
            ),
        };
        Err(Unclear(Doubt::Refused, cause.advising(Advice::AnswerColumn)))
    }

    /// Whether another path is, or by its key's shape should be, a puzzle too. A name such as `puzzle` leaves no room.
    pub fn has_rival(&self, Candidate { path, values, content, .. }: &Candidate) -> bool {
        let is_named = match &self.options.column {
            Some(wanted) => path.is_called(wanted, true) || path.steps.len() == 1,
            None => path.role() == Role::Puzzle && path.steps.len() == 1,
        };
        let is_puzzle = |other: &Candidate| match other.content {
            Open => other.values != *values && !other.is_in_prose,
            Damaged => !other.is_nearly_full && !other.is_in_prose,
            own => own == Collection || (own == Stated && *content == Stated),
        };
        let is_sibling = |other: &Candidate| path.cells.is_empty() && are_alike(&other.path.name(), &path.name());
        let mut others = self.candidates.iter().filter(|it| it.path != *path && it.path.role() != Role::Solution);
        !is_named && others.any(|other| is_puzzle(other) || is_sibling(other))
    }
}

/// The first few names, for a message.
fn list(names: Vec<String>) -> String {
    if names.is_empty() { "none".into() } else { joined(", ", names.iter().take(12).map(|it| format!("'{it:.40}'"))) }
}
