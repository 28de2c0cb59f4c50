//! The boards at any depth of a JSON value that is no table, or of a program's literal.
//!
//! | value | its records |
//! |---|---|
//! | A board | That board. |
//! | A list, or a map whose keys are all alike | One for each member, if some member is a record. |
//! | A map with one puzzle | That puzzle, with the other keys as its fields. |
//! | A map with one column of puzzles, as pandas writes it | One for each place or key in the column. |
//! | Any other | Those of its members. If some have a puzzle's name, of those and of the solutions. |

use super::cells::board::{Cells, Found};
use super::cells::field;
use super::cells::scan::{Entry, Fields, Scan, Title};
use super::json;
use super::json_layout::Layout;
use super::node::{Form, Member, Node};
use super::options::ReadOptions;
use super::roles::{Doubt, Roles, Unclear, are_alike, role_by_name, stem};
use super::text::{MAX_DEPTH, count_line_ends, first_line, is_void, place_in, tidy, too_deep};
use crate::record::{Field, RecordError, Role};
use crate::text::escape;
use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// How many members show what a list holds.
const SAMPLE: usize = 256;
/// A map with more keys is no record.
const MAX_KEYS: usize = 4096;
/// A column's name goes into each of its rows, so a longer one is none.
const MAX_NAME: usize = 256;

/// Values one after another. A syntax error is one malformed record, and the last.
pub fn read(text: &[u8], options: &ReadOptions, scan: &mut Scan) -> Result<(), RecordError> {
    let (mut walk, mut rest) = (Walk { text, scan, counted: 0, needs_boards: false, absent: None }, text);
    while let Some(head) = first_line(&rest[..rest.len().min(4096)], true) {
        let records = walk.scan.entries.len();
        let is_all = || rest.len() == text.len() && json::parse(text).is_ok();
        match (!is_void(&tidy(head.text))).then(|| if is_all() { Ok(text.len()) } else { json::first_value(rest) }) {
            None => rest = &rest[head.raw.len()..],
            Some(Ok(length)) => {
                let value = Node::Json(rest[..length].trim_ascii());
                walk.value(value, options, 0)?;
                walk.scan.skipped += u64::from(walk.scan.entries.len() == records && value.members().next().is_some());
                rest = &rest[length..];
            }
            Some(Err(error)) => {
                let line = walk.line_of(Node::Json(rest)) + error.line().max(1) as u64 - 1;
                walk.scan.push(line, 0, Err(json::syntax_error(&error)).into());
                break;
            }
        }
    }
    let Some(column) = options.column.as_ref().filter(|_| walk.scan.entries.is_empty()) else { return Ok(()) };
    Err(walk.absent.unwrap_or_else(|| RecordError::new(format_args!("no column is called '{column}'"))))
}

/// The same for one value that is valid. In a program, a key such as `board` may hold anything.
pub fn read_literal(text: &[u8], options: &ReadOptions, scan: &mut Scan) -> Result<(), RecordError> {
    Walk { text, scan, counted: 0, needs_boards: true, absent: None }.value(Node::Json(text.trim_ascii()), options, 0)
}

struct Walk<'a> {
    text: &'a [u8],
    /// Its lines are those of the text as far as it has been `counted`.
    scan: &'a mut Scan,
    counted: usize,
    /// Whether a key with a puzzle's name has to hold one to make a record.
    needs_boards: bool,
    /// Why the first map had no puzzle where the user said.
    absent: Option<RecordError>,
}

/// A row as JSON, which may have been put together from columns, and the value that tells its line.
type Row<'a> = (Cow<'a, [u8]>, Node<'a>);

impl Walk<'_> {
    /// Fails if the input has to be refused.
    fn value(&mut self, node: Node, options: &ReadOptions, depth: usize) -> Result<(), RecordError> {
        match (field::find(node, options.notation), node.form()) {
            _ if depth > MAX_DEPTH => return Err(too_deep(self.line_of(node))),
            (Some(found), _) if options.column.is_none() => self.push(node, found, None),
            (None, Form::List) => self.table(node.members().map(|(_, it)| own_row(it)), options, depth)?,
            (None, Form::Map) => self.map(node, options, depth)?,
            _ => {}
        }
        Ok(())
    }

    fn table<'n>(
        &mut self,
        mut rows: impl Iterator<Item = Row<'n>>,
        options: &ReadOptions,
        depth: usize,
    ) -> Result<(), RecordError> {
        let sample: Vec<Row> = rows.by_ref().take(SAMPLE).collect();
        let roles = match Roles::of_rows(sample.iter().map(|(row, _)| Node::Json(row)), options) {
            Err(Unclear(Doubt::Refused, cause)) => return Err(cause),
            roles => roles.ok().filter(|roles| self.accepts(roles)),
        };
        let Some((roles, model)) = roles.map(Arc::new).zip(sample.first().map(|(row, _)| Node::Json(row))) else {
            return sample.into_iter().chain(rows).try_for_each(|(_, anchor)| self.value(anchor, options, depth + 1));
        };
        let layout = Layout::new(model, &roles);
        for (json, anchor) in sample.into_iter().chain(rows) {
            let row = Node::Json(&json);
            let plain = |grid| Ok(Cells::of_grid(grid));
            let found = match layout.plain_boards(row.json()) {
                Some((puzzle, Some(solution))) => {
                    Found { solution: Some(plain(solution).into()), ..plain(puzzle).into() }
                }
                Some((puzzle, None)) if !layout.may_have_solution(row.json(), &roles) => plain(puzzle).into(),
                _ if roles.has_more_puzzles(row) => {
                    self.value(anchor, options, depth + 1)?;
                    continue;
                }
                _ => roles.find(row),
            };
            let fields = (options.wants_fields && !roles.is_bare()).then(|| {
                let (json, roles) = (json.into_owned(), Arc::clone(&roles));
                Arc::new(move || roles.fields(Node::Json(&json)).into_iter().map(Field::into_owned).collect()) as Fields
            });
            self.push(anchor, found, fields);
        }
        Ok(())
    }

    fn map(&mut self, map: Node, options: &ReadOptions, depth: usize) -> Result<(), RecordError> {
        let (members, title): (Vec<Member>, _) = (map.members().collect(), self.scan.title);
        let is_board = |(_, node): &Member| field::find(*node, options.notation).is_some();
        let is_solution = |(key, _): &Member| Title::of(key).is_solution();
        let is_named = |(key, _): &Member| {
            options.column.as_ref().map_or(role_by_name(key) == Role::Puzzle, |it| key.eq_ignore_ascii_case(it))
        };
        if let Some(rows) = split_rows(Node::Members(&members)) {
            return self.table(rows, options, depth);
        }
        match (members.len() <= MAX_KEYS).then(|| Roles::of(Node::Members(&members), options)) {
            Some(Ok(roles)) if roles.is_alone && self.accepts(&roles) && title != Some(Title::Solutions) => {
                return self.table(std::iter::once(own_row(map)), options, depth);
            }
            Some(Err(Unclear(Doubt::Several, cause)))
                if members.iter().filter(|it| is_named(it) && is_board(it)).count() > 1 =>
            {
                return Err(cause);
            }
            Some(Err(Unclear(Doubt::Absent, cause))) => _ = self.absent.get_or_insert(cause),
            _ => {}
        }
        if members.len() > 1 && members.windows(2).all(|pair| are_alike(&pair[0].0, &pair[1].0)) {
            return self.table(members.iter().map(|&(_, it)| own_row(it)), options, depth);
        }
        let has_names = members.iter().any(|it| is_named(it) && matches!(it.1.form(), Form::List | Form::Map));
        let mut counted: Vec<_> = members.iter().filter(|it| !has_names || is_named(it) || is_solution(it)).collect();
        let solutions = members.iter().find(|it| is_solution(it)).map(|&(_, solutions)| solutions);
        let columns: Vec<_> =
            counted.iter().filter(|it| !is_solution(it) && is_column(it.1, solutions, options)).collect();
        if let [(name, puzzles)] = columns[..]
            && name.len() <= MAX_NAME
            && members.iter().filter(|(_, it)| it.form() == puzzles.form()).count() > 1
        {
            let (rows, joined) = joined_rows(*puzzles, &members);
            self.table(rows, options, depth)?;
            counted.retain(|(key, _)| !joined.contains(&**key));
        }
        let stems: HashSet<_> =
            members.iter().filter(|it| !is_solution(it) && is_board(it)).map(|it| stem(&it.0)).collect();
        for member @ (key, node) in counted {
            let is_reached = is_named(member) || (has_names && is_solution(member));
            let options = ReadOptions { column: options.column.clone().filter(|_| !is_reached), ..options.clone() };
            self.scan.title = Title::after(title, Some(Title::of_name(key, is_board(member))));
            match stems.contains(&stem(key)) && options.column.is_none() {
                true => self.push(*node, field::puzzle(*node, options.notation), None),
                false => self.value(*node, &options, depth + 1)?,
            }
        }
        self.scan.title = None;
        Ok(())
    }

    fn accepts(&self, roles: &Roles) -> bool {
        roles.has_board() || !self.needs_boards
    }

    fn push(&mut self, anchor: Node, found: Found, fields: Option<Fields>) {
        let (line, title) = (self.line_of(anchor), self.scan.title.take());
        self.scan.entries.push(Entry { line, rows: 0, title, found, fields });
    }

    fn line_of(&mut self, node: Node) -> u64 {
        let at = place_in(self.text, node.json()).start;
        let between = count_line_ends(&self.text[at.min(self.counted)..at.max(self.counted)]);
        self.scan.lines = if at < self.counted { self.scan.lines - between } else { self.scan.lines + between };
        self.counted = at;
        self.scan.lines + 1
    }
}

fn own_row(node: Node) -> Row {
    (node.json().into(), node)
}

/// The object that has these members, whose names are JSON already.
fn object<'a>(members: impl Iterator<Item = (&'a Vec<u8>, Node<'a>)>) -> Cow<'static, [u8]> {
    let mut json = Vec::with_capacity(256);
    for (name, value) in members {
        for text in [if json.is_empty() { b"{" } else { b"," }, &name[..], b":", value.json()] {
            json.extend_from_slice(text);
        }
    }
    json.extend_from_slice(if json.is_empty() { b"{}" } else { b"}" });
    json.into()
}

fn quoted(name: &str) -> Vec<u8> {
    let mut json = Vec::new();
    escape::json(&mut json, name);
    json
}

/// The rows of `{"columns": [names], "data": [[values]]}`.
fn split_rows<'a>(map: Node<'a>) -> Option<impl Iterator<Item = Row<'a>>> {
    let [names, data] = ["columns", "data"].map(|key| map.get(key).filter(|node| node.form() == Form::List));
    let name = |(_, name): Member| Some(name.text()).filter(|it| it.len() <= MAX_NAME).map(|it| quoted(&it));
    let names: Vec<_> = names?.members().map(name).collect::<Option<_>>()?;
    Some(data?.members().map(move |(_, row)| (object(names.iter().zip(row.members().map(|it| it.1))), row)))
}

/// The rows that a column of puzzles makes with the columns that fit it, and the names of those.
fn joined_rows<'a>(puzzles: Node<'a>, all: &'a [Member]) -> (impl Iterator<Item = Row<'a>>, HashSet<&'a str>) {
    let (keys, anchors): (Vec<_>, Vec<_>) = puzzles.members().unzip();
    let by_key = LazyCell::new(|| keys.iter().zip(0..).collect::<HashMap<_, usize>>());
    // The members of a list have no keys, and those of pandas' columns are all in one order.
    let place_of =
        |place: usize, key| if keys.get(place) == Some(&key) { Some(place) } else { by_key.get(&key).copied() };
    // Each with its row and its column.
    let (mut cells, mut names) = (Vec::new(), Vec::new());
    for (name, column) in all.iter().filter(|(name, it)| it.form() == puzzles.form() && name.len() <= MAX_NAME) {
        let (before, mut own) = (cells.len(), column.members().enumerate());
        let mut add = |(place, (key, cell))| place_of(place, key).map(|row| cells.push((row, names.len(), cell)));
        match own.try_for_each(&mut add) {
            Some(()) if column.form() == Form::Map || cells.len() - before == keys.len() => names.push(&**name),
            _ => cells.truncate(before),
        }
    }
    cells.sort_by_key(|&(row, ..)| row);
    let (spelled, mut cells): (Vec<_>, _) = (names.iter().map(|it| quoted(it)).collect(), cells.into_iter().peekable());
    let rows = anchors.into_iter().enumerate().map(move |(row, anchor)| {
        let own = std::iter::from_fn(|| cells.next_if(|it| it.0 == row));
        (object(own.map(|(_, column, cell)| (&spelled[column], cell))), anchor)
    });
    (rows, names.into_iter().collect())
}

/// Whether it is no board, has one with empty cells among its first members, and numbers them or has their `solutions`.
fn is_column(column: Node, solutions: Option<Node>, options: &ReadOptions) -> bool {
    let (find, mut sample) = (|node| field::find(node, options.notation), column.named_members().take(SAMPLE));
    let is_solved = |(key, _): Member| solutions.is_some_and(|solutions| solutions.get(&key).is_some());
    find(column).is_none()
        && sample.clone().any(|(_, it)| find(it).is_some_and(|found| found.is_open()))
        && (sample.clone().all(|(key, _)| key.contains(char::is_numeric)) || sample.next().is_some_and(is_solved))
}
