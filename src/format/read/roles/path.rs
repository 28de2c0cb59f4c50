//! Where in a row something stands, as in `reward_model.ground_truth.solution`, and what the names there say of it.

use crate::format::read::cells::{array, board::Read, field};
use crate::format::read::node::{Form, Node};
use crate::record::{Field, Role};
use crate::text::words::joined;
use crate::variant::Notation;
use std::borrow::Cow;
use std::collections::HashMap;

const PUZZLES: &str = "puzzle quiz quizz quizze question board sudoku problem mission unsolved";
const SOLUTIONS: &str = "solution answer solved soln <assistant>";
pub const ANSWERS: &str = "answer prediction response output completion solution attempt";
/// The steps into a list of chat messages. The user's turn holds the puzzle, and the assistant's the solution.
pub const USER: &str = "<user>";
pub const ASSISTANT: &str = "<assistant>";

/// Letter case and a plural make no difference.
pub fn is_among(name: &str, names: &str) -> bool {
    let (name, singular) = (name.trim(), name.trim().strip_suffix(['s', 'S']).unwrap_or(name));
    names.split(' ').any(|known| known.eq_ignore_ascii_case(name) || known.eq_ignore_ascii_case(singular))
}

/// What a name says of its column.
pub fn role_by_name(name: &str) -> Role {
    let roles = [(PUZZLES, Role::Puzzle), (SOLUTIONS, Role::Solution), ("regions", Role::Rules)];
    roles.into_iter().find(|(names, _)| is_among(name, names)).map_or(Role::Other, |(_, role)| role)
}

/// A name without its digits. `day1` and `day2` are siblings, and so are the cells `r1c1` and `r9c9`.
pub fn stem(name: &str) -> String {
    name.replace(|found: char| found.is_ascii_digit(), "")
}

/// Whether two names have the same [`stem`].
pub fn are_alike(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.bytes().filter(|byte| !byte.is_ascii_digit()));
    one.eq(other)
}

/// The name for a field that has none, at this place from 0.
pub fn unnamed(place: usize, role: Role) -> Cow<'static, str> {
    match role {
        Role::Puzzle => "puzzle".into(),
        Role::Solution => "solution".into(),
        Role::Rules => "regions".into(),
        Role::Other => format!("column{}", place + 1).into(),
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Path {
    pub steps: Vec<String>,
    /// The columns of a board that has one for each cell. The first is its only step.
    pub cells: Vec<String>,
}

impl Path {
    pub fn new(parent: &[String], last: &str) -> Self {
        Self { steps: [parent, &[last.into()]].concat(), cells: Vec::new() }
    }

    pub fn parent(&self) -> &[String] {
        self.steps.split_last().map_or(&[], |(_, parent)| parent)
    }

    pub fn last(&self) -> &str {
        self.steps.last().map_or("", |last| last.trim())
    }

    /// As the user would write it.
    pub fn name(&self) -> String {
        joined(".", self.steps.iter().filter(|step| ![USER, ASSISTANT].contains(&step.as_str())))
    }

    /// What its innermost telling name says of it.
    pub fn role(&self) -> Role {
        let is_number = |sign: char| !self.cells.is_empty() && !sign.is_alphabetic();
        let mut roles = self.steps.iter().rev().map(|step| role_by_name(step.trim_end_matches(is_number)));
        roles.find(|&role| role != Role::Other).unwrap_or(Role::Other)
    }

    /// Whether the user means just this path by a name, or else whether it has those steps among others.
    pub fn is_called(&self, wanted: &str, exactly: bool) -> bool {
        let [name, wanted] = [&self.name(), wanted].map(|name| format!(".{}.", name.trim().to_lowercase()));
        if exactly { name == wanted } else { name.contains(&wanted) }
    }

    pub fn begins_at(&self, column: &str) -> bool {
        self.steps.first().is_none_or(|first| first == column) || self.cells.iter().any(|cell| cell == column)
    }

    pub fn find<'a>(&self, row: Node<'a>, notation: Notation) -> Option<Node<'a>> {
        self.steps.iter().try_fold(row, |node, step| member(node, step, notation))
    }

    /// The stored solution there, right or wrong, unless there is none.
    pub fn solution(&self, row: Node, notation: Notation) -> Option<Read> {
        match self.spread(row, notation) {
            Some(Ok(cells)) if cells.values.iter().all(|&value| value == 0) => None,
            spread => spread.or_else(|| field::solution(self.find(row, notation)?, notation)),
        }
    }

    /// How many members its parent has.
    pub fn siblings(&self, row: Node, notation: Notation) -> usize {
        let parent = self.parent().iter().try_fold(row, |node, step| member(node, step, notation));
        parent.map_or(0, |parent| parent.members().count())
    }

    /// Whether the cells' names put them in another order. `r1c2` or `r2c1` may follow `r1c1`, and `A2` or `B1` may
    /// follow `A1`.
    pub fn is_out_of_order(&self) -> bool {
        let are_pairs = self.cells.iter().all(|name| name.len() == 2);
        let numbers = |name: &String| match are_pairs {
            true => name.bytes().map(u64::from).collect(),
            false => name.split(|it: char| !it.is_ascii_digit()).flat_map(str::parse).collect(),
        };
        let all: Vec<Vec<u64>> = self.cells.iter().map(numbers).collect();
        let are_numbered = are_pairs || self.cells.iter().all(|name| are_alike(name, &self.cells[0]));
        are_numbered && !all.is_sorted() && !all.is_sorted_by(|one, next| one.iter().rev().le(next.iter().rev()))
    }

    /// The board in its columns, if it has one for each cell.
    pub fn spread(&self, row: Node, notation: Notation) -> Option<Read> {
        let columns: HashMap<_, _> = (!self.cells.is_empty()).then(|| row.members().collect())?;
        let cells: Vec<Node> = self.cells.iter().filter_map(|name| columns.get(name.as_str()).copied()).collect();
        Some(array::of_cells(&cells, notation))
    }
}

/// A speaker's turn is the last, or the user's last that holds a board, since examples come first.
pub fn member<'a>(node: Node<'a>, step: &str, notation: Notation) -> Option<Node<'a>> {
    let speakers = match step {
        USER => "user human",
        ASSISTANT => "assistant gpt model",
        key => return node.get(key),
    };
    let messages = node.members().filter_map(|(_, it)| message(it)).filter(|it| is_among(&it.0.text(), speakers));
    // The content may be a list of parts.
    let text =
        |(_, content): (_, Node<'a>)| content.members().filter_map(|it| it.1.get("text")).last().unwrap_or(content);
    let turns: Vec<Node> = messages.map(text).collect();
    let has_board = |turn: &&Node| turns.len() > 1 && step == USER && field::find(**turn, notation).is_some();
    turns.iter().rfind(has_board).or(turns.last()).copied()
}

/// Whose a chat message is, and what it says.
fn message(node: Node) -> Option<(Node, Node)> {
    node.get("role").zip(node.get("content")).or_else(|| node.get("from").zip(node.get("value")))
}

pub fn is_chat(list: Node) -> bool {
    list.form() == Form::List && list.members().next().is_some_and(|(_, it)| message(it).is_some())
}

/// The text in a record's fields under a name or a path. Of a chat, it is the assistant's.
pub fn text_at<'a>(fields: &'a [Field], path: &str, notation: Notation) -> Option<Cow<'a, str>> {
    let node = Node::Fields(fields).get(path).or_else(|| path.split('.').try_fold(Node::Fields(fields), Node::get))?;
    Some(if is_chat(node) { member(node, ASSISTANT, notation)? } else { node }.text())
}
