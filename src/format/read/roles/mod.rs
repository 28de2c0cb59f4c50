//! The one chooser, for every format: from the names and values of a row to the puzzle, the solution and the rules' fields.

mod choice;
mod path;
mod rules;
mod survey;

pub use choice::{Doubt, Unclear};
pub use path::{ANSWERS, is_among, is_chat, role_by_name, stem, text_at, unnamed};

use super::cells::board::{Extras, Found};
use super::cells::field;
use super::node::{Form, Member, Node};
use super::options::ReadOptions;
use super::text::is_missing;
use crate::format::constraints;
use crate::record::{Field, RecordError, Role};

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
    /// The paths at which it had nothing.
    empty: Vec<Path>,
    /// Whether it had no other puzzle, whole or damaged. If it had, it may be a map of puzzles.
    pub is_alone: bool,
    /// Whether a row like it has a classic board, and its cells are all there is to that.
    pub is_plain: bool,
    /// If so, the columns that hold nothing but the puzzle, and nothing but the solution.
    pub plain_columns: [Range<usize>; 2],
}

impl Roles {
    /// The roles of the first row that leaves no doubt, or else the likeliest. A conversation over a pipe must not wait
    /// for more. With `patience`, so many more rows may show that an empty column is that of the solutions.
    pub fn choose(rows: impl Iterator<Item = Result<Self, Unclear>>, patience: usize) -> Option<Result<Self, Unclear>> {
        let order = |it: &Self| (it.is_sure(), it.has_board(), Reverse(it.puzzle.rank()), it.has_solutions());
        let mut best: Option<Result<Self, Unclear>> = None;
        for (count, row) in rows.enumerate() {
            let kept = match (best, row) {
                (Some(Ok(kept)), row) if kept.is_sure() => {
                    Ok(row.ok().filter(|it| order(it) > order(&kept)).unwrap_or(kept))
                }
                (_, Err(unclear)) if unclear.0 != Doubt::Absent => return Some(Err(unclear)),
                (Some(kept), row) if row.as_ref().ok().map(order) <= kept.as_ref().ok().map(order) => kept,
                (_, row) => row,
            };
            if kept
                .as_ref()
                .is_ok_and(|it| it.is_sure() && (count >= patience || it.has_solutions() || it.empty.is_empty()))
            {
                return Some(kept);
            }
            best = Some(kept);
        }
        best
    }

    pub fn of_rows<'a>(rows: impl Iterator<Item = Node<'a>>, options: &ReadOptions) -> Result<Self, Unclear> {
        Self::choose(rows.map(|row| Self::of(row, options)), 0).unwrap_or_else(|| Self::of(Node::Fields(&[]), options))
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
        let empty = survey.candidates.iter().filter(|it| it.content == Content::Empty);
        let mut roles = Self {
            options: options.clone(),
            puzzle: puzzle.clone(),
            solution: survey.solution(&puzzle.path)?.cloned(),
            repaired: repaired.map(|it| it.path.clone()),
            regions: regions.map_or_else(|| beside("regions"), |it| it.path.clone()),
            constraints: stated.map_or_else(|| beside(constraints::COLUMN), |it| it.path.clone()),
            has_constraints: stated.is_some_and(|it| it.content != Content::Other),
            states_rules: notation != options.notation || rules::has_variant(row),
            empty: empty.map(|it| it.path.clone()).collect(),
            is_alone: !survey.has_rival(puzzle),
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
        let is_named = self.puzzle.path.role() == Role::Puzzle || self.options.column.is_some() || self.is_bare();
        self.options.are_answers || self.puzzle.content > Content::Full || (self.has_board() && is_named)
    }

    /// Whether the model row had a board, whole or damaged, and not just a name for one.
    pub fn has_board(&self) -> bool {
        self.puzzle.content > Content::Regions
    }

    pub fn has_solutions(&self) -> bool {
        self.solution.is_some()
    }

    /// Whether there is a place for solutions, or else this row has room for one.
    pub fn may_have_solution(&self, row: Node) -> bool {
        let long = row.members().filter(|(key, node)| node.text().len() >= 12 || role_by_name(key) == Role::Solution);
        let has_room = || self.puzzle.path.steps.len() > 1 || long.count() > usize::from(!self.is_spread());
        self.has_solutions() || (!self.is_bare() && has_room())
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

    /// Whether a column has to be read for the boards.
    pub fn needs(&self, column: &str) -> bool {
        let solutions = self.solution.as_ref().map_or(&self.empty[..], |it| std::slice::from_ref(&it.path));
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
        self.find_puzzle(row).unwrap_or_else(|cause| Err(cause).into())
    }

    /// The same with its solution. If the model row had none, each row that has room for one is asked for its own.
    pub fn find(&self, row: Node) -> Found {
        let members: Vec<Member> = if row.json().starts_with(b"{") { row.members().collect() } else { Vec::new() };
        let row = if members.is_empty() { row } else { Node::Members(&members) };
        let found = self.puzzle(row);

        let notation = found.puzzle.as_ref().map_or(self.options.notation, |cells| cells.notation);
        let is_asked = self.solution.is_none() && self.may_have_solution(row);
        let survey = is_asked.then(|| Survey::of(row, notation, &self.options));
        let solution = self.solution.as_ref().or_else(|| survey.as_ref()?.solution(&self.puzzle.path).ok()?);
        let read = solution.and_then(|Candidate { path, .. }| match path.spread(row, notation) {
            Some(Ok(cells)) if cells.values.iter().all(|&value| value == 0) => None,
            spread => spread.or_else(|| field::solution(path.find(row, notation)?, notation)),
        });
        Found { solution: read.map(Box::new).or(found.solution), ..found }
    }

    fn find_puzzle(&self, row: Node) -> Result<Found, RecordError> {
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
