//! The rules that a row states for itself, in the columns `size`, `variant` and `symbols`.

use super::names::role_by_name;
use crate::format::constraints;
use crate::format::read::cells::{field, stated};
use crate::format::read::node::{Form, Node};
use crate::format::read::options::ReadOptions;
use crate::generate::variant::Genre;
use crate::record::{RecordError, Role};
use crate::variant::{Notation, Rules, Size, Symbols, Variant};

const SIZE: &str = "size";
const VARIANT: &str = "variant";
const SYMBOLS: &str = "symbols";

pub fn is_column(name: &str) -> bool {
    [SIZE, VARIANT, SYMBOLS].iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
}

fn size_in(field: Node) -> Option<Size> {
    field.text().trim().trim_end_matches(".0").parse().ok()
}

fn variant_in(field: Node) -> Option<Variant> {
    Variant::ALL.into_iter().find(|variant| variant.name().eq_ignore_ascii_case(field.text().trim()))
}

/// Whether a row has a `variant` with no words but ours.
pub fn has_variant(row: Node) -> bool {
    row.get(VARIANT).is_some_and(|field| field.text().is_empty() || variant_in(field).is_some())
}

/// The constraints in their field. Unless that `is_ours`, it may hold other words, and only our own count.
pub fn constraints_in(field: Node, is_ours: bool) -> Option<String> {
    let items = field.members().map(|(_, item)| item.text());
    let text: String = if field.form() == Form::List { items.collect() } else { field.text().into() };
    let is_blank = matches!(text.trim(), "" | "[]" | "NA" | "NaN" | "nan" | "None");
    (constraints::is_meant(&text) || (is_ours && !is_blank)).then_some(text)
}

/// The kind of constraint that a row's `variant` names.
pub fn theme_of(row: Node) -> Option<Genre> {
    let word = row.get(VARIANT)?.text();
    let is_named = |genre: &Genre| matches!(genre, Genre::Themed(_)) && genre.name().eq_ignore_ascii_case(word.trim());
    Genre::ALL.into_iter().find(is_named)
}

/// The notation of a row. Columns that do not hold our words say nothing.
pub fn notation_of(row: Node, options: &ReadOptions) -> Result<Notation, RecordError> {
    let is_empty = |field: Node| field.text().is_empty();
    let (given, variant) = (options.notation, row.get(VARIANT).and_then(variant_in));
    let size = row.get(SIZE).and_then(size_in).filter(|_| variant.is_some() || row.get(VARIANT).is_none_or(is_empty));
    let size = size.or_else(|| Some(beside_constraints(row, given)?.rules.size)).unwrap_or(given.rules.size);
    let symbols = variant.and(row.get(SYMBOLS)).and_then(|field| Symbols::parse(field.text().trim(), size).ok());
    let is_as_given = size == given.rules.size && variant.is_none_or(|variant| variant == given.rules.variant);
    // By itself, a `size` may be that of a box, or of anything else.
    if (is_as_given && symbols.is_none()) || (variant.is_none() && has_whole_board(row, given, 4)) {
        return Ok(given);
    }
    let rules = Rules::new(size, variant.unwrap_or(given.rules.variant)).map_err(RecordError::new)?;
    let is_size_fixed = options.fixes_size || given.rules.size != Size::NINE;
    let is_variant_fixed = options.fixes_variant || given.rules.variant != Variant::Classic;
    if (is_size_fixed && size != given.rules.size) || (is_variant_fixed && rules.variant != given.rules.variant) {
        return Err(RecordError::new(format_args!("the row says that it is {rules}, but is read as {}", given.rules)));
    }
    let usual = if size == given.rules.size { given.symbols } else { Symbols::standard(size) };
    Ok(Notation { rules, symbols: symbols.unwrap_or(usual) })
}

/// A puzzle with constraints needs no `size`.
fn beside_constraints(row: Node, given: Notation) -> Option<Notation> {
    row.get(constraints::COLUMN).filter(|field| constraints::is_one(&field.text()))?;
    let (_, puzzle) = row.members().find(|(name, _)| role_by_name(name) == Role::Puzzle)?;
    stated::notations(given).find(|&notation| has_whole_board(puzzle, notation, 0))
}

fn has_whole_board(node: Node, notation: Notation, depth: usize) -> bool {
    match field::find(node, notation) {
        // Constraints alone fit any size.
        Some(found) => found.puzzle.is_ok() && !constraints::is_one(&node.text()),
        None => depth > 0 && node.members().any(|(_, member)| has_whole_board(member, notation, depth - 1)),
    }
}
