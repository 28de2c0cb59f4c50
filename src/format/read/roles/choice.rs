//! Choosing among the paths of a survey.

use super::names::{self, REGIONS, REPAIRED, stem};
use super::path::{Path, Step};
use super::survey::{Candidate, Content, OwnRules, Survey};
use crate::format::constraints;
use crate::format::read::cells::Title;
use crate::format::read::node::{Member, Node};
use crate::format::read::options::ReadOptions;
use crate::format::read::text::refused;
use crate::record::{Advice, RecordError, Role};
use std::io;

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

impl Unclear {
    pub fn cause(self) -> RecordError {
        match self {
            Self::Collection => RecordError::new("a row holds a list of puzzles; give each puzzle a row of its own"),
            Self::Several(cause) | Self::Absent(cause) | Self::Refused(cause) => cause,
        }
    }

    pub fn refusal(self) -> io::Error {
        refused(self.cause())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub puzzle: Path,
    pub solution: Option<Path>,
    /// Where a row may have its regions, and whether the sample had a place for them.
    pub regions: Path,
    pub has_regions: bool,
    /// Where a row may have its constraints, and if the sample had that place, whether it held no other words.
    pub constraints: Path,
    pub has_constraints: Option<bool>,
    /// Whether the puzzle itself is in a text that can state constraints.
    pub is_stated: bool,
    /// For the puzzle and the solution: whether words stand around it, and its first column, unless it lies deeper.
    pub is_in_prose: [bool; 2],
    pub places: [Option<usize>; 2],
    /// The paths at which the sample had nothing.
    pub empty: Vec<Path>,
    pub is_alone: bool,
    pub has_board: bool,
    /// In a table from `repair`, what takes the puzzle's place in the rows that have it.
    pub repaired: Option<Path>,
    pub rules: OwnRules,
}

/// Takes rows until it can choose.
pub struct Chooser {
    pub(super) options: ReadOptions,
    survey: Survey,
}

impl Chooser {
    pub fn new(options: &ReadOptions) -> Self {
        let number = options.column.as_deref().and_then(column_number);
        Self { options: options.clone(), survey: Survey::new(options, number) }
    }

    pub fn add(&mut self, row: Node) {
        self.survey.add(row);
    }

    /// Whether more rows are unlikely to change the choice, so that a conversation over a pipe need not wait for them.
    pub fn is_settled(&self) -> bool {
        let is_sure = |it: &&Candidate| {
            let is_named = it.path.role() == Role::Puzzle || self.options.column.is_some();
            it.content >= Content::Open || (it.content > Content::Regions && (is_named || it.path.0.is_empty()))
        };
        self.options.are_answers || self.best_puzzles().iter().any(is_sure)
    }

    pub(super) fn choose(&self) -> Result<Choice, Unclear> {
        let all = &self.survey.candidates;
        let puzzle = if self.options.are_answers { self.answers()? } else { self.puzzle()? };
        let solution = match self.options.solution_column.as_deref() {
            Some(wanted) => {
                Some(self.named(wanted).into_iter().max_by_key(|it| it.content).ok_or_else(|| self.absent(wanted))?)
            }
            None => self.solution(&puzzle.path),
        };
        if let Some(wanted) =
            self.options.answer_column.as_deref().filter(|it| it.contains('.') && self.named(it).is_empty())
        {
            return Err(Unclear::Refused(self.absent(wanted).cause()));
        }
        let is_regions = |it: &&Candidate| it.path.role() == Role::Rules || it.content == Content::Regions;
        let regions = all
            .iter()
            .filter(is_regions)
            .min_by_key(|it| (it.path.parent() != puzzle.path.parent(), it.path.role() != Role::Rules));
        let is_called = |it: &Candidate| it.path.names().next_back().is_some_and(|name| names::is_constraints(&name));
        // Under another name, they must be sound, and the puzzle must not have its own.
        let states_them = |it: &Candidate| {
            !puzzle.is_stated && !it.is_in_prose && it.board.as_ref().is_some_and(|(cells, _)| cells.has_constraints())
        };
        let constraints = all
            .iter()
            .filter(|it| it.path != puzzle.path && it.path.name() != REPAIRED && (is_called(it) || states_them(it)))
            .min_by_key(|it| (it.path.parent() != puzzle.path.parent(), !is_called(it)));
        let usual = || puzzle.path.parent().then(Step::Key(constraints::COLUMN.into()));
        let is_repaired = self.options.column.is_none()
            && !self.options.are_answers
            && puzzle.path.name() == "puzzle"
            && self.survey.columns.iter().any(|name| name == REPAIRED)
            && all
                .iter()
                .all(|it| it.path.name() != REPAIRED || (it.content != Content::Other && !self.is_reserved(it)));
        let repaired = is_repaired.then(|| Path(vec![Step::Key(REPAIRED.into())]));
        let solution = solution.filter(|solution| Some(&solution.path) != repaired.as_ref());
        Ok(Choice {
            constraints: constraints.map_or_else(usual, |it| it.path.clone()),
            has_constraints: constraints.map(|it| it.is_stated || it.content == Content::Empty),
            is_stated: puzzle.is_stated,
            puzzle: puzzle.path.clone(),
            repaired,
            solution: solution.map(|solution| solution.path.clone()),
            regions: regions.map_or_else(|| puzzle.path.parent().then(Step::Key(REGIONS.into())), |it| it.path.clone()),
            has_regions: regions.is_some(),
            is_in_prose: [puzzle.is_in_prose, solution.is_some_and(|solution| solution.is_in_prose)],
            places: [self.place_of(puzzle), solution.and_then(|solution| self.place_of(solution))],
            empty: all.iter().filter(|it| it.content == Content::Empty).map(|it| it.path.clone()).collect(),
            rules: self.survey.rules,
            has_board: puzzle.content > Content::Regions,
            is_alone: !all.iter().any(|other| self.is_rival(other, puzzle)),
        })
    }

    /// Where one row has a solution beside its puzzle.
    pub(super) fn solution_beside(puzzle: &Path, row: Node, options: &ReadOptions) -> Option<Path> {
        // Only something long, or something called a solution, can be one.
        let may_be_one = |(name, node): Member| {
            let is_puzzle = matches!(&puzzle.0[..], [Step::Key(key)] if *key == name);
            !is_puzzle && (node.text().len() >= 12 || Title::of(&name).is_solution())
        };
        if puzzle.0.is_empty() || !row.members().any(may_be_one) {
            return None;
        }
        let mut chooser = Self::new(options);
        chooser.add(row);
        chooser.solution(puzzle).map(|solution| solution.path.clone()).filter(|path| path.name() != REPAIRED)
    }

    fn place_of(&self, candidate: &Candidate) -> Option<usize> {
        match &candidate.path.0[..] {
            [] => Some(0),
            [Step::Place(place)] => Some(*place),
            [_] => self.survey.columns.iter().position(|name| candidate.path.begins_at(usize::MAX, name)),
            _ => None,
        }
    }

    /// The candidates that the user means by a name, a path or a column's number.
    fn named(&self, wanted: &str) -> Vec<&Candidate> {
        let all = || self.survey.candidates.iter();
        let nearest = all().filter_map(|it| it.path.distance_from(wanted)).min();
        // A spread board is named by its first column.
        let is_at = |number: usize, it: &Candidate| match it.path.0.first() {
            Some(Step::Place(place)) => *place == number,
            _ => it
                .path
                .names()
                .next()
                .is_some_and(|first| self.survey.columns.get(number).is_some_and(|name| *name == first)),
        };
        match column_number(wanted).filter(|_| nearest != Some(0) || self.survey.columns.is_empty()) {
            Some(number) => all().filter(|it| is_at(number, it)).collect(),
            None => all()
                .filter(|it| it.path.distance_from(wanted).is_some_and(|far| far == 0 || nearest > Some(0)))
                .collect(),
        }
    }

    fn absent(&self, wanted: &str) -> Unclear {
        let there_are = names::list(self.survey.columns.iter().map(String::as_str));
        Unclear::Absent(RecordError::new(match column_number(wanted) {
            Some(_) => format!("there is no column {wanted}, only {}", self.survey.columns.len()),
            None if there_are.is_empty() => format!("no column is called '{wanted}'"),
            None => format!("no column is called '{wanted}'; there are {there_are}"),
        }))
    }

    /// Whether the user has said that it holds a solution or someone's answer. A chat's first turns are no answer.
    fn is_reserved(&self, candidate: &Candidate) -> bool {
        let is_named =
            |wanted: &Option<String>| wanted.as_ref().is_some_and(|it| candidate.path.distance_from(it) == Some(0));
        (is_named(&self.options.answer_column) || is_named(&self.options.solution_column))
            && candidate.path.0.last() != Some(&Step::Turn(Role::Puzzle))
    }

    /// The candidates that are most likely to be the puzzle.
    fn best_puzzles(&self) -> Vec<&Candidate> {
        let chosen = self.options.column.as_deref().map(|wanted| self.named(wanted));
        let is_chosen = chosen.is_some();
        // From the surest sign to the weakest. A column called `puzzle` may only number the puzzles, and one called `board`
        // may hold their solutions.
        let rank = |it: &Candidate| {
            // The `title` in `{"sudoku": {"title": ""}}` is not called a puzzle, though a board there would be.
            let is_called = it.path.names().next_back().is_some_and(|name| names::role_by_name(&name) == Role::Puzzle);
            let rank = match (it.path.role(), it.content) {
                (_, Content::Empty | Content::Other) if !is_called && !is_chosen => return None,
                (Role::Puzzle, Content::Open | Content::Collection) => 0,
                (Role::Puzzle, Content::DamagedPuzzle | Content::Empty) if !it.is_in_prose => 1,
                // Constraints are the puzzle only where no other column is.
                (Role::Other, Content::Open) if it.is_stated && !it.is_in_prose => 4,
                (Role::Other, Content::Open | Content::Collection) => 2,
                (Role::Puzzle, Content::DamagedPuzzle | Content::DamagedSolution | Content::Full) => 3,
                (Role::Other, Content::DamagedPuzzle) => 4,
                (Role::Puzzle, _) => 5,
                (Role::Other, Content::Full | Content::DamagedSolution) => 6,
                (Role::Solution, Content::Full | Content::Open | Content::DamagedSolution | Content::DamagedPuzzle) => {
                    7
                }
                _ if is_chosen => 8,
                _ => return None,
            };

            Some((rank, it.is_in_prose, it.is_nearly_full, if rank == 2 { 0 } else { it.path.0.len() }))
        };
        let mut all =
            chosen.unwrap_or_else(|| self.survey.candidates.iter().filter(|it| !self.is_reserved(it)).collect());
        let best = all.iter().filter_map(|it| rank(it)).min();
        all.retain(|it| best.is_some() && rank(it) == best);
        all
    }

    fn puzzle(&self) -> Result<&Candidate, Unclear> {
        let best = self.best_puzzles();
        let Some(&first) = best.first() else {
            let there_are = names::list(self.survey.columns.iter().map(String::as_str));
            let no_board =
                Unclear::Absent(RecordError::new(format_args!("no column holds a board; there are {there_are}")));
            return Err(self.options.column.as_deref().map_or(no_board, |wanted| self.absent(wanted)));
        };
        if best.iter().any(|it| it.content == Content::Collection) {
            return Err(Unclear::Collection);
        }
        // A row may give its puzzle twice, in a prompt and by itself, or as a string and as an array.
        let differs = |other: &&&Candidate| match (&first.board, &other.board) {
            (Some(one), Some(another)) => {
                one.0 != another.0 || (one.1 == another.1 && first.path.parent() == other.path.parent())
            }
            _ => false,
        };
        if let Some(second) = best[1..].iter().find(differs).filter(|_| first.content == Content::Open) {
            let (first, second) = (first.path.name(), second.path.name());
            let cause = RecordError::new(format_args!(
                "two columns could each be the puzzle, '{first:.60}' and '{second:.60}'"
            ));
            return Err(Unclear::Several(cause.advising(Advice::Column)));
        }
        // In `c0,c1,c10,c11`, either their places or their numbers could give the order of the cells.
        if let (Some(Step::Cells(names)), None) = (first.path.0.last(), &self.options.column)
            && names.is_sorted()
            && !names.is_sorted_by_key(String::len)
        {
            let cause =
                RecordError::new("the cells' columns are sorted as text, with 10 before 2, so put them in order");
            return Err(Unclear::Refused(cause.advising(Advice::ColumnNumber(self.place_of(first).unwrap_or(0) + 1))));
        }
        Ok(first)
    }

    fn solution(&self, puzzle: &Path) -> Option<&Candidate> {
        // A column called `solutions` may count them, and one called `solved` may say yes or no.
        let rank = |it: &Candidate| {
            let name = it.path.names().next_back().unwrap_or_default();
            let is_plain =
                name.trim().eq_ignore_ascii_case("solution") || it.path.0.last() == Some(&Step::Turn(Role::Solution));
            let is_hinted = it.path.role() == Role::Solution || Title::of(&name).is_solution();
            let rank = match it.content {
                Content::Full | Content::Open | Content::DamagedSolution | Content::DamagedPuzzle if is_hinted => 0,
                Content::Empty if is_plain => 1,
                Content::Full | Content::DamagedSolution => 2,
                Content::Open if it.is_nearly_full => 2,
                Content::Other if is_plain => 3,
                _ => return None,
            };
            Some((
                rank,
                it.is_in_prose,
                it.path.parent() != puzzle.parent(),
                !is_plain,
                it.path.role() != Role::Solution,
            ))
        };
        let others = self
            .survey
            .candidates
            .iter()
            .filter(|it| it.path != *puzzle && !self.is_reserved(it) && it.path.role() != Role::Rules);
        others.filter_map(|it| Some((rank(it)?, it))).min_by_key(|&(rank, _)| rank).map(|(_, solution)| solution)
    }

    /// The column of answers. Taking the true solutions for them would give full marks, so two that might be are refused.
    fn answers(&self) -> Result<&Candidate, Unclear> {
        let is_prompt = |it: &Candidate| it.path.0.last() == Some(&Step::Turn(Role::Puzzle));
        let mut all = match self.options.column.as_deref() {
            Some(wanted) => self.named(wanted),
            None => self
                .survey
                .candidates
                .iter()
                .filter(|it| it.path.0.is_empty() || (it.path.role() != Role::Puzzle && !names::is_id(&it.path.name())))
                .collect(),
        };
        all.retain(|it| !is_prompt(it));
        let is_called_one = |it: &Candidate| it.path.names().any(|name| names::is_answer(&name));
        if all.iter().any(|it| is_called_one(it) && it.path.role() != Role::Solution) {
            all.retain(|it| is_called_one(it));
        }
        match (&all[..], self.options.column.as_deref()) {
            ([only], _) => Ok(only),
            ([], Some(wanted)) => Err(self.absent(wanted)),
            _ => {
                let paths: Vec<String> = if all.is_empty() {
                    self.survey.columns.clone()
                } else {
                    all.iter().map(|it| it.path.name()).collect()
                };
                let cause = format!("the answers could be in {}", names::list(paths.iter().map(String::as_str)));
                Err(Unclear::Refused(RecordError::new(cause).advising(Advice::AnswerColumn)))
            }
        }
    }

    /// Whether it is, or by its key's shape should be, a puzzle of its own. A name such as `puzzle` leaves no room for one.
    fn is_rival(&self, other: &Candidate, puzzle: &Candidate) -> bool {
        let is_named = match &self.options.column {
            Some(wanted) if puzzle.path.distance_from(wanted) == Some(0) => true,
            column => (puzzle.path.role() == Role::Puzzle || column.is_some()) && puzzle.path.0.len() == 1,
        };
        let is_sibling = || {
            stem(&other.path.name()) == stem(&puzzle.path.name())
                && !matches!(puzzle.path.0.last(), Some(Step::Cells(_)))
        };
        let is_puzzle = match other.content {
            _ if other.is_stated && !puzzle.is_stated => false,
            Content::Open => other.board.as_ref().map(|it| &it.0) != puzzle.board.as_ref().map(|it| &it.0),
            content => matches!(content, Content::Collection | Content::DamagedPuzzle),
        };
        !is_named
            && other.path != puzzle.path
            && other.path.role() != Role::Solution
            && ((is_puzzle && !other.is_in_prose) || is_sibling())
    }
}

/// From 0.
fn column_number(text: &str) -> Option<usize> {
    text.trim().parse::<usize>().ok()?.checked_sub(1)
}
