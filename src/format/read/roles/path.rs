//! Where in a row something stands, as in `reward_model.ground_truth.solution`.

use super::names::role_by_name;
use crate::format::read::cells::{Found, Read, array, field};
use crate::format::read::node::{Form, Node};
use crate::record::{Field, Role};
use crate::text::words::joined;
use crate::variant::Notation;
use std::borrow::Cow;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(pub Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Key(String),
    /// A list's member, from 0.
    Place(usize),
    /// In a list of chat messages, the user's turn holds the puzzle, and the assistant's the solution.
    Turn(Role),
    /// The keys of a board that has a column for each cell.
    Cells(Vec<String>),
}

impl Path {
    pub fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }

    /// Each step's name. A list's members count from 0, and a turn has none.
    pub fn names(&self) -> impl DoubleEndedIterator<Item = Cow<'_, str>> + Clone {
        self.0.iter().filter_map(|step| match step {
            Step::Key(name) => Some(name.into()),
            Step::Place(place) => Some(place.to_string().into()),
            Step::Cells(names) => Some((&names[0]).into()),
            Step::Turn(_) => None,
        })
    }

    pub fn name(&self) -> String {
        joined(".", self.names())
    }

    pub fn last_name(&self) -> Cow<'_, str> {
        self.names().next_back().unwrap_or_default()
    }

    pub fn is_turn(&self, speaker: Role) -> bool {
        self.0.last() == Some(&Step::Turn(speaker))
    }

    pub fn is_spread(&self) -> bool {
        matches!(self.0.last(), Some(Step::Cells(_)))
    }

    /// What its innermost telling name says of it.
    pub fn role(&self) -> Role {
        let role = |step: &Step| match step {
            Step::Key(name) => role_by_name(name),
            Step::Cells(names) => role_by_name(names[0].trim_end_matches(|found: char| !found.is_alphabetic())),
            Step::Turn(Role::Solution) => Role::Solution,
            Step::Turn(_) | Step::Place(_) => Role::Other,
        };
        self.0.iter().rev().map(role).find(|&role| role != Role::Other).unwrap_or(Role::Other)
    }

    /// How many steps stand around those that the user named, if it has them: none for the very path.
    pub fn distance_from(&self, wanted: &str) -> Option<usize> {
        let (name, wanted) =
            (format!(".{}.", self.name().to_lowercase()), format!(".{}.", wanted.trim().to_lowercase()));
        name.contains(&wanted).then(|| name.matches('.').count() - wanted.matches('.').count())
    }

    /// Whether it begins in the column with this place and name.
    pub fn begins_at(&self, place: usize, name: &str) -> bool {
        match self.0.first() {
            Some(Step::Key(key)) => key == name,
            Some(Step::Place(at)) => *at == place,
            Some(Step::Cells(keys)) => keys.iter().any(|key| key == name),
            Some(Step::Turn(_)) | None => true,
        }
    }

    /// What stands there. Of cells, it is the row that has them.
    pub fn find<'a>(&self, row: Node<'a>, notation: Notation) -> Option<Node<'a>> {
        self.0.iter().try_fold(row, |node, step| match step {
            Step::Key(name) => node.get(name),
            Step::Place(place) => Some(node.members().nth(*place).filter(|_| node.form() == Form::List)?.1),
            Step::Turn(role) => turn(node, *role, notation),
            Step::Cells(_) => Some(node),
        })
    }

    pub fn puzzle(&self, row: Node, notation: Notation) -> Option<Found> {
        let node = self.find(row, notation)?;
        let Some(Step::Cells(names)) = self.0.last() else { return Some(field::puzzle(node, notation)) };
        Some(cells(node, names, notation).into())
    }

    pub fn solution(&self, row: Node, notation: Notation) -> Option<Read> {
        let node = self.find(row, notation)?;
        let Some(Step::Cells(names)) = self.0.last() else { return field::solution(node, notation) };
        Some(cells(node, names, notation)).filter(|read| !read.as_ref().is_ok_and(|it| it.empty_cells() == names.len()))
    }
}

fn cells(row: Node, names: &[String], notation: Notation) -> Read {
    let columns = row.members().skip_while(|(key, _)| *key != names[0]).take(names.len());
    if columns.clone().map(|(key, _)| key).eq(names.iter().map(String::as_str)) {
        array::of_cells(columns.map(|(_, cell)| cell), notation)
    } else {
        array::of_cells(names.iter().filter_map(|name| row.get(name)), notation)
    }
}

/// Whose a chat message is, and what it says.
fn message(node: Node) -> Option<(Role, Node)> {
    let (speaker, content) =
        node.get("role").zip(node.get("content")).or_else(|| node.get("from").zip(node.get("value")))?;
    let role = match &*speaker.text().to_lowercase() {
        "user" | "human" => Role::Puzzle,
        "assistant" | "gpt" | "model" => Role::Solution,
        _ => Role::Other,
    };
    // The content may be a list of parts.
    Some((role, content.members().filter_map(|(_, part)| part.get("text")).last().unwrap_or(content)))
}

pub fn is_chat(list: Node) -> bool {
    list.form() == Form::List && list.members().next().is_some_and(|(_, first)| message(first).is_some())
}

/// The speaker's last turn that holds a board, since examples come first. Failing that, just the last.
pub fn turn(chat: Node, role: Role, notation: Notation) -> Option<Node> {
    let turns: Vec<Node> =
        chat.members().filter_map(|(_, node)| message(node)).filter(|it| it.0 == role).map(|it| it.1).collect();
    let has_board = |turn: &&Node| turns.len() > 1 && role == Role::Puzzle && field::find(**turn, notation).is_some();
    turns.iter().rfind(has_board).or(turns.last()).copied()
}

/// The text in a record's fields under a name or a path. Of a chat, it is the assistant's.
pub fn text_at<'a>(fields: &'a [Field], path: &str, notation: Notation) -> Option<Cow<'a, str>> {
    let member =
        |node: Node<'a>, name: &str| node.get(name).or_else(|| Some(node.members().nth(name.parse().ok()?)?.1));
    let row = Node::Fields(fields);
    let node = row.get(path).or_else(|| path.split('.').try_fold(row, member))?;
    Some(if is_chat(node) { turn(node, Role::Solution, notation)? } else { node }.text())
}
