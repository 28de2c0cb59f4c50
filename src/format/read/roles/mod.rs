//! The one chooser, for every format: from names and the first rows to the puzzle, the solution and the rules' fields.

mod choice;
mod names;
mod path;
mod rules;
mod survey;

pub use choice::{Chooser, Unclear};
pub use names::{is_answer, role_by_name, stem, unnamed};
pub use path::{is_chat, text_at};

use super::cells::{Extras, Found, stated};
use super::node::{Form, Member, Node};
use super::options::ReadOptions;
use crate::board::Grid;
use crate::format::constraints;
use crate::record::{BoardBuf, Field, RecordError, Role};
use crate::variant::Notation;
use choice::Choice;
use path::{Path, Step};
use survey::OwnRules;

/// Where the rows of an input have their boards.
#[derive(Clone, Debug)]
pub struct Roles {
    choice: Choice,
    options: ReadOptions,
}

impl Roles {
    pub fn choose(sample: &[Node], options: &ReadOptions) -> Result<Self, Unclear> {
        let mut chooser = Chooser::new(options);
        sample.iter().for_each(|&row| chooser.add(row));
        Self::chosen_by(&chooser)
    }

    pub fn chosen_by(chooser: &Chooser) -> Result<Self, Unclear> {
        Ok(Self { choice: chooser.choose()?, options: chooser.options.clone() })
    }

    pub fn notation(&self) -> Notation {
        self.options.notation
    }

    /// Whether every row that is like those of the sample has a classic board.
    pub fn is_classic(&self) -> bool {
        let has_own_rules = matches!(self.choice.rules, OwnRules::Stated | OwnRules::Themed);
        self.options.notation.is_classic() && !has_own_rules && !self.has_constraints()
    }

    /// Whether the sample had constraints, or a place for them.
    pub fn has_constraints(&self) -> bool {
        self.choice.is_stated || self.choice.has_constraints == Some(true)
    }

    pub fn are_answers(&self) -> bool {
        self.options.are_answers
    }

    /// Whether a row of the sample has no other puzzle, whole or damaged. If it has, it may be a map of puzzles.
    pub fn is_alone(&self) -> bool {
        self.choice.is_alone
    }

    /// Whether the sample had a board, whole or damaged, and not just a name for one.
    pub fn has_board(&self) -> bool {
        self.choice.has_board
    }

    /// All of a row, as fields. Members of a list have no names, and get those of their roles or places.
    pub fn fields<'a>(&self, row: Node<'a>) -> Vec<Field<'a>> {
        if row.form() != Form::Map && !matches!(self.choice.puzzle.0.first(), Some(Step::Place(_))) {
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
        let node = self.choice.puzzle.find(row, self.options.notation).filter(|node| node.form() != Form::Null);
        node.map_or("null".into(), Node::text).into_owned().into_bytes()
    }

    /// A row's puzzle. An answer has an empty one.
    pub fn puzzle(&self, row: Node) -> Result<BoardBuf, RecordError> {
        if self.options.are_answers {
            return Ok(Grid::EMPTY.into());
        }
        self.find_puzzle(row).board(self.options.notation)
    }

    pub fn solution(&self, row: Node) -> Option<Result<BoardBuf, RecordError>> {
        let notation = self.notation_of(row).ok()?;
        // The puzzle need not be read again, unless the solution has to have its regions or constraints.
        if let Some(path) = self.choice.solution.as_ref().filter(|_| !notation.has_regions() && !self.has_constraints())
        {
            let solution = path.solution(row, notation)?;
            return Some(solution.and_then(|cells| cells.into_solution(notation, &Extras::default())));
        }
        self.find(row).stored_solution(notation)
    }

    /// All that a row says of its board.
    pub fn find(&self, row: Node) -> Found {
        let found = self.find_puzzle(row);
        let Some(notation) = found.extras.notation else { return found };
        // The first rows may have lacked their solutions, and then each row is asked for its own.
        let own = match self.choice.solution {
            Some(_) => None,
            None => Chooser::solution_beside(&self.choice.puzzle, row, &self.options),
        };
        let stored = self.choice.solution.as_ref().or(own.as_ref()).and_then(|path| path.solution(row, notation));
        Found { solution: stored.or(found.solution), ..found }
    }

    fn notation_of(&self, row: Node) -> Result<Notation, RecordError> {
        match self.choice.rules {
            OwnRules::Ignored | OwnRules::Themed => {
                Ok(rules::beside_constraints(row, self.options.notation).unwrap_or(self.options.notation))
            }
            OwnRules::Possible | OwnRules::Stated => rules::notation_of(row, &self.options),
        }
    }

    fn find_puzzle(&self, row: Node) -> Found {
        let notation = match self.notation_of(row) {
            Ok(notation) => notation,
            Err(cause) => return Err(cause).into(),
        };
        let is_filled =
            |path: &&Path| path.find(row, notation).is_some_and(|it| it.form() != Form::Null && !it.text().is_empty());
        let path = self.choice.repaired.as_ref().filter(is_filled).unwrap_or(&self.choice.puzzle);
        let mut found = self.respelled(path, row, notation).as_ref().unwrap_or(path).puzzle(row, notation);
        if let Some(text) = self.constraints_in(row, notation) {
            if self.choice.puzzle.find(row, notation).is_none_or(|puzzle| puzzle.text().trim().is_empty()) {
                found = stated::whole(&text, notation).0;
            } else {
                found.extras.add_constraints(&text);
            }
        }
        let is_bare = found.extras.constraints.is_none() && found.puzzle.as_ref().is_ok_and(|it| !it.has_constraints());
        if is_bare && let Some(theme) = rules::theme_of(row) {
            let cause = format!("the row says that it is {}, but has no constraints", theme.name());
            found.puzzle = Err(RecordError::new(cause).hint("state them in a field called 'constraints'"));
        }
        found.extras.notation.get_or_insert(notation);
        let regions = self.choice.regions.find(row, notation).map(Node::text);
        if let Some(regions) = regions.filter(|regions| !regions.is_empty()) {
            found.extras.regions = Some(regions.into());
        }
        found
    }

    /// The first row's key may have had a slip, as in `"puzzl"`. A row that lacks it may have the usual name.
    fn respelled(&self, path: &Path, row: Node, notation: Notation) -> Option<Path> {
        if self.options.column.is_some() || path.role() == Role::Puzzle || path.find(row, notation).is_some() {
            return None;
        }
        let (key, _) = row.members().find(|(key, _)| role_by_name(key) == Role::Puzzle)?;
        Some(Path(vec![Step::Key(key.into_owned())]))
    }

    /// Where the sample had other words, or no such field, only our own count.
    fn constraints_in<'a>(&self, row: Node<'a>, notation: Notation) -> Option<std::borrow::Cow<'a, str>> {
        let field =
            self.choice.constraints.find(row, notation).filter(|_| self.choice.constraints != self.choice.puzzle)?;
        let text = match field.form() {
            Form::Null => return None,
            Form::List => field.members().map(|(_, item)| item.text().into_owned()).collect::<String>().into(),
            _ => field.text(),
        };
        let is_blank = matches!(text.trim(), "" | "[]" | "NA" | "NaN" | "nan" | "None");
        (constraints::is_meant(&text) || (self.choice.has_constraints == Some(true) && !is_blank)).then_some(text)
    }

    /// The role of a column, by its place from 0 and its name.
    pub fn role_of(&self, place: usize, name: &str) -> Role {
        let fills = |path: &Path| path.0.len() <= 1 && path.begins_at(place, name);
        let Choice { puzzle, solution, regions, is_in_prose, .. } = &self.choice;
        let is_stated = self.choice.rules == OwnRules::Stated;
        if fills(self.choice.repaired.as_ref().unwrap_or(puzzle)) && !is_in_prose[0] {
            Role::Puzzle
        } else if solution.as_ref().is_some_and(fills) && !is_in_prose[1] {
            Role::Solution
        } else if (fills(regions) && (is_stated || self.options.notation.has_regions()))
            || (is_stated && rules::is_column(name))
            || (fills(&self.choice.constraints)
                && self.choice.has_constraints == Some(true)
                && names::is_constraints(name))
        {
            Role::Rules
        } else {
            Role::Other
        }
    }

    /// Whether a column has to be read, for the puzzles alone or for their solutions too.
    pub fn needs(&self, place: usize, name: &str, with_solution: bool) -> bool {
        let Choice { puzzle, solution, regions, empty, .. } = &self.choice;
        let begins_here = |path: &Path| path.begins_at(place, name);
        let may_solve = || solution.as_ref().map_or_else(|| empty.iter().any(begins_here), begins_here);
        begins_here(puzzle)
            || self.choice.repaired.as_ref().is_some_and(begins_here)
            || begins_here(regions)
            || begins_here(&self.choice.constraints)
            || rules::is_column(name)
            || (with_solution && may_solve())
    }

    /// The column that holds a classic puzzle and nothing else, if that is all there is to a board.
    pub fn plain_column(&self) -> Option<usize> {
        self.plain_columns().filter(|columns| columns.len() == 1).map(|columns| columns.start)
    }

    /// The same, or else the 81 columns of its cells.
    pub fn plain_columns(&self) -> Option<std::ops::Range<usize>> {
        let width = if let [Step::Cells(names)] = &self.choice.puzzle.0[..] { names.len() } else { 1 };
        let is_plain = self.is_classic()
            && self.choice.has_constraints.is_none()
            && !self.choice.has_regions
            && self.choice.repaired.is_none()
            && !self.options.are_answers;
        self.choice.places[0].filter(|_| is_plain).map(|first| first..first + width)
    }

    /// The column that holds the solution and nothing else.
    pub fn solution_column(&self) -> Option<usize> {
        self.choice.places[1].filter(|_| {
            matches!(self.choice.solution.as_ref().map(|it| &it.0[..]), Some([Step::Key(_) | Step::Place(_)]))
        })
    }

    /// Whether the sample had a place for solutions.
    pub fn has_solutions(&self) -> bool {
        self.choice.solution.is_some()
    }

    /// Whether the row itself is the puzzle.
    pub fn is_bare(&self) -> bool {
        self.choice.puzzle.0.is_empty()
    }

    /// Whether the puzzle has a column for each cell.
    pub fn is_spread(&self) -> bool {
        matches!(self.choice.puzzle.0.last(), Some(Step::Cells(_)))
    }
}
