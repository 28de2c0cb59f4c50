//! What the rows of a dataset share. Each differs from a model only in its values, which is the quick way through it.
//!
//! ```text
//! {"id": 7, "puzzle": "53..7…", "solution": null}
//! ╰─────╯ ╰──────────╯        ╰────────────╯    ╰ the same in every row
//! ```

use super::cells::quick::Pattern;
use super::json::first_value;
use super::node::Node;
use super::roles::Roles;
use super::text::place_in;
use crate::board::Grid;
use crate::record::Role;
use std::ops::Range;

pub struct Layout {
    model: Box<[u8]>,
    /// What stands there before each value, with the role of that and its pattern if it is a board's list.
    leads: Vec<(Range<usize>, Role, Option<Pattern>)>,
    /// Where its last value ends.
    end: usize,
    /// Whether one of its keys may hold a solution, however short.
    has_room: bool,
}

impl Layout {
    /// No row fits unless the boards of the `model` are classic ones and nothing else.
    pub fn new(model: Node, roles: &Roles) -> Self {
        let (mut leads, mut end) = (Vec::new(), 0);
        for (value, role) in roles.plain_values(model, &[]) {
            let at = place_in(model.json(), value.json());
            leads.push((end..at.start, role, Pattern::of_list(value.json())));
            end = at.end;
        }
        Self { model: model.json().into(), leads, end, has_room: roles.may_have_solution(model) }
    }

    /// Whether a row that fits has to be asked for its solution.
    #[inline]
    pub fn may_have_solution(&self, row: &[u8], roles: &Roles) -> bool {
        (self.has_room || !roles.has_no_room(row)) && roles.may_have_solution(Node::Json(row))
    }

    /// The classic puzzle of a row that is valid and fits, and its solution if that is plain too.
    #[inline(always)]
    pub fn plain_boards(&self, mut row: &[u8]) -> Option<(Grid, Option<Grid>)> {
        let (mut puzzle, mut solution) = (None, None);
        for (lead, role, pattern) in &self.leads {
            row = row.strip_prefix(&self.model[lead.clone()])?;
            let cells = match (pattern, row.first_chunk::<83>()) {
                (Some(pattern), _) => pattern.read_list(row).map(|grid| (grid, pattern.bytes.len())),
                (_, Some([b'"', cells @ .., b'"'])) if *role != Role::Other => {
                    Grid::from_ascii(cells).map(|it| (it, 83))
                }
                _ => None,
            };
            match role {
                Role::Puzzle if puzzle.is_none() => puzzle = Some(cells?.0),
                Role::Solution if solution.is_none() => solution = Some(cells.map(|(grid, _)| grid)),
                _ => {}
            }
            row = &row[cells.map(|(_, length)| length).or_else(|| valid_length(row))?..];
        }
        Some((puzzle.filter(|_| *row == self.model[self.end..])?, solution.flatten()))
    }
}

/// The length of a valid value. A string with no escape, or a whole number, needs no parser.
#[inline]
fn valid_length(json: &[u8]) -> Option<usize> {
    let is_text = |text: &[u8]| text.iter().fold(true, |all, &byte| all & (byte >= b' '));
    let plain = match json {
        [b'"', inside @ ..] => memchr::memchr2(b'"', b'\\', inside)
            .filter(|&end| inside[end] == b'"' && is_text(&inside[..end]))
            .map(|end| end + 2),
        [b'1'..=b'9', ..] => {
            json.iter().position(|byte| !byte.is_ascii_digit()).filter(|&end| b", }]".contains(&json[end]))
        }
        _ => None,
    };
    plain.or_else(|| first_value(json).ok())
}
