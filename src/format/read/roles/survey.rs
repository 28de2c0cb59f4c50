//! What a row holds, at each path.

use super::path::{ASSISTANT, Path, USER, are_alike, is_chat, member, stem};
use crate::format::constraints;
use crate::format::read::cells::board::{Found, are_regions};
use crate::format::read::cells::{array, field, words};
use crate::format::read::node::{Form, Member, Node};
use crate::format::read::options::ReadOptions;
use crate::format::read::text::is_missing;
use crate::record::Role;
use crate::variant::Notation;

/// How deep in a row a board is looked for, and how many members show what a list holds.
const MAX_NESTING: usize = 8;
const PROBED: usize = 16;
/// A map inside a row that has more keys than this is a list by other means.
const MAX_KEYS: usize = 1024;

/// What stands at a path, from the least telling to the most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    #[default]
    Empty,
    Other,
    Regions,
    Damaged,
    Full,
    /// One of the texts that state constraints.
    Stated,
    /// A board with empty cells.
    Open,
    /// A list of puzzles.
    Collection,
}

#[derive(Clone, Default)]
pub struct Candidate {
    pub path: Path,
    pub content: Content,
    /// Whether a board has words around it.
    pub is_in_prose: bool,
    /// Whether its board could be a solution with a slip, or in prose its last one.
    pub is_nearly_full: bool,
    /// The values of a whole board, and the length of its text.
    pub values: Vec<u8>,
    pub length: usize,
}

pub struct Survey<'a> {
    pub options: &'a ReadOptions,
    notation: Notation,
    /// The row's own, if it is a map.
    pub columns: Vec<Member<'a>>,
    pub candidates: Vec<Candidate>,
}

impl<'a> Survey<'a> {
    pub fn of(row: Node<'a>, notation: Notation, options: &'a ReadOptions) -> Self {
        let columns = if row.form() == Form::Map { row.members().collect() } else { Vec::new() };
        let mut survey = Self { options, notation, columns, candidates: Vec::new() };
        survey.candidates = survey.spread_boards();
        survey.visit(row, Path::default());
        survey
    }

    fn visit(&mut self, node: Node, path: Path) {
        let (is_row, text, notation) = (path.steps.is_empty(), node.text(), self.notation);
        let letters: Vec<u8> = text.bytes().filter(u8::is_ascii_alphanumeric).take(notation.cells() + 1).collect();
        let turn = |step: &'static str| Some((step.into(), member(node, step, notation)?));
        // A row may be a list of its fields, as in `[7, puzzle, solution]`.
        let has_fields = || match node.form() {
            Form::List => is_row && node.members().nth(PROBED).is_none() && puzzles_in(node, notation, 0) <= 1,
            form => form == Form::Map && text != "{}" && (is_row || node.members().nth(MAX_KEYS).is_none()),
        };
        let first = || field::find(node.members().next()?.1, notation);
        let content = match field::find(node, notation) {
            _ if are_regions(&letters, notation.rules.size) => Content::Regions,
            Some(found) => return self.candidates.push(candidate(path, &found, Some(node), notation)),
            None if path.steps.len() <= MAX_NESTING && (is_chat(node) || has_fields()) => {
                let turns = is_chat(node).then(|| [USER, ASSISTANT].into_iter().filter_map(turn).collect());
                for (name, member) in turns.unwrap_or_else(|| node.named_members().collect::<Vec<Member>>()) {
                    self.visit(member, Path::new(&path.steps, &name));
                }
                return;
            }
            None if is_missing(&text) => Content::Empty,
            None if puzzles_in(node, notation, 0) > 0 => Content::Collection,
            None => match (path.role(), first()) {
                (Role::Solution, Some(found)) => return self.candidates.push(candidate(path, &found, None, notation)),
                (Role::Puzzle, Some(_)) => Content::Collection,
                _ => Content::Other,
            },
        };
        self.candidates.push(Candidate { path, content, ..Candidate::default() });
    }

    /// The boards that have a column for each cell. Their names differ only in digits, or are `A1` to `I9`. The user may
    /// give the first by its number.
    fn spread_boards(&self) -> Vec<Candidate> {
        let (notation, count) = (self.notation, self.notation.cells());
        let is_cell = |(_, cell): &Member| cell.text().len() <= 2 || array::mark(*cell, notation).is_ok();
        let shape = |(name, _): &Member| if name.len() == 2 && stem(name).len() == 1 { "A".into() } else { stem(name) };
        let is_alike = |one: &Member, next: &Member| are_alike(&one.0, &next.0) || shape(one) == shape(next);
        let runs = self.columns.chunk_by(|one, next| is_alike(one, next) && is_cell(one) && is_cell(next));
        let runs = runs.filter(|run| [count, 2 * count].contains(&run.len())).flat_map(|run| run.chunks(count));
        let first = self.options.column.as_ref().and_then(|it| it.parse::<usize>().ok()?.checked_sub(1));
        let chosen =
            first.or((self.columns.len() == count).then_some(0)).and_then(|it| self.columns.get(it..)?.get(..count));
        let board = |columns: &[Member]| {
            let (names, cells): (Vec<_>, Vec<_>) = columns.iter().map(|(name, it)| (name.to_string(), *it)).unzip();
            let text: String = cells.iter().map(|cell| cell.text()).collect();
            let found = Found::written_as(array::of_cells(&cells, notation), &text, notation);
            let board = candidate(Path { steps: names[..1].to_vec(), cells: names }, &found, None, notation);
            Candidate { content: if text.is_empty() { Content::Empty } else { board.content }, ..board }
        };
        chosen.filter(|it| it.iter().all(is_cell)).into_iter().chain(runs).map(board).collect()
    }
}

/// `node` is the board's own, if it has one. A word in its list is a slip, and no prose.
fn candidate(path: Path, found: &Found, node: Option<Node>, notation: Notation) -> Candidate {
    let (text, form) = (&*node.map(Node::text).unwrap_or_default(), node.map(Node::form));
    let content = match &found.puzzle {
        Ok(_) if constraints::is_one(text) => Content::Stated,
        Ok(_) if found.is_open() => Content::Open,
        Ok(_) => Content::Full,
        Err(_) => Content::Damaged,
    };
    let is_in_prose = form != Some(Form::List) && words::has_prose(text, notation) && !constraints::is_one(text);
    let is_nearly_full =
        found.is_full || words::is_rounded(text, notation) || (is_in_prose && found.solution.is_some());
    let values = found.puzzle.as_ref().map(|cells| cells.values.to_vec()).unwrap_or_default();
    Candidate { path, content, is_in_prose, is_nearly_full, values, length: text.len() }
}

/// How many puzzles the first members are, at any depth. One that lies deeper counts as several.
fn puzzles_in(list: Node, notation: Notation, depth: usize) -> usize {
    let count = |(_, member): Member| match field::find(member, notation) {
        Some(found) => usize::from(!found.is_full && (depth == 0 || found.puzzle.is_ok())),
        None => 2 * usize::from(depth < MAX_NESTING && puzzles_in(member, notation, depth + 1) > 0),
    };
    list.members().take(if depth == 0 { PROBED } else { 4 * PROBED }).map(count).sum()
}
