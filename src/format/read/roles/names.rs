//! What columns and keys are called.

use crate::record::Role;
use crate::text::words::joined;
use std::borrow::Cow;

const PUZZLES: [&str; 10] =
    ["puzzle", "quiz", "quizz", "quizze", "question", "board", "sudoku", "problem", "mission", "unsolved"];
const SOLUTIONS: [&str; 4] = ["solution", "answer", "solved", "soln"];
const ANSWERS: [&str; 7] = ["answer", "prediction", "response", "output", "completion", "solution", "attempt"];
const IDS: [&str; 6] = ["", "id", "index", "source", "line", "status"];
/// The column in which `repair` writes the puzzle that it has made of the one in `puzzle`.
pub const REPAIRED: &str = "repaired";
pub const REGIONS: &str = "regions";

/// Letter case and a plural make no difference.
fn is_among(name: &str, names: &[&str]) -> bool {
    let name = name.trim();
    let singular = name.strip_suffix(['s', 'S']).unwrap_or(name);
    names.iter().any(|known| known.eq_ignore_ascii_case(name) || known.eq_ignore_ascii_case(singular))
}

/// What a name says of its column.
pub fn role_by_name(name: &str) -> Role {
    if is_among(name, &PUZZLES) {
        Role::Puzzle
    } else if is_among(name, &SOLUTIONS) {
        Role::Solution
    } else if is_among(name, &[REGIONS]) {
        Role::Rules
    } else {
        Role::Other
    }
}

pub fn is_constraints(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(crate::format::constraints::COLUMN)
}

pub fn is_answer(name: &str) -> bool {
    is_among(name, &ANSWERS)
}

pub fn is_id(name: &str) -> bool {
    is_among(name, &IDS)
}

/// A name without its digits. `day1` and `day2` are siblings, and so are the cells `r1c1` and `r9c9`.
pub fn stem(name: &str) -> String {
    name.replace(|found: char| found.is_ascii_digit(), "")
}

/// The name for a field that has none, at this place from 0.
pub fn unnamed(place: usize, role: Role) -> Cow<'static, str> {
    match role {
        Role::Puzzle => "puzzle".into(),
        Role::Solution => "solution".into(),
        Role::Rules => REGIONS.into(),
        Role::Other => format!("column{}", place + 1).into(),
    }
}

/// The first few names, for a message.
pub fn list(names: &[String]) -> String {
    joined(", ", names.iter().take(12).map(|name| format!("'{name:.40}'")))
}

/// The place, from 0, of a column that is given by its number.
pub fn column_number(text: &str) -> Option<usize> {
    text.trim().parse::<usize>().ok()?.checked_sub(1)
}
