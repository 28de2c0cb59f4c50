//! Which members of an object or a row are its puzzle and its solution, and what its other fields are.

use super::scan::Form;
use super::tree::{Node, Parser, Value, split, unquoted};
use crate::board::{Grid, Puzzle};
use crate::format::read::item::Title;
use crate::format::read::text::{ROWS_AHEAD, Role, decode};
use crate::record::{self, Field, RecordError};
use serde_json::value::RawValue;

/// An object or a row that is one record.
pub struct Record {
    pub board: Result<Puzzle, RecordError>,
    pub solution: Option<Result<Grid, RecordError>>,
    /// The places of the puzzle and of the solution among the members.
    pub places: (usize, Option<usize>),
}

impl Record {
    /// `None` if the object is a collection of records, or has none. With `only_named`, a puzzle needs its key.
    pub fn of_object(members: &[Node], only_named: bool, is_code: bool) -> Option<Self> {
        let all = |test: fn(&Node) -> bool| (0..members.len()).filter(move |&place| test(&members[place]));
        let mut named = all(|node| node.role == Role::Puzzle && node.is_open());
        let mut nested = all(|node| node.role != Role::Solution && !node.is_board() && node.has_board());
        let has_column = nested.clone().any(|place| members[place].role == Role::Puzzle);
        let puzzle = match (named.next(), named.next(), named.next()) {
            (Some(_), ..) if has_column => return None,
            (Some(first), Some(second), None) if members[first].board() != members[second].board() => {
                let board = Err(RecordError::new("two keys could each hold the puzzle; choose one with --column"));
                return Some(Self { board, solution: None, places: (first, None) });
            }
            (Some(first), _, None) => first,
            (Some(_), ..) => return None,
            _ if has_numbered_boards(members) => return None,
            _ => {
                let mut open = all(|node| node.role == Role::Other && node.is_open()).filter(|_| !only_named);
                let full = all(|node| node.role == Role::Puzzle && node.is_board()).next();
                // In a program, a name and a colon may declare a variable.
                let may_lack =
                    |&place: &usize| !is_code || members[place].is_string() || members[place].row().is_some();
                let lacking = all(|node| node.role == Role::Puzzle).find(may_lack);
                let mut others = all(|node| node.role == Role::Other && node.is_full()).filter(|_| !only_named);
                match (open.next(), open.next(), nested.next(), nested.next()) {
                    (Some(only), None, None, _) => only,
                    (None, _, Some(wrapper), None) if is_wrapper(&members[wrapper]) && (has_column || !only_named) => {
                        solution_place(members, wrapper).map(|_| wrapper)?
                    }
                    (None, _, None, _) => full.or(lacking).or(others.next().filter(|_| others.next().is_none()))?,
                    _ => full.filter(|_| !has_column)?,
                }
            }
        };
        Some(Self::at(members, (puzzle, solution_place(members, puzzle))))
    }

    /// An object that has the solution of its siblings' [`usual_keys`] and no puzzle, which that must not stand in for.
    pub fn of_lone_solution(members: &[Node], [puzzle, solution]: &[String; 2]) -> Option<Self> {
        let place = |key: &str| members.iter().position(|member| member.key.as_deref() == Some(key));
        let has_puzzle = members.iter().any(|member| member.is_open() || member.role == Role::Puzzle);
        let solution = place(solution).filter(|&place| members[place].is_full() && !has_puzzle)?;
        let record = Self::at(members, (place(puzzle).unwrap_or(members.len()), Some(solution)));
        let board =
            if place(puzzle).is_some() { record.board } else { Err(RecordError::new("a solution, but no puzzle")) };
        Some(Self { board, ..record })
    }

    /// The record whose puzzle and solution are at these places.
    pub fn at(members: &[Node], places: (usize, Option<usize>)) -> Self {
        let board = |node: &Node| if node.is_board() { node.board() } else { lone(node).unwrap_or(node).board() };
        let too_few = |place: usize| Err(RecordError::count(members.len(), "field", place + 1));
        let solution =
            places.1.and_then(|place| members.get(place)).filter(|node| !matches!(node.value, Value::Cell(_)));
        let solution = solution.map(|node| board(node).map(|board| board.givens()));
        let slipped =
            places.1.filter(|&place| place >= members.len() && members.get(places.0).is_some_and(Node::is_full));
        let board = slipped.map_or_else(|| members.get(places.0).map_or_else(|| too_few(places.0), board), too_few);
        Self { board, solution, places }
    }
}

/// The only board in a value, at any depth.
fn lone<'a>(node: &'a Node) -> Option<&'a Node<'a>> {
    if let [only] = node.boards()[..] { Some(only) } else { None }
}

/// Whether it is something around one puzzle, and not a column whose other puzzles are damaged.
fn is_wrapper(node: &Node) -> bool {
    let is_column = node.members().len() > 1 && matches!(node.value, Value::List(_)) && node.role == Role::Puzzle;
    lone(node).is_some_and(Node::is_open) && !is_column && !has_numbered_boards(node.members())
}

fn solution_place(members: &[Node], puzzle: usize) -> Option<usize> {
    // A key called `solutions` may count them, and one called `solved` may say yes or no.
    let is_plain = |node: &Node| node.key.as_ref().is_some_and(|key| key.eq_ignore_ascii_case("solution"));
    let is_text = |node: &Node| matches!(node.value, Value::Scalar) && node.is_string();
    let signs: [&dyn Fn(&Node) -> bool; 4] = [
        &|node| node.role == Role::Solution && (node.is_board() || lone(node).is_some()),
        &|node| {
            node.role == Role::Solution
                && (node.row().is_some() || (is_text(node) && (is_plain(node) || node.written.len() > 20)))
        },
        &|node| node.is_full() && !members[puzzle].is_full(),
        &|node| node.is_board() && node.key.as_ref().is_some_and(|key| Title::of(key).is_solution()),
    ];
    signs.iter().find_map(|sign| (0..members.len()).find(|&place| place != puzzle && sign(&members[place])))
}

/// What keys such as `day1` and `day2`, or two hashes, have in common. A key with no digit has no shape.
pub fn key_shape(node: &Node) -> Option<String> {
    let key = node.key.as_ref().filter(|key| key.contains(|found: char| found.is_ascii_digit()))?;
    Some(key.replace(|found: char| found.is_ascii_hexdigit(), ""))
}

/// Whether a board's key has the shape of another key.
fn has_numbered_boards(members: &[Node]) -> bool {
    let shape = members.iter().filter(|node| node.is_board()).find_map(key_shape);
    shape.is_some() && members.iter().filter(|node| key_shape(node) == shape).nth(1).is_some()
}

/// The keys under which the first of some objects have a puzzle and its solution, where the names do not tell.
pub fn usual_keys(objects: &[Node]) -> Option<[String; 2]> {
    objects.iter().take(ROWS_AHEAD + 1).find_map(|object| {
        let Value::Map(members) = &object.value else { return None };
        let (puzzle, solution) = Record::of_object(members, false, false)?.places;
        let (puzzle, solution) = (&members[puzzle], &members[solution?]);
        let keys = [puzzle.key.as_deref()?.to_owned(), solution.key.as_deref()?.to_owned()];
        (puzzle.role == Role::Other && puzzle.is_open() && solution.is_full()).then_some(keys)
    })
}

/// Where the rows of a list have their puzzle and their solution, if it is a table: `[[1, P, S], [2, P, S]]`.
pub fn row_places(rows: &[Node], column: Option<&str>) -> Option<(usize, Option<usize>)> {
    let rows =
        rows.iter().filter(|row| matches!(row.value, Value::List(_)) && row.members().iter().any(Node::is_board));
    if let Some(number) = column.and_then(|column| column.parse::<usize>().ok()?.checked_sub(1)) {
        return Some((
            number,
            rows.clone().next()?.members().iter().position(Node::is_full).filter(|&full| full != number),
        ));
    }
    let places = |row: &Node| {
        let mut open = (0..row.members().len()).filter(|&place| row.members()[place].is_open());
        let puzzle = open.next().filter(|_| open.next().is_none() && row.members().len() > 1)?;
        Some((puzzle, row.members().iter().position(Node::is_full)))
    };
    let found: Vec<_> = rows.clone().filter_map(places).collect();
    let best = found.iter().find(|(_, solution)| solution.is_some()).or(found.first()).copied();
    best.filter(|(_, solution)| found.len() * 2 + usize::from(solution.is_some()) > rows.count())
}

/// Every member of a record's text but its puzzle, with its type.
pub fn fields(text: &[u8], (puzzle, solution): (usize, Option<usize>)) -> Vec<Field<'_>> {
    let parser = Parser { text, is_code: true, options: None };
    let members = split(text, 0..text.len()).unwrap_or_else(|| parser.scan(0..text.len(), Form::Sound, 0));
    let field = |(place, member): (usize, super::scan::Member)| {
        let name =
            if member.key.is_empty() { format!("column{}", place + 1).into() } else { unquoted(&text[member.key]) };
        Field::new(
            name,
            typed(&text[member.at]),
            if Some(place) == solution { crate::record::Role::Solution } else { crate::record::Role::Other },
        )
    };
    members.into_iter().enumerate().filter(|(place, _)| *place != puzzle).map(field).collect()
}

fn typed(written: &[u8]) -> record::Value<'_> {
    let text = decode(written);
    match &*text {
        "" | "null" | "None" => record::Value::Null,
        "true" | "True" => true.into(),
        "false" | "False" => false.into(),
        _ if text.starts_with(['"', '\'']) || serde_json::from_str::<&RawValue>(&text).is_err() => {
            record::Value::Text(unquoted(written))
        }
        // No string has a line end in it, so those here stand between values.
        _ if text.contains(['\n', '\r']) => {
            record::Value::Json(text.split(['\n', '\r']).map(str::trim).collect::<String>().into())
        }
        _ => {
            let number =
                text.parse::<f64>().ok().filter(|number| number.to_string() == text).map(record::Value::Number);
            text.parse().ok().map(record::Value::Integer).or(number).unwrap_or(record::Value::Json(text))
        }
    }
}
