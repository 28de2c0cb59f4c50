//! What the first rows of an input hold, at each path.

use super::names::{column_number, stem};
use super::path::{Path, Step, is_chat, turn};
use super::rules;
use crate::format::constraints;
use crate::format::read::cells::{self, Cells, Found, array, field};
use crate::format::read::node::{Form, Member, Node};
use crate::format::read::options::ReadOptions;
use crate::record::Role;
use crate::variant::Notation;
use std::collections::HashMap;

/// How deep in a row a board is looked for, and how many members show what a list holds.
const MAX_NESTING: usize = 8;
const PROBED: usize = 16;
/// A map inside a row that has more keys than this is a list by other means.
const MAX_KEYS: usize = 1024;

/// What stands at a path, from the least telling to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    #[default]
    Empty,
    Other,
    Regions,
    DamagedSolution,
    DamagedPuzzle,
    Full,
    /// A board with empty cells.
    Open,
    /// A list of puzzles.
    Collection,
}

#[derive(Clone, Debug, Default)]
pub struct Candidate {
    pub path: Path,
    pub content: Content,
    /// Whether a board has words around it.
    pub is_in_prose: bool,
    /// Whether its board could be a solution with a slip, or in prose its last one.
    pub is_nearly_full: bool,
    /// Whether it has one of the texts that state constraints.
    pub is_stated: bool,
    /// The first whole board, and the length of its text.
    pub board: Option<(Cells, usize)>,
}

/// Every path of some rows, in order of first appearance.
#[derive(Default)]
pub struct Survey {
    pub options: ReadOptions,
    /// That of the last row.
    notation: Notation,
    /// Whether some row says its own size or variant, and whether one names a kind of constraint.
    pub states_rules: bool,
    pub has_theme: bool,
    pub candidates: Vec<Candidate>,
    places: HashMap<Path, usize>,
    /// The names of the first row's columns.
    pub columns: Vec<String>,
}

impl Survey {
    pub fn new(options: &ReadOptions) -> Self {
        Self { options: options.clone(), ..Self::default() }
    }

    pub fn add(&mut self, row: Node) {
        if self.columns.is_empty() && row.form() == Form::Map {
            self.columns = row.members().map(|(name, _)| name.into_owned()).collect();
        }
        // A row that contradicts the options still shows where its boards are.
        let own = rules::notation_of(row, &self.options).or_else(|_| rules::notation_of(row, &ReadOptions::default()));
        self.notation = own.unwrap_or(self.options.notation);
        self.states_rules |= self.notation != self.options.notation || rules::has_variant(row);
        self.has_theme |= rules::theme_of(row).is_some();
        self.visit(row, Path::default());
    }

    fn visit(&mut self, node: Node, path: Path) {
        let (is_row, notation) = (path.0.is_empty(), self.notation);
        if let Some(found) = field::find(node, notation) {
            return self.note_board(path, &found, &node.text());
        }
        match node.form() {
            _ if path.0.len() > MAX_NESTING => {}
            Form::List if is_chat(node) => {
                for role in [Role::Puzzle, Role::Solution] {
                    if let Some(turn) = turn(node, role, notation) {
                        self.visit(turn, path.then(Step::Turn(role)));
                    }
                }
            }
            // A row may be a list of its fields, as in `[7, puzzle, solution]`.
            Form::List if is_row && node.members().nth(PROBED).is_none() && puzzles_in(node, notation) <= 1 => {
                for (place, (_, member)) in node.members().enumerate() {
                    self.visit(member, path.then(Step::Place(place)));
                }
            }
            Form::Map if node.members().next().is_some() && (is_row || node.members().nth(MAX_KEYS).is_none()) => {
                let members: Vec<Member> = node.members().collect();
                self.note_spread(&members, &path);
                for (name, member) in members {
                    self.visit(member, path.then(Step::Key(name.into_owned())));
                }
            }
            Form::List | Form::Map if puzzles_in(node, notation) > 0 => self.note(path, Content::Collection),
            _ => match node.members().next().and_then(|(_, first)| Some((field::find(first, notation)?, first))) {
                Some((found, first)) if path.role() == Role::Solution => self.note_board(path, &found, &first.text()),
                Some(_) if path.role() == Role::Puzzle => self.note(path, Content::Collection),
                _ if matches!(node.text().trim(), "" | "[]" | "{}") => self.note(path, Content::Empty),
                _ => self.note(path, Content::Other),
            },
        }
    }

    /// Notes the boards that have a column for each cell. Their names differ only in digits, or are `A1` to `I9`. The
    /// user may give the first by its number.
    fn note_spread(&mut self, members: &[Member], path: &Path) {
        let (notation, cells) = (self.notation, self.notation.cells());
        let is_square = |name: &str| name.len() == 2 && name.ends_with(|found: char| found.is_ascii_digit());
        let is_alike = |(one, _): &Member, (next, _): &Member| {
            members.len() == cells || stem(one) == stem(next) || (is_square(one) && is_square(next))
        };
        let number = self.options.column.as_deref().and_then(column_number).filter(|_| path.0.is_empty());
        let chosen = number.and_then(|first| members.get(first..)?.get(..cells));
        let runs = members.chunk_by(is_alike).filter(|run| run.len() == cells || run.len() == 2 * cells);
        for columns in runs.flat_map(|run| run.chunks(cells)).chain(chosen) {
            let values = columns.iter().map(|&(_, cell)| cell);
            if values.clone().filter(|&cell| array::mark(cell, notation).is_ok()).count() * 4 >= cells * 3 {
                let path = path.then(Step::Cells(columns.iter().map(|(name, _)| name.to_string()).collect()));
                match &*values.clone().map(Node::text).collect::<String>() {
                    "" => self.note(path, Content::Empty),
                    text => self.note_board(
                        path,
                        &Found::from(array::of_cells(values, notation)).written_as(text, notation),
                        text,
                    ),
                }
            }
        }
    }

    fn note_board(&mut self, path: Path, found: &Found, text: &str) {
        let is_stated = constraints::find(text).is_some() || constraints::is_one(text);
        let is_in_prose = cells::has_prose(text, self.notation) && !constraints::is_one(text);
        let letters: Vec<u8> = text.bytes().filter(u8::is_ascii_alphanumeric).take(self.notation.cells() + 1).collect();
        let content = match &found.puzzle {
            _ if !is_stated && cells::are_regions(&letters, self.notation.rules.size) => Content::Regions,
            Ok(cells) if cells.empty_cells() == 0 => Content::Full,
            Ok(_) => Content::Open,
            Err(_) if found.is_full || cells::is_rounded(text, self.notation) => Content::DamagedSolution,
            Err(_) => Content::DamagedPuzzle,
        };
        let is_nearly_full = found.is_full || (is_in_prose && matches!(found.solution, Some(Ok(_))));
        let board = found.puzzle.clone().ok().map(|cells| (cells, text.len()));
        self.keep(Candidate { path, content, is_in_prose, is_nearly_full, is_stated, board });
    }

    fn note(&mut self, path: Path, content: Content) {
        self.keep(Candidate { path, content, ..Candidate::default() });
    }

    /// The first whole board at a path settles what stands there, since a later solution may be wrong in any way.
    fn keep(&mut self, seen: Candidate) {
        let place = *self.places.entry(seen.path.clone()).or_insert(self.candidates.len());
        match self.candidates.get_mut(place) {
            Some(known) if known.content < Content::Full && seen.content > known.content => *known = seen,
            Some(_) => {}
            None => self.candidates.push(seen),
        }
    }
}

/// How many puzzles the first members are. One that lies deeper counts as many.
fn puzzles_in(list: Node, notation: Notation) -> usize {
    let count = |(_, member): Member| match field::find(member, notation) {
        Some(found) => usize::from(!found.is_full),
        None => 2 * usize::from(holds_puzzle(member, notation, MAX_NESTING)),
    };
    list.members().take(PROBED).map(count).sum()
}

/// Whether a board with empty cells lies in the first members, at any depth.
fn holds_puzzle(node: Node, notation: Notation, depth: usize) -> bool {
    match field::find(node, notation) {
        Some(found) => found.puzzle.is_ok_and(|cells| cells.empty_cells() > 0),
        None => depth > 0 && node.members().take(4 * PROBED).any(|it| holds_puzzle(it.1, notation, depth - 1)),
    }
}
