//! Boards from the texts that state constraints.

use super::board::{Cells, Extras, Found};
use crate::format::constraints;
use crate::record::RecordError;
use crate::variant::{Kind, Notation, Rules, Size, Symbols};

/// A text that is the whole puzzle, with its title and the like.
pub fn whole(text: &str, notation: Notation) -> (Found, Vec<(&'static str, String)>) {
    let read = constraints::read(text, notation.rules.size).map_err(RecordError::new);
    let (puzzle, notation) = match read.and_then(|puzzle| Ok((resized(notation, puzzle.size)?, puzzle))) {
        Ok((notation, puzzle)) => (puzzle, notation),
        Err(cause) => return (Err(cause).into(), Vec::new()),
    };
    let has_own_regions = puzzle.constraints.iter().any(|item| item.kind == Kind::Jigsaw);
    let notation = if has_own_regions { notation.without_regions() } else { notation };
    let solution = puzzle.solution.map(|values| match values.len() {
        count if count == notation.cells() => Ok(Cells::new(values)),
        count => Err(RecordError::cells(count, notation)),
    });
    let extras = Extras { notation: Some(notation), stated: puzzle.constraints, ..Extras::default() };
    (Found { solution, extras, ..Ok(Cells::new(puzzle.values)).into() }, puzzle.fields)
}

/// The notations that a puzzle beside constraints may have, the given one first.
pub fn notations(given: Notation) -> impl Iterator<Item = Notation> {
    let smaller = Size::ALL.into_iter().filter(move |&size| size < given.rules.size);
    std::iter::once(given).chain(smaller.filter_map(move |size| resized(given, size).ok()))
}

/// A puzzle's own size takes the place of 9, but not of one that was asked for.
fn resized(given: Notation, size: Size) -> Result<Notation, RecordError> {
    match given.rules.size {
        same if same == size => Ok(given),
        Size::NINE => {
            let rules = Rules::new(size, given.rules.variant).map_err(RecordError::new)?;
            Ok(Notation { rules, symbols: Symbols::standard(size) })
        }
        other => Err(RecordError::new(format_args!("the puzzle says that it is {size}, but is read as {other}"))),
    }
}
