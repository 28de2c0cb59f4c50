//! The one chooser, for every format: from the names and values of a row to the puzzle, the solution and the rules' fields.

mod choice;
mod path;
mod rules;
mod survey;

pub use choice::{Doubt, Unclear};
pub use path::{ANSWERS, are_alike, is_among, is_chat, role_by_name, stem, text_at, unnamed};

use super::cells::board::{Extras, Found};
use super::cells::field;
use super::node::{Form, Member, Node};
use super::options::ReadOptions;
use super::text::is_missing;
use crate::format::constraints;
use crate::record::{BoardBuf, Field, RecordError, Role};
use path::Path;
use std::cmp::Reverse;
use std::ops::Range;
use survey::{Candidate, Content, Survey};

/// Where the rows of an input have their boards, as one of the first shows.
#[derive(Default)]
pub struct Roles {
    pub options: ReadOptions,
    puzzle: Candidate,
    solution: Option<Candidate>,
    /// In a table from `repair`, what takes the puzzle's place in the rows that have it.
    repaired: Option<Path>,
    regions: Path,
    constraints: Path,
    /// Whether the model row had that place, and no other words in it.
    has_constraints: bool,
    states_rules: bool,
    /// Where else a later row may have its solution.
    spare: Vec<Path>,
    /// Whether it had no other puzzle, whole or damaged. If it had, it may be a map of puzzles.
    pub is_alone: bool,
    /// Whether a name, or the user, says which is the puzzle. If not, how many members stood beside it.
    pub is_named: bool,
    siblings: usize,
    /// Whether a row like it has a classic board, and its cells are all there is to that.
    pub is_plain: bool,
    /// If so, the columns that hold nothing but the puzzle, and nothing but the solution.
    pub plain_columns: [Range<usize>; 2],
}

impl Roles {
    /// The roles of the first row that leaves no doubt, so that a conversation over a pipe need not wait for more.
    /// Failing that, the likeliest. `None` if there is no row.
    pub fn choose(rows: impl Iterator<Item = Result<Self, Unclear>>) -> Option<Result<Self, Unclear>> {
        let likelihood =
            |row: &Result<Self, _>| row.as_ref().ok().map(|it| (it.has_board(), Reverse(it.puzzle.rank())));
        let mut best = None;
        for row in rows {
            match &row {
                Ok(roles) if roles.is_sure() => return Some(row),
                Err(Unclear(doubt, _)) if *doubt != Doubt::Absent => return Some(row),
                _ if best.as_ref().is_none_or(|best| likelihood(&row) > likelihood(best)) => best = Some(row),
                _ => {}
            }
        }
        best
    }

    pub fn of_rows<'a>(rows: impl Iterator<Item = Node<'a>>, options: &ReadOptions) -> Result<Self, Unclear> {
        Self::choose(rows.map(|row| Self::of(row, options))).unwrap_or_else(|| Self::of(Node::Fields(&[]), options))
    }

    pub fn of(row: Node, options: &ReadOptions) -> Result<Self, Unclear> {
        // A row that contradicts the options still shows where its boards are.
        let own = rules::notation_of(row, options).or_else(|_| rules::notation_of(row, &ReadOptions::default()));
        let notation = own.unwrap_or(options.notation);
        let survey = Survey::of(row, notation, options);
        let puzzle = if options.are_answers { survey.answers()? } else { survey.puzzle()? };
        if let Some(path) = options.answer_column.as_deref().filter(|name| name.contains('.')) {
            survey.named(path)?;
        }
        let regions = survey.rule(puzzle, "regions", Content::Regions);
        let stated = survey.rule(puzzle, constraints::COLUMN, Content::Stated);
        let repaired = survey.repaired(&puzzle.path);
        let has_rules = regions.or(stated).or(repaired).is_some() || row.get("variant").is_some();
        // A later row may have rules even if this has none.
        let beside = |name| Path::new(puzzle.path.parent(), name);
        let spare =
            survey.candidates.iter().filter(|it| it.content == Content::Empty || it.path.role() == Role::Solution);
        let mut roles = Self {
            options: options.clone(),
            puzzle: puzzle.clone(),
            solution: survey.solution(&puzzle.path)?.cloned(),
            repaired: repaired.map(|it| it.path.clone()),
            regions: regions.map_or_else(|| beside("regions"), |it| it.path.clone()),
            constraints: stated.map_or_else(|| beside(constraints::COLUMN), |it| it.path.clone()),
            has_constraints: stated.is_some_and(|it| it.content != Content::Other),
            states_rules: notation != options.notation || rules::has_variant(row),
            spare: spare.map(|it| it.path.clone()).collect(),
            is_alone: !survey.has_rival(puzzle),
            is_named: puzzle.path.role() == Role::Puzzle
                || puzzle.path.steps.is_empty()
                || options.column.is_some()
                || options.are_answers,
            siblings: puzzle.path.siblings(row, notation),
            is_plain: options.notation.is_classic() && notation.is_classic() && !has_rules && !options.are_answers,
            plain_columns: Default::default(),
        };
        roles.plain_columns = [Role::Puzzle, Role::Solution].map(|role| {
            let has_it = |&place: &usize| roles.is_plain && roles.role_of(&survey.columns[place].0) == role;
            let mut places = (0..survey.columns.len()).filter(has_it);
            places.next().map_or(0..0, |first| first..first + 1 + places.count())
        });
        Ok(roles)
    }

    fn is_sure(&self) -> bool {
        self.options.are_answers || self.puzzle.content > Content::Full || (self.has_board() && self.is_named)
    }

    /// Whether a row has puzzles that the model row had no place for, as `[P, P]` has after `[P]`.
    pub fn has_more_puzzles(&self, row: Node) -> bool {
        let is_crowded = || Self::of(row, &self.options).map_or_else(|it| it.0 != Doubt::Absent, |own| !own.is_alone);
        self.has_more_members(row) && is_crowded()
    }

    fn has_more_members(&self, row: Node) -> bool {
        let may_be_board = |(_, first): Member| first.json().len() >= self.options.notation.cells();
        if self.is_bare() {
            return row.form() == Form::List && row.members().next().is_some_and(may_be_board);
        }
        !self.is_named && self.puzzle.path.siblings(row, self.options.notation) > self.siblings
    }

    /// Whether the model row had a board, whole or damaged, and not just a name for one.
    pub fn has_board(&self) -> bool {
        self.puzzle.content > Content::Regions
    }

    pub fn has_solutions(&self) -> bool {
        self.solution.is_some()
    }

    /// If the model row had no solution, a `later` one may show where they stand.
    #[cfg(feature = "parquet")]
    pub fn or_with_solutions(self, mut later: impl Iterator<Item = Self>) -> Self {
        let has_one = |roles: &Self| roles.solution.as_ref().is_some_and(|it| it.content > Content::Regions);
        let is_better = |other: &Self| has_one(other) && other.puzzle.path == self.puzzle.path;
        if has_one(&self) || self.spare.is_empty() { self } else { later.find(is_better).unwrap_or(self) }
    }

    /// Whether a row's text is too short for a solution that the model row had no place for.
    pub fn has_no_room(&self, row: &[u8]) -> bool {
        let has_place = || self.has_solutions() || self.spare.iter().any(|path| path.role() == Role::Solution);
        self.is_plain && row.len() < 2 * 81 && !has_place()
    }

    /// Whether there is a place for solutions, or else this row has room for one.
    pub fn may_have_solution(&self, row: Node) -> bool {
        self.has_solutions() || self.has_room(row)
    }

    fn has_room(&self, row: Node) -> bool {
        let long = row.members().filter(|(key, node)| node.text().len() >= 12 || role_by_name(key) == Role::Solution);
        !self.is_bare() && (self.puzzle.path.steps.len() > 1 || long.count() > usize::from(!self.is_spread()))
    }

    /// Whether the row itself is the puzzle.
    pub fn is_bare(&self) -> bool {
        self.puzzle.path.steps.is_empty()
    }

    /// Whether the puzzle has a column for each cell.
    pub fn is_spread(&self) -> bool {
        !self.puzzle.path.cells.is_empty()
    }

    pub fn role_of(&self, column: &str) -> Role {
        let fills = |path: &Path| path.steps.len() <= 1 && path.begins_at(column);
        let is_rule = (fills(&self.regions) && (self.states_rules || self.options.notation.has_regions()))
            || (self.states_rules && is_among(column, rules::COLUMNS))
            || (fills(&self.constraints) && self.has_constraints && is_among(column, constraints::COLUMN));
        match &self.solution {
            _ if fills(self.repaired.as_ref().unwrap_or(&self.puzzle.path)) && !self.puzzle.is_in_prose => Role::Puzzle,
            Some(solution) if fills(&solution.path) && !solution.is_in_prose => Role::Solution,
            _ if is_rule => Role::Rules,
            _ => Role::Other,
        }
    }

    /// The values of a row whose boards are plain, in order, each with its role. A map that has a board is opened.
    pub fn plain_values<'a>(&self, node: Node<'a>, steps: &[String]) -> Vec<(Node<'a>, Role)> {
        let solution = self.solution.as_ref().map(|solution| (solution, Role::Solution));
        let mut boards = [(&self.puzzle, Role::Puzzle)].into_iter().chain(solution);
        match boards.find(|(board, _)| board.path.steps.starts_with(steps)) {
            _ if !self.is_plain => Vec::new(),
            Some((board, role)) if board.path.steps == steps => vec![(node, role)],
            // It may be another row than the model, which had no rules and no room for more puzzles.
            Some(_) if steps.is_empty() && self.has_more_members(node) => Vec::new(),
            Some(_) if ["regions", constraints::COLUMN, "variant"].iter().any(|key| node.get(key).is_some()) => {
                Vec::new()
            }
            Some(_) => node
                .named_members()
                .flat_map(|(key, it)| self.plain_values(it, &Path::new(steps, &key).steps))
                .collect(),
            None => vec![(node, Role::Other)],
        }
    }

    /// Whether a column has to be read for the boards.
    pub fn needs(&self, column: &str) -> bool {
        let solutions = self.solution.as_ref().map_or(&self.spare[..], |it| std::slice::from_ref(&it.path));
        let solutions = solutions.iter().filter(|_| self.options.wants_solutions || self.options.wants_fields);
        let paths = [&self.puzzle.path, &self.regions, &self.constraints].into_iter().chain(&self.repaired);
        is_among(column, rules::COLUMNS) || paths.chain(solutions).any(|path| path.begins_at(column))
    }

    /// All of a row, as fields. Members of a list have no names, and get those of their roles or places.
    pub fn fields<'a>(&self, row: Node<'a>) -> Vec<Field<'a>> {
        if row.form() != Form::Map && (self.is_bare() || row.form() != Form::List || is_chat(row)) {
            return vec![Field::new(if is_chat(row) { "messages" } else { "puzzle" }, row.value(), self.role_of(""))];
        }
        let field = |(place, (key, member)): (usize, Member<'a>)| {
            let role = self.role_of(&key);
            Field::new(if row.form() == Form::Map { key } else { unnamed(place, role) }, member.value(), role)
        };
        row.named_members().enumerate().map(field).collect()
    }

    /// The same for the row of a table.
    pub fn assign<'a>(&self, fields: Vec<Field<'a>>) -> Vec<Field<'a>> {
        fields.into_iter().map(|field| Field { role: self.role_of(&field.name), ..field }).collect()
    }

    /// In a file of answers, the text of a row's.
    pub fn answer(&self, row: Node) -> Vec<u8> {
        let node = self.puzzle.path.find(row, self.options.notation).filter(|node| node.form() != Form::Null);
        node.map_or("null".into(), Node::text).into_owned().into_bytes()
    }

    /// A row's puzzle, with all its rules.
    pub fn puzzle(&self, row: Node) -> Found {
        let members = row.found_members();
        self.find_puzzle(members.as_deref().map_or(row, Node::Members)).unwrap_or_else(|cause| Err(cause).into())
    }

    /// The same with its solution. A row that lacks the usual place for one, but has room, is asked for its own.
    pub fn find(&self, row: Node) -> Found {
        let members = row.found_members();
        let row = members.as_deref().map_or(row, Node::Members);
        let found = self.puzzle(row);

        let notation = found.puzzle.as_ref().map_or(self.options.notation, |cells| cells.notation);
        let usual = self.solution.as_ref().filter(|it| it.path.find(row, notation).is_some());
        let survey = (usual.is_none() && self.has_room(row)).then(|| Survey::of(row, notation, &self.options));
        // Where others have a place for it, only a name makes a board a solution. It may be someone's attempt.
        let is_meant = |own: &&Candidate| !self.has_solutions() || own.path.role() == Role::Solution;
        let solution = usual.or_else(|| survey.as_ref()?.solution(&self.puzzle.path).ok()?.filter(is_meant));
        let read = solution.and_then(|solution| solution.path.solution(row, notation));
        Found { solution: read.map(Box::new).or(found.solution), ..found }
    }

    /// The puzzle need not be read again, unless the solution has to have its regions or constraints.
    pub fn stored_solution(&self, row: Node) -> Option<Result<BoardBuf, RecordError>> {
        let notation = rules::notation_of(row, &self.options).ok()?;
        let has_rules = notation.has_regions() || self.has_constraints || self.puzzle.content == Content::Stated;
        match self.solution.as_ref().filter(|_| !has_rules).and_then(|it| it.path.solution(row, notation)) {
            Some(Ok(cells)) => Some(cells.board()),
            _ => self.find(row).stored_solution(),
        }
    }

    fn find_puzzle(&self, row: Node) -> Result<Found, RecordError> {
        if self.has_more_puzzles(row) {
            return Err(RecordError::new("this row has several puzzles; give each a row of its own"));
        }
        let notation = rules::notation_of(row, &self.options)?;
        let filled = |path: &Path| path.find(row, notation).filter(|node| !is_missing(&node.text()));
        let path = self.repaired.as_ref().filter(|path| filled(path).is_some()).unwrap_or(&self.puzzle.path);
        let stated = filled(&self.constraints).filter(|_| self.constraints != self.puzzle.path);
        let mut extras = Extras { regions: filled(&self.regions).map(|it| it.text().into()), constraints: Vec::new() };
        extras.constraints.extend(stated.and_then(|field| rules::constraints_in(field, self.has_constraints)));
        // The model row's key may have had a slip, as in `"puzzl"`.
        let usual = || row.get("puzzle").filter(|_| self.options.column.is_none());
        let found = if let Some(cells) = path.spread(row, notation) {
            Found::from(cells).with(extras)
        } else if let Some(text) = extras.constraints.pop_if(|_| filled(path).is_none()) {
            Found::stated(&text, notation)?.0.with(extras)
        } else {
            let absent = || RecordError::new(format_args!("there is no puzzle at '{:.60}'", path.name()));
            field::puzzle_with(path.find(row, notation).or_else(usual).ok_or_else(absent)?, notation, extras)
        };
        found.puzzle.iter().try_for_each(|cells| rules::check_theme(row, cells)).map(|()| found)
    }
}
