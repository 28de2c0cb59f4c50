//! The boards at any depth of a JSON value that is no table, or of a program's literal.
//!
//! | value | its records |
//! |---|---|
//! | A board | That board. |
//! | A list, or a map whose keys are all alike | One for each member, if some member is a record. |
//! | A map with one puzzle | That puzzle, with the other keys as its fields. |
//! | A map with one column of puzzles, as pandas writes it | One for each place or key in the column. |
//! | Any other | Those of its members. If some have a puzzle's name, of those and of the solutions. |

use super::cells::{self, Entry, Pairing, Title, field};
use super::node::{Form, Member, Node};
use super::options::ReadOptions;
use super::roles::{Chooser, Roles, Unclear, role_by_name, stem};
use super::text::{MAX_DEPTH, TOO_DEEP, count_line_ends};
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
    pub needs_boards: bool,
    /// Some place in the text, and its line.
    mark: (usize, u64),
    /// Why the first map had no puzzle where the user said.
    pub absent: Option<RecordError>,
}

/// A member of a list, or a row that was put together from columns.
#[derive(Clone)]
enum TableRow<'a> {
    Member(Node<'a>),
    Joined(Node<'a>, Vec<Field<'a>>),
}

impl<'a> TableRow<'a> {
    fn joined(cells: impl Iterator<Item = Member<'a>> + Clone, anchor: Node<'a>) -> Self {
        Self::Joined(anchor, cells.map(|(name, cell)| Field::new(name, cell.value(), Role::Other)).collect())
    }

    /// What it holds, and what tells its line.
    fn parts(&self) -> (Node<'_>, Node<'a>) {
        match self {
            Self::Member(node) => (*node, *node),
            Self::Joined(anchor, fields) => (Node::of_fields(fields), *anchor),
        }
    }
}

impl<'a> Walk<'a> {
    /// For values that lie in `text`, which begins on this line.
    pub fn new(text: &'a [u8], line: u64, pairing: &'a mut Pairing) -> Self {
        Self { text, pairing, needs_boards: false, mark: (0, line), absent: None }
    }

    /// Fails if the input has to be refused.
    pub fn value(&mut self, node: Node, options: &ReadOptions, depth: usize) -> Result<(), RecordError> {
        if depth > MAX_DEPTH {
            return Err(RecordError::new(format_args!("line {}: {TOO_DEEP}", self.line_of(node))));
        }
        match node.form() {
            _ if field::find(node, options.notation).is_some() => self.board(node, options),
            Form::List => self.table(node.members().map(|(_, member)| TableRow::Member(member)), options, depth)?,
            Form::Map => self.map(node, options, depth)?,
            _ => {}
        }
        Ok(())
    }

    fn table<'n>(
        &mut self,
        rows: impl Iterator<Item = TableRow<'n>> + Clone,
        options: &ReadOptions,
        depth: usize,
    ) -> Result<(), RecordError> {
        let mut chooser = Chooser::new(options);
        for row in rows.clone().take(SAMPLE) {
            chooser.add(row.parts().0);
            if chooser.is_settled() {
                break;
            }
        }
        match self.roles(Roles::chosen_by(&chooser))? {
            Some(roles) => rows.for_each(|row| self.record(&row, &roles, options)),
            None => {
                for row in rows {
                    match row {
                        TableRow::Member(node) => self.value(node, options, depth + 1)?,
                        TableRow::Joined(anchor, _) => self.value(anchor, options, depth + 1)?,
                    }
                }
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
        let member =
            |name: &str| members.iter().find(|(key, node)| key == name && node.form() == Form::List).map(|it| it.1);
        if let Some((names, data)) = member("columns").zip(member("data")) {
            let names: Vec<Cow<str>> = names.members().map(|(_, name)| name.text()).collect();
            let rows = data
                .members()
                .map(|(_, row)| TableRow::joined(names.iter().cloned().zip(row.members().map(|it| it.1)), row));
            return self.table(rows, options, depth);
        }
        let is_named = |(key, _): &Member| match &options.column {
            Some(column) => key.eq_ignore_ascii_case(column),
            None => role_by_name(key) == Role::Puzzle,
        };
        if members.len() <= MAX_KEYS {
            let chosen = Roles::choose(&[map], options);
            let named_boards =
                members.iter().filter(|it| is_named(it) && field::find(it.1, options.notation).is_some());
            if let (Err(Unclear::Several(cause)), 2..) = (&chosen, named_boards.count()) {
                return Err(cause.clone());
            }
            if let Some(roles) = self.roles(chosen)?.filter(Roles::is_alone) {
                self.record(&TableRow::Member(map), &roles, options);
                return Ok(());
            }
        }
        if members.len() > 1 && members.windows(2).all(|pair| stem(&pair[0].0) == stem(&pair[1].0)) {
            return self.table(members.iter().map(|&(_, member)| TableRow::Member(member)), options, depth);
        }
        let has_names = members.iter().any(|it| is_named(it) && matches!(it.1.form(), Form::List | Form::Map));
        let counts = |it: &Member| !has_names || is_named(it) || Title::of(&it.0).is_solution();
        let is_column = |it: &&Member| counts(it) && !Title::of(&it.0).is_solution() && holds_puzzles(it.1, options);
        let joined = match members.iter().filter(is_column).collect::<Vec<_>>()[..] {
            [puzzles] => self.columns(puzzles, &members, options, depth)?,
            _ => HashSet::new(),
        };
        let unchosen = ReadOptions { column: None, ..options.clone() };
        let is_puzzle =
            |(key, node): &&Member| !Title::of(key).is_solution() && field::find(*node, options.notation).is_some();
        let puzzle_stems: HashSet<String> = members.iter().filter(is_puzzle).map(|(key, _)| stem(key)).collect();
        for member @ (key, node) in members.iter().filter(|it| counts(it) && !joined.contains(&*it.0)) {
            let (title, options) = (Title::of(key), if is_named(member) { &unchosen } else { options });
            let is_board = field::find(*node, options.notation).is_some();
            // In a list, a title stands for every member. Elsewhere it ends with its key.
            self.pairing.begin(if is_board { title } else { title.plural() });
            match puzzle_stems.contains(&stem(key)) {
                true => self.board(*node, options),
                false => self.value(*node, options, depth + 1)?,
            }
        }
        self.pairing.begin(Title::default());
        Ok(())
    }

    /// Reads a column of puzzles together with those of its length and those of solutions. Returns their names.
    fn columns<'n>(
        &mut self,
        puzzles: &'n Member,
        all: &'n [Member],
        options: &ReadOptions,
        depth: usize,
    ) -> Result<HashSet<&'n str>, RecordError> {
        let mut keys: Vec<Member> = puzzles.1.members().collect();
        let (mut columns, mut places, count) = (Vec::new(), HashMap::new(), keys.len());
        for (name, column) in all.iter().filter(|(_, column)| column.form() == puzzles.1.form()) {
            let members: Vec<Member> =
                if *name == puzzles.0 { keys[..count].to_vec() } else { column.members().collect() };
            let is_solutions = Title::of(name).is_solution()
                && members.iter().take(SAMPLE).any(|it| field::find(it.1, options.notation).is_some());
            if members.len() != count && !is_solutions {
                continue;
            }
            let mut cells = vec![None; keys.len()];
            for (mut place, (key, cell)) in members.into_iter().enumerate() {
                if keys.get(place).is_none_or(|(there, _)| *there != key) {
                    places.extend(
                        keys.iter().map(|(key, _)| key.clone()).zip(0..).skip(places.len()).take(if key.is_empty() {
                            0
                        } else {
                            usize::MAX
                        }),
                    );
                    place = places.get(&key).copied().unwrap_or(keys.len());
                }
                if place == keys.len() && is_solutions {
                    keys.push((key, cell));
                    cells.push(None);
                }
                if let Some(slot) = cells.get_mut(place) {
                    *slot = Some(cell);
                }
            }
            columns.push((&**name, cells));
        }
        let row = |(place, (_, anchor)): (usize, &Member<'n>)| {
            let cells = columns.iter().filter_map(move |(name, cells)| Some((Cow::from(*name), (*cells.get(place)?)?)));
            TableRow::joined(cells, *anchor)
        };
        self.table(keys.iter().enumerate().map(row), options, depth)?;
        Ok(columns.iter().map(|&(name, _)| name).collect())
    }

    fn board(&mut self, node: Node, options: &ReadOptions) {
        if options.column.is_none() {
            let (line, found) = (self.line_of(node), field::puzzle(node, options.notation));
            self.take(Entry { line, found, fields: Vec::new() }, node, options);
        }
    }

    fn record(&mut self, row: &TableRow, roles: &Roles, options: &ReadOptions) {
        let (node, anchor) = row.parts();
        let owned = |field: Field| Field::new(field.name.into_owned(), field.value.into_owned(), field.role);
        let fields = if options.wants_fields && !roles.is_bare() { roles.fields(node) } else { Vec::new() };
        let entry = Entry {
            line: self.line_of(anchor),
            found: roles.find(node),
            fields: fields.into_iter().map(owned).collect(),
        };
        self.take(entry, node, options);
    }

    fn take(&mut self, entry: Entry, node: Node, options: &ReadOptions) {
        let is_full = match &entry.found.puzzle {
            Ok(cells) => cells.is_nearly_full(options.notation),
            Err(_) => cells::looks_full(&node.text(), options.notation),
        };
        self.pairing.take(entry, is_full, 0);
    }

    fn line_of(&mut self, node: Node) -> u64 {
        let (Node::Json(json), (marked, line)) = (node, self.mark) else { return self.mark.1 };
        let at = json.as_ptr().addr() - self.text.as_ptr().addr();
        let between = count_line_ends(&self.text[at.min(marked)..at.max(marked)]);
        self.mark = (at, if at < marked { line - between } else { line + between });
        self.mark.1
    }
}

/// Whether it is no board, and has one with empty cells among its first members.
fn holds_puzzles(column: Node, options: &ReadOptions) -> bool {
    let is_open = |node: Node| {
        field::find(node, options.notation).is_some_and(|it| it.puzzle.is_ok_and(|it| it.empty_cells() > 0))
    };
    let is_keyed = || column.members().take(SAMPLE).all(|(key, _)| stem(&key).len() < key.len() || key.is_empty());
    field::find(column, options.notation).is_none()
        && column.members().take(SAMPLE).any(|it| is_open(it.1))
        && is_keyed()
}
