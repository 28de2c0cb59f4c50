//! What the first rows of an input hold, at each path.

use super::names::stem;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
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

#[derive(Clone, Debug)]
pub struct Candidate {
    pub path: Path,
    pub content: Content,
    /// Whether a board has words around it.
    pub is_in_prose: bool,
    /// Whether its board is, or in prose its last one.
    pub is_nearly_full: bool,
    /// Whether it is one of the texts that state constraints.
    pub is_stated: bool,
    /// The first whole board, and the length of its text.
    pub board: Option<(Cells, usize)>,
}

/// Whether rows say their own size and variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OwnRules {
    /// None of the sample does, but a later one may.
    #[default]
    Possible,
    Stated,
    /// Its `variant` holds no word of ours.
    Ignored,
    /// Its `variant` names a kind of constraint, such as `killer`, which only the constraints themselves can state.
    Themed,
}

/// Every path of some rows, in order of first appearance.
pub struct Survey {
    options: ReadOptions,
    /// That of the last row.
    notation: Notation,
    pub rules: OwnRules,
    pub candidates: Vec<Candidate>,
    places: HashMap<Path, usize>,
    /// The names of the first row's columns.
    pub columns: Vec<String>,
    /// The column, from 0, that the user gave by its number. It may be the first of a board's.
    number: Option<usize>,
}

impl Survey {
    pub fn new(options: &ReadOptions, number: Option<usize>) -> Self {
        let (rules, candidates, places, columns) = Default::default();
        Self { options: options.clone(), notation: options.notation, rules, candidates, places, columns, number }
    }

    pub fn add(&mut self, row: Node) {
        if self.columns.is_empty() && row.form() == Form::Map {
            self.columns = row.members().map(|(name, _)| name.into_owned()).collect();
        }
        // A row that contradicts the options still shows where its boards are.
        let free = ReadOptions::default();
        let own = rules::notation_of(row, &self.options).or_else(|_| rules::notation_of(row, &free));
        self.notation = own.unwrap_or(self.options.notation);
        let variant =
            row.get(rules::VARIANT).map(|field| field.text().is_empty() || rules::variant_in(field).is_some());
        self.rules = match variant {
            _ if self.rules == OwnRules::Stated || self.notation != self.options.notation => OwnRules::Stated,
            Some(true) => OwnRules::Stated,
            Some(false) if self.rules == OwnRules::Themed || rules::theme_of(row).is_some() => OwnRules::Themed,
            Some(false) => OwnRules::Ignored,
            None => self.rules,
        };
        self.visit(row, Path::default());
    }

    fn visit(&mut self, node: Node, path: Path) {
        let is_row = path.0.is_empty();
        if let Some(found) = field::find(node, self.notation) {
            return self.note_board(path, &found, &node.text());
        }
        match node.form() {
            Form::List if is_chat(node) => {
                for role in [Role::Puzzle, Role::Solution] {
                    if let Some(turn) = turn(node, role, self.notation) {
                        self.visit_within(turn, path.then(Step::Turn(role)));
                    }
                }
            }
            // A row may be a list of its fields, as in `[7, puzzle, solution]`.
            Form::List if is_row && node.members().nth(PROBED).is_none() && self.puzzles_in(node, true) <= 1 => {
                for (place, (_, member)) in node.members().enumerate() {
                    self.visit(member, path.then(Step::Place(place)));
                }
            }
            Form::Map if is_row || node.members().nth(MAX_KEYS).is_none() => {
                let members: Vec<Member> = node.members().collect();
                self.note_spread(&members, &path);
                if members.is_empty() {
                    self.note(path.clone(), Content::Empty);
                }
                for (name, member) in members {
                    self.visit_within(member, path.then(Step::Key(name.into_owned())));
                }
            }
            Form::List | Form::Map if self.puzzles_in(node, false) > 0 => self.note(path, Content::Collection),
            Form::List if let Some((_, first)) = node.members().next() => match field::find(first, self.notation) {
                Some(found) if path.role() == Role::Solution => self.note_board(path, &found, &first.text()),
                Some(_) if path.role() == Role::Puzzle => self.note(path, Content::Collection),
                _ => self.note(path, Content::Other),
            },
            _ => self.note(path, if matches!(node.text().trim(), "" | "[]") { Content::Empty } else { Content::Other }),
        }
    }

    fn visit_within(&mut self, node: Node, path: Path) {
        if path.0.len() <= MAX_NESTING {
            self.visit(node, path);
        }
    }

    /// How many puzzles the first members hold. If `are_fields`, one that lies deeper counts as many.
    fn puzzles_in(&self, list: Node, are_fields: bool) -> usize {
        let count = |(_, member): Member| match field::find(member, self.notation) {
            Some(found) => usize::from(content_of(&found, &member.text(), self.notation) != Content::Full),
            None => usize::from(holds_puzzle(member, self.notation, MAX_NESTING)) * (1 + usize::from(are_fields)),
        };
        let is_damaged_solution =
            |(_, member): &Member| cells::looks_full(&member.text(), self.notation) && member.form() == Form::Text;
        list.members().take(PROBED).filter(|member| !is_damaged_solution(member)).map(count).sum()
    }

    /// Notes the boards that have a column for each cell. Their names differ only in digits, or are `A1` to `I9`.
    fn note_spread(&mut self, members: &[Member], path: &Path) {
        let cells = self.notation.cells();
        if members.len() < cells {
            return;
        }
        let is_square = |name: &str| name.len() == 2 && name.ends_with(|found: char| found.is_ascii_digit());
        let is_alike =
            |(one, _): &Member, (next, _): &Member| stem(one) == stem(next) || (is_square(one) && is_square(next));
        let (mut starts, mut start) = (Vec::from_iter(self.number.filter(|_| path.0.is_empty())), 0);
        for run in members.chunk_by(is_alike) {
            if run.len() == cells || run.len() == 2 * cells {
                starts.extend((start..start + run.len()).step_by(cells));
            }
            start += run.len();
        }
        if starts.is_empty() && members.len() == cells {
            starts.push(0);
        }
        for columns in starts.into_iter().filter_map(|start| members.get(start..)?.get(..cells)) {
            let values = columns.iter().map(|&(_, cell)| cell);
            if values.clone().filter(|&cell| array::mark(cell, self.notation).is_ok()).count() * 4 >= cells * 3 {
                let path = path.then(Step::Cells(columns.iter().map(|(name, _)| name.to_string()).collect()));
                let text: String = values.clone().map(Node::text).collect();
                match array::of_cells(values, self.notation) {
                    Ok(board) if board.empty_cells() == cells && text.is_empty() => self.note(path, Content::Empty),
                    read => self.note_board(path, &read.into(), &text),
                }
            }
        }
    }

    fn note_board(&mut self, path: Path, found: &Found, text: &str) {
        let (content, is_stated) =
            (content_of(found, text, self.notation), constraints::find(text).is_some() || constraints::is_one(text));
        let is_in_prose = cells::has_prose(text, self.notation) && !constraints::is_one(text);
        let board = found.puzzle.clone().ok().map(|cells| (cells, text.len()));
        let last = found.solution.as_ref().filter(|_| is_in_prose).unwrap_or(&found.puzzle);
        let is_nearly_full = last.as_ref().is_ok_and(|cells| cells.is_nearly_full(self.notation));
        self.keep(Candidate { path, content, is_in_prose, is_nearly_full, is_stated, board });
    }

    fn note(&mut self, path: Path, content: Content) {
        self.keep(Candidate {
            path,
            content,
            is_in_prose: false,
            is_nearly_full: false,
            is_stated: false,
            board: None,
        });
    }

    /// The first whole board at a path settles what stands there, since a later solution may be wrong in any way.
    fn keep(&mut self, seen: Candidate) {
        match self.places.get(&seen.path).map(|&place| &mut self.candidates[place]) {
            Some(known) if known.content < Content::Full && seen.content > known.content => *known = seen,
            Some(_) => {}
            None => {
                self.places.insert(seen.path.clone(), self.candidates.len());
                self.candidates.push(seen);
            }
        }
    }
}

fn content_of(found: &Found, text: &str, notation: Notation) -> Content {
    let letters: Vec<u8> = text.bytes().filter(u8::is_ascii_alphanumeric).take(notation.cells() + 1).collect();
    match &found.puzzle {
        Ok(cells) if cells.has_constraints() && cells.empty_cells() > 0 => Content::Open,
        _ if cells::are_regions(&letters, notation.rules.size) => Content::Regions,
        Ok(cells) if cells.empty_cells() == 0 => Content::Full,
        Ok(_) => Content::Open,
        Err(_) if cells::looks_full(text, notation) || cells::is_rounded(text, notation) => Content::DamagedSolution,
        Err(_) => Content::DamagedPuzzle,
    }
}

/// Whether a board with empty cells lies in the first members, at any depth.
fn holds_puzzle(node: Node, notation: Notation, depth: usize) -> bool {
    match field::find(node, notation) {
        Some(found) => found.puzzle.is_ok_and(|cells| cells.empty_cells() > 0),
        None => {
            depth > 0 && node.members().take(4 * PROBED).any(|(_, member)| holds_puzzle(member, notation, depth - 1))
        }
    }
}
