//! The one chooser, for every format: from names and the first rows to the puzzle, the solution and the rules' fields.

mod choice;
mod names;
mod path;
mod rules;
mod survey;

pub use choice::Unclear;
pub use names::{is_answer, role_by_name, stem, unnamed};
pub use path::{is_chat, text_at};
pub use survey::Survey;

use super::cells::{Extras, Found, stated};
use super::node::{Form, Member, Node};
use super::options::ReadOptions;
use crate::board::Grid;
use crate::format::constraints;
use crate::record::{BoardBuf, Field, RecordError, Role};
use names::{REGIONS, REPAIRED};
use path::{Path, Step};
use std::ops::Range;
use survey::{Candidate, Content};

/// Where the rows of an input have their boards.
#[derive(Debug)]
pub struct Roles {
    pub options: ReadOptions,
    puzzle: Candidate,
    solution: Option<Candidate>,
    /// In a table from `repair`, what takes the puzzle's place in the rows that have it.
    repaired: Option<Path>,
    regions: Path,
    constraints: Path,
    /// Whether the sample had that place, and no other words in it.
    has_constraints: bool,
    states_rules: bool,
    /// The paths at which the sample had nothing.
    empty: Vec<Path>,
    /// Whether a row of the sample has no other puzzle, whole or damaged. If it has, it may be a map of puzzles.
    pub is_alone: bool,
    /// Whether a row like those of the sample has a classic board, and its cells are all there is to that.
    pub is_plain: bool,
    /// If so, the columns that hold nothing but the puzzle, and nothing but the solution.
    pub plain_columns: [Range<usize>; 2],
}

impl Roles {
    /// Takes rows until it can choose.
    pub fn choose<'a>(rows: impl IntoIterator<Item = Node<'a>>, options: &ReadOptions) -> Result<Self, Unclear> {
        let mut survey = Survey::new(options);
        for row in rows {
            survey.add(row);
            if survey.is_settled() {
                break;
            }
        }
        Self::of(&survey)
    }

    pub fn of(survey: &Survey) -> Result<Self, Unclear> {
        let (options, all) = (&survey.options, survey.candidates.iter());
        let puzzle = if options.are_answers { survey.answers()? } else { survey.puzzle()? };
        if let Some(path) = options.answer_column.as_deref().filter(|name| name.contains('.')) {
            survey.named(path).map_err(|absent| Unclear::Refused(absent.into()))?;
        }
        let beside = |name: &str| puzzle.path.parent().then(Step::Key(name.into()));
        let is_apart = |it: &Candidate| it.path.parent() != puzzle.path.parent();
        let regions = all.clone().filter(|it| it.path.role() == Role::Rules || it.content == Content::Regions);
        let regions = regions.min_by_key(|it| (is_apart(it), it.path.role() != Role::Rules));
        // Under another name, constraints must be sound, and the puzzle must not have its own.
        let is_called = |it: &Candidate| names::is_constraints(&it.path.last_name());
        let states_them = |it: &Candidate| !puzzle.is_stated && it.is_stated && !it.is_in_prose && it.board.is_some();
        let others = all.clone().filter(|it| it.path != puzzle.path && it.path.name() != REPAIRED);
        let stated =
            others.filter(|it| is_called(it) || states_them(it)).min_by_key(|it| (is_apart(it), !is_called(it)));
        let repaired = all.clone().find(|it| it.path.name() == REPAIRED && it.content != Content::Other).filter(|it| {
            options.column.is_none()
                && !options.are_answers
                && puzzle.path.name() == "puzzle"
                && !survey.is_reserved(it)
        });
        let has_more = regions.or(stated).or(repaired).is_some() || puzzle.is_stated;
        let mut roles = Self {
            options: options.clone(),
            puzzle: puzzle.clone(),
            solution: survey.solution(&puzzle.path)?.cloned(),
            repaired: repaired.map(|it| it.path.clone()),
            regions: regions.map_or_else(|| beside(REGIONS), |it| it.path.clone()),
            constraints: stated.map_or_else(|| beside(constraints::COLUMN), |it| it.path.clone()),
            has_constraints: stated.is_some_and(|it| it.is_stated || it.content == Content::Empty),
            states_rules: survey.states_rules,
            empty: all.filter(|it| it.content == Content::Empty).map(|it| it.path.clone()).collect(),
            is_alone: !survey.has_rival(puzzle),
            is_plain: options.notation.is_classic()
                && !(has_more || survey.states_rules || survey.has_theme || options.are_answers),
            plain_columns: Default::default(),
        };
        roles.plain_columns = [Role::Puzzle, Role::Solution].map(|role| {
            let has_it = |&place: &usize| roles.is_plain && roles.role_of(place, &survey.columns[place]) == role;
            let places: Vec<usize> = (0..survey.columns.len()).filter(has_it).collect();
            places.first().map_or(0..0, |&first| first..first + places.len())
        });
        Ok(roles)
    }

    pub fn are_answers(&self) -> bool {
        self.options.are_answers
    }

    /// Whether the sample had a board, whole or damaged, and not just a name for one.
    pub fn has_board(&self) -> bool {
        self.puzzle.content > Content::Regions
    }

    pub fn has_solutions(&self) -> bool {
        self.solution.is_some()
    }

    /// Whether the row itself is the puzzle.
    pub fn is_bare(&self) -> bool {
        self.puzzle.path.0.is_empty()
    }

    /// Whether the puzzle has a column for each cell.
    pub fn is_spread(&self) -> bool {
        self.puzzle.path.is_spread()
    }

    /// The role of a column, by its place from 0 and its name.
    pub fn role_of(&self, place: usize, name: &str) -> Role {
        let fills = |path: &Path| path.0.len() <= 1 && path.begins_at(place, name);
        let is_rule = (fills(&self.regions) && (self.states_rules || self.options.notation.has_regions()))
            || (self.states_rules && rules::is_column(name))
            || (fills(&self.constraints) && self.has_constraints && names::is_constraints(name));
        match &self.solution {
            _ if fills(self.repaired.as_ref().unwrap_or(&self.puzzle.path)) && !self.puzzle.is_in_prose => Role::Puzzle,
            Some(solution) if fills(&solution.path) && !solution.is_in_prose => Role::Solution,
            _ if is_rule => Role::Rules,
            _ => Role::Other,
        }
    }

    /// Whether a column has to be read, for the puzzles alone or for their solutions too.
    pub fn needs(&self, place: usize, name: &str, with_solution: bool) -> bool {
        let solutions = self.solution.as_ref().map_or(&self.empty[..], |it| std::slice::from_ref(&it.path));
        let paths = [&self.puzzle.path, &self.regions, &self.constraints].into_iter().chain(&self.repaired);
        rules::is_column(name)
            || paths.chain(solutions.iter().filter(|_| with_solution)).any(|path| path.begins_at(place, name))
    }

    /// The fields of a table's row, each with its role.
    pub fn assign<'a>(&self, fields: Vec<Field<'a>>) -> Vec<Field<'a>> {
        fields.into_iter().zip(0..).map(|(it, place)| Field { role: self.role_of(place, &it.name), ..it }).collect()
    }

    /// All of a row, as fields. Members of a list have no names, and get those of their roles or places.
    pub fn fields<'a>(&self, row: Node<'a>) -> Vec<Field<'a>> {
        if row.form() != Form::Map && !matches!(self.puzzle.path.0.first(), Some(Step::Place(_))) {
            let (role, name) = if is_chat(row) { (Role::Other, "messages") } else { (self.role_of(0, ""), "puzzle") };
            return vec![Field::new(name, row.value(), role)];
        }
        let field = |(place, (key, member)): (usize, Member<'a>)| {
            let role = self.role_of(place, &key);
            Field::new(if row.form() == Form::Map { key } else { unnamed(place, role) }, member.value(), role)
        };
        row.members().enumerate().map(field).collect()
    }

    /// In a file of answers, the text of a row's.
    pub fn answer(&self, row: Node) -> Vec<u8> {
        let node = self.puzzle.path.find(row, self.options.notation).filter(|node| node.form() != Form::Null);
        node.map_or("null".into(), Node::text).into_owned().into_bytes()
    }

    /// A row's puzzle. An answer has an empty one.
    pub fn puzzle(&self, row: Node) -> Result<BoardBuf, RecordError> {
        if self.are_answers() { Ok(Grid::EMPTY.into()) } else { self.find_puzzle(row)?.board(self.options.notation) }
    }

    pub fn solution(&self, row: Node) -> Option<Result<BoardBuf, RecordError>> {
        let notation = rules::notation_of(row, &self.options).ok()?;
        // The puzzle need not be read again, unless the solution has to have its regions or constraints.
        match self
            .solution
            .as_ref()
            .filter(|_| !(notation.has_regions() || self.has_constraints || self.puzzle.is_stated))
        {
            Some(it) => Some(it.path.solution(row, notation)?.and_then(|it| it.solution(notation, &Extras::default()))),
            None => self.find(row).stored_solution(notation),
        }
    }

    /// All that a row says of its board.
    pub fn find(&self, row: Node) -> Found {
        let found = self.find_puzzle(row).unwrap_or_else(|cause| Err(cause).into());
        let Some(notation) = found.extras.notation else { return found };
        // The first rows may have lacked their solutions, and then each row that has room for one is asked for its own.
        let may_be_board = |(key, node): &Member| node.text().len() >= 12 || role_by_name(key) == Role::Solution;
        let has_room = || {
            self.puzzle.path.0.len() > 1
                || row.members().filter(may_be_board).count() > 1 - usize::from(self.is_spread())
        };
        let mut survey = Survey::default();
        if self.solution.is_none() && !self.is_bare() && has_room() {
            survey = Survey::new(&self.options);
            survey.add(row);
        }
        let solution = self.solution.as_ref().or_else(|| survey.solution(&self.puzzle.path).ok()?);
        Found { solution: solution.and_then(|it| it.path.solution(row, notation)).or(found.solution), ..found }
    }

    fn find_puzzle(&self, row: Node) -> Result<Found, RecordError> {
        let notation = rules::notation_of(row, &self.options)?;
        let text_at = |path: &Path| path.find(row, notation).map(Node::text).filter(|text| !text.trim().is_empty());
        let path = self.repaired.as_ref().filter(|path| text_at(path).is_some()).unwrap_or(&self.puzzle.path);
        // The first row's key may have had a slip, as in `"puzzl"`. A row that lacks it may have the usual name.
        let respelled = || {
            let (key, _) = row.members().find(|(key, _)| role_by_name(key) == Role::Puzzle)?;
            let may_be_slip = self.options.column.is_none() && path.role() != Role::Puzzle;
            Path(vec![Step::Key(key.into())]).puzzle(row, notation).filter(|_| may_be_slip)
        };
        let absent = || Err(RecordError::new(format_args!("there is no puzzle at '{:.60}'", path.name()))).into();
        let mut found = path.puzzle(row, notation).or_else(respelled).unwrap_or_else(absent);
        let field = self.constraints.find(row, notation).filter(|_| self.constraints != self.puzzle.path);
        match field.and_then(|field| rules::constraints_in(field, self.has_constraints)) {
            Some(text) if text_at(&self.puzzle.path).is_none() => found = stated::whole(&text, notation).0,
            text => found.extras.constraints.extend(text),
        }
        if let Some(theme) = rules::theme_of(row).filter(|_| !found.extras.has_constraints() && found.puzzle.is_ok()) {
            let cause = format!("the row says that it is {}, but has no constraints", theme.name());
            found.puzzle = Err(RecordError::new(cause).hint("state them in a field called 'constraints'"));
        }
        found.extras.notation.get_or_insert(notation);
        found.extras.regions = text_at(&self.regions).map(Into::into).or(found.extras.regions);
        Ok(found)
    }
}
