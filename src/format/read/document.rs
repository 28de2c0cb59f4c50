//! The boards at any depth of a JSON value that is no table, or of a program's literal.
//!
//! | value | its records |
//! |---|---|
//! | A board | That board. |
//! | A list, or a map whose keys are all alike | One for each member, if some member is a record. |
//! | A map with one puzzle | That puzzle, with the other keys as its fields. |
//! | A map with one column of puzzles, as pandas writes it | One for each place or key in the column. |
//! | Any other | Those of its members. If some have a puzzle's name, of those and of the solutions. |

use super::cells::{Entry, Found, Pairing, Title, field};
use super::node::{Form, Member, Node};
use super::options::ReadOptions;
use super::roles::{Roles, Unclear, role_by_name, stem};
use super::text::{MAX_DEPTH, TOO_DEEP, count_line_ends, place_in};
use crate::record::{Field, RecordError, Role};
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

/// How many members show what a list holds.
const SAMPLE: usize = 256;
/// A map with more keys is no record.
const MAX_KEYS: usize = 4096;

pub struct Walk<'a> {
    text: &'a [u8],
    pairing: &'a mut Pairing,
    /// Whether a key such as `board` has to hold one to make a record. In a program, it may hold anything.
    needs_boards: bool,
    /// Some place in the text, and its line.
    mark: (usize, u64),
    /// Why the first map had no puzzle where the user said.
    pub absent: Option<RecordError>,
}

/// A row that was put together from columns, and the value that tells its line.
type Joined<'a> = (Vec<Field<'a>>, Node<'a>);

impl<'a> Walk<'a> {
    /// For values that lie in `text`, which begins on this line.
    pub fn new(text: &'a [u8], line: u64, pairing: &'a mut Pairing, needs_boards: bool) -> Self {
        Self { text, pairing, needs_boards, mark: (0, line), absent: None }
    }

    /// Fails if the input has to be refused.
    pub fn value(&mut self, node: Node, options: &ReadOptions, depth: usize) -> Result<(), RecordError> {
        match (field::find(node, options.notation), node.form()) {
            _ if depth > MAX_DEPTH => return Err(RecordError::new(format!("line {}: {TOO_DEEP}", self.line_of(node)))),
            (Some(found), _) if options.column.is_none() => self.take(node, found, Vec::new()),
            (None, Form::List) => self.table(node.members().map(|(_, it)| (it, it)), options, depth)?,
            (None, Form::Map) => self.map(node, options, depth)?,
            _ => {}
        }
        Ok(())
    }

    /// Each row comes with the value that tells its line.
    fn table<'n>(
        &mut self,
        rows: impl Iterator<Item = (Node<'n>, Node<'n>)> + Clone,
        options: &ReadOptions,
        depth: usize,
    ) -> Result<(), RecordError> {
        let roles = self.roles(Roles::choose(rows.clone().take(SAMPLE).map(|(row, _)| row), options))?;
        for (row, anchor) in rows {
            match &roles {
                Some(roles) => self.record(row, anchor, roles),
                None => self.value(anchor, options, depth + 1)?,
            }
        }
        Ok(())
    }

    fn roles(&mut self, chosen: Result<Roles, Unclear>) -> Result<Option<Roles>, RecordError> {
        match chosen {
            Ok(roles) => return Ok(Some(roles).filter(|roles| roles.has_board() || !self.needs_boards)),
            Err(Unclear::Refused(cause)) => return Err(cause),
            Err(Unclear::Absent(cause)) => _ = self.absent.get_or_insert(cause),
            Err(Unclear::Collection | Unclear::Several(_)) => {}
        }
        Ok(None)
    }

    fn map(&mut self, map: Node, options: &ReadOptions, depth: usize) -> Result<(), RecordError> {
        let members: Vec<Member> = map.members().collect();
        if let Some(rows) = split_rows(map) {
            return self.table(rows.iter().map(|(fields, anchor)| (Node::Fields(fields), *anchor)), options, depth);
        }
        let is_board = |(_, node): &Member| field::find(*node, options.notation).is_some();
        let is_solution = |(key, _): &Member| Title::of(key).is_solution();
        let is_named = |(key, _): &Member| match &options.column {
            Some(column) => key.eq_ignore_ascii_case(column),
            None => role_by_name(key) == Role::Puzzle,
        };
        if members.len() <= MAX_KEYS {
            let chosen = match Roles::choose([map], options) {
                Err(Unclear::Several(cause))
                    if members.iter().filter(|it| is_named(it) && is_board(it)).count() > 1 =>
                {
                    return Err(cause);
                }
                chosen => chosen,
            };
            if let Some(roles) = self.roles(chosen)?.filter(|roles| roles.is_alone) {
                self.record(map, map, &roles);
                return Ok(());
            }
        }
        if members.len() > 1 && members.windows(2).all(|pair| stem(&pair[0].0) == stem(&pair[1].0)) {
            return self.table(members.iter().map(|&(_, it)| (it, it)), options, depth);
        }
        let has_names = members.iter().any(|it| is_named(it) && matches!(it.1.form(), Form::List | Form::Map));
        let mut counted: Vec<&Member> =
            members.iter().filter(|it| !has_names || is_named(it) || is_solution(it)).collect();
        if let [puzzles] =
            counted.iter().filter(|it| !is_solution(it) && is_column(it.1, options)).collect::<Vec<_>>()[..]
        {
            let (rows, joined) = joined_rows(puzzles, &members, options);
            self.table(rows.iter().map(|(fields, anchor)| (Node::Fields(fields), *anchor)), options, depth)?;
            counted.retain(|(key, _)| !joined.contains(&**key));
        }
        let stems: HashSet<String> =
            members.iter().filter(|it| !is_solution(it) && is_board(it)).map(|it| stem(&it.0)).collect();
        for member @ (key, node) in counted {
            let options =
                &ReadOptions { column: options.column.clone().filter(|_| !is_named(member)), ..options.clone() };
            // In a list, a title stands for every member. Elsewhere it ends with its key.
            self.pairing.title = if is_board(member) { Title::of(key) } else { Title::of(key).plural() };
            match stems.contains(&stem(key)) && options.column.is_none() {
                true => self.take(*node, field::puzzle(*node, options.notation), Vec::new()),
                false => self.value(*node, options, depth + 1)?,
            }
        }
        self.pairing.title = Title::default();
        Ok(())
    }

    fn record(&mut self, row: Node, anchor: Node, roles: &Roles) {
        let fields = if roles.options.wants_fields && !roles.is_bare() { roles.fields(row) } else { Vec::new() };
        self.take(anchor, roles.find(row), fields.into_iter().map(Field::into_owned).collect());
    }

    fn take(&mut self, anchor: Node, found: Found, fields: Vec<Field<'static>>) {
        let line = self.line_of(anchor);
        self.pairing.take(Entry { line, found, fields }, 0);
    }

    fn line_of(&mut self, node: Node) -> u64 {
        let (Node::Json(json), (marked, line)) = (node, self.mark) else { return self.mark.1 };
        let at = place_in(self.text, json).start;
        let between = count_line_ends(&self.text[at.min(marked)..at.max(marked)]);
        self.mark = (at, if at < marked { line - between } else { line + between });
        self.mark.1
    }
}

/// The rows of `{"columns": [names], "data": [[values]]}`.
fn split_rows<'a>(map: Node<'a>) -> Option<Vec<Joined<'a>>> {
    let [names, data] = ["columns", "data"].map(|key| map.get(key).filter(|node| node.form() == Form::List));
    let names: Vec<Cow<str>> = names?.members().map(|(_, name)| name.text()).collect();
    let fields = |row: Node<'a>| {
        names
            .iter()
            .zip(row.members())
            .map(|(name, (_, cell))| Field::new(name.clone(), cell.value(), Role::Other))
            .collect()
    };
    Some(data?.members().map(|(_, row)| (fields(row), row)).collect())
}

/// The rows that a column of puzzles makes with the columns of its length and those of solutions, and their names.
fn joined_rows<'a>(
    puzzles: &Member<'a>,
    all: &'a [Member],
    options: &ReadOptions,
) -> (Vec<Joined<'a>>, HashSet<&'a str>) {
    let keyed = |column: Node<'a>| {
        let key = move |place: usize, key| if column.form() == Form::List { (place, key) } else { (0, key) };
        column.members().enumerate().map(move |(place, (name, cell))| (key(place, name), cell))
    };
    let mut places: HashMap<_, _> = keyed(puzzles.1).map(|(key, _)| key).zip(0..).collect();
    let mut rows: Vec<Joined> = puzzles.1.members().map(|(_, puzzle)| (Vec::new(), puzzle)).collect();
    let (count, mut names) = (rows.len(), HashSet::new());
    for (name, column) in all.iter().filter(|(_, column)| column.form() == puzzles.1.form()) {
        let has_boards = || column.members().take(SAMPLE).any(|it| field::find(it.1, options.notation).is_some());
        let is_solutions = Title::of(name).is_solution() && has_boards();
        if column.members().count() != count && !is_solutions {
            continue;
        }
        names.insert(&**name);
        for (nth, (key, cell)) in keyed(*column).enumerate() {
            // A solution that has no puzzle still makes a row, which is malformed.
            if is_solutions && *places.entry(key.clone()).or_insert(rows.len()) == rows.len() {
                rows.push((Vec::new(), cell));
            }
            if let Some(place) = if *name == puzzles.0 { Some(nth) } else { places.get(&key).copied() } {
                rows[place].0.push(Field::new(&**name, cell.value(), Role::Other));
            }
        }
    }
    (rows, names)
}

/// Whether it is no board, has one with empty cells among its first members, and numbers them if it is a map.
fn is_column(column: Node, options: &ReadOptions) -> bool {
    let find = |node| field::find(node, options.notation);
    let is_open = |node| find(node).is_some_and(|it| it.puzzle.is_ok_and(|cells| cells.empty_cells() > 0));
    let is_numbered = |(key, _): Member| stem(&key).len() < key.len() || key.is_empty();
    let sample = column.members().take(SAMPLE);
    find(column).is_none() && sample.clone().any(|(_, it)| is_open(it)) && sample.clone().all(is_numbered)
}
